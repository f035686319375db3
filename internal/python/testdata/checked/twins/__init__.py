"""Tasks that each have one fault, and the sound tasks that they differ from."""

from magma_scenarios import ScenarioManifest

FAULTS = ["Sound", "Raises", "AnyName", "HashOrder", "StoredForm", "NoLookup", "ToolName", "NoWay", "AsTold", "Tight", "Banned", "Index", "Secret"]

SCENARIO = ScenarioManifest(
    id="twins",
    presets={
        **{name: f"twins.desk:{name}" for name in FAULTS},
        **{name: f"twins.tray:{name}" for name in ["SoundTray", "Blocked", "LostProgress", "InHand"]},
    },
    environments={"PressButtonBasic-v1": "magma_scenarios.envs.press_button.press_button", "Packaging": "magma_scenarios.envs.packaging_env.main"},
)
