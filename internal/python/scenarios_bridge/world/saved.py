"""A world's state at one moment."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Saved:
    """What `World.restore` needs. Nothing in it is ever changed."""

    poses: tuple[Any, ...]
    joints: tuple[Any, ...]
    held: tuple[str, ...]
    fields: dict[str, Any]
    extra: Any
    state: Any
