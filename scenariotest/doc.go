// Package scenariotest is what the author of a provider, skill or skill store imports in _test.go files.
// Nothing in it needs a display or a network, but for the encoder that [SkillTests] fetches when an answer changes.
//
// For skill files and stores:
//   - [StoreConformance], [FolderStoreConformance] and [SizeLimitConformance] hold a store to its contract.
//   - [NewSkill], [FixtureSkill], [NewStore] and [WriteSkills] make skills to test with.
//   - [SkillTests] runs a skill's cases on your agent, and compares its answers with baselines.
//   - [ValidGraph] checks a workflow graph.
package scenariotest
