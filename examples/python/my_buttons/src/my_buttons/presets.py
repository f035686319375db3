"""Fixed tasks on MAGMA's own button scene, with its own tool."""

from magma_core.simulation.data_structures import EmptyInstruction, SituationInit, UserInstruction
from magma_core.simulation.tasks import BaseTask
from magma_scenarios.scenarios.press_button.tool import Tool

from .stages import BUTTONS, PressNamedButton


class ButtonTask(BaseTask):
    """What the button tasks share: the scene, the tool, and the names that the agent is shown."""

    maniskill_env_id = "PressButtonBasic-v1"
    Tools_cls = Tool

    def __init__(self) -> None:
        super().__init__()
        self.situation_init = SituationInit(attributes={"objects": list(BUTTONS)})


class FirstTask(ButtonTask):
    """Press one named button."""

    def __init__(self, button: str = "sw0") -> None:
        super().__init__()
        self.stages = [PressNamedButton(button)]


class ButtonSequence(ButtonTask):
    """Press two buttons, and then tell the user."""

    def __init__(self, first: str = "sw0", second: str = "sw1") -> None:
        super().__init__()
        if first == second:
            raise ValueError(f"first and second are both {first!r}: a button stays down, so choose two")
        request = UserInstruction(f"Push {first} and then {second}, and tell me when that is done.")
        self.stages = [
            PressNamedButton(first, request),
            PressNamedButton(second, EmptyInstruction(), answer=True),
        ]
