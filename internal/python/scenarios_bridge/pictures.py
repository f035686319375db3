"""Turns a scene into coloured triangles, so that the client parses no mesh file."""

import functools

import numpy as np
import sapien
import trimesh

from . import episodes, guards, scenes
from .values import Foreign, Json

# A mesh with more triangles than this is made coarser, since the client draws on the CPU.
MOST_TRIANGLES = 3000
DARKEST = 28
GREY = [0.7, 0.7, 0.7, 1.0]
# SAPIEN's cylinders and capsules lie along x, and trimesh's along z.
Z_TO_X = trimesh.transformations.rotation_matrix(np.pi / 2, [0, 1, 0])

# A mesh in its link's frame, and its colour from 0 to 1.
Piece = tuple[trimesh.Trimesh, list[float]]


def picture(state: episodes.State) -> tuple[None, Json]:
    """Return where everything is."""
    return None, scenes.poses(episodes.activate(state))


def shapes(state: episodes.State) -> tuple[None, Json]:
    """Return the meshes of each link of a state's scene."""
    with guards.long_work():
        scene = scenes.scene_of(state.episode.world)
        return None, [meshes_of(link) for body in scene.bodies for link in body.links]


def outline(state: episodes.State) -> tuple[None, Json]:
    """Return the bodies of a state's scene, with the lowest and highest corner of each link. It reads no mesh file, so it is quick."""
    with guards.long_work():
        scene = scenes.scene_of(state.episode.world)
        return None, [
            {"name": body.name, "free": body.free, "links": [bounds_of(link) for link in body.links], "joints": joints_of(body)}
            for body in scene.bodies
        ]


def joints_of(body: scenes.Body) -> list[Json]:
    """List a body's moving joints. One that can move without end has no limits."""
    joints = []
    for joint in body.jointed.active_joints if body.jointed else []:
        native = joint._objs[0]
        limits = native.limits[0].tolist() if np.isfinite(native.limits).all() else []
        joints.append({"name": joint.name, "slides": native.type == "prismatic", "limits": limits})
    return joints


def bounds_of(link: scenes.Link) -> Json:
    """Return the box around a link in its own frame, or None for a link that has no shape."""
    pieces = collision_pieces(link.entity) + [piece for record in link.visuals if record.type != "file" for piece in visual_pieces(record)]
    if not pieces:
        return None
    corners = np.concatenate([mesh.bounds for mesh, _ in pieces])
    return [corners.min(axis=0).tolist(), corners.max(axis=0).tolist()]


def meshes_of(link: scenes.Link) -> list[Json]:
    """Return what a link looks like. If its visuals cannot be read, or it has none, its collision shapes will do."""
    try:
        pieces = [piece for record in link.visuals for piece in visual_pieces(record)]
    except Exception:
        pieces = []
    meshes = []
    for mesh, color in pieces or collision_pieces(link.entity):
        if color[3] > 0:
            vertices = np.round(mesh.vertices, 5).tolist()
            meshes.append({"vertices": vertices, "triangles": mesh.faces.tolist(), "color": [shown(channel) for channel in color[:3]]})
    return meshes


def shown(channel: float) -> int:
    """Return a colour's channel from 0 to 255. Pure black is lifted a little, since light and shade would not show on it."""
    return round(DARKEST + (255 - DARKEST) * min(1, max(0, channel)))


def primitive(kind: str, half_size: Foreign, radius: float, half_length: float) -> trimesh.Trimesh | None:
    """Return one of SAPIEN's simple shapes. A plane is left out, since the client draws the floor."""
    mesh = None
    if kind == "box":
        mesh = trimesh.creation.box(2 * np.abs(np.asarray(half_size, dtype=float)))
    elif kind == "sphere":
        mesh = trimesh.creation.icosphere(2, radius)
    elif kind == "cylinder":
        mesh = trimesh.creation.cylinder(radius, 2 * half_length, sections=24, transform=Z_TO_X)
    elif kind == "capsule":
        mesh = trimesh.creation.capsule(2 * half_length, radius, count=[12, 12], transform=Z_TO_X)
    return mesh


