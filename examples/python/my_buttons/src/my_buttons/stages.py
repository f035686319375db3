"""The one stage that the button tasks are made of."""

from magma_core.simulation.data_structures import Instruction, StageInput, UserInstruction
from magma_core.simulation.stage import BaseTaskStage
from magma_scenarios.scenarios.press_button.button_stages import Pressed

BUTTONS = ["sw0", "sw1", "sw2", "sw3", "sw4"]


class PressNamedButton(BaseTaskStage):
    """Ends once one button is down. A wrong button costs a call, and nothing more."""

    target_tool_calls = 1
    max_tool_calls = 3

    def __init__(self, button: str = "sw0", instruction: Instruction | None = None, answer: bool = False) -> None:
        if button not in BUTTONS:
            raise ValueError(f"unknown button {button!r}: choose one of {', '.join(BUTTONS)}")
        self.button = button
        self.instruction = instruction
        self.answer = answer
        if answer:
            # MAGMA counts the closing answer as a call.
            self.target_tool_calls = 2
        if instruction is None:
            instruction = UserInstruction(f"Push {button} for me, please.")
        super().__init__(
            goals=[Pressed(button)],
            stage_goal_description=f"Button {button} is down.",
            stage_input=StageInput(instruction, flag_answer_to_user=answer),
        )

    def _to_spec_arguments(self) -> dict[str, object]:
        return {"button": self.button, "instruction": self.instruction, "answer": self.answer}
