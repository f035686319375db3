"""A scene for the tests of `scenarios_bridge.world`, and a way to play waypoints in it. It needs MAGMA."""

import math
import random
from collections.abc import Callable
from typing import Any

from scenarios_bridge import world as worlds

# The stubs for Vulkan must be in place before MAGMA is imported.
worlds.prepare()

import sapien
import torch
from magma_core.simulation.data_structures import EnvToolContext, RobotToolContext, ToolExecution, ToolResult
from magma_core.simulation.envs import DefaultEnv
from mani_skill.utils.registration import register_env
from mani_skill.utils.scene_builder.table import TableSceneBuilder

HALF = math.sqrt(0.5)
# Rotations that aim a frame's x axis.
X_DOWN = [HALF, 0, HALF, 0]
X_UP = [HALF, 0, -HALF, 0]
X_BACK = [0, 0, 0, 1]
# The hand with its fingers pointing along x.
LEVEL = [HALF, 0, HALF, 0]
REST = [0, 0, 0, -2.1, 0, 2.1, math.pi / 4, 0.04, 0.04]
PLANNER_OPTIONS = {"robot": "panda_v2", "joint_vel_limit": 0.9, "joint_acc_limit": 0.9}


def down(x: float, y: float, z: float, yaw: float = 0.0) -> Any:
    """Return a waypoint with the fingers pointing down. At a yaw of 0 they close along y."""
    return sapien.Pose([x, y, z], [0, math.cos(yaw / 2), math.sin(yaw / 2), 0])


def take(x: float, y: float, z: float, yaw: float = 0.0) -> list[Any]:
    return ["OPEN", down(x, y, 0.2, yaw), down(x, y, z, yaw), "CLOSE", down(x, y, 0.2, yaw)]


def release(x: float, y: float, z: float, yaw: float = 0.0) -> list[Any]:
    return [down(x, y, 0.2, yaw), down(x, y, z, yaw), "OPEN", down(x, y, 0.25, yaw)]


def press(x: float, y: float, z: float) -> list[Any]:
    return ["CLOSE", down(x, y, 0.12), down(x, y, z), down(x, y, 0.12)]


@register_env("Bench-v1")
class Bench(DefaultEnv):
    """A table with one of each kind of thing. The robot stands at x = -0.615."""

    robots: Any = "panda"

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, robot_uids=self.robots, robot_init_qpos_noise=0, **keywords)

    def _load_scene(self, options: dict[str, Any]) -> None:
        self.table = TableSceneBuilder(env=self, robot_init_qpos_noise=0)
        self.table.build()
        self.homes = {"cube": [-0.2, 0, 0], "bar": [-0.3, 0.15, 0.02], "bead": [-0.3, -0.1, 0.01], "ball": [-0.2, -0.1, 0.1]}
        for name, half_size in (("cube", [0.02] * 3), ("bar", [0.06, 0.02, 0.02]), ("bead", [0.01] * 3)):
            self.build_box_object(name, half_size, [1, 0, 0, 1])
        ball = self.scene.create_actor_builder()
        ball.add_sphere_collision(radius=0.02)
        ball.build("ball")
        self.create_box(name="bin", size=0.16, height=0.03, add_bottom_wall=True, initial_pose=sapien.Pose([-0.3, -0.35, 0.005]))
        # Each top is at z = 0.04, and goes down by 0.012.
        self._control("button", [0, 0, 0.03], "prismatic", X_DOWN, 0.012, [([0, 0, 0], [0.02, 0.02, 0.01])])
        self._control("spring", [0, 0.1, 0.03], "prismatic", X_DOWN, 0.012, [([0, 0, 0], [0.02, 0.02, 0.01])])
        self.scene.articulations["spring"].active_joints[0].set_drive_properties(200, 5)
        # Its face is at x = 0.04, and goes in by 0.02.
        self._control("bell", [0.05, -0.15, 0.3], "prismatic", [1, 0, 0, 0], 0.02, [([0, 0, 0], [0.01, 0.03, 0.03])])
        self._control("drawer", [-0.05, 0.3, 0.05], "prismatic", X_BACK, 0.1, [([0, 0, 0], [0.015, 0.017, 0.02])])
        self._control("door", [-0.45, 0.4, 0.05], "revolute", X_UP, 1.5, [([0.075, 0, 0], [0.075, 0.004, 0.02])])

    def _control(self, name: str, place: list[float], kind: str, axis: list[float], travel: float, boxes: list[Any]) -> None:
        builder = self.scene.create_articulation_builder()
        builder.set_initial_pose(sapien.Pose(place))
        base = builder.create_link_builder()
        base.set_name("base")
        part = builder.create_link_builder(base)
        part.set_name("part")
        part.set_joint_name("joint")
        for centre, half_size in boxes:
            part.add_box_collision(pose=sapien.Pose(centre), half_size=half_size)
        frame = sapien.Pose(q=axis)
        damping = 5 if kind == "prismatic" else 0.1
        part.set_joint_properties(kind, limits=[[0, travel]], pose_in_parent=frame, pose_in_child=frame, friction=0, damping=damping)
        builder.build(name=name, fix_root_link=True).links[-1].disable_gravity = True

    def _initialize_episode(self, env_idx: Any, options: dict[str, Any]) -> None:
        self.table.initialize(env_idx)
        self._place_robots()
        for name, home in self.homes.items():
            self.scene.actors[name].set_pose(sapien.Pose(home))
        self.lucky = [random.random()]
        self.dirt = torch.zeros(1)

    def _place_robots(self) -> None:
        self.agent.reset(torch.tensor([REST]))

    def _get_obs_extra(self, info: dict[str, Any]) -> dict[str, Any]:
        extra = {name: self.scene.actors[name].pose.raw_pose for name in self.homes}
        extra.update({name: self.scene.articulations[name].get_qpos() for name in ("button", "spring", "bell", "drawer", "door")})
        return {**extra, "lucky": torch.tensor([self.lucky]), "dirt": self.dirt[None]}

    def get_magma_extra_state(self) -> dict[str, Any]:
        return {"dirt": self.dirt.clone()} if hasattr(self, "dirt") else {}

    def set_magma_extra_state(self, state: dict[str, Any]) -> None:
        self.dirt = state["dirt"].clone()


