"""Looks at how a task was built, for the client's checks."""

import contextlib
import functools
import random
import sys
from collections.abc import Iterator
from importlib import import_module

from . import authors, clues, describing, values
from .components import Built
from .values import Foreign, Json

# The functions of `random` whose result depends on the order of their first argument.
ORDERED_DRAWS = ("choice", "choices", "sample", "shuffle")


def content(built: Built) -> tuple[None, Json]:
    """Return a line for the task's scene, and one for each stage with all that it says and holds."""
    lines = [values.text([built.task.initialization_parameters.env_options, built.task.situation_init.memory])]
    for stage in built.stages:
        said = stage.get_stage_input().instruction.get_content()
        lines.append(values.text([said, stage.get_verification_prompt(), describing.describe_goals(stage), clues.fields_of(stage, clues.COMMON_FIELDS)]))
    return None, lines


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

    real = {name: getattr(random, name) for name in ORDERED_DRAWS}
    vars(random).update({name: noting(draw) for name, draw in real.items()})
    try:
        yield draws
    finally:
        vars(random).update(real)


def draws_of(*origin: Built, operation: str, given: Json) -> tuple[None, Json]:
    """Repeat an operation that builds or samples, and list its draws."""
    with noting_draws() as draws:
        getattr(import_module(".components", __package__), operation)(*origin, **given)
    return None, draws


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
