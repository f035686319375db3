"""Plays several robots' motions side by side, in the order of simulated time."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from .arm import Arm
from .motion import Motion
from .poses import length
from .ran import Ran

# Two hands whose tool centre points come this close, in metres, may touch.
HANDS_APART = 0.1
# Two robots whose bases are this close stand in each other.
BASES_APART = 0.2


@dataclass(eq=False)
class Turn:
    """One robot's motion, and what MAGMA needs to schedule it."""

    motion: Motion
    # Motions of one group run one after another, in the order of the call.
    group: str | None
    # Called when the motion has ended.
    finish: Callable[[], None]


def play(turns: list[Turn], period: float, tick: Callable[[], None] | None) -> None:
    """Play motions to their ends. If `tick` is given, they advance one control period at a time, and it is called after each."""
    waiting = list(turns)
    running: dict[int, tuple[float, Iterator[float]]] = {}
    clock = 0.0
    while waiting or running:
        for turn in list(waiting):
            ahead = [turns[index] for index in running] + waiting[: waiting.index(turn)]
            if turn.group is None or all(other.group != turn.group for other in ahead):
                waiting.remove(turn)
                stretches = turn.motion.play(clock, period, ticking=tick is not None)
                # A motion with nothing to do still lasts one period.
                running[turns.index(turn)] = (next(stretches, clock + period), stretches)
        clock = min(due for due, _ in running.values())
        ended = []
        for index, (due, stretches) in sorted(running.items()):
            if math.isclose(due, clock):
                following = next(stretches, None)
                if following is None:
                    del running[index]
                    ended.append(turns[index])
                else:
                    running[index] = (following, stretches)
        if tick is not None:
            tick()
        for turn in ended:
            turn.finish()


def report_near_misses(motions: list[Motion], arms: list[Arm], ran: Ran) -> None:
    """Say so if two hands or two bases came close enough to touch. Arms pass through each other in fast motion."""
    if len(arms) < 2 or not motions:
        return
    times = np.arange(0, max(motion.times[-1] for motion in motions) + 0.1, 0.1)
    tracks = {arm: arm.hand.p[None] for arm in arms if arm.supported}
    tracks.update({motion.arm: motion.position_at(times) for motion in motions})
    moving = [motion.arm for motion in motions]
    for first, second in itertools.combinations(tracks, 2):
        if first not in moving and second not in moving:
            continue
        if length(first.robot.place.pose.p - second.robot.place.pose.p) < BASES_APART:
            ran.say(f"{first.name} and {second.name} stand in the same place; fast motion passes them through each other")
        elif np.linalg.norm(tracks[first] - tracks[second], axis=1).min() < HANDS_APART:
            ran.say(f"the hands of {first.name} and {second.name} may collide; fast motion passes them through each other")
