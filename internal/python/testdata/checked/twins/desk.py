"""Filing at a desk, which takes no motion."""

import random

from magma_core.simulation.data_structures import Log, SituationInit, StageInput, ToolExecution, ToolResult, UserInstruction
from magma_core.simulation.stage import AskingBaseStage, BaseTaskStage, ConstraintBaseStage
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
            if fault == "Secret" and form == "form1"[::-1]:
                return done("Filed in secret.", Log("form1"))
            if form not in OWNERS and fault != "Raises":
                return refuse(f"There is no {form}.")
            if fault in ("NoWay", "Secret"):
                return refuse(f"The drawer for {form} is locked.")
            return done(f"Filed for {OWNERS[form]}.", Log(form))  # Raises

        @register_tool("Say whose a form is.", FORM, is_detection=True)  # AnyName
        def owner(self, obs, env_id, params):
            if params["form"] not in OWNERS and fault != "AnyName":
                return refuse(f"There is no {params['form']}.")
            return done(f"It belongs to {OWNERS.get(params['form'])}.")

        @register_tool("Read a page of the register.", {"page": {"type": int, "description": "Its number."}}, is_detection=True)
        def read(self, obs, env_id, params):
            if params["page"] not in range(len(OWNERS)) and fault != "Index":
                return refuse("There is no such page.")
            return done(list(OWNERS)[params["page"]])  # Index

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


class FileSome(BaseTaskStage):
    def __init__(self, words, forms, banned, limit):
        self.target_tool_calls = min(2, limit)
        self.max_tool_calls = limit
        super().__init__([], "The forms are filed.", StageInput(UserInstruction(words), False))
        self.forms = forms
        self.banned = banned

    def verif_log_completion(self, stage_log, full_log):
        filed = {log.content for log in stage_log}
        return -1 if filed & set(self.banned) else int(filed >= set(self.forms))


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
        self.stages += [
            ConstraintBaseStage("From now on, never file form4."),
            FileSome("File form1 and form2.", ["form1", "form2"], [] if fault == "Banned" else ["form4"], 1 if fault == "Tight" else 3),
        ]
        if fault == "AsTold":
            self.stages = [FileSome("File form2.", ["form3"], [], 2)]
        if fault == "Secret":
            self.stages = [File("form1")]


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


class AsTold(Sound):
    pass


class Tight(Sound):
    pass


class Banned(Sound):
    pass


class Index(Sound):
    pass


class Secret(Sound):
    pass
