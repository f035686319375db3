"""Turns SAPIEN's collision shapes into convex solids."""

import dataclasses
import itertools
from typing import Any

import numpy as np
from sapien import physx
from scipy.spatial import ConvexHull

from .convex import Array, Solid

# Only a solid's longest edges give axes. Leaving out the rest makes a rounded corner slightly fuller than it is.
MOST_EDGES = 12
# A plane is a box that reaches this far, in metres.
PLANE_REACH = 1000.0
CORNERS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))


def solids_of(component: Any) -> list[Solid]:
    """Return the solids of a body or a link, in its own frame."""
    found = []
    for shape in component.collision_shapes:
        groups = tuple(shape.get_collision_groups())
        pose = shape.local_pose
        found += [dataclasses.replace(solid, groups=groups).moved(pose) for solid in _solids(shape)]
    return found


def _solids(shape: Any) -> list[Solid]:
    if isinstance(shape, physx.PhysxCollisionShapeBox):
        return [Solid(CORNERS * shape.half_size, np.eye(3), np.eye(3))]
    if isinstance(shape, physx.PhysxCollisionShapePlane):
        return [Solid((CORNERS - [1, 0, 0]) * PLANE_REACH, np.eye(3), np.eye(3))]
    if isinstance(shape, physx.PhysxCollisionShapeSphere):
        return [_hull(_ball(shape.radius))]
    if isinstance(shape, physx.PhysxCollisionShapeCapsule):
        return [_hull(_stretched(_ball(shape.radius), shape.half_length))]
    if isinstance(shape, physx.PhysxCollisionShapeCylinder):
        return [_hull(_stretched(_ring(shape.radius, 0), shape.half_length))]
    points = np.asarray(shape.vertices, float) * shape.scale
    if isinstance(shape, physx.PhysxCollisionShapeConvexMesh):
        return [_hull(points)]
    return _triangles(points[shape.triangles])


def _ring(radius: float, x: float) -> Array:
    """Return a polygon about the x axis, with a flat side towards y and towards z, so that it rests at its true radius."""
    sides = 16
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    corner = radius / np.cos(np.pi / sides)
    return np.stack([np.full(sides, x), corner * np.cos(angles), corner * np.sin(angles)], axis=1)


def _ball(radius: float) -> Array:
    step = np.pi / 6
    corner = radius / np.cos(step / 2)
    latitudes = (np.arange(-3, 3) + 0.5) * step
    return np.concatenate([_ring(corner * np.cos(latitude), corner * np.sin(latitude)) for latitude in latitudes])


def _stretched(points: Array, half_length: float) -> Array:
    return np.concatenate([points - [half_length, 0, 0], points + [half_length, 0, 0]])


def _hull(points: Array) -> Solid:
    hull = ConvexHull(points)
    normals = hull.equations[:, :3]
    edges = []
    for corner in range(3):
        # The edge opposite a triangle's corner is a real one only if the triangle beyond it lies in another plane.
        bent = (normals * normals[hull.neighbors[:, corner]]).sum(axis=1) < 0.9999
        ends = np.delete(hull.simplices[bent], corner, axis=1)
        edges.append(points[ends[:, 0]] - points[ends[:, 1]])
    every = np.concatenate(edges)
    longest_first = every[np.argsort(-np.linalg.norm(every, axis=1), kind="stable")]
    return Solid(points[hull.vertices], _directions(normals), _directions(longest_first)[:MOST_EDGES])


def _directions(vectors: Array) -> Array:
    """Return unit vectors in the order given, without those that are parallel to an earlier one."""
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    repeated = np.tril(np.abs(units @ units.T) > 0.99999, -1).any(axis=1)
    return units[~repeated]


def _triangles(corners: Array) -> list[Solid]:
    """Return each triangle of a mesh that is not convex as a flat solid of its own."""
    edges = corners - np.roll(corners, 1, axis=1)
    normals = np.cross(edges[:, 0], edges[:, 1])
    real = np.linalg.norm(normals, axis=1) > 1e-12
    edges = edges[real] / np.linalg.norm(edges[real], axis=2, keepdims=True)
    normals = normals[real] / np.linalg.norm(normals[real], axis=1, keepdims=True)
    return [Solid(points, normal[None], sides) for points, normal, sides in zip(corners[real], normals, edges, strict=True)]
