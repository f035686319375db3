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
        rates = self.axes @ shift
        rates[np.abs(rates) < 1e-9] = 1e-12
        return rates

    def span(self, shift: Array) -> Span | None:
        """Return where the solids overlap on the endless line along `shift`, or None if they never do."""
        rates = self.rates(shift)
        times = (self.depths - SKIN) / rates
        closing = rates < 0
        entries = np.where(closing, times, -np.inf)
        axis = int(entries.argmax())
        times[closing] = np.inf
        last = int(times.argmin())
        if entries[axis] >= times[last]:
            return None
        return Span(float(self.depths[axis] / rates[axis]), float(self.depths[last] / rates[last]), axis)

    def depths_after(self, shift: Array) -> Array:
        """Return the depths once the mover has moved."""
        return self.depths - self.axes @ shift

    def deepest(self, shift: Array, span: Span) -> float:
        """Return the greatest overlap on the way."""
        times = np.linspace(max(span.enter, 0), min(span.leave, 1), 7)
        return float((self.depths - times[:, None] * (self.axes @ shift)).min(axis=1).max())


class Cluster:
    """Solids that move as one."""

    def __init__(self, solids: list[Solid]) -> None:
        self.solids = solids
        self.points = np.concatenate([solid.points for solid in solids])
        self._starts = np.cumsum([0] + [len(solid.points) for solid in solids[:-1]])
        self._turn = b""
        self._bounds: tuple[Array, ...] = ()

    def at(self, pose: Pose) -> "Placed":
        """Put the cluster somewhere."""
        turn = pose.q.tobytes()
        if turn != self._turn:
            points = self.points @ rotation(turn).T
            lows = np.minimum.reduceat(points, self._starts)
            highs = np.maximum.reduceat(points, self._starts)
            self._turn = turn
            self._bounds = (lows, highs, lows.min(axis=0), highs.max(axis=0))
        origin = pose.p.astype(float)
        lows, highs, low, high = self._bounds
        return Placed(self.solids, turn, origin, lows + origin, highs + origin, low + origin, high + origin)


@dataclass(slots=True)
class Placed:
    """A cluster in the world, with an upright box around each solid and one around them all."""

    solids: list[Solid]
    turn: bytes
    origin: Array
    lows: Array
    highs: Array
    low: Array
    high: Array

    def meetings(self, other: "Placed", back: Array, ahead: Array) -> list[tuple[int, int, Meeting]]:
        """Pair our solids with the other's that they may meet, when our boxes' corners are moved by `back` and `ahead`."""
        near = ((self.lows + back)[:, None] < other.highs) & ((self.highs + ahead)[:, None] > other.lows)
        ours, theirs = near.all(axis=2).nonzero()
        found = []
        for mine, its in zip(ours.tolist(), theirs.tolist(), strict=True):
            if self.solids[mine].collides_with(other.solids[its]):
                axes, limits = separating_axes(self.solids[mine], self.turn, other.solids[its], other.turn)
                found.append((mine, its, Meeting(axes, limits - axes @ (self.origin - other.origin))))
        return found
