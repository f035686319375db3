"""Inverse kinematics for one arm: which poses it can reach within its joint limits, and how long a move takes."""

import functools
import itertools
import math
from collections import OrderedDict
from typing import Any

import numpy as np

from .clusters import Cluster, path_box
from .convex import Array, Pose, Solid
from .poses import axis_of, length
from .shapes import solids_of

# MAGMA drives seven arm joints and one gripper.
ARM_JOINTS = 7
REMEMBERED_POSES = 1024
# MAGMA's planner also gives up after some tens of random starts.
RANDOM_STARTS = 40
# The wrist is this far behind the tool centre point. The arm can hit itself only if either is this near its base's axis.
WRIST = 0.21
FOLDED = 0.25
# The first links are the base and the shoulder, and the next cannot reach them.
SHOULDER_LINKS = 3
ELBOW_LINKS = 2


class Reach:
    """Solves poses in the frame of the robot's base. An answer depends on the pose alone, never on earlier ones."""

    def __init__(self, robot: Any, tool_link: Any, planner_options: Any) -> None:
        self._robot = robot
        self._model = robot.create_pinocchio_model()
        self._link = tool_link.index
        limits = robot.qlimits[:ARM_JOINTS].astype(float)
        self._low = limits[:, 0]
        self._high = limits[:, 1]
        self._fingers = np.zeros(robot.dof - ARM_JOINTS)
        self._mask = np.array([1] * ARM_JOINTS + [0] * len(self._fingers))
        self._starts = np.random.default_rng(0).uniform(self._low, self._high, (RANDOM_STARTS, ARM_JOINTS))
        self._solved: OrderedDict[bytes, Array | None] = OrderedDict()
        options = planner_options or {}
        self._speed = float(options.get("joint_vel_limit") or 0.9)
        self._acceleration = float(options.get("joint_acc_limit") or 0.9)

    def solve(self, pose: Pose) -> Array | None:
        """Return the arm's joints for a pose of its tool centre point, or None if it is out of reach."""
        key = pose.p.tobytes() + pose.q.tobytes()
        if key not in self._solved:
            if len(self._solved) >= REMEMBERED_POSES:
                self._solved.popitem(last=False)
            self._solved[key] = self._search(pose)
        return self._solved[key]

    def _search(self, pose: Pose) -> Array | None:
        if not np.isfinite(pose.p).all() or not np.isfinite(pose.q).all():
            return None
        wrist = pose.p - WRIST * axis_of(pose, 2)
        folded = min(length(pose.p[:2]), length(wrist[:2])) < FOLDED
        for start in (*_usual_starts(pose), *self._starts):
            joints = self.solve_from(pose, start)
            if joints is not None and not (folded and self._hits_itself(joints)):
                return joints
        return None

    def _hits_itself(self, joints: Array) -> bool:
        """Tell whether the wrist or the hand is inside the base or the shoulder, which MAGMA's planner refuses."""
        self._model.compute_forward_kinematics(np.concatenate([joints, self._fingers]))
        placed = [cluster.at(self._model.get_link_pose(index)) for index, cluster in self._links]
        still = path_box(np.zeros(3), 0)
        pairs = itertools.product(placed[:SHOULDER_LINKS], placed[SHOULDER_LINKS + ELBOW_LINKS :])
        return any(meeting.depths.min() > 0 for near, far in pairs for _, _, meeting in near.meetings(far, still))

    @functools.cached_property
    def _links(self) -> list[tuple[int, Cluster]]:
        # The robot's own collision groups would excuse its links from meeting each other.
        solids = {link.index: [Solid(each.points, each.normals, each.edges) for each in solids_of(link)] for link in self._robot.links}
        return [(index, Cluster(found)) for index, found in solids.items() if found]

    def solve_from(self, pose: Pose, start: Array) -> Array | None:
        """Return a solution within the limits that lies near some joints, if there is one."""
        joints = self._descend(pose, start, self._mask)
        if joints is None or self._excess(joints).max() <= 0:
            return joints
        # The arm has one joint to spare, so the one that is furthest out can be held at its limit.
        mask = self._mask.copy()
        mask[self._excess(joints).argmax()] = 0
        joints = self._descend(pose, np.clip(joints, self._low + 1e-3, self._high - 1e-3), mask)
        return joints if joints is not None and self._excess(joints).max() <= 0 else None

    def _excess(self, joints: Array) -> Array:
        return np.maximum(self._low - joints, joints - self._high)

    def _descend(self, pose: Pose, start: Array, mask: Array) -> Array | None:
        """Solve with no regard to the limits, and bring each angle into the turn that is centred on its range."""
        joints, solved, _ = self._model.compute_inverse_kinematics(
            self._link, pose, initial_qpos=np.concatenate([start, self._fingers]), active_qmask=mask, max_iterations=40, dt=0.8
        )
        lowest = (self._low + self._high) / 2 - np.pi
        return (joints[:ARM_JOINTS] - lowest) % (2 * np.pi) + lowest if solved else None

    def seconds(self, start: Array, end: Array) -> float:
        """Return about how long the planner's path between two sets of joints takes."""
        furthest = float(np.abs(end - start).max())
        if furthest < self._speed**2 / self._acceleration:
            return 2 * math.sqrt(furthest / self._acceleration)
        return furthest / self._speed + self._speed / self._acceleration


def _usual_starts(pose: Pose) -> list[Array]:
    """Return postures that face the target with the elbow up, so that the arm looks as it does under the planner."""
    x, y, _ = pose.p.tolist()
    bearing = min(max(math.atan2(y, x), -2.7), 2.7)
    forward = axis_of(pose, 0)
    wrist = math.remainder(bearing + math.pi / 4 - math.atan2(forward[1], forward[0]), 2 * math.pi)
    return [
        np.array([bearing, 0.3, 0, -2.1, 0, 2.4, min(max(wrist, -2.7), 2.7)]),
        np.array([bearing, -0.5, 0, -2.6, 0, 2.6, math.pi / 4]),
        np.array([bearing, 0.8, 0, -1.5, 1.5, 1.5, 0]),
    ]
