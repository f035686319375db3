"""Sums up a state for the client's search: where each loose body lies, and how far the goals are from being met."""

import contextlib
import hashlib
import sys
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import sapien
import torch

from . import episodes, values
from .episodes import State
from .values import Foreign, Json

# A body lies at the nearest fixed thing within this many metres. With none so near, it lies in a cell of the floor.
NEAR = 0.35
CELL = 0.1
# A loose body as wide as this is taken for furniture that others are put on, such as a tray.
WIDE = 0.17
# The positions of a joint that are told apart, and the grain of the exact digest in metres.
JOINT_STEPS = 10
EXACT_GRAIN = 0.004
# For each comparison of a count with a bound, how far the count is from making it true.
GAPS: dict[str, Callable[[int, int], int]] = {
    "ge": lambda count, bound: bound - count,
    "gt": lambda count, bound: bound + 1 - count,
    "le": lambda count, bound: count - bound,
    "lt": lambda count, bound: count - bound + 1,
}


@dataclass(frozen=True)
class Roles:
    """What the observed things of a scene are. The robots' hands are in neither list."""

    # The name of each loose body's actor, by the name under which it is observed.
    loose: dict[str, str]
    fixed: list[str]


_roles: weakref.WeakKeyDictionary[Foreign, Roles] = weakref.WeakKeyDictionary()
# While a goal is measured, the gaps of the comparisons that it has made.
_gaps: list[int] | None = None


def pose_of(entry: Foreign) -> Foreign:
    """Return the tensor of an observed thing's pose, or None if the entry is something else."""
    pose = entry.get("pose") if isinstance(entry, dict) else entry
    is_pose = isinstance(pose, torch.Tensor) and pose.ndim == 2 and pose.shape[1] >= 3 and pose.is_floating_point()
    return pose if is_pose else None


def positions(world: Foreign) -> dict[str, Foreign]:
    """Return where each observed thing is."""
    poses = {name: pose_of(entry) for name, entry in world.observe().get("extra", {}).items()}
    return {name: pose.numpy()[0, :3] for name, pose in poses.items() if pose is not None}


def is_small(actor: Foreign) -> bool:
    """Report whether an actor is loose and narrow enough to be carried."""
    body = actor._objs[0].find_component_by_type(sapien.physx.PhysxRigidDynamicComponent)
    if actor.px_body_type != "dynamic" or not body.collision_shapes:
        return False
    low, high = body.compute_global_aabb_tight()
    return bool(min((high - low)[:2]) < WIDE)


def roles_of(world: Foreign) -> Roles:
    """Sort a scene's observed things. An author may observe an actor under any name, so they are matched by position."""
    if world not in _roles:
        small = {name: actor._objs[0].pose.p for name, actor in world.env.scene.actors.items() if is_small(actor)}
        hands = [agent.tcp.pose.p.numpy()[0] for agent in world.agents.values() if hasattr(agent, "tcp")]
        roles = Roles({}, [])
        for name, position in positions(world).items():
            actors = [actor for actor, at in small.items() if np.abs(at - position).max() < 1e-5]
            if actors:
                roles.loose[name] = name if name in actors else actors[0]
            elif not any(np.abs(hand - position).max() < 1e-4 for hand in hands):
                roles.fixed.append(name)
        _roles[world] = roles
    return _roles[world]


def cell_of(position: Foreign) -> str:
    """Return the name of the cell of the floor that a position is over."""
    return f"({round(float(position[0]) / CELL)}, {round(float(position[1]) / CELL)})"


def places_of(world: Foreign, at: dict[str, Foreign]) -> dict[str, str]:
    """Say what each loose body lies at."""
    roles = roles_of(world)
    holders = {world.holding(index): robot for index, robot in enumerate(world.agent_names)}
    fixed = [name for name in roles.fixed if name in at]
    spots = np.array([at[name][:2] for name in fixed]).reshape(-1, 2)
    places = {}
    for name, actor in roles.loose.items():
        if actor in holders:
            places[name] = "hand of " + holders[actor]
        elif name in at:
            distances = np.hypot(*(spots - at[name][:2]).T)
            places[name] = fixed[distances.argmin()] if fixed and distances.min() < NEAR else cell_of(at[name])
    return places


