"""Lets loose things fall straight down onto what is below them."""

from collections.abc import Container

import numpy as np

from .convex import SKIN, UP, Array
from .grasping import face_normals
from .poses import laid_against, length, shifted
from .ran import Ran
from .scene import Hit, Scene
from .things import Part, Thing

LONGEST_FALL = 20.0
# Supports that are this close in height share the weight.
LEVEL = 0.002
# A surface whose normal rises less than this is too steep to rest on: about 17 degrees, the angle of ManiSkill's default friction.
STEEPEST = 0.955
# A thing that lands more tilted than this, in radians, might come to rest on another face.
MOST_TILT = 0.5


def settle(scene: Scene, held: Container[Thing], ran: Ran) -> bool:
    """Drop every restless thing that no hand holds, the lowest first, and tell whether any moved."""
    moved = False
    # A fall can take away what another thing lay on, so it may need several rounds.
    for _ in range(len(scene.loose)):
        falling = [thing for thing in scene.loose if thing in scene.restless and thing not in held and not thing.body.disable_gravity]
        scene.restless = frozenset()
        if not falling:
            break
        for thing in sorted(falling, key=lambda thing: thing.box()[2]):
            above = riders(scene, thing.parts)
            if drop(scene, thing, above, ran):
                moved = True
                scene.restless |= set(above)
    return moved


def drop(scene: Scene, thing: Thing, above: list[Thing], ran: Ran) -> bool:
    """Bring one thing to rest, paying no heed to those that lie on it. Tell whether it moved."""
    before = thing.place
    ignored = [thing, *above]
    for _ in range(4):
        _push_out(scene, thing, ignored)
        supports = _fall(scene, thing, ignored)
        if not supports:
            ran.say(f"nothing is below {thing.name}; fast motion leaves it in the air")
            break
        if not _tip(scene, thing, supports, ran):
            break
    if np.abs(thing.place.numbers() - before.numbers()).max() < SKIN:
        scene.put(thing, before)
        return False
    return True


def _push_out(scene: Scene, thing: Thing, ignored: list[Thing]) -> None:
    """Move a thing out of what it is sunk in, by the shortest way that is not downwards."""
    for _ in range(6):
        ways = []
        for contact in scene.contacts([part.placed for part in thing.parts], np.zeros(3), ignored):
            meeting = contact.meeting
            if meeting.depths.min() > SKIN:
                depths = np.where(meeting.axes[:, 2] > -0.1, meeting.depths, np.inf)
                ways.append(meeting.axes[depths.argmin()] * depths.min())
        if not ways:
            return
        scene.move(thing, shifted(thing.place.pose, max(ways, key=length)))


def _fall(scene: Scene, thing: Thing, ignored: list[Thing]) -> list[Hit]:
    """Lower a thing until it touches something, and return what it touches."""
    shift = -LONGEST_FALL * UP
    hits = scene.hits([part.placed for part in thing.parts], shift, ignored)
    # What the thing is still wedged in from the side does not hold it up.
    hits = [hit for hit in hits if hit[1].enter * LONGEST_FALL > -LEVEL]
    if not hits:
        return []
    first = hits[0][1].enter
    scene.move(thing, shifted(thing.place.pose, first * shift))
    return [hit for hit in hits if (hit[1].enter - first) * LONGEST_FALL < LEVEL]


def _tip(scene: Scene, thing: Thing, supports: list[Hit], ran: Ran) -> bool:
    """Lay a thing that has landed flat, or slide it off an edge. Tell whether it must fall again."""
    contact, span = supports[0]
    below = contact.part.thing.name
    centre = thing.centre()
    boxes = [support.shared_box(np.zeros(3)) for support, _ in supports]
    low = np.min([box[0] for box in boxes], axis=0)
    high = np.max([box[1] for box in boxes], axis=0)
    overhang = (centre - np.clip(centre, low, high)) * [1, 1, 0]
    if length(overhang) > SKIN:
        ran.say(f"{thing.name} lands on the edge of {below}; fast motion slides it off, and cannot tell where it would tumble")
        away = overhang / length(overhang)
        scene.move(thing, shifted(thing.place.pose, away * _distance_off(supports, away)))
        return True
    normal = contact.meeting.axes[span.axis]
    if normal[2] < STEEPEST:
        # Slopes that face each other, such as the sides of a bowl, hold a thing between them.
        if not any(other.meeting.axes[hit.axis][:2] @ normal[:2] < 0 for other, hit in supports):
            ran.say(f"{thing.name} lands on a slope of {below}; fast motion leaves it there, though it may slide or roll")
        return False
    pose, angle = laid_against(thing.place.pose, centre, face_normals(thing), normal)
    if angle < 0.01:
        return False
    if angle > MOST_TILT:
        ran.say(f"{thing.name} lands tilted on {below}; fast motion lays it on its nearest face, and cannot tell how it would tumble")
    scene.move(thing, pose)
    return True


def _distance_off(supports: list[Hit], away: Array) -> float:
    """Return how far a thing must slide for its boxes to be clear of its supports' boxes."""
    main = int(np.abs(away).argmax())
    boxes = [support.shared_box(np.zeros(3)) for support, _ in supports]
    mover = supports[0][0].mover
    if away[main] > 0:
        distance = max(high[main] for _, high in boxes) - mover.box[main]
    else:
        distance = mover.box[3 + main] - min(low[main] for low, _ in boxes)
    return float(distance / abs(away[main]) + LEVEL)


def riders(scene: Scene, parts: list[Part]) -> list[Thing]:
    """Return the loose things that rest on some parts, and those that rest on them in turn."""
    if not scene.loose or not parts:
        return []
    found = [parts[0].thing]
    bearing = list(parts)
    while bearing:
        for contact, span in scene.hits([bearing.pop().placed], LEVEL * UP, scene.fixed.union(found)):
            rider = contact.part.thing
            if rider not in found and span.enter > -1 and contact.meeting.axes[span.axis][2] < -0.7:
                found.append(rider)
                bearing += rider.parts
    return found[1:]
