// Package scenario is the vocabulary in which a robot task is written, and the registry that the commands read.
// Package kit has ready parts, and examples/buttons is a whole provider to start from.
//
// # What an author writes
//
//   - A [Provider], given to [Register]. It lists presets ([NewPreset]), which build a [Task] directly,
//     and definitions ([NewDefinition]), which sample one from requests ([NewRequest]).
//   - An [Env]: a scene, and its tools ([NewTool], [NewSensor]). A tool returns a [Plan], which ends in a [Result].
//   - A [Stage] for each thing that the user asks for. It has goals ([NewGoal]) or an [Answer], and a [Solution].
//   - Optionally, faults ([Fault]) and skills ([NewSkill]).
//
// Tasks and stages are plain values. Episodes share them, so nothing may change them once they are built.
// While an episode runs, an author's function gets a read-only [View] and returns data. Only the executor writes.
// All randomness must come from the *rand.Rand that a function is handed.
//
// Constructors never panic. A mistake is kept in the value, and "scenarios list" and "scenarios check" report it.
//
// # What an author can skip
//
// The rest of the package is how the commands run those values. Its comments end in "For the commands".
// An author needs it only to test one part by itself.
package scenario
