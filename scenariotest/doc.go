// Package scenariotest is what the author of a provider, skill or skill store imports in _test.go files.
// Nothing in it needs a display, a model or a network.
//
// For skill files and stores:
//   - [StoreConformance], [FolderStoreConformance] and [SizeLimitConformance] hold a store to its contract.
//   - [NewSkill], [FixtureSkill], [NewStore] and [WriteSkills] make skills to test with.
//   - [ValidGraph] checks a workflow graph.
package scenariotest
