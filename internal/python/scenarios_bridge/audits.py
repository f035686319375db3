"""Looks at how a task was built, for the client's checks."""

import contextlib
import functools
import random
import sys
from collections.abc import Iterator
from importlib import import_module
from types import FrameType

import numpy as np

from . import authors, clues, describing, episodes, shared, surveys, values
from .components import Built
from .values import Foreign, Json

# The random functions whose result depends on the order of their first argument.
ORDERED_DRAWS = {random: ("choice", "choices", "sample", "shuffle"), np.random: ("choice", "permutation", "shuffle")}
# Positions this many metres apart are told apart.
LAYOUT_GRAIN = 0.004


def content(built: Built) -> tuple[None, Json]:
    """Return a line for the task's scene, and one for each stage with all that it says and holds."""
    lines = [values.text([built.task.initialization_parameters.env_options, built.task.situation_init.memory])]
    for stage in built.stages:
        said = stage.get_stage_input().instruction.get_content()
        held = [clues.fields_of(each, clues.COMMON_FIELDS | {"metadata"}) for each in (stage, *stage.get_goals())]
        # A goal may well list the members of a set, and care nothing for their order.
        lines.append(values.text([said, stage.get_verification_prompt(), sorted(values.strings(held))]))
    return None, lines


def layout(built: Built) -> tuple[None, Json]:
    """Return what a task's agent is told at the start, and where each thing is."""
    state = episodes.start(built, 0, {}, 0, faults=False, physics=False, planner_address="")[0]
    at = surveys.positions(episodes.activate(state))
    return None, values.text([built.task.situation_init.memory, sorted((name, np.round(at[name] / LAYOUT_GRAIN).tolist()) for name in at)])


@contextlib.contextmanager
def noting_draws() -> Iterator[list[Json]]:
    """Collect what the author's code draws from, and where."""
    draws: list[Json] = []

    def noting(draw: Foreign) -> Foreign:
        @functools.wraps(draw)
        def noted(*arguments: Foreign, **keywords: Foreign) -> Foreign:
            draws.append({"name": values.text(arguments[:1]), **authors.caller_place(sys._getframe(1))._asdict()})
            return draw(*arguments, **keywords)

        return noted

    real = [(module, name, getattr(module, name)) for module, names in ORDERED_DRAWS.items() for name in names]
    for module, name, draw in real:
        setattr(module, name, noting(draw))
    try:
        yield draws
    finally:
        for module, name, draw in real:
            setattr(module, name, draw)


def draws_of(*origin: Built, operation: str, given: Json) -> tuple[None, Json]:
    """Repeat an operation that builds or samples, and list its draws."""
    with noting_draws() as draws:
        component_operation(operation)(*origin, **given)
    return None, draws


def component_operation(name: str) -> Foreign:
    """Return an operation that builds or samples."""
    return getattr(import_module(".components", __package__), name)


def leaks(built: Built) -> tuple[None, Json]:
    """Report whether building a task has changed data that all the provider's tasks share."""
    return None, bool(shared.overwritten(built.changes))


def leak_of(*origin: Built, operation: str, given: Json) -> tuple[None, Json]:
    """Repeat an operation that builds or samples. Return the author's line that first changes shared data, if one does."""
    made = component_operation(operation)(*origin, **given)[0]
    watched = shared.overwritten(made.changes) if made else []
    last = authors.NOWHERE
    found: list[authors.Place] = []

    def trace(frame: FrameType, event: str, _: object) -> Foreign:
        nonlocal last
        if found or not authors.is_authors(frame.f_code.co_filename):
            return None
        if last.file and shared.differs(watched):
            found.append(last)
        if event == "line":
            last = authors.Place(frame.f_code.co_filename, frame.f_lineno)
        return trace

    if watched:
        sys.settrace(trace)
        try:
            component_operation(operation)(*origin, **given)
        finally:
            sys.settrace(None)
    return None, found[0]._asdict() if found else None


def pairings(built: Built) -> tuple[None, Json]:
    """List, for each stage, the names that a dict among its goals' fields pairs with another, such as a body with its place."""
    return None, [[pair for goal in stage.get_goals() for pair in pairs_in(goal)] for stage in built.stages]


def pairs_in(goal: Foreign) -> Iterator[Json]:
    """Yield the items of a goal's dicts whose values are strings."""
    for field in clues.fields_of(goal, {"metadata", describing.MADE_AT}).values():
        for key, value in field.items() if isinstance(field, dict) else ():
            if isinstance(value, str):
                yield {"key": key, "value": value}


def stored_forms(built: Built) -> tuple[None, Json]:
    """Store each stage that says how, as MAGMA's benchmark does, and make it again. Return what goes wrong, by the stage's index."""
    problems = {}
    for index, stage in enumerate(built.stages):
        if "_to_spec_arguments" in vars(type(stage)):
            problems[index] = {"message": "", **authors.function_place(type(stage)._to_spec_arguments)._asdict(), **storing_problem(stage)}
    return None, problems


def storing_problem(stage: Foreign) -> Json:
    """Say how a stage differs once it has been stored and made again."""
    try:
        again = type(stage).from_spec(stage.to_spec())
    except Exception as error:
        return {"message": "it raises " + authors.describe_error(error)["message"]}
    before = behaviour_of(stage)
    after = behaviour_of(again)
    changed = [f"{key} is {after[key]} and was {before[key]}" for key in before if before[key] != after[key]]
    return {"message": "its " + changed[0]} if changed else {}


def behaviour_of(stage: Foreign) -> dict[str, str]:
    """Return the settings that decide how a stage plays."""
    given = stage.get_stage_input()
    settings = {
        "instruction": given.instruction.get_content(),
        "verification_prompt": stage.get_verification_prompt(),
        "flag_answer_to_user": bool(given.flag_answer_to_user),
        "linked_to_prev": bool(stage.is_linked_to_prev()),
        "max_tool_calls": stage.get_max_tool_calls(),
        "target_tool_calls": stage.get_target_tool_calls(),
        "reset_at_end": bool(stage.should_reset_at_end()),
        "entry_transition": type(stage.entry_transition).__name__,
        "goals": [describing.goal_text(goal) for goal in stage.get_goals()],
    }
    return {key: values.text(value) for key, value in settings.items()}
