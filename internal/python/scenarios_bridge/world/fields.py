"""The attributes that an author's environment keeps on itself, such as the layout that a seed chose."""

import dis
import functools
import inspect
from collections.abc import Callable
from typing import Any

from mani_skill.envs.sapien_env import BaseEnv

from .plain import copy_data

# ManiSkill's own attributes that belong to an episode. An author's step hook may read them.
EPISODE_FIELDS = frozenset({"_elapsed_steps", "_episode_seed", "_episode_rng", "_batched_episode_rng"})


def attributes_set_by(function: Callable[..., Any]) -> set[str]:
    """Return the names of the attributes that a function assigns to."""
    return {step.argval for step in dis.get_instructions(function) if step.opname == "STORE_ATTR"}


@functools.cache
def _not_the_authors() -> frozenset[str]:
    """Return the attributes that ManiSkill sets. Some are large, and none is needed to go back to a state."""
    names = {"spec"}
    for name, member in vars(BaseEnv).items():
        if inspect.isfunction(member):
            names |= attributes_set_by(inspect.unwrap(member))
        elif isinstance(member, functools.cached_property):
            names.add(name)
    return frozenset(names - EPISODE_FIELDS)


def read_fields(env: Any) -> dict[str, Any]:
    """Return the author's attributes and the episode's, not copied."""
    skipped = _not_the_authors()
    return {name: value for name, value in vars(env).items() if name not in skipped}


def write_fields(env: Any, fields: dict[str, Any]) -> None:
    """Give an environment a copy of the attributes that it once had, and no others."""
    for name in vars(env).keys() - _not_the_authors() - fields.keys():
        delattr(env, name)
    vars(env).update(copy_data(fields))
