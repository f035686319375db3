"""Groups of solids that move as one, and the upright boxes that tell quickly which of them may meet.

Boxes are plain tuples, because a few comparisons in Python take less time than one operation on an array.
"""

from dataclasses import dataclass

import numpy as np

from .convex import Array, Meeting, Pose, Solid, rotation, separating_axes

# The lowest x, y and z, and then the highest.
Box = tuple[float, float, float, float, float, float]


def moved_box(box: Box, x: float, y: float, z: float) -> Box:
    """Return a box moved."""
    return box[0] + x, box[1] + y, box[2] + z, box[3] + x, box[4] + y, box[5] + z


def swept_box(box: Box, path: Box) -> Box:
    """Return a box around every place that a box takes when it is moved by any point of another."""
    return box[0] + path[0], box[1] + path[1], box[2] + path[2], box[3] + path[3], box[4] + path[4], box[5] + path[5]


def path_box(shift: Array, margin: float) -> Box:
    """Return a box around a move from the origin, grown by a margin."""
    x, y, z = shift.tolist()
    return min(x, 0) - margin, min(y, 0) - margin, min(z, 0) - margin, max(x, 0) + margin, max(y, 0) + margin, max(z, 0) + margin


def overlapping(boxes: list[Box], box: Box) -> list[int]:
    """Return the indexes of the boxes that reach into one."""
    x0, y0, z0, x1, y1, z1 = box
    return [
        index
        for index, each in enumerate(boxes)
        if each[5] > z0 and each[2] < z1 and each[4] > y0 and each[1] < y1 and each[3] > x0 and each[0] < x1
    ]


class Cluster:
    """Solids that move as one."""

    def __init__(self, solids: list[Solid]) -> None:
        self.solids = solids
        self._points = np.concatenate([solid.points for solid in solids])
        self._starts = np.cumsum([0] + [len(solid.points) for solid in solids[:-1]])
        # The boxes for the last orientation.
        self._turn = b""
        self._boxes: list[Box] = []
        self._whole: Box = (0, 0, 0, 0, 0, 0)

    def at(self, pose: Pose) -> "Placed":
        """Put the cluster somewhere."""
        turn = pose.q.tobytes()
        if turn != self._turn:
            points = self._points @ rotation(turn).T
            corners = np.hstack([np.minimum.reduceat(points, self._starts), np.maximum.reduceat(points, self._starts)])
            self._turn = turn
            self._boxes = [tuple(row) for row in corners.tolist()]
            self._whole = tuple(corners[:, :3].min(axis=0).tolist() + corners[:, 3:].max(axis=0).tolist())
        origin = pose.p.astype(float)
        return Placed(self.solids, turn, origin, self._boxes, moved_box(self._whole, *origin.tolist()))


@dataclass(slots=True)
class Placed:
    """A cluster in the world."""

    solids: list[Solid]
    turn: bytes
    origin: Array
    # A box around each solid, measured from the origin.
    boxes: list[Box]
    # A box around them all, in the world.
    box: Box

    def corners(self, index: int) -> tuple[Array, Array]:
        """Return the lowest and the highest corner of one solid's box, in the world."""
        return self.origin + self.boxes[index][:3], self.origin + self.boxes[index][3:]

    def meetings(self, other: "Placed", path: Box) -> list[tuple[int, int, Meeting]]:
        """Pair our solids with those of the other's that they may meet as we move within a path's box."""
        apart = self.origin - other.origin
        reach = moved_box(path, *apart.tolist())
        backwards = (-reach[3], -reach[4], -reach[5], -reach[0], -reach[1], -reach[2])
        found = []
        for its in overlapping(other.boxes, moved_box(swept_box(self.box, path), *(-other.origin).tolist())):
            for mine in overlapping(self.boxes, swept_box(other.boxes[its], backwards)):
                if self.solids[mine].collides_with(other.solids[its]):
                    axes, limits = separating_axes(self.solids[mine], self.turn, other.solids[its], other.turn)
                    found.append((mine, its, Meeting(axes, limits - axes @ apart)))
        return found
