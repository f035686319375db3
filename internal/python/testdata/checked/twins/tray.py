"""Food on a tray, with the scene and the tools of MAGMA's packaging scenario."""

from magma_core.simulation.data_structures import EmptyInstruction, SituationInit, StageInput, UserInstruction
from magma_core.simulation.goals import AtLeastCountAt, BaseGoal
from magma_core.simulation.stage import BaseTaskStage, StageErrorParameters, StageGlobalParameters
from magma_core.simulation.tasks import BaseTask
from magma_scenarios.scenarios.packaging.packaging_errors import GraspFoodFailureError
from magma_scenarios.scenarios.packaging.packaging_tools import PackagingTool

WANTED = ["apple", "milk"]


class Stuck(GraspFoodFailureError):
    def __init__(self, foods):
        self.foods = foods
        self.target_key = "target_name"

    def initialize(self, obs, env_id):
        return {"inaccessible": self.foods}


class Cleared(BaseGoal):
    """Takes a food that is high up for one that is on the tray."""

    def __init__(self, food):
        super().__init__()
        self.food = food

    def verify(self, obs):
        return (obs["extra"][self.food][:, 2] > 0.05).int() | AtLeastCountAt([self.food], "tray", 1, 0.2).verify(obs)


class Serve(BaseTaskStage):
    target_tool_calls = 2
    max_tool_calls = 4

    def __init__(self, goal, words, stuck=(), reset=False):
        given = StageInput(UserInstruction(words) if words else EmptyInstruction(), False)
        errors = StageErrorParameters([Stuck(list(stuck))] if stuck else [])
        super().__init__([goal], "The food is on the tray.", given, StageGlobalParameters(reset_at_end=reset), errors)


class SoundTray(BaseTask):
    maniskill_env_id = "Packaging"
    Tools_cls = PackagingTool

    def __init__(self):
        super().__init__()
        fault = type(self).__name__
        self.situation_init = SituationInit({"foods": ["apple", "milk", "fish"]})
        one = AtLeastCountAt(WANTED, "tray", 1, 0.2)
        both = AtLeastCountAt(WANTED, "tray", 2, 0.2)
        self.stages = [
            Serve(one, "Put the apple and the milk on the tray.", WANTED if fault == "Blocked" else WANTED[:1], reset=fault == "LostProgress"),
            Serve(both, ""),
        ]
        if fault == "InHand":
            self.stages = [Serve(Cleared("fish"), "Put the fish on the tray.")]


class Blocked(SoundTray):
    pass


class LostProgress(SoundTray):
    pass


class InHand(SoundTray):
    pass
