"""A provider's ManiSkill scene, and the two ways to move its robots: fast and kinematic, or on PhysX.

Importing this package is cheap. Torch and SAPIEN are imported by `prepare`, or by the first `open_world`.
"""

from typing import TYPE_CHECKING

from .cache import open_world
from .ran import Ran
from .runtime import prepare, seed_all

if TYPE_CHECKING:
    from .saved import Saved
    from .world import World

__all__ = ["Ran", "Saved", "World", "open_world", "prepare", "seed_all"]


def __getattr__(name: str) -> type:
    """Import the classes that need SAPIEN only when they are asked for."""
    if name not in ("Saved", "World"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    prepare()
    from .saved import Saved
    from .world import World

    return Saved if name == "Saved" else World
