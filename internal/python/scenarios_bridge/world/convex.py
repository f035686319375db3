"""Convex solids, and how two of them meet when one slides along a straight line.

Two convex solids overlap unless some axis separates them. For fixed orientations the axes and their limits do not depend on
where the solids are, so they are worked out once, and each question after that is a few small array operations.
"""

import functools
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import sapien

# A NumPy array, and a sapien.Pose. Neither library is there when this package is type-checked.
Array = Any
Pose = Any

# Solids that overlap by less than this many metres only touch.
SKIN = 3e-4
UP = np.array([0.0, 0.0, 1.0])


@dataclass(frozen=True, eq=False)
class Solid:
    """A convex solid in the frame of the body that it belongs to."""

    points: Array
    # The directions of its faces and of its edges, each given once and in either sense.
    normals: Array
    edges: Array
    # PhysX's collision groups.
    groups: tuple[int, ...] = (1, 1, 0, 0)

    def moved(self, pose: Pose) -> "Solid":
        """Return this solid in a frame in which its own frame has the given pose."""
        turn = rotation(pose.q.tobytes()).T
        return Solid(self.points @ turn + pose.p, self.normals @ turn, self.edges @ turn, self.groups)

    def collides_with(self, other: "Solid") -> bool:
        """Apply SAPIEN's rule for collision groups."""
        mine = self.groups
        theirs = other.groups
        if mine[2] & theirs[2] and mine[3] & 0xFFFF == theirs[3] & 0xFFFF:
            return False
        return bool(mine[0] & theirs[1] or mine[1] & theirs[0])


@functools.lru_cache(maxsize=256)
def rotation(quaternion: bytes) -> Array:
    """Return the matrix of a pose's quaternion, which is passed as bytes so that it can be a key."""
    return sapien.Pose(q=np.frombuffer(quaternion, np.float32)).to_transformation_matrix()[:3, :3].astype(float)


@functools.lru_cache(maxsize=512)
def separating_axes(mover: Solid, mover_turn: bytes, other: Solid, other_turn: bytes) -> tuple[Array, Array]:
    """Return the directions in which the mover might leave the other solid, and how far it must go when their origins coincide."""
    first = rotation(mover_turn).T
    second = rotation(other_turn).T
    left = (mover.edges @ first)[:, None]
    right = (other.edges @ second)[None]
    crossed = (left[..., [1, 2, 0]] * right[..., [2, 0, 1]] - left[..., [2, 0, 1]] * right[..., [1, 2, 0]]).reshape(-1, 3)
    lengths = np.sqrt((crossed * crossed).sum(axis=1))
    apart = lengths > 0.02
    axes = np.concatenate([other.normals @ second, mover.normals @ first, crossed[apart] / lengths[apart, None]])
    axes = np.concatenate([axes, -axes])
    return axes, (other.points @ second @ axes.T).max(axis=0) - (mover.points @ first @ axes.T).min(axis=0)


class Span(NamedTuple):
    """The stretch of a straight move over which two solids overlap, in multiples of the move."""

    enter: float
    leave: float
    # The index of the axis on which they first touch.
    axis: int


@dataclass(slots=True)
class Meeting:
    """Two solids in their places. `depths[i]` is how far the mover must go along `axes[i]` to be clear on that axis."""

    axes: Array
    depths: Array

    def rates(self, shift: Array) -> Array:
        """Return how much a move takes off each depth. None is zero, so that it can divide."""
        # Adding so little changes nothing but a zero.
        return self.axes @ shift + 1e-30

    def span(self, shift: Array) -> Span | None:
        """Return where the solids overlap on the endless line along `shift`, or None if they never do."""
        rates = self.rates(shift)
        times = (self.depths - SKIN) / rates
        closing = rates < 0
        axis = int(np.where(closing, times, -np.inf).argmax())
        last = int(np.where(closing, np.inf, times).argmin())
        if times.item(axis) >= times.item(last):
            return None
        return Span(self.depths.item(axis) / rates.item(axis), self.depths.item(last) / rates.item(last), axis)

    def depths_after(self, shift: Array) -> Array:
        """Return the depths once the mover has moved."""
        return self.depths - self.axes @ shift

    def deepest(self, shift: Array, span: Span) -> float:
        """Return the greatest overlap on the way."""
        times = np.linspace(max(span.enter, 0), min(span.leave, 1), 7)
        return float((self.depths - times[:, None] * (self.axes @ shift)).min(axis=1).max())
