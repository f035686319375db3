// Package scenariotest is what the author of a provider, skill or skill store imports in _test.go files.
//
// For providers:
//   - [Prompt] runs a script as test-tools does.
//   - [Check] runs the soundness checks.
//   - [ProviderConformance] checks what every command assumes of a provider.
//
// For the code of skills:
//   - [Fake] answers a skill's calls from a script, or from the real tools.
//   - [Tabletop] gives colour, depth and true masks of boxes, for perception.
//
// For skill files and stores:
//   - [SkillTests] runs a skill's cases through an agent.
//   - [CheckGraph] checks a workflow graph.
//   - [StoreConformance], [FolderStoreConformance] and [SizeLimitConformance] hold a store to its contract.
//   - [SampleSkill], [FixtureSkill], [NewStore] and [WriteSkills] make skills to test with.
package scenariotest
