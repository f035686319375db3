"""Digests a world's state, so that a search can tell the states that it has seen."""

import enum
import hashlib
from typing import Any

import numpy as np

from .convex import Array
from .fields import EPISODE_FIELDS, read_fields
from .plain import canonical
from .scene import Scene
from .things import Thing

# An angle is rounded as the distance that it moves a point this many metres from its axis.
LEVER = 0.1
# Authors like round numbers. Rounding a little off the half keeps them away from where a last bit would tip the result.
OFF_HALF = 0.4863


def digest(env: Any, scene: Scene, held: list[str], grain: float) -> int:
    """Return 64 bits that depend on the state alone, and not on the process."""
    if grain > 0:
        numbers = np.concatenate([_in_metres(thing, with_joints=thing not in scene.robots) for thing in scene.things])
        numbers = np.floor(numbers / grain + OFF_HALF).astype(np.int64)
    else:
        # Adding zero turns -0.0 into 0.0.
        numbers = np.concatenate([thing.place.numbers() for thing in scene.things]) + 0.0
    fields = sorted((name, value) for name, value in read_fields(env).items() if name not in EPISODE_FIELDS)
    rest = repr(canonical([held, env.get_magma_extra_state(), fields], _spell))
    return int.from_bytes(hashlib.blake2b(numbers.tobytes() + rest.encode(), digest_size=8).digest(), "big")


def _in_metres(thing: Thing, *, with_joints: bool) -> Array:
    pose = thing.place.pose
    quaternion = pose.q.tolist()
    # A quaternion and its negative are one orientation. Its members change at half the rate of the angle.
    scale = 2 * LEVER if next((member for member in quaternion if abs(member) > 0.3), 1) > 0 else -2 * LEVER
    numbers = pose.p.tolist() + [scale * member for member in quaternion]
    if with_joints:
        numbers += [joint.value if joint.slides else joint.value * LEVER for joint in thing.joints]
    return numbers


def _spell(value: Any) -> object:
    """Name what is not plain data, without the address that its repr may hold."""
    if isinstance(value, enum.Enum):
        return value.name
    name = getattr(value, "__dict__", {}).get("name")
    return name if isinstance(name, str) else type(value).__name__
