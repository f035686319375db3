"""A world's state at one moment."""

from dataclasses import dataclass
from typing import Any

from .arm import Grip
from .things import Place, Thing


@dataclass(frozen=True, eq=False, slots=True)
class Saved:
    """What `World.restore` needs. Nothing in it is ever changed, and it fits only the world that made it."""

    things: list[Thing]
    places: tuple[Place, ...]
    grips: tuple[Grip | None, ...]
    restless: frozenset[Thing]
    # The attributes that the environment keeps on itself, and its magma_extra_state.
    fields: dict[str, Any]
    extra: Any
    # Empty in fast motion, where nothing has a velocity.
    velocities: tuple[Any, ...]
