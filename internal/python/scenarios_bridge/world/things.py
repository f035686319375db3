"""The actors and articulations of a scene, as things that have a place and are made of rigid parts."""

import functools
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from sapien import physx

from .clusters import Box, Cluster, Placed
from .convex import Array, Pose, rotation
from .shapes import solids_of

NO_JOINTS = np.zeros(0, np.float32)


class Place(NamedTuple):
    """Where a thing is, and how its joints stand. Neither member is ever changed."""

    pose: Pose
    joints: Array

    def numbers(self) -> Array:
        """Return the position, the quaternion and the joints in one array."""
        return np.concatenate([self.pose.p, self.pose.q, self.joints])


@dataclass(eq=False)
class Joint:
    """A joint that slides or turns."""

    thing: "Thing"
    index: int
    native: Any
    slides: bool

    @property
    def value(self) -> float:
        """How far the joint has moved, in metres or radians."""
        return float(self.thing.place.joints[self.index])

    def line(self) -> tuple[Array, Array]:
        """Return a point on the joint's axis, and the axis."""
        frame = self.native.child_link.entity_pose * self.native.pose_in_child
        return frame.p.astype(float), rotation(frame.q.tobytes())[:, 0]

    def within_limits(self, value: float) -> float:
        """Return the nearest value that the joint can take."""
        low, high = self.native.limits[0].tolist()
        return float(min(max(value, low), high))


class Part:
    """One rigid piece of a thing: an actor's body, or a link."""

    def __init__(self, thing: "Thing", component: Any, joints: list[Joint]) -> None:
        self.thing = thing
        self.component = component
        # The joints that move this part, the nearest first.
        self.joints = joints
        self._placed: Placed | None = None

    @functools.cached_property
    def cluster(self) -> Cluster:
        """The part's solids."""
        return Cluster(solids_of(self.component))

    @property
    def pose(self) -> Pose:
        """The pose of the part's frame."""
        return self.component.entity_pose

    @property
    def placed(self) -> Placed:
        """The part's solids where they are now."""
        if self._placed is None:
            self._placed = self.cluster.at(self.pose)
        return self._placed

    def forget_place(self) -> None:
        """Note that the part has moved."""
        self._placed = None


class Thing:
    """An actor or an articulation.

    SAPIEN rounds a pose on its way in and again on its way out. So `place` keeps what was last given to it, and that is what
    is saved and restored: the same place then always reads back the same, to the bit.
    """

    def __init__(self, name: str, native: Any) -> None:
        self.name = name
        self.native = native
        self.jointed = isinstance(native, physx.PhysxArticulation)
        self.joints: list[Joint] = []
        if self.jointed:
            self.body = native.root
            self.free = self.body.joint.type != "fixed"
            self.joints = [Joint(self, index, joint, joint.type == "prismatic") for index, joint in enumerate(native.active_joints)]
            self.parts = [Part(self, link, self._joints_above(link)) for link in native.links if link.collision_shapes]
        else:
            self.body = native.find_component_by_type(physx.PhysxRigidBaseComponent)
            self.free = isinstance(self.body, physx.PhysxRigidDynamicComponent) and not self.body.kinematic
            self.parts = [Part(self, self.body, [])] if self.body is not None and self.body.collision_shapes else []
        self.static = isinstance(self.body, physx.PhysxRigidStaticComponent) or self.body is None
        self.place = self.read()
        self._seen = _fingerprint(self.place)

    def _joints_above(self, link: Any) -> list[Joint]:
        found = []
        while link is not None:
            found += [joint for joint in self.joints if joint.native.child_link is link]
            link = link.parent
        return found

    def read(self) -> Place:
        """Ask SAPIEN where the thing is."""
        if self.jointed:
            return Place(self.native.root_pose, self.native.qpos if self.joints else NO_JOINTS)
        return Place(self.native.pose, NO_JOINTS)

    def moved_by_others(self) -> bool:
        """Tell whether PhysX or the author's code has moved the thing since we last did."""
        return _fingerprint(self.read()) != self._seen

    def put(self, place: Place) -> None:
        """Move the thing."""
        if self.jointed:
            self.native.root_pose = place.pose
            if self.joints:
                self.native.qpos = place.joints
        else:
            self.native.pose = place.pose
        self.accept(place)

    def accept(self, place: Place) -> None:
        """Record that SAPIEN has the thing at this place."""
        self.place = place
        self._seen = _fingerprint(self.read())
        for part in self.parts:
            part.forget_place()

    def box(self) -> Box:
        """Return an upright box around the thing, which must have parts."""
        x0, y0, z0, x1, y1, z1 = zip(*(part.placed.box for part in self.parts), strict=True)
        return min(x0), min(y0), min(z0), max(x1), max(y1), max(z1)

    def centre(self) -> Array:
        """Return a free thing's centre of mass. For an articulation it is the middle of its box."""
        if self.jointed:
            return np.reshape(self.box(), (2, 3)).mean(axis=0)
        return (self.place.pose * self.body.cmass_local_pose).p.astype(float)


def _fingerprint(place: Place) -> tuple[bytes, bytes, bytes]:
    return place.pose.p.tobytes(), place.pose.q.tobytes(), place.joints.tobytes()
