"""Every thing in a scene, and which of their parts lie in the way of a move."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

import numpy as np

from .convex import SKIN, Array, Meeting, Placed, Pose, Span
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
        low = np.maximum(self.mover.lows[self.mover_index] + shift, self.other.lows[self.other_index])
        high = np.minimum(self.mover.highs[self.mover_index] + shift, self.other.highs[self.other_index])
        return low, high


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
        self.joints = [joint for thing in others for joint in thing.joints]
        # The loose things that may have to fall.
        self.restless: frozenset[Thing] = frozenset()
        self._parts = [part for thing in others for part in thing.parts]
        self._rows = {part: row for row, part in enumerate(self._parts)}
        self._lows = np.zeros((len(self._parts), 3))
        self._highs = np.zeros((len(self._parts), 3))
        self._stale = set(others)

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
        if thing not in self.robots:
            self._stale.add(thing)

    def follow_physics(self) -> None:
        """Take up the places that PhysX has given to things, without disturbing it."""
        for thing in self.things:
            if thing.moved_by_others():
                thing.accept(thing.read())
                self._note_moved(thing)

    def follow_author(self) -> list[Thing]:
        """Take up what the author's code has moved, and return those things. What lay on or beside them becomes restless."""
        changed = {}
        for thing in self.things:
            if thing.moved_by_others():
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
            low, high = thing.bounds()
            self.restless |= {part.thing for part in self.near(low - 0.005, high + 0.005) if part.thing.free}

    def near(self, low: Array, high: Array) -> list[Part]:
        """Return the parts whose boxes reach into a box."""
        for thing in self._stale:
            for part in thing.parts:
                self._lows[self._rows[part]] = part.placed.low
                self._highs[self._rows[part]] = part.placed.high
        self._stale.clear()
        rows = ((self._lows < high) & (self._highs > low)).all(axis=1).nonzero()[0]
        return [self._parts[row] for row in rows.tolist()]

    def contacts(self, movers: list[Placed], shift: Array, ignored: Container[Thing], margin: float = -SKIN) -> list[Contact]:
        """Return the pairs of solids whose boxes come within `margin` of each other during a move."""
        back = np.minimum(shift, 0) - margin
        ahead = np.maximum(shift, 0) + margin
        found = []
        for mover in movers:
            for part in self.near(mover.low + back, mover.high + ahead):
                if part.thing not in ignored:
                    other = part.placed
                    found += [Contact(part, meeting, mover, mine, other, its) for mine, its, meeting in mover.meetings(other, back, ahead)]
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
