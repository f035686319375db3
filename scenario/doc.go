// Package scenario is the vocabulary in which a robot task is written, and the registry that the commands read.
//
// A [Provider] offers presets, which build a [Task] directly, and definitions, which sample one from requests.
// A task is an [Env] (a scene and its tools) and a list of stages; a [Stage] has an instruction and goals, or an expected answer.
// Package kit has ready parts, and examples/buttons is a whole provider to start from.
//
// Tasks and stages are plain values, shared between episodes and never changed. An author's function at run time gets a
// read-only [View] and returns data; only the executor writes. Randomness comes only from the *rand.Rand that a function is handed.
// Constructors never panic: a mistake is kept and reported by "scenarios list" and "scenarios check".
//
// An author calls the constructors (New..., the answers, solutions, verdicts, results and edits) and fills in the structs.
// The methods that run these values, such as [Tool.Plan], [Preset.Build] and [Request.Sample], are what the commands call;
// an author needs them only to test one part by itself.
package scenario
