"""Describes a task's setting and stages as plain data."""

import contextlib
import functools
import inspect
import sys
from pathlib import Path

from magma_core.simulation.goals import BaseGoal
from magma_core.simulation.stage import BaseTaskStage

# Importing scenes makes builders keep what they draw, which has to happen before any world is built.
from . import authors, guards, providers, scenes, values  # noqa: F401
from .values import Foreign, Json
from .world import open_world

LONGEST_GOAL = 240
# The attribute in which a goal or a stage remembers the line that made it.
MADE_AT = "_scenarios_made_at"

_robot_names: dict[str, list[str]] = {}


def remember_makers() -> None:
    """Make goals and stages remember the author's line that made them. A goal's class is often MAGMA's own, and says nothing."""
    for base in (BaseGoal, BaseTaskStage):
        base.__init__ = remembering(base.__init__)


@functools.cache
def constructors_of(cls: Foreign) -> set[int]:
    """Return the ids of the code of a class's constructor and its bases'."""
    constructors = [inspect.unwrap(base.__init__) for base in cls.__mro__]
    return {id(each.__code__) for each in constructors if hasattr(each, "__code__")}


def remembering(constructor: Foreign) -> Foreign:
    """Return a constructor that also notes its caller."""

    @functools.wraps(constructor)
    def construct(self: Foreign, *arguments: Foreign, **keywords: Foreign) -> None:
        frame = sys._getframe(1)
        own = constructors_of(self.__class__)
        while frame.f_back is not None and id(frame.f_code) in own:
            frame = frame.f_back
        self.__dict__[MADE_AT] = authors.caller_place(frame)
        constructor(self, *arguments, **keywords)

    return construct


def made_at(thing: Foreign) -> authors.Place:
    """Return the line that made a goal or a stage, or else where its class is."""
    place: authors.Place = vars(thing).get(MADE_AT, authors.NOWHERE)
    return place if place.file else authors.class_place(type(thing))


def blaming(kind: str, thing: Foreign) -> contextlib.AbstractContextManager[None]:
    """Put what MAGMA raises in a block down to a goal or a stage."""
    return authors.put_down_to(f"the {kind} {type(thing).__name__}", made_at(thing))


def overrides(stage: Foreign, method: str) -> bool:
    """Report whether a stage's class has a method of its own in place of MAGMA's."""
    return getattr(type(stage), method) is not getattr(BaseTaskStage, method)


def goal_text(goal: Foreign) -> str:
    """Return a goal as its class and its fields, such as Pressed(btn="sw2")."""
    fields = []
    for name, value in vars(goal).items():
        if isinstance(value, list) and value and all(isinstance(item, BaseGoal) for item in value):
            fields.append(", ".join(map(goal_text, value)))
        elif name not in ("name", "metadata") and not name.startswith("_"):
            fields.append(f"{name}={values.literal(value)}")
    inside = ", ".join(fields)
    if len(inside) > LONGEST_GOAL:
        inside = inside[:LONGEST_GOAL] + "..."
    return f"{type(goal).__name__}({inside})"


def describe_goals(stage: Foreign) -> list[Json]:
    """List a stage's goals, and then its check of the log if it has one."""
    goals = [{"name": goal_text(goal), **made_at(goal)._asdict()} for goal in stage.get_goals()]
    if overrides(stage, "verif_log_completion"):
        place = authors.first_place([authors.function_place(type(stage).verif_log_completion), made_at(stage)])
        goals.append({"name": f"{type(stage).__name__}.verif_log_completion()", **place._asdict()})
    return goals


