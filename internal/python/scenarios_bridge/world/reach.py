"""Inverse kinematics for one arm: which poses it can reach within its joint limits, and how long a move takes."""

import math
from collections import OrderedDict
from typing import Any

import numpy as np

from .convex import Array, Pose
from .poses import axis_of

# MAGMA drives seven arm joints and one gripper.
ARM_JOINTS = 7
REMEMBERED_POSES = 1024
# MAGMA's planner also gives up after some tens of random starts.
RANDOM_STARTS = 40


class Reach:
    """Solves poses in the frame of the robot's base. An answer depends on the pose alone, never on earlier ones."""

    def __init__(self, robot: Any, tool_link: Any, planner_options: Any) -> None:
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
        for start in (*_usual_starts(pose), *self._starts):
            joints = self.solve_from(pose, start)
            if joints is not None:
                return joints
        return None

    def solve_from(self, pose: Pose, start: Array) -> Array | None:
        """Return the solution that lies near some joints, if it is within the limits."""
        joints, solved, _ = self._model.compute_inverse_kinematics(
            self._link, pose, initial_qpos=np.concatenate([start, self._fingers]), active_qmask=self._mask, max_iterations=60, dt=0.7
        )
        if not solved:
            return None
        wrapped = (joints[:ARM_JOINTS] - self._low) % (2 * np.pi) + self._low
        return wrapped if (wrapped <= self._high).all() else None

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
