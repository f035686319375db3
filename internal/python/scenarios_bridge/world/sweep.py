"""Moves a hand along a straight line, with what it carries, and deals with whatever is in the way."""

import sapien

from . import falling, joints
from .arm import Arm
from .clusters import Placed
from .convex import SKIN, UP, Array, Pose
from .poses import length, shifted
from .ran import Ran
from .scene import Contact, Hit, Scene, hits_among
from .things import Thing

# A part that turns is pushed in steps of at most this many metres, over which it moves nearly straight.
TURNING_STEP = 0.01
# A hand slips past what it overlaps by less than this.
GRAZE = 0.003
# A loose thing that is overlapped by more than this has been knocked.
KNOCK = 0.005
# A fixed thing that is overlapped by more than this on the way might have stopped the arm.
CRASH = 0.01
# A hand that is held up this far from its waypoint is worth a sentence.
SHORT = 0.03


class Sweep:
    """One arm's way through the scene during one call."""

    def __init__(self, scene: Scene, arm: Arm, ran: Ran) -> None:
        self.scene = scene
        self.arm = arm
        self.ran = ran
        # Whether a joint has been moved since the caller last cleared this.
        self.worked = False
        # The things that lie on the load, and their poses in the hand's frame.
        self._riders: dict[Thing, Pose] = {}
        self._upright = UP
        self._stopped_by = ""
        self.find_riders()

    def find_riders(self) -> None:
        """Note what lies on the load. Call it whenever the grip changes."""
        load = self.arm.load
        self._riders = {}
        if load is None:
            return
        to_hand = self.arm.hand.inv()
        self._riders = {rider: to_hand * rider.place.pose for rider in falling.riders(self.scene, load.parts)}
        self._upright = (sapien.Pose(q=to_hand.q) * sapien.Pose(UP)).p

    def advance(self, goal: Pose, *, halving: bool = True) -> None:
        """Turn the hand as the goal is turned, which must be a small turn, and move it there as far as it can go."""
        arm = self.arm
        start = sapien.Pose(arm.hand.p, goal.q)
        shift = (goal.p - start.p).astype(float)
        if length(shift) > 1e-6:
            movers = self._movers(start)
            ignored = [*self._riders, *([arm.grip.thing] if arm.grip else [])]
            hits = self.scene.hits(movers, shift, ignored)
            if halving and length(shift) > TURNING_STEP and any(_turns(contact) for contact, _ in hits):
                self.advance(shifted(start, shift / 2))
                # Once the hand is held up, the rest of the way is one move: halving it again would never end.
                self.advance(goal, halving=length(goal.p - arm.hand.p) < 0.75 * length(shift))
                return
            if hits:
                allowed = self._resolve(movers, shift, ignored, hits)
                goal = goal if allowed is shift else shifted(start, allowed)
        arm.hand = goal
        self._bring_along()

    def report_shortfall(self, waypoint: Pose) -> None:
        """Say so if the hand has ended far from a waypoint, unless it is pressing a joint home."""
        short = length(waypoint.p - self.arm.hand.p)
        if short > SHORT and not self.worked:
            self.ran.say(
                f"{self._stopped_by} stops the hand of {self.arm.name} {short * 100:.0f} cm short of a waypoint; "
                "fast motion cannot tell whether the arm would force its way"
            )

    def _movers(self, hand: Pose) -> list[Placed]:
        movers = [self.arm.shape(hand)]
        grip = self.arm.grip
        if grip is not None and grip.thing.free:
            carry = hand * grip.offset
            if grip.thing.jointed:
                movers += [part.cluster.at(carry * grip.thing.place.pose.inv() * part.pose) for part in grip.thing.parts]
            else:
                movers.append(grip.part.cluster.at(carry))
        return movers

    def _resolve(self, movers: list[Placed], shift: Array, ignored: list[Thing], hits: list[Hit]) -> Array:
        """Push the joints that yield, and return the part of the move that is left once the rest has had its say."""
        # What cannot move comes first, so that no joint is pushed further than the hand can go.
        shift, hits = self._stop(shift, hits, [hit for hit in hits if not _yields(hit[0])], firm=False)
        for _ in range(6):
            if not any(_yields(contact) and joints.push(self.scene, contact, span, shift, self.ran) for contact, span in hits):
                break
            self.worked = True
            hits = self.scene.hits(movers, shift, ignored)
        # A joint that has gone as far as it can holds the hand, however deep the waypoint lies behind it.
        shift, hits = self._stop(shift, hits, [hit for hit in hits if _yields(hit[0])], firm=self.worked)
        for contact, span in hits:
            self._report(contact, contact.meeting.deepest(shift, span))
        return shift

    def _stop(self, shift: Array, hits: list[Hit], obstacles: list[Hit], *, firm: bool) -> tuple[Array, list[Hit]]:
        """Shorten a move so that it ends on the obstacles and not in them. Return it, and the hits that remain."""
        whole = shift
        for _ in range(4 if obstacles else 0):
            before = shift
            for contact, span in obstacles:
                meeting = contact.meeting
                depths = meeting.depths_after(shift)
                least = depths.item(depths.argmin())
                if (least <= SKIN and not firm) or (span.enter < 0 and meeting.depths.min() > CRASH):
                    continue
                axis = span.axis if span.enter >= 0 else int(meeting.depths.argmin())
                if SKIN < least < GRAZE:
                    axis = int(depths.argmin())
                # A loose thing stands firm only against a push from above.
                if depths[axis] > SKIN and (not contact.part.thing.free or meeting.axes[axis][2] > 0.7):
                    shift = shift + meeting.axes[axis] * depths[axis]
                    self._stopped_by = contact.part.thing.name
            if shift is before:
                break
        if shift is whole:
            return shift, hits
        return shift, hits_among([contact for contact, _ in hits], shift) if length(shift) > 1e-6 else []

    def _report(self, contact: Contact, depth: float) -> None:
        thing = contact.part.thing
        if thing.free and depth > KNOCK:
            self.ran.say(f"{self.arm.name} knocks or pushes {thing.name}; fast motion leaves it where it is")
        elif depth > CRASH:
            self.ran.say(f"{self.arm.name} runs into {thing.name} between two waypoints; fast motion passes through it")

    def _bring_along(self) -> None:
        """Move what the hand holds after the hand."""
        arm = self.arm
        grip = arm.grip
        if grip is None:
            return
        if not grip.thing.free:
            self.worked |= joints.work_handle(self.scene, arm, grip, self.ran)
            return
        self.scene.move(grip.thing, arm.hand * grip.offset)
        for rider, offset in self._riders.items():
            self.scene.move(rider, arm.hand * offset)
        if self._riders and (sapien.Pose(q=arm.hand.q) * sapien.Pose(self._upright)).p[2] < 0.9:
            names = ", ".join(rider.name for rider in self._riders)
            self.ran.say(f"{arm.name} tilts {grip.thing.name} under {names}; fast motion does not spill or pour")


def _yields(contact: Contact) -> bool:
    return bool(contact.part.joints)


def _turns(contact: Contact) -> bool:
    return _yields(contact) and not all(joint.slides for joint in contact.part.joints)
