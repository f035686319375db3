"""Arithmetic on poses."""

import math

import numpy as np
import sapien

from .convex import UP, Array, Pose, rotation


def length(vector: Array) -> float:
    """Return a vector's length. For three numbers this is several times faster than NumPy's norm."""
    return math.hypot(*vector.tolist())


def cross(first: Array, second: Array) -> Array:
    """Return the cross product of two vectors, likewise faster than NumPy's."""
    ax, ay, az = first.tolist()
    bx, by, bz = second.tolist()
    return np.array([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])


def shifted(pose: Pose, shift: Array) -> Pose:
    """Return a pose moved without turning."""
    return sapien.Pose(pose.p + shift, pose.q)


def turned(pose: Pose, centre: Array, axis: Array, angle: float) -> Pose:
    """Return a pose turned about the line through `centre` along the unit vector `axis`."""
    turn = sapien.Pose(centre, [math.cos(angle / 2), *(math.sin(angle / 2) * axis)])
    return normalised(turn * shifted(pose, -centre))


def normalised(pose: Pose) -> Pose:
    """Return a pose whose quaternion has length one, as an author's may not."""
    size = length(pose.q)
    return pose if size == 0 or abs(size - 1) < 1e-7 else sapien.Pose(pose.p, pose.q / size)


def turn_between(start: Pose, end: Pose) -> tuple[Array, float]:
    """Return the axis and the angle of the shortest turn from one orientation to another."""
    scalar, *vector = (end * start.inv()).q.tolist()
    sine = math.hypot(*vector)
    if sine < 1e-7:
        return UP, 0.0
    return np.array(vector) / math.copysign(sine, scalar), 2 * math.atan2(sine, abs(scalar))


def along_screw(start: Pose, end: Pose, share: float) -> Pose:
    """Return the pose at a share of the screw motion between two poses, which is the path that MAGMA's planner tries first."""
    if share >= 1:
        return end
    axis, angle = turn_between(start, end)
    shift = (end.p - start.p).astype(float)
    if angle < 0.01:
        return sapien.Pose(start.p + share * shift, end.q)
    rise = axis * (shift @ axis)
    across = shift - rise
    centre = start.p + across / 2 + cross(axis, across) / (2 * math.tan(angle / 2))
    return shifted(turned(start, centre, axis, share * angle), share * rise)


def laid_against(pose: Pose, centre: Array, normals: Array, direction: Array) -> tuple[Pose, float]:
    """Turn a body about its centre until the nearest of its faces is square to a direction. Return its pose and the angle."""
    cosines = normals @ direction
    nearest = int(np.abs(cosines).argmax())
    if abs(cosines[nearest]) > 1 - 1e-6:
        return pose, 0.0
    axis = cross(normals[nearest] * np.sign(cosines[nearest]), direction)
    angle = math.asin(min(length(axis), 1))
    return turned(pose, centre, axis / length(axis), angle), angle


def axis_of(pose: Pose, index: int) -> Array:
    """Return a frame's x, y or z axis."""
    return rotation(pose.q.tobytes())[:, index]
