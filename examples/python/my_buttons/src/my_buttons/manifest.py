"""Names the provider's components. It imports none of them, so listing them does not load torch."""

from magma_scenarios.manifest import ScenarioManifest

SCENARIO = ScenarioManifest(
    id="my_buttons",
    presets={
        "FirstTask": "my_buttons.presets:FirstTask",
        "ButtonSequence": "my_buttons.presets:ButtonSequence",
        "Console": "my_buttons.console.preset:Console",
    },
    definitions={"Definition": "my_buttons.definition:ButtonDefinition"},
    environments={
        "PressButtonBasic-v1": "magma_scenarios.envs.press_button.press_button",
        "MyConsole-v1": "my_buttons.console.scene",
    },
)
