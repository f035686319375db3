"""One robot's hand: where it is, what shape it has, and what it holds."""

import functools
from typing import Any, NamedTuple

import numpy as np
import sapien

from .clusters import Cluster, Placed
from .convex import Array, Pose, Solid
from .reach import ARM_JOINTS, Reach
from .scene import Scene
from .shapes import solids_of
from .things import Part, Place, Thing

# How far each finger is from the middle when the hand is open, in metres.
WIDE_OPEN = 0.04


class Grip(NamedTuple):
    """What is between the fingers: a loose thing, which is carried, or a handle, which works its joints."""

    part: Part
    # The pose, in the hand's frame, of the loose thing or of the handle's part.
    offset: Pose

    @property
    def thing(self) -> Thing:
        """The thing that the part belongs to."""
        return self.part.thing


class Arm:
    """A robot with seven joints and two fingers. During a motion its members run ahead of SAPIEN, until `commit`."""

    def __init__(self, name: str, agent: Any, robot: Thing, planner_options: Any) -> None:
        self.agent_name = name
        # What sentences call the robot: the task's name for it while it has a call, and otherwise ManiSkill's.
        self.name = name
        self.robot = robot
        self._agent = agent
        self._planner_options = planner_options
        self.supported = len(robot.joints) == ARM_JOINTS + 2 and all(
            hasattr(agent, link) for link in ("tcp", "finger1_link", "finger2_link")
        )
        self.grip: Grip | None = None
        # The pose of the tool centre point. Its z axis points out between the fingers, which close along its y axis.
        self.hand: Pose = sapien.Pose()
        self.joints: Array = None
        # Whether the joints only come near the hand's pose, because it is between waypoints or was held up.
        self.joints_are_rough = False
        self.opening = WIDE_OPEN
        self._shapes: dict[int, Cluster] = {}
        self.read()

    def read(self) -> None:
        """Take the hand's pose and the joints from the scene."""
        if self.supported:
            self.hand = self._agent.tcp._objs[0].entity_pose
            self.joints = self.robot.place.joints[:ARM_JOINTS]
            self.joints_are_rough = False
            self.opening = float(self.robot.place.joints[ARM_JOINTS])

    def commit(self, scene: Scene) -> None:
        """Give the joints to the scene."""
        if self.joints_are_rough:
            solved = self.reach.solve_from(self.from_base(self.hand), self.joints)
            self.joints = self.joints if solved is None else solved
            self.joints_are_rough = False
        joints = np.empty(ARM_JOINTS + 2, np.float32)
        joints[:ARM_JOINTS] = self.joints
        joints[ARM_JOINTS:] = self.opening
        scene.put(self.robot, Place(self.robot.place.pose, joints))

    @functools.cached_property
    def reach(self) -> Reach:
        """The arm's inverse kinematics."""
        return Reach(self.robot.native, self._agent.tcp._objs[0], self._planner_options)

    def from_base(self, pose: Pose) -> Pose:
        """Return a pose as the robot's base sees it."""
        return self.robot.place.pose.inv() * pose

    @functools.cached_property
    def _solids(self) -> tuple[list[Solid], list[Solid], list[Solid]]:
        """The solids of the palm, and of the left and right fingers when they are shut, in the hand's frame."""
        tool = self._agent.tcp._objs[0]
        palm = (tool.joint.pose_in_parent * tool.joint.pose_in_child.inv()).inv()
        fingers = []
        for finger in (self._agent.finger1_link._objs[0], self._agent.finger2_link._objs[0]):
            shut = palm * finger.joint.pose_in_parent * finger.joint.pose_in_child.inv()
            fingers.append([solid.moved(shut) for solid in solids_of(finger)])
        return [solid.moved(palm) for solid in solids_of(tool.parent)], fingers[0], fingers[1]

    @functools.cached_property
    def pad(self) -> Cluster:
        """A sheet in the middle of the hand, as large as the pad of a fingertip. What it can touch, the fingers can grasp."""
        tip = max(self._solids[1], key=lambda solid: solid.points[:, 2].max())
        return Cluster([Solid(tip.points * [1, 0, 1], np.eye(3), np.eye(3), tip.groups)])

    def shape(self, pose: Pose) -> Placed:
        """Return the palm and fingers at a pose. The opening is rounded to half a millimetre, which bounds how many shapes are kept."""
        steps = round(self.opening / 0.0005)
        if steps not in self._shapes:
            palm, left, right = self._solids
            apart = sapien.Pose([0, steps * 0.0005, 0])
            self._shapes[steps] = Cluster(palm + [solid.moved(apart) for solid in left] + [solid.moved(apart.inv()) for solid in right])
        return self._shapes[steps].at(pose)

    @property
    def load(self) -> Thing | None:
        """The loose thing that the hand carries."""
        return self.grip.thing if self.grip is not None and self.grip.thing.free else None
