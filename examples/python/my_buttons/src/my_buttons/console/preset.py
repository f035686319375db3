"""A fixed task on the console, with a goal of our own."""

from typing import Any

import torch
from magma_core.simulation.data_structures import SituationInit, StageInput, UserInstruction
from magma_core.simulation.goals import BaseGoal
from magma_core.simulation.stage import BaseTaskStage
from magma_core.simulation.tasks import BaseTask

from . import layout
from .tools import ConsoleTools


class ControlNear(BaseGoal):
    """A control's joint is within a margin of a position."""

    def __init__(self, control: str, position: float, margin: float) -> None:
        super().__init__()
        self.control = control
        self.position = position
        self.margin = margin

    def verify(self, obs: dict[str, Any]) -> torch.Tensor:
        return ((obs["extra"][self.control][:, -1] - self.position).abs() < self.margin).int()


class SetControls(BaseTaskStage):
    """One request, which one call can meet."""

    target_tool_calls = 1
    max_tool_calls = 3

    def __init__(self, request: str, goals: list[BaseGoal]) -> None:
        super().__init__(goals, request, StageInput(UserInstruction(request), flag_answer_to_user=False))


class Console(BaseTask):
    """Press some keys, set the fader, and open the gate."""

    maniskill_env_id = "MyConsole-v1"
    Tools_cls = ConsoleTools

    def __init__(self, keys: list[int] | None = None, level: float = 0.5, gate: bool = True) -> None:
        super().__init__()
        keys = keys or [1, 3]
        for number in keys:
            if f"key{number}" not in layout.KEYS:
                raise ValueError(f"unknown key {number!r}: the keys are numbered 1 to {len(layout.KEYS)}")
        if not 0.1 <= level <= 1:
            raise ValueError(f"the level must be from 0.1 to 1.0, not {level}")
        self.situation_init = SituationInit(attributes={"controls": [*layout.KEYS, "fader", "gate"]})
        keys_down = [ControlNear(f"key{number}", layout.KEY_TRAVEL, layout.KEY_TRAVEL / 2) for number in keys]
        fader_set = ControlNear("fader", level * layout.FADER_TRAVEL, 0.05 * layout.FADER_TRAVEL)
        self.stages = [
            SetControls(f"Press these keys: {', '.join(map(str, keys))}.", keys_down),
            SetControls(f"Set the fader to {level}.", [fader_set]),
        ]
        if gate:
            self.stages.append(SetControls("Open the gate.", [ControlNear("gate", layout.GATE_SWING, layout.GATE_SWING / 2)]))