def describe_stage(stage: Foreign, robots: list[str]) -> Json:
    """Return all that can be known of a stage without playing it."""
    if not isinstance(stage, BaseTaskStage):
        raise TypeError(f"a stage must be a BaseTaskStage, and one is a {type(stage).__name__}")
    described: Json = {"name": type(stage).__name__, **made_at(stage)._asdict()}
    try:
        stage.validate(robots)
    except Exception as error:
        return {**described, "problem": authors.describe_error(error)["message"]}
    given = stage.get_stage_input()
    described.update(
        instruction=values.text(given.instruction.get_content()),
        states_rule=bool(given.instruction.has_constraint),
        linked=bool(stage.is_linked_to_prev()),
        report=bool(given.flag_answer_to_user),
        purpose=values.text(stage.get_stage_goal_description()),
        target_calls=stage.get_target_tool_calls(),
        max_calls=stage.get_max_tool_calls(),
        resets=bool(stage.should_reset_at_end()),
        edits_attributes=bool(stage.is_additive_stage()),
        errors=[{"name": error.get_name(), **authors.class_place(type(error))._asdict()} for error in stage.get_possible_errors()],
        goals=describe_goals(stage),
    )
    for method in ("_verif_env_completion", "combine_stage_completion"):
        if overrides(stage, method):
            described["combines"] = {"name": method, **authors.function_place(getattr(type(stage), method))._asdict()}
    if stage.is_text_only():
        described["answer"] = {
            "rubric": values.text(stage.get_verification_prompt()),
            "any_words": stage.get_text_only_validation().value == "say_only",
            "may_look": bool(stage.allows_tools_before_answer()),
            "lookups": list(stage.get_allowed_tools()),
        }
    return described


@functools.cache
def describe_tools(cls: Foreign) -> list[Json]:
    """List the tools of a tools class, with their required parameters first."""
    tools = []
    for tool in cls.registry.values():
        parameters = [
            {"name": name, "doc": values.text(spec["description"]), "type": getattr(spec["type"], "__name__", ""), "optional": optional}
            for specs, optional in ((tool.required_param_spec, False), (tool.optional_param_spec, True))
            for name, spec in specs.items()
        ]
        place = authors.function_place(tool.func)
        tools.append({"name": tool.name, "doc": tool.description, "senses": tool.is_detection, "params": parameters, **place._asdict()})
    return tools


def world_of(task: Foreign, *, physics: bool = False, planner_address: str = "") -> Foreign:
    """Return the world that a task plays in."""
    parameters = task.initialization_parameters
    place = authors.first_place([authors.class_place(type(task))])
    with guards.long_work(), authors.put_down_to(f"the environment {task.maniskill_env_id}", place):
        providers.register_environment(task.maniskill_env_id)
        return open_world(task.maniskill_env_id, parameters.env_options, parameters.planner_options, physics=physics, planner_address=planner_address)


def robot_names(task: Foreign) -> list[str]:
    """Return a task's robots. One that does not name them takes its environment's names."""
    names = list(task.get_agent_names())
    if names != ["default"]:
        return names
    if task.maniskill_env_id not in _robot_names:
        _robot_names[task.maniskill_env_id] = world_of(task).agent_names
    return _robot_names[task.maniskill_env_id]


def memory_lines(memory: Foreign) -> list[str]:
    """Return a task's memory as sentences. MAGMA keeps those under memory_list, and gives other keys no meaning."""
    if not isinstance(memory, dict):
        return values.texts(memory)
    others = {key: value for key, value in memory.items() if key != "memory_list" and value not in (None, "", [], {})}
    return values.texts(memory.get("memory_list")) + values.texts(others)


def describe_setting(task: Foreign) -> Json:
    """Return what an agent has to work with in a task."""
    for required in ("maniskill_env_id", "Tools_cls", "situation_init", "initialization_parameters"):
        if not hasattr(task, required):
            raise TypeError(f"{type(task).__name__} does not set {required}")
    situation = task.situation_init
    return {
        "environment": task.maniskill_env_id,
        "robots": robot_names(task),
        "tools": describe_tools(task.Tools_cls),
        "attributes": values.attributes(situation.attributes),
        "names": values.attributes(situation.all_task_attributes),
        "memory": memory_lines(situation.memory),
        "has_history": bool(situation.history),
        "vocabulary_file": str(Path(task.randomized_config_path).absolute()) if task.randomized_config_path else "",
    }


remember_makers()