def visual_pieces(record: Foreign) -> list[Piece]:
    """Return the meshes of one of a builder's visual records."""
    given = getattr(record.material, "base_color", None)
    color = [*map(float, given), 1.0][:4] if given is not None else None
    place = record.pose.to_transformation_matrix()
    if record.type == "file":
        place = place @ np.diag([*np.broadcast_to(record.scale, 3), 1])
        return [(mesh.copy().apply_transform(place), color or own) for mesh, own in load(str(record.filename))]
    mesh = primitive(record.type, record.scale, record.radius, record.length)
    return [(mesh.apply_transform(place), color or GREY)] if mesh else []


@functools.lru_cache(maxsize=256)
def load(path: str) -> list[Piece]:
    """Return the meshes of a file. A textured one gets its average colour."""
    pieces = []
    loaded: Foreign = trimesh.load(path, force="scene")
    meshes = [mesh for mesh in loaded.dump() if isinstance(mesh, trimesh.Trimesh) and len(mesh.faces)]
    triangles = sum(len(mesh.faces) for mesh in meshes)
    for mesh in meshes:
        small = coarsen(mesh, max(200, MOST_TRIANGLES * len(mesh.faces) // triangles))
        pieces.append((small, average_color(mesh.visual)))
    return pieces


def average_color(visual: Foreign) -> list[float]:
    """Return the one colour that stands for a mesh's material."""
    material = getattr(visual, "material", None)
    image = getattr(material, "baseColorTexture", None) or getattr(material, "image", None)
    if image is not None and visual.uv is not None and min(image.size) > 2:
        color = trimesh.visual.color.uv_to_color(visual.uv, image).mean(axis=0)
    elif material is not None:
        color = material.main_color
    else:
        color = visual.main_color if visual.defined else np.multiply(GREY, 255)
    return [float(channel) / 255 for channel in color[:3]] + [1.0]


def coarsen(mesh: trimesh.Trimesh, most: int) -> trimesh.Trimesh:
    """Merge the vertices that share a cell of a grid, with ever larger cells, until few enough triangles are left."""
    small = trimesh.Trimesh(mesh.vertices, mesh.faces)
    cells = 96.0
    while len(small.faces) > most:
        size = np.maximum(mesh.extents, 1e-6) / cells
        _, cell_of = np.unique(np.round(mesh.vertices / size), axis=0, return_inverse=True)
        cell_of = cell_of.reshape(-1)
        centres = np.stack([np.bincount(cell_of, axis) for axis in mesh.vertices.T], axis=1) / np.bincount(cell_of)[:, None]
        small = trimesh.Trimesh(centres, cell_of[mesh.faces], process=False)
        small.update_faces(small.nondegenerate_faces() & small.unique_faces())
        small.remove_unreferenced_vertices()
        cells *= 0.75
    return small


def collision_pieces(entity: Foreign) -> list[Piece]:
    """Return an entity's collision shapes, in grey."""
    component = entity.find_component_by_type(sapien.physx.PhysxRigidBaseComponent)
    pieces = []
    for shape in component.collision_shapes if component else []:
        if hasattr(shape, "triangles"):
            mesh: trimesh.Trimesh | None = coarsen(trimesh.Trimesh(shape.vertices * shape.scale, shape.triangles), MOST_TRIANGLES)
        else:
            kind = type(shape).__name__.removeprefix("PhysxCollisionShape").lower()
            mesh = primitive(kind, getattr(shape, "half_size", None), getattr(shape, "radius", 0), getattr(shape, "half_length", 0))
        if mesh:
            pieces.append((mesh.apply_transform(shape.local_pose.to_transformation_matrix()), GREY))
    return pieces