def joint_steps(articulation: Foreign) -> list[int]:
    """Return how far along its travel each joint is. A joint with no limits is taken to travel one unit."""
    if not articulation.dof:
        return []
    travel = np.diff(articulation.qlimits).ravel()
    travel = np.where(np.isfinite(travel) & (travel > 0), travel, 1)
    return [int(step) for step in np.round(articulation.qpos / travel * JOINT_STEPS)]


def rest_of(state: State, world: Foreign, at: dict[str, Foreign]) -> int:
    """Return a coarse digest of all but the loose bodies."""
    robots = [agent.robot._objs[0] for agent in world.agents.values()]
    others = [each._objs[0] for each in world.env.scene.articulations.values() if each._objs[0] not in robots]
    parts = [
        [cell_of(at[name]) for name in roles_of(world).fixed if name in at],
        [cell_of(robot.root_pose.p) for robot in robots],
        [joint_steps(each) for each in others],
        world.env.get_magma_extra_state(),
        state.attributes,
        state.tool_fields,
    ]
    return int.from_bytes(hashlib.blake2b(values.text(parts).encode(), digest_size=8).digest(), "big")


def watching(compare: Foreign, gap: Callable[[int, int], int]) -> Foreign:
    """Return a tensor's comparison that also notes by how much a count misses a whole number."""

    def watched(tensor: Foreign, *arguments: Foreign, **keywords: Foreign) -> Foreign:
        if _gaps is not None and arguments and type(arguments[0]) is int and not tensor.is_floating_point() and tensor.numel() == 1:
            _gaps.append(gap(int(tensor), arguments[0]))
        return compare(tensor, *arguments, **keywords)

    return watched


def watch_comparisons() -> None:
    """Make tensors note their comparisons. A goal says only yes or no, but most get there by comparing a count with a bound."""
    for name, gap in GAPS.items():
        for method in (name, f"__{name}__"):
            setattr(torch.Tensor, method, watching(getattr(torch.Tensor, method), gap))


@contextlib.contextmanager
def noting_gaps() -> Iterator[list[int]]:
    """Collect the gaps of the comparisons that are made inside."""
    global _gaps
    _gaps = []
    try:
        yield _gaps
    finally:
        _gaps = None


def shortfall_of(goal: Foreign, observation: Foreign) -> int:
    """Return how far a goal is from being met. One that is lost is out of reach."""
    with noting_gaps() as gaps:
        verdict = episodes.score_of(goal, observation)
    if verdict != 0:
        return 0 if verdict > 0 else sys.maxsize >> 40
    return min((gap for gap in gaps if gap > 0), default=1)


def shortfall(state: State, stage: int) -> tuple[None, int]:
    """Return how far any stage's goals are from being met."""
    observation = episodes.activate(state).observe()
    return None, sum(shortfall_of(goal, observation) for goal in state.episode.task.stages[stage].get_goals())


def survey(state: State) -> tuple[None, Json]:
    """Sum up a state."""
    world = episodes.activate(state)
    at = positions(world)
    return None, {
        "places": places_of(world, at),
        "spots": {name: np.nan_to_num(position[:2]).tolist() for name, position in at.items()},
        "rest": rest_of(state, world, at),
        "exact": episodes.key(state, EXACT_GRAIN)[1],
        "shortfall": shortfall(state, state.stage)[1],
    }


def rehearse(state: State, **arguments: Json) -> tuple[State, Json]:
    """Run calls, and survey what they led to if the stage goes on."""
    after, result = episodes.call(state, **arguments)
    if result.get("verdict", {}).get("reward") == 0:
        result["survey"] = survey(after)[1]
    return after, result


watch_comparisons()
