"""A provider that goes wrong in every way that an author's code can. The tests find each line by its comment."""

from magma_scenarios import ScenarioManifest

SCENARIO = ScenarioManifest(
    id="troubles",
    presets={
        "Astray": "troubles.bench:Astray",
        "Bench": "troubles.bench:Bench",
        "Hoarder": "troubles.bench:Hoarder",
        "Misspelt": "troubles.unimportable:Misspelt",
    },
    definitions={"Orders": "troubles.orders:Orders"},
    skills={"juggle": "troubles.bench:Bench"},
    environments={"PressButtonBasic-v1": "magma_scenarios.envs.press_button.press_button"},
)
