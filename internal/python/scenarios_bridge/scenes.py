"""Lists a world's bodies, and reads where they are."""

import functools
import itertools
import weakref
from dataclasses import dataclass, field

import sapien
from mani_skill.utils.building.actor_builder import ActorBuilder
from mani_skill.utils.building.articulation_builder import ArticulationBuilder

from .values import Foreign, Json

# The attribute in which ManiSkill's wrapper of an actor or an articulation keeps what its builder was told to draw.
VISUALS = "_scenarios_visuals"


@dataclass(frozen=True)
class Link:
    """One rigid piece of a body."""

    entity: Foreign
    visuals: list[Foreign]


@dataclass(frozen=True)
class Body:
    """An actor, or an articulation that is no robot."""

    name: str
    free: bool
    links: list[Link]
    # ManiSkill's articulation, if the body has joints that move.
    jointed: Foreign = None


@dataclass(frozen=True)
class Scene:
    """What a world is made of. It never changes."""

    bodies: list[Body]
    number: int = field(default_factory=itertools.count(1).__next__)


_scenes: weakref.WeakKeyDictionary[Foreign, Scene] = weakref.WeakKeyDictionary()


def keep_visuals() -> None:
    """Make builders keep their visual records, which they drop when nothing is rendered."""
    build_actor = ActorBuilder.build
    build_articulation = ArticulationBuilder.build

    @functools.wraps(build_actor)
    def actor_with_visuals(builder: Foreign, *arguments: Foreign, **keywords: Foreign) -> Foreign:
        actor = build_actor(builder, *arguments, **keywords)
        vars(actor)[VISUALS] = list(builder.visual_records)
        return actor

    @functools.wraps(build_articulation)
    def articulation_with_visuals(builder: Foreign, *arguments: Foreign, **keywords: Foreign) -> Foreign:
        articulation = build_articulation(builder, *arguments, **keywords)
        vars(articulation)[VISUALS] = {link.name: list(link.visual_records) for link in builder.link_builders}
        return articulation

    ActorBuilder.build = actor_with_visuals
    ArticulationBuilder.build = articulation_with_visuals


def scene_of(world: Foreign) -> Scene:
    """Return a world's bodies."""
    if world not in _scenes:
        bodies = []
        for name, actor in world.env.scene.actors.items():
            bodies.append(Body(name, actor.px_body_type == "dynamic", [Link(actor._objs[0], vars(actor).get(VISUALS, []))]))
        robots = [agent.robot for agent in world.agents.values()]
        for name, articulation in world.env.scene.articulations.items():
            if not any(articulation is robot for robot in robots):
                visuals = vars(articulation).get(VISUALS, {})
                native = articulation._objs[0]
                links = [Link(link.entity, visuals.get(link.entity.name, [])) for link in native.links]
                bodies.append(Body(name, native.root.joint.type != "fixed", links, articulation if native.dof else None))
        _scenes[world] = Scene(bodies)
    return _scenes[world]


def numbers(pose: sapien.Pose) -> list[float]:
    """Return a pose as x, y, z and a quaternion that begins with w."""
    return [round(number, 5) for number in pose.p.tolist() + pose.q.tolist()]


def poses(world: Foreign) -> Json:
    """Return where every link of every body is, and how each arm stands."""
    arms = []
    for index, name in enumerate(world.agent_names):
        agent = world.agents[name]
        robot = agent.robot._objs[0]
        hand = agent.tcp._objs[0].entity_pose if hasattr(agent, "tcp") else robot.root_pose
        arms.append({"base": numbers(robot.root_pose), "hand": numbers(hand), "joints": robot.qpos.tolist(), "holding": world.holding(index)})
    scene = scene_of(world)
    links = [numbers(link.entity.pose) for body in scene.bodies for link in body.links]
    joints = {body.name: body.jointed._objs[0].qpos.tolist() for body in scene.bodies if body.jointed}
    return {"scene": scene.number, "links": links, "joints": joints, "arms": arms}


keep_visuals()
