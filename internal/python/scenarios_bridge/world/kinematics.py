"""Plays calls without PhysX, by moving things to where they would end up."""

import functools
from collections.abc import Callable
from typing import Any

import sapien

from . import falling, grasping, joints, schedule
from .actions import hold_still
from .arm import Arm
from .hooks import has_step_hooks
from .motion import Motion, drop_if_narrow, held_things
from .poses import length
from .ran import Ran
from .scene import Scene


def moves(tool: Any) -> bool:
    """Tell whether one of a context's tools gives its robot anything to do."""
    return not tool.is_error() and any(not isinstance(step, str) or step != "OK" for step in tool.tool_execution.poses)


def check_steps(tool: Any) -> None:
    """Refuse a step that MAGMA would fail on with no word of the cause."""
    for step in tool.tool_execution.poses:
        if not isinstance(step, sapien.Pose) and not (isinstance(step, str) and step in ("OPEN", "CLOSE", "OK")):
            shown = repr(step) if isinstance(step, str) else f"a {type(step).__module__}.{type(step).__name__}".replace("builtins.", "")
            raise ValueError(f'a step must be a sapien.Pose, "OPEN", "CLOSE" or "OK", and one is {shown}')


class Kinematics:
    """Fast motion for one environment."""

    def __init__(self, env: Any, scene: Scene, arms: list[Arm]) -> None:
        self._env = env
        self._scene = scene
        self._arms = arms
        self.hooked = has_step_hooks(env)

    def follow(self) -> bool:
        """Take up what the author's code has moved, and tell whether there was anything."""
        moved = self._scene.follow_author()
        for arm in self._arms:
            if arm.robot in moved:
                arm.read()
            if moved and (arm.grip is None or arm.robot in moved or arm.grip.thing in moved):
                # A base that is teleported keeps its load only if the load was sent along.
                self._scene.restless |= set(held_things([arm]))
                arm.grip = grasping.current_grip(self._scene, arm)
        return bool(moved)

    def settle(self, ran: Ran) -> bool:
        """Let loose things fall and sprung joints return, and tell whether anything moved."""
        sprang = joints.spring_back(self._scene, self._arms, ran)
        return falling.settle(self._scene, held_things(self._arms), ran) or sprang

    def step_hooks(self, ran: Ran) -> None:
        """Let the environment take one control step, in which only its own code acts."""
        self._env.step(hold_still(self._arms))
        self.follow()
        for thing in self._scene.loose:
            if not thing.jointed and length(thing.body.linear_velocity) > 0:
                ran.say(f"the environment gives {thing.name} a velocity, which fast motion ignores")
                thing.body.linear_velocity = [0, 0, 0]
        self.settle(ran)

    def play(
        self, tools: list[Any], ran: Ran, *, finish: Callable[[Any], None], tick: Callable[[], None] | None = None
    ) -> dict[Any, int | None]:
        """Move the tools' robots, calling `finish` with each tool as it ends. Return the step of each one's last effect."""
        scene = self._scene
        names = {tool.tool_execution.robot_idx: tool.robot_name for tool in tools}
        for index, arm in enumerate(self._arms):
            arm.name = names.get(index, arm.agent_name)
        self.settle(ran)
        before = {thing: thing.place for thing in scene.things}
        motions = {tool: Motion(scene, self._arm_of(tool, tools), self._arms, tool.tool_execution.poses, ran) for tool in tools}
        moving = [motion for tool, motion in motions.items() if moves(tool)]
        for arm in self._arms:
            if all(motion.arm is not arm for motion in moving):
                drop_if_narrow(scene, arm, self._arms, ran)

        def each_period() -> None:
            for motion in moving:
                motion.arm.commit(scene)
            if tick is not None:
                tick()

        def ended(tool: Any) -> None:
            self.settle(ran)
            finish(tool)

        turns = [
            schedule.Turn(motion, tool.tool_execution.execution_group, functools.partial(ended, tool)) for tool, motion in motions.items()
        ]
        schedule.play(turns, self._env.control_timestep, None if tick is None else each_period)
        schedule.report_near_misses(moving, self._arms, ran)
        for joint in scene.joints:
            was = before[joint.thing]
            if was is not joint.thing.place and was.joints[joint.index] != joint.value and joints.sags(joint):
                ran.say(f"a joint of {joint.thing.name} may move on under its own weight; fast motion leaves it where the hand did")
        return {tool: motion.last_effect for tool, motion in motions.items()}

    def _arm_of(self, tool: Any, tools: list[Any]) -> Arm:
        index: int = tool.tool_execution.robot_idx
        if index >= len(self._arms):
            raise ValueError(f"the task names more robots than its environment has, which is {len(self._arms)}")
        arm = self._arms[index]
        if sum(other.tool_execution.robot_idx == index for other in tools) > 1:
            raise ValueError(f"{arm.name} was given two calls at once")
        if moves(tool) and not arm.supported:
            raise ValueError(f"{arm.name} cannot be moved: MAGMA drives only arms with seven joints and two fingers, such as the Panda")
        return arm
