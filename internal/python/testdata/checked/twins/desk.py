"""Filing at a desk, which takes no motion."""

import random

from magma_core.simulation.data_structures import Log, SituationInit, StageInput, ToolExecution, ToolResult, UserInstruction
from magma_core.simulation.stage import AskingBaseStage, BaseTaskStage
from magma_core.simulation.tasks import BaseTask
from magma_core.simulation.tools import BaseToolsAPI, register_tool

OWNERS = {"form1": "Ada", "form2": "Ben", "form3": "Cy", "form4": "Di"}
FORM = {"form": {"type": str, "description": "The form's name."}}


def done(message, log=None):
    return ToolExecution(["OK"], lambda obs: ToolResult(True, message, log))


def refuse(reason):
    return ToolExecution([], None, reason=reason)


def tools(fault):
    class Tools(BaseToolsAPI):
        @register_tool("File a form.", FORM)
        def desk_file(self, obs, env_id, params):
            form = params["form"]
            if form not in OWNERS and fault != "Raises":
                return refuse(f"There is no {form}.")
            if fault == "NoWay":
                return refuse(f"The drawer for {form} is locked.")
            return done(f"Filed for {OWNERS[form]}.", Log(form))  # Raises

        @register_tool("Say whose a form is.", FORM, is_detection=True)  # AnyName
        def owner(self, obs, env_id, params):
            if params["form"] not in OWNERS and fault != "AnyName":
                return refuse(f"There is no {params['form']}.")
            return done(f"It belongs to {OWNERS.get(params['form'])}.")

    return Tools


class File(BaseTaskStage):
    target_tool_calls = 1
    max_tool_calls = 1

    def __init__(self, form, report=False):
        super().__init__([], f"{form} is filed.", StageInput(UserInstruction(f"File {form}."), report))
        self.form = form

    def _to_spec_arguments(self):
        return {"form": self.form}

    def verif_log_completion(self, stage_log, full_log):
        return int(any(log.content == self.form for log in stage_log))


class Sound(BaseTask):
    maniskill_env_id = "PressButtonBasic-v1"

    def __init__(self):
        super().__init__()
        fault = type(self).__name__
        self.Tools_cls = tools(fault)
        memory = "To file a form, use 'file'." if fault == "ToolName" else "To file a form, use 'desk_file'."
        self.situation_init = SituationInit({"forms": list(OWNERS)}, memory={"memory_list": [memory]})
        forms = list(set(OWNERS)) if fault == "HashOrder" else sorted(OWNERS)
        form = random.choice(forms)  # HashOrder
        question = AskingBaseStage("Which drawer is open?", "drawer7", allow_tools_before_answer=fault != "NoLookup")
        self.stages = [question, File(form, report=fault == "StoredForm")]


class Raises(Sound):
    pass


class AnyName(Sound):
    pass


class HashOrder(Sound):
    pass


class StoredForm(Sound):
    pass


class NoLookup(Sound):
    pass


class ToolName(Sound):
    pass


class NoWay(Sound):
    pass
