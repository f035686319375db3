"""Sampled tasks: three buttons, each asked for once, in any order."""

import random
from dataclasses import dataclass

from magma_core.simulation.data_structures import SituationInit
from magma_core.simulation.requests import BaseRequest
from magma_core.simulation.stage import BaseTaskStage
from magma_core.simulation.state import TaskState
from magma_core.simulation.tasks import TaskDefinition
from magma_scenarios.scenarios.press_button.tool import Tool

from .stages import PressNamedButton


@dataclass(frozen=True)
class PressParameters:
    """Everything that a PressRequest draws."""

    button: str


class PressRequest(BaseRequest[PressParameters]):
    """Asks for a button that has not been asked for yet."""

    def sampling_weight(self, state: TaskState) -> float:
        return 1.0 if state.attributes["objects"] else 0.0

    def sample_parameters(self, state: TaskState) -> PressParameters:
        return PressParameters(random.choice(state.attributes["objects"]))

    def create_stages(self, state: TaskState, parameters: PressParameters) -> list[BaseTaskStage]:
        return [PressNamedButton(parameters.button)]

    def apply_request(self, state: TaskState, parameters: PressParameters) -> TaskState:
        # Only the sampler forgets the button. The scene and the agent still have it.
        state.attributes["objects"].remove(parameters.button)
        return state


class ButtonDefinition(TaskDefinition):
    """Asks for sw0, sw1 and sw2, one at a time."""

    def __init__(self) -> None:
        super().__init__(
            name="My buttons",
            situation_init=SituationInit(attributes={"objects": ["sw0", "sw1", "sw2"]}),
            maniskill_env_id="PressButtonBasic-v1",
            Tools_cls=Tool,
            active_requests=[PressRequest()],
        )