@register_env("TwoArms-v1")
class TwoArms(Bench):
    """A second robot faces the first from x = 0.5."""

    robots = ("panda", "panda")

    def _load_agent(self, options: dict[str, Any]) -> None:
        super()._load_agent(options, [sapien.Pose([-0.615, 0, 0]), sapien.Pose([0.6, 0, 0])])

    def _place_robots(self) -> None:
        for agent, base in zip(self.agent.agents, [sapien.Pose([-0.615, 0, 0]), sapien.Pose([0.7, 0, 0], X_BACK)], strict=True):
            agent.reset(torch.tensor([REST]))
            agent.robot.set_pose(base)


@register_env("Counting-v1")
class Counting(Bench):
    """Its own code counts each time that the sprung button goes down."""

    def _initialize_episode(self, env_idx: Any, options: dict[str, Any]) -> None:
        super()._initialize_episode(env_idx, options)
        self.presses = 0
        self.was_down = False

    def _after_control_step(self) -> None:
        is_down = float(self.scene.articulations["spring"].get_qpos()) > 0.006
        self.presses += is_down and not self.was_down
        self.was_down = is_down


def open_bench(env_id: str = "Bench-v1", *, physics: bool = False, address: str = "", seed: int = 0) -> Any:
    world = worlds.open_world(env_id, {}, PLANNER_OPTIONS, physics=physics, planner_address=address)
    world.reset(seed)
    return world


def tool(steps: list[Any], robot: int = 0, verifier: Callable[[Any], Any] = lambda _: ToolResult(True), group: str | None = None) -> Any:
    execution = ToolExecution(steps, verifier, robot_idx=robot, execution_group=group)
    execution._set_execution_info("tool", 0, None)
    return RobotToolContext(f"robot{robot}", execution)


def context_of(*tools: Any) -> Any:
    return EnvToolContext(0, 0, 0, 0, 0, list(tools), {}, {}, 0, 0)


def play(world: Any, steps: list[Any], **keywords: Any) -> Any:
    return world.run(context_of(tool(steps)), **keywords)


def read(world: Any, name: str) -> list[float]:
    """Return a body's pose, or a control's joint."""
    return world.observe()["extra"][name][0].tolist()
