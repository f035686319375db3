"""Finds what lies between a hand's fingers, and closes them on it."""

from dataclasses import dataclass

import numpy as np

from .arm import Arm, Grip
from .convex import Array, rotation
from .poses import axis_of, laid_against, shifted
from .ran import Ran
from .scene import Scene
from .things import Part, Thing

# A body may stick out past a finger by this much, and is still wedged in. A held body may be this loose.
PLAY = 0.004


@dataclass
class Between:
    """A stretch of the line on which the fingers close that one body fills. Zero is the middle of the hand."""

    part: Part
    low: float
    high: float


def between_fingers(scene: Scene, arm: Arm) -> list[Between]:
    """Return the bodies that the fingers would meet as they close, the nearest to the middle first."""
    closing = axis_of(arm.hand, 1)
    reach = max(arm.opening, 0.001)
    pad = arm.pad.at(shifted(arm.hand, -reach * closing))
    found: dict[Thing | Part, Between] = {}
    for contact, span in scene.hits([pad], 2 * reach * closing, ()):
        low = (2 * span.enter - 1) * reach
        high = (2 * span.leave - 1) * reach
        body = contact.part.thing if contact.part.thing.free else contact.part
        stretch = found.setdefault(body, Between(contact.part, low, high))
        stretch.low = min(stretch.low, low)
        stretch.high = max(stretch.high, high)
    fitting = [stretch for stretch in found.values() if -reach - PLAY <= stretch.low and stretch.high <= reach + PLAY]
    return sorted(fitting, key=lambda stretch: abs(stretch.low + stretch.high))


def current_grip(scene: Scene, arm: Arm) -> Grip | None:
    """Return the grip that the scene shows: a body that can move and touches both fingers."""
    if not arm.supported:
        return None
    for stretch in between_fingers(scene, arm):
        if stretch.high - stretch.low > 2 * arm.opening - PLAY / 2:
            return _grip_on(arm, stretch.part)
    return None


def close_fingers(scene: Scene, arm: Arm, opening: float, ran: Ran) -> None:
    """Close the fingers to an opening, or on what is between them."""
    met = [stretch for stretch in between_fingers(scene, arm) if max(stretch.high, -stretch.low) > opening]
    if not met:
        arm.opening = opening
        return
    stretch = met[0]
    thing = stretch.part.thing
    for other in met[1:]:
        if other.part.thing is not thing:
            ran.say(f"{arm.name} closes its fingers on both {thing.name} and {other.part.thing.name}; fast motion takes only {thing.name}")
    if thing.free:
        if stretch.part.joints:
            ran.say(f"{arm.name} grasps a moving part of {thing.name}, which is not fixed down; fast motion carries it whole")
        stretch = _squeeze(scene, arm, stretch)
    half_width = (stretch.high - stretch.low) / 2
    arm.opening = min(max(half_width, opening), arm.opening)
    if half_width >= opening:
        arm.grip = _grip_on(arm, stretch.part)


def _squeeze(scene: Scene, arm: Arm, stretch: Between) -> Between:
    """Turn a loose thing flat against the fingers and centre it, as closing on it does."""
    thing = stretch.part.thing
    scene.disturb(thing)
    closing = axis_of(arm.hand, 1)
    pose, angle = laid_against(thing.place.pose, thing.centre(), face_normals(thing), closing)
    if angle:
        scene.move(thing, pose)
        stretch = next((again for again in between_fingers(scene, arm) if again.part.thing is thing), stretch)
    scene.move(thing, shifted(thing.place.pose, -closing * (stretch.low + stretch.high) / 2))
    return stretch


def face_normals(thing: Thing) -> Array:
    """Return the directions of all of a thing's faces."""
    return np.concatenate([solid.normals @ rotation(part.placed.turn).T for part in thing.parts for solid in part.placed.solids])


def _grip_on(arm: Arm, part: Part) -> Grip | None:
    if part.thing.free:
        return Grip(part, arm.hand.inv() * part.thing.place.pose)
    return Grip(part, arm.hand.inv() * part.pose) if part.joints else None
