"""Keeps the last few worlds, since building a scene costs as much as a hundred calls."""

from collections import OrderedDict
from typing import TYPE_CHECKING, Any

from .runtime import prepare

if TYPE_CHECKING:
    from .world import World

MOST_WORLDS = 4

_worlds: "OrderedDict[str, World]" = OrderedDict()


def open_world(env_id: str, env_options: dict[str, Any], planner_options: Any, *, physics: bool, planner_address: str) -> "World":
    """Return the world for these arguments. A world that leaves the cache works for as long as a caller holds it."""
    prepare()
    from .plain import canonical
    from .world import World

    key = repr(canonical([env_id, env_options, planner_options, physics, planner_address]))
    if key not in _worlds:
        _worlds[key] = World(env_id, env_options, planner_options, physics=physics, planner_address=planner_address)
    _worlds.move_to_end(key)
    while len(_worlds) > MOST_WORLDS:
        _worlds.popitem(last=False)
    return _worlds[key]
