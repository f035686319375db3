"""Every thing in a scene, and which of their parts lie in the way of a move."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

import numpy as np

from .clusters import Box, Placed, overlapping, path_box, swept_box
from .convex import SKIN, Array, Meeting, Pose, Span
from .things import Joint, Part, Place, Thing


@dataclass(slots=True)
class Contact:
    """One solid of something that moves, and one solid of a part that is near it."""

    part: Part
    meeting: Meeting
    mover: Placed
    mover_index: int
    other: Placed
    other_index: int

    def shared_box(self, shift: Array) -> tuple[Array, Array]:
        """Return the corners of what the two solids' boxes have in common, after a move."""
        mover_low, mover_high = self.mover.corners(self.mover_index)
        other_low, other_high = self.other.corners(self.other_index)
        return np.maximum(mover_low + shift, other_low), np.minimum(mover_high + shift, other_high)


Hit = tuple[Contact, Span]


class Scene:
    """The things of one environment. Robots are things too, but are in nothing's way."""

    def __init__(self, env: Any, robots: list[Any]) -> None:
        named = [*env.scene.actors.items(), *env.scene.articulations.items()]
        # Some scenes build their actors in the order of a set, which differs between processes.
        named.sort(key=lambda entry: entry[0])
        self.things = [Thing(name, wrapper._objs[0]) for name, wrapper in named]
        self.robots = [next(thing for thing in self.things if thing.native is robot) for robot in robots]
        others = [thing for thing in self.things if thing not in self.robots]
        self.loose = [thing for thing in others if thing.free and thing.parts]
        self.fixed = frozenset(thing for thing in others if not thing.free)
        self.joints = [joint for thing in others for joint in thing.joints]
        # The loose things that may have to fall.
        self.restless: frozenset[Thing] = frozenset()
        self._parts = [part for thing in others for part in thing.parts]
        self._rows = {part: row for row, part in enumerate(self._parts)}
        self._boxes: list[Box] = [(0, 0, 0, 0, 0, 0)] * len(self._parts)
        self._stale = set(others)
        self._physx = env.scene.px
        self._static = [thing for thing in self.things if thing.static]
        # PhysX's own record of everything that is not static, from a moment when we knew where it all was.
        self._packed = b""

    def put(self, thing: Thing, place: Place) -> None:
        """Give a thing a new place."""
        thing.put(place)
        self._note_moved(thing)

    def move(self, thing: Thing, pose: Pose) -> None:
        """Move a thing whole."""
        self.put(thing, Place(pose, thing.place.joints))

    def set_joint(self, joint: Joint, value: float) -> None:
        """Move one joint."""
        joints = joint.thing.place.joints.copy()
        joints[joint.index] = value
        self.put(joint.thing, Place(joint.thing.place.pose, joints))

    def _note_moved(self, thing: Thing) -> None:
        self._packed = b""
        if thing not in self.robots:
            self._stale.add(thing)

    def seal(self) -> None:
        """Note that nobody else has moved anything, which makes the next `moved_by_others` quick if that is still so."""
        self._packed = self._physx.pack()

    def moved_by_others(self) -> list[Thing]:
        """Return the things that PhysX or the author's code has moved since we last did."""
        suspects = self._static if self._packed and self._packed == self._physx.pack() else self.things
        return [thing for thing in suspects if thing.moved_by_others()]

    def follow_physics(self) -> None:
        """Take up the places that PhysX has given to things, without disturbing it."""
        for thing in self.moved_by_others():
            thing.accept(thing.read())
            self._note_moved(thing)

    def follow_author(self) -> list[Thing]:
        """Take up what the author's code has moved, and return those things. What lay on or beside them becomes restless."""
        changed = {}
        for thing in self.moved_by_others():
            changed[thing] = thing.read()
            self.put(thing, thing.place)
        # A state that was read and written back comes with rounding errors, which are no move.
        moved = [thing for thing, place in changed.items() if np.abs(place.numbers() - thing.place.numbers()).max() > 2e-6]
        for thing in moved:
            self.disturb(thing)
        for thing in moved:
            self.put(thing, changed[thing])
        for thing in moved:
            self.disturb(thing)
        return moved

    def disturb(self, thing: Thing) -> None:
        """Make restless the loose things that touch a thing, and the thing itself if it is loose."""
        if self.loose and thing.parts and thing not in self.robots:
            around = swept_box(thing.box(), path_box(np.zeros(3), 0.005))
            self.restless |= {part.thing for part in self.near(around) if part.thing.free}

    def near(self, box: Box) -> list[Part]:
        """Return the parts whose boxes reach into a box."""
        for thing in self._stale:
            for part in thing.parts:
                self._boxes[self._rows[part]] = part.placed.box
        self._stale.clear()
        return [self._parts[row] for row in overlapping(self._boxes, box)]

    def contacts(self, movers: list[Placed], shift: Array, ignored: Container[Thing], margin: float = -SKIN) -> list[Contact]:
        """Return the pairs of solids whose boxes come within `margin` of each other during a move."""
        path = path_box(shift, margin)
        found = []
        for mover in movers:
            for part in self.near(swept_box(mover.box, path)):
                if part.thing not in ignored:
                    other = part.placed
                    found += [Contact(part, meeting, mover, mine, other, its) for mine, its, meeting in mover.meetings(other, path)]
        return found

    def hits(self, movers: list[Placed], shift: Array, ignored: Container[Thing]) -> list[Hit]:
        """Return what the movers run into during a straight move, the earliest first."""
        return hits_among(self.contacts(movers, shift, ignored), shift)


def hits_among(contacts: list[Contact], shift: Array) -> list[Hit]:
    """Return the contacts whose solids really overlap during a straight move, the earliest first."""
    found = []
    for contact in contacts:
        span = contact.meeting.span(shift)
        if span is not None and span.enter < 1 and span.leave > 1e-4:
            found.append((contact, span))
    found.sort(key=lambda hit: hit[1].enter)
    return found
