// Package python runs MAGMA's Python providers, unchanged, as a second world below the executor.
//
// The embedded package scenarios_bridge runs under the user's interpreter. Its server imports torch once, and forks a worker for each
// connection: one for this process, one for each of its workers, and a new one after a crash or a reload. Providers, tasks and stages
// become ordinary values of package scenario that describe their Python originals, and an episode's backend sends each step across.
package python
