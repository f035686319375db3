"""Plays calls on PhysX, as MAGMA does."""

from collections.abc import Callable
from typing import Any

import numpy as np
from magma_core.simulation.trajectory import TrajectoryConverter

from . import grasping
from .actions import hold_still
from .arm import Arm
from .cameras import NoPictures
from .hooks import has_step_hooks
from .planner import Planner
from .ran import Ran
from .scene import Scene
from .things import Thing

# At 20 steps a second, a call may last five simulated minutes, and settling three seconds.
MOST_STEPS = 6000
MOST_SETTLING_STEPS = 60
# Nothing moves this far in a step when the scene is at rest, in metres or radians.
STILL = 1e-4


class Physics:
    """Steps an environment."""

    def __init__(self, env: Any, scene: Scene, arms: list[Arm], planner_options: Any, planner_address: str) -> None:
        self._env = env
        self._scene = scene
        self._arms = arms
        self._hooked = has_step_hooks(env)
        self._planner = Planner(planner_address)
        with self._planner.installed():
            self._converter = TrajectoryConverter(env, 1, "", planner_options)

    def _step(self, action: Any) -> None:
        """Take one control step. The observation, which costs more than the physics, is made only if the author's code may need it."""
        if self._hooked:
            self._env.step(action)
        else:
            self._env._step_action(action)
            self._env._elapsed_steps += 1

    def follow(self) -> None:
        """Take up where PhysX has put things, and what the hands now hold."""
        self._scene.follow_physics()
        for arm in self._arms:
            arm.read()
            arm.grip = grasping.current_grip(self._scene, arm)

    def run(self, context: Any, watch: Callable[[], None] | None, ran: Ran) -> None:
        """Plan the tools' waypoints, and step until every verifier has spoken."""
        with self._planner.installed():
            self._converter.transform_poses_in_actions(context, 0)
        for index, tool in enumerate(context.tool_robots):
            if tool.real_robot_name in self._planner.unanswered:
                ran.planner_failed.append(index)
            if len(tool.latent_actions) > MOST_STEPS:
                ran.say(f"the motion of {tool.real_robot_name} has {len(tool.latent_actions)} steps, and was stopped after {MOST_STEPS}")
                del tool.latent_actions[MOST_STEPS:]
        while not context.all_finished():
            self._step(self._converter.step({0: context}))
            if any(not tool.is_error() and tool.is_finish() for tool in context.tool_robots):
                context.compute_tool_results(NoPictures(self._env.get_obs()))
            if watch is not None:
                self.follow()
                watch()
        self.follow()

    def settle(self) -> bool:
        """Step with the robots held until nothing else moves, and tell whether anything did."""
        action = hold_still(self._arms)
        first = self._positions()
        last = first
        for _ in range(MOST_SETTLING_STEPS):
            self._step(action)
            before = last
            last = self._positions()
            if np.abs(last - before).max() < STILL:
                break
        self.follow()
        return bool(np.abs(last - first).max() > 10 * STILL)

    def _positions(self) -> Any:
        return np.concatenate([[0.0], *(thing.read().numbers() for thing in self._scene.things if thing not in self._scene.robots)])

    def velocities(self) -> tuple[Any, ...]:
        """Return every thing's velocities."""
        return tuple(_velocities(thing) for thing in self._scene.things)

    def set_velocities(self, velocities: tuple[Any, ...]) -> None:
        """Give back what `velocities` returned."""
        for thing, values in zip(self._scene.things, velocities, strict=True):
            set_velocities(thing, values)


def _velocities(thing: Thing) -> tuple[Any, Any, Any]:
    joints = thing.native.qvel if thing.joints else None
    if not thing.free:
        return None, None, joints
    return thing.body.linear_velocity, thing.body.angular_velocity, joints


def set_velocities(thing: Thing, values: tuple[Any, Any, Any]) -> None:
    """Set a thing's linear, angular and joint velocities, each if it has them."""
    linear, angular, joints = values
    if thing.joints:
        thing.native.qvel = joints
    if thing.free and thing.jointed:
        thing.native.root_linear_velocity = linear
        thing.native.root_angular_velocity = angular
    elif thing.free:
        thing.body.linear_velocity = linear
        thing.body.angular_velocity = angular
        thing.body.wake_up()
