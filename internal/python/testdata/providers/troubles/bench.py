import ctypes
import os
from pathlib import Path

from magma_core.simulation.data_structures import Log, SituationInit, StageInput, ToolExecution, ToolResult, UserInstruction
from magma_core.simulation.goals import At
from magma_core.simulation.stage import AskingBaseStage, BaseTaskStage, ModifAttributesBaseStage
from magma_core.simulation.tasks import BaseTask
from magma_core.simulation.tools import BaseToolsAPI, register_tool

GREETING = "hello"


def instantly(message, log=None):
    return ToolExecution(["OK"], lambda obs: ToolResult(True, message, log))


def typed(kind):
    return {"type": kind, "description": f"a {kind.__name__}"}


class Tools(BaseToolsAPI):
    @register_tool("Go wrong.", {"how": typed(str)})  # the tool
    def fail(self, obs, env_id, params):
        how = params["how"]
        if how == "raise":
            return {}["missing"]  # the exception
        if how == "print":
            print("{ not JSON")  # the print
            os.write(1, b"raw bytes\n")
        if how == "exit":
            os._exit(7)  # the exit
        if how == "segfault":
            ctypes.string_at(0)  # the segfault
        if how == "hang":
            sum(1 for _ in iter(int, 1))  # the hang
        if how == "step":
            return ToolExecution([[0, 0, 1]], None)
        return None if how == "none" else instantly("survived")

    @register_tool("Count the calls.")
    def count(self, obs, env_id, params):
        self.calls = getattr(self, "calls", 0) + 1
        return instantly(f"{GREETING} {self.calls}")

    @register_tool("Add a shelf.", {"name": typed(str)})
    def add_shelf(self, obs, env_id, params):
        return instantly("added", Log(("shelves", params["name"]), "ADD"))

    @register_tool("Report the arguments.", {"from": typed(float), "times": typed(int), "items": typed(list)}, optional=["items"])
    def load(self, obs, env_id, params):
        return instantly(f"{params} {obs.task_attributes['shelves']}", Log("loaded"))


class Load(BaseTaskStage):
    target_tool_calls = 1
    max_tool_calls = 50

    def __init__(self, words):
        super().__init__([], "Something is loaded.", StageInput(UserInstruction(words), False))

    def verif_log_completion(self, stage_log, full_log):
        return int(any(log.content == "loaded" for log in stage_log))


class Bench(BaseTask):
    """Add a shelf, answer a question, and load.

    size: how large it is
    """

    maniskill_env_id = "PressButtonBasic-v1"
    Tools_cls = Tools
    randomized_config_path = str(Path(__file__).with_name("vocabulary.yaml"))

    def __init__(self, size: int = 1, names: list[str] | None = None, loud=False):
        super().__init__()
        if size > 9:
            raise ValueError("too large")
        self.situation_init = SituationInit({"shelves": ["top"]}, {"shelves": ["top", "low"]}, {"memory_list": ["Be careful."]})
        adding = StageInput(UserInstruction("Add the shelf low."), False)
        self.stages = [
            ModifAttributesBaseStage("ADD", adding, "low", "shelves", 1, 50),
            AskingBaseStage("How many shelves?", "two"),
            Load(f"Load {size!r} {names!r} {loud!r}."),
        ]


class Hoarder(BaseTask):
    """Writes into a list that all its instances share."""

    maniskill_env_id = "PressButtonBasic-v1"
    Tools_cls = Tools
    situation_init = SituationInit({"shelves": []})

    def __init__(self):
        super().__init__()
        self.situation_init.attributes["shelves"].append("one more")
        self.stages = [Load("Load.")]


class Astray(Bench):
    """Has a goal of MAGMA's that names nothing in the scene."""

    def __init__(self):
        super().__init__()
        self.stages = [Load("Load.")]
        self.stages[0].goals = [At("sw0", "nowhere")]  # the goal
