"""Moves the joints of buttons, drawers and doors: by a push, by a grasped handle, or by their own springs."""

import math

import numpy as np

from . import falling
from .arm import Arm, Grip
from .convex import SKIN, Array, Meeting, Span
from .poses import cross, length, turn_between
from .ran import Ran
from .scene import Contact, Scene
from .things import Joint

# A push moves a joint only if at least this share of it lies along the joint's way. Friction jams a more sideways one.
LEAST_ALIGNMENT = 0.25
# A hand that strays this far from where a handle can follow has lost it, in metres.
SLIP = 0.025
# A handle this close to its axis is a knob, and turns with the wrist.
KNOB_RADIUS = 0.015
SHARES = np.linspace(0, 1, 17)[:, None]


def touching_normal(meeting: Meeting, span: Span) -> Array:
    """Return the direction in which the other solid pushes back on the mover."""
    return meeting.axes[span.axis if span.enter >= 0 else meeting.depths.argmin()]


def push(scene: Scene, contact: Contact, span: Span, shift: Array, ran: Ran) -> bool:
    """Move the nearest joint that yields to a solid which runs into its part. Tell whether one moved."""
    normal = touching_normal(contact.meeting, span)
    start = max(span.enter, 0)
    for joint in contact.part.joints:
        origin, velocity = joint.line()
        if not joint.slides:
            low, high = contact.shared_box(start * shift)
            velocity = cross(velocity, (low + high) / 2 - origin)
        along = -float(normal @ velocity)
        if abs(along) <= max(LEAST_ALIGNMENT * length(velocity), 1e-3):
            continue
        sense = math.copysign(1, along)
        if joint.within_limits(joint.value + sense) == joint.within_limits(joint.value):
            continue
        if move_joint(scene, joint, joint.value + sense * _clearance(contact.meeting, shift, start, sense * velocity), ran):
            return True
    return False


def _clearance(meeting: Meeting, shift: Array, start: float, velocity: Array) -> float:
    """Return how far a solid must go at a velocity to stay ahead of the mover, until the move ends or the mover slides off it."""
    times = start + (1 - start) * SHARES
    depths = meeting.depths - times * (meeting.axes @ shift)
    rates = meeting.rates(-velocity)
    opening = rates > 0
    travels = (depths - SKIN) / rates
    clear = travels[:, opening].min(axis=1)
    pushed = clear > travels[:, ~opening].max(axis=1)
    if not pushed.any():
        return 0.0
    furthest = depths[np.where(pushed, clear, -np.inf).argmax()]
    ahead = rates > 1e-9
    return max(float((furthest[ahead] / rates[ahead]).min()), 0.0)


def move_joint(scene: Scene, joint: Joint, value: float, ran: Ran) -> bool:
    """Move a joint as near to a value as its limits allow, with what lies in or on its parts. Tell whether it moved."""
    value = joint.within_limits(value)
    if abs(value - joint.value) < 1e-6:
        return False
    carried = falling.riders(scene, [part for part in joint.thing.parts if joint in part.joints])
    link = joint.native.child_link
    before = link.entity_pose
    scene.set_joint(joint, value)
    for thing in carried:
        if joint.slides or abs(joint.line()[1][2]) > falling.STEEPEST:
            scene.move(thing, link.entity_pose * before.inv() * thing.place.pose)
        else:
            ran.say(f"{thing.name} lies on a part of {joint.thing.name} that tilts; fast motion lets it fall straight down")
            scene.restless |= {thing}
    return True


def work_handle(scene: Scene, arm: Arm, grip: Grip, ran: Ran) -> bool:
    """Move a grasped handle's joints after the hand, which has moved. Tell whether any did."""
    moved = False
    stopped = False
    # Each joint takes up what it can of the distance. With several, that needs a few rounds.
    for joint in grip.part.joints * (1 if len(grip.part.joints) == 1 else 4):
        wanted = joint.value + _following(joint, arm, grip)
        stopped = joint.within_limits(wanted) != wanted
        moved |= move_joint(scene, joint, wanted, ran)
    if length((grip.part.pose * grip.offset.inv()).p - arm.hand.p) > SLIP:
        arm.grip = None
        if not stopped:
            ran.say(f"{arm.name} pulls {grip.thing.name} in a way that its joint cannot follow; fast motion lets the handle slip")
    return moved


def _following(joint: Joint, arm: Arm, grip: Grip) -> float:
    """Return the change of a joint that brings the grasped spot nearest to the hand."""
    origin, axis = joint.line()
    grasped = grip.part.pose * grip.offset.inv()
    if joint.slides:
        return float((arm.hand.p - grasped.p) @ axis)
    spoke = cross(axis, grasped.p - origin)
    if length(spoke) < KNOB_RADIUS:
        twist, angle = turn_between(grasped, arm.hand)
        return angle * float(twist @ axis)
    wanted = cross(axis, arm.hand.p - origin)
    return math.atan2(cross(spoke, wanted) @ axis, spoke @ wanted)


def spring_back(scene: Scene, arms: list[Arm], ran: Ran) -> bool:
    """Return each sprung joint that no hand touches to its drive's target, and tell whether any moved."""
    moved = False
    for joint in scene.joints:
        if joint.native.stiffness > 0:
            target = joint.within_limits(float(joint.native.drive_target[0]))
            if abs(target - joint.value) > 1e-6 and not any(_touches(scene, arm, joint) for arm in arms):
                moved |= move_joint(scene, joint, target, ran)
    return moved


def _touches(scene: Scene, arm: Arm, joint: Joint) -> bool:
    if not arm.supported:
        return False
    if arm.grip is not None and joint in arm.grip.part.joints:
        return True
    shapes = [arm.shape(arm.hand), *(part.placed for part in (arm.load.parts if arm.load else []))]
    contacts = scene.contacts(shapes, np.zeros(3), (), margin=0.001)
    return any(joint in contact.part.joints and contact.meeting.depths.min() > -0.001 for contact in contacts)


def sags(joint: Joint) -> bool:
    """Tell whether its own weight would move a joint by much within a second or so."""
    native = joint.native
    if native.stiffness > 0 or native.child_link.disable_gravity:
        return False
    weight = -float(joint.thing.native.compute_passive_force(True, False)[joint.index])
    drift = weight / max(native.damping, 1e-3)
    return abs(joint.within_limits(joint.value + drift) - joint.value) > (0.003 if joint.slides else 0.1)
