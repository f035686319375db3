"""Plays one robot's waypoints and gripper commands kinematically."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from . import falling, grasping, joints
from .arm import WIDE_OPEN, Arm
from .convex import Array, Pose
from .poses import along_screw, length, normalised, turn_between
from .ran import Ran
from .scene import Scene
from .sweep import Sweep
from .things import Thing

# A hand that turns is swept as straight moves of at most this many radians each.
TURN_STEP = 0.15


def eased_opening(opening: float) -> float:
    """Return where a finger goes in a call that has not yet said OPEN or CLOSE.

    MAGMA begins each call by sending the finger's position, in metres, as the gripper's command, which runs from -1 to 1.
    So the fingers ease to about 31 mm apart, and anything narrower that they hold is dropped.
    """
    return 0.015 + 0.025 * opening


def held_things(arms: list[Arm]) -> list[Thing]:
    """Return the loose things that some hand carries."""
    return [arm.load for arm in arms if arm.load is not None]


def drop_if_narrow(scene: Scene, arm: Arm, arms: list[Arm], ran: Ran) -> bool:
    """Let go of what is too narrow to stay between the eased fingers, and tell whether that happened."""
    if arm.grip is None or arm.opening >= eased_opening(arm.opening):
        return False
    if arm.load is not None:
        ran.say(
            f"{arm.load.name} slips from {arm.name}, since MAGMA eases the fingers to 31 mm apart in a call that does not begin with CLOSE; "
            "fast motion drops it straight down"
        )
        scene.restless |= {arm.load}
    arm.grip = None
    arm.opening = eased_opening(arm.opening)
    arm.commit(scene)
    falling.settle(scene, held_things(arms), ran)
    return True


class Motion:
    """One robot's part in a call."""

    def __init__(self, scene: Scene, arm: Arm, arms: list[Arm], steps: list[Any], ran: Ran) -> None:
        self.scene = scene
        self.arm = arm
        self.steps = steps
        self.ran = ran
        self._arms = arms
        self._sweep = Sweep(scene, arm, ran)
        # The index of the step that begins the last push, grasp or release.
        self.last_effect: int | None = None
        # The hand's position at the start and after each stretch, and when it is there.
        self.times: list[float] = []
        self.track: list[Array] = []

    def play(self, clock: float, period: float, *, ticking: bool) -> Iterator[float]:
        """Yield the time at which each stretch of the motion ends, and play that stretch when resumed.

        A stretch is one control period when `ticking`, and otherwise a whole step.
        """
        self._mark(clock)
        commands = [step for step in self.steps if not isinstance(step, str) or step != "OK"]
        if not commands:
            return
        if not isinstance(commands[0], str):
            self._ease()
        was_working = False
        for index, step in enumerate(self.steps):
            self._sweep.worked = False
            if not isinstance(step, str):
                waypoint = normalised(step)
                target = self.arm.reach.solve(self.arm.from_base(waypoint))
                if target is None:
                    self._report_out_of_reach(index)
                    break
                yield from self._travel(waypoint, target, period, ticking=ticking)
            elif step != "OK":
                yield self.times[-1] + period
                if self._command(step):
                    self.last_effect = index
                self._mark(self.times[-1] + period)
            if self._sweep.worked and not was_working:
                self.last_effect = index
            was_working = self._sweep.worked
        self.arm.commit(self.scene)

    def _report_out_of_reach(self, index: int) -> None:
        """Say that a waypoint cannot be reached, unless it is only the empty hand's last retreat. MAGMA also stops there."""
        retreat = index == len(self.steps) - 1 and self.last_effect is not None and self.arm.grip is None
        if not retreat:
            place = ", ".join(f"{number:.2f}" for number in self.steps[index].p.tolist())
            self.ran.say(f"{self.arm.name} cannot reach the waypoint at ({place}), so its motion ends before it")

    def _mark(self, clock: float) -> None:
        self.times.append(clock)
        self.track.append(self.arm.hand.p)

    def _ease(self) -> None:
        arm = self.arm
        eased = eased_opening(arm.opening)
        if arm.grip is not None:
            drop_if_narrow(self.scene, arm, self._arms, self.ran)
        elif arm.opening > eased:
            grasping.close_fingers(self.scene, arm, eased, self.ran)
        else:
            arm.opening = eased
        self._sweep.find_riders()

    def _command(self, command: str) -> bool:
        """Open or close the fingers, and tell whether that took or released a loose thing."""
        arm = self.arm
        load = arm.load
        if command == "OPEN":
            arm.grip = None
            arm.opening = WIDE_OPEN
            if load is not None:
                self.scene.restless |= {load}
                falling.settle(self.scene, held_things(self._arms), self.ran)
        elif arm.grip is None:
            grasping.close_fingers(self.scene, arm, 0.0, self.ran)
        if arm.load is load:
            return False
        self._sweep.find_riders()
        return True

    def _travel(self, waypoint: Pose, target: Array, period: float, *, ticking: bool) -> Iterator[float]:
        arm = self.arm
        start = arm.hand
        start_joints = arm.joints
        began = self.times[-1]
        ticks = max(int(arm.reach.seconds(start_joints, target) / period), 1)
        turn = turn_between(start, waypoint)[1]
        done = 0.0
        for tick in range(1 if ticking else ticks, ticks + 1):
            yield began + tick * period
            # The arm speeds up and slows down again.
            share = (1 - math.cos(math.pi * tick / ticks)) / 2
            pieces = max(math.ceil(turn * (share - done) / TURN_STEP), 1)
            for piece in range(1, pieces):
                self._sweep.advance(along_screw(start, waypoint, done + (share - done) * piece / pieces))
            self._sweep.advance(along_screw(start, waypoint, share))
            done = share
            arm.joints = target if tick == ticks else start_joints + share * (target - start_joints)
            arm.joints_are_rough = tick < ticks or arm.hand is not waypoint
            self._take_from_others()
            joints.spring_back(self.scene, self._arms, self.ran)
            self._mark(began + tick * period)
        self._sweep.report_shortfall(waypoint)

    def _take_from_others(self) -> None:
        """End another hand's grip on the load, once this hand has moved the load away from it."""
        load = self.arm.load
        for other in self._arms:
            if load is None or other is self.arm or other.grip is None or other.load is not load:
                continue
            if length((other.hand * other.grip.offset).p - load.place.pose.p) > joints.SLIP:
                self.ran.say(
                    f"{self.arm.name} and {other.name} both hold {load.name}; fast motion gives it to {self.arm.name}, which moves"
                )
                other.grip = None

    def position_at(self, times: Array) -> Array:
        """Return roughly where the hand was at some times."""
        track = np.array(self.track)
        return np.stack([np.interp(times, self.times, track[:, axis]) for axis in range(3)], axis=1)
