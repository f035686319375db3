"""Builds the console on a table, in front of one Panda arm."""

import math
from typing import Any

import sapien
import torch
from magma_core.simulation.envs import DefaultEnv
from mani_skill.utils.registration import register_env
from mani_skill.utils.scene_builder.table import TableSceneBuilder

from . import layout

# A joint slides along its own x axis, or turns about it. These rotations aim that axis.
DOWN = [math.sqrt(0.5), 0, math.sqrt(0.5), 0]
UP = [math.sqrt(0.5), 0, -math.sqrt(0.5), 0]
ALONG_Y = [math.sqrt(0.5), 0, 0, math.sqrt(0.5)]

GREY = [0.25, 0.25, 0.28]
RED = [0.8, 0.2, 0.15]
BLUE = [0.15, 0.35, 0.8]
YELLOW = [0.9, 0.7, 0.1]


def add_box(link: Any, centre: list[float], half_size: list[float], colour: list[float]) -> None:
    link.add_box_collision(pose=sapien.Pose(centre), half_size=half_size)
    link.add_box_visual(pose=sapien.Pose(centre), half_size=half_size, material=colour)


@register_env("MyConsole-v1", max_episode_steps=200)
class ConsoleEnv(DefaultEnv):
    """Three keys that stay down, a fader that slides, and a gate that swings."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, robot_uids="panda", robot_init_qpos_noise=0.0, **kwargs)

    def _load_scene(self, options: dict[str, Any]) -> None:
        self.table = TableSceneBuilder(env=self, robot_init_qpos_noise=0.0)
        self.table.build()
        self.controls = [self.build_key(name, y=0.1 * (index - 1)) for index, name in enumerate(layout.KEYS)]
        self.controls.append(self.build_fader())
        self.controls.append(self.build_gate())
        for control in self.controls:
            # Without this, the keys would sink under their own weight.
            control.links[-1].disable_gravity = True

    def start_control(self, name: str, place: tuple[float, float], joint: str, axis: list[float], travel: float) -> tuple[Any, Any, Any]:
        """Return the builders of a control, of its fixed base, and of the part that moves."""
        builder = self.scene.create_articulation_builder()
        builder.set_initial_pose(sapien.Pose([*place, 0]))
        base = builder.create_link_builder()
        base.set_name(f"{name}_base")
        part = builder.create_link_builder(base)
        part.set_name(f"{name}_part")
        part.set_joint_name(f"{name}_joint")
        frame = sapien.Pose(q=axis)
        damping = 5.0 if joint == "prismatic" else 0.1
        part.set_joint_properties(joint, limits=[[0, travel]], pose_in_parent=frame, pose_in_child=frame, friction=0.0, damping=damping)
        return builder, base, part

    def build_key(self, name: str, y: float) -> Any:
        builder, base, cap = self.start_control(name, (0.0, y), "prismatic", DOWN, layout.KEY_TRAVEL)
        add_box(base, [0, 0, 0.01], [0.028, 0.028, 0.01], GREY)
        add_box(cap, [0, 0, layout.KEY_TOP - 0.01], [0.02, 0.02, 0.01], RED)
        return builder.build(name=name, fix_root_link=True)

    def build_fader(self) -> Any:
        builder, base, knob = self.start_control("fader", layout.FADER_START, "prismatic", ALONG_Y, layout.FADER_TRAVEL)
        add_box(base, [0, layout.FADER_TRAVEL / 2, 0.005], [0.015, layout.FADER_TRAVEL / 2 + 0.02, 0.005], GREY)
        add_box(knob, [0, 0, layout.KNOB_HEIGHT - 0.005], [0.012, 0.012, 0.025], BLUE)
        return builder.build(name="fader", fix_root_link=True)

    def build_gate(self) -> Any:
        builder, base, paddle = self.start_control("gate", layout.GATE_POST, "revolute", UP, layout.GATE_SWING)
        add_box(base, [0, 0, 0.025], [0.01, 0.01, 0.025], GREY)
        add_box(paddle, [layout.GATE_LENGTH / 2, 0, layout.GATE_HEIGHT - 0.005], [layout.GATE_LENGTH / 2, 0.004, 0.02], YELLOW)
        return builder.build(name="gate", fix_root_link=True)

    def _initialize_episode(self, env_idx: torch.Tensor, options: dict[str, Any]) -> None:
        self.table.initialize(env_idx)
        for control in self.controls:
            control.set_qpos(torch.zeros((len(env_idx), 1)))

    def _get_obs_extra(self, info: dict[str, Any]) -> dict[str, torch.Tensor]:
        """Give each control's pose, followed by how far its joint has moved."""
        return {control.name: torch.cat((control.pose.raw_pose, control.get_qpos()), dim=1) for control in self.controls}
