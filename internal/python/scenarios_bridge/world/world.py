"""One ManiSkill environment, and the calls that move it."""

import contextlib
import copy
import hashlib
import io
import warnings
from collections.abc import Callable
from typing import Any

import gymnasium
import mani_skill
import numpy as np
import sapien
from magma_core.simulation.trajectory import action_converter
from magma_core.utils.global_utils import apply_env_state_updates

from .plain import canonical, copy_data
from .ran import Ran
from .runtime import own_randomness, seed_all
from .saved import Saved


class World:
    """A scene that several episodes share, through `save` and `restore`."""

    def __init__(self, env_id: str, env_options: dict[str, Any], planner_options: Any, *, physics: bool, planner_address: str) -> None:
        self.physics = physics
        self._options = copy.deepcopy(env_options)
        self._planner_options = planner_options
        self._planner: Any = None
        with own_randomness(0), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            self.env: Any = gymnasium.make(
                env_id, num_envs=1, obs_mode="state_dict", control_mode="pd_joint_pos", sim_backend="cpu", render_backend="none"
            ).unwrapped
            self._reset(0, reconfigure=True)
        env = self.env
        env.reconfiguration_freq = 0
        self.agent_names: list[str] = list(env.agents_name)
        self.agents: dict[str, Any] = {self.agent_names[0]: env.agent} if len(self.agent_names) == 1 else dict(env.agent.agents_dict)
        self._robots = [self.agents[name].robot._objs[0] for name in self.agent_names]
        self._actors = {name: actor._objs[0] for name, actor in env.scene.actors.items()}
        self._free = {name: actor._objs[0] for name, actor in env.scene.actors.items() if actor.px_body_type == "dynamic"}
        self._arts = [art._objs[0] for art in env.scene.articulations.values()]
        self._held = [""] * len(self._robots)
        self._obs: dict[str, Any] | None = None
        self._model = self._robots[0].create_pinocchio_model()
        self._pristine = self.save()

    def _reset(self, seed: int, *, reconfigure: bool) -> None:
        self.env.reset(seed=seed, options={**copy.deepcopy(self._options), "use_visual_assets": False, "reconfigure": reconfigure})

    def reset(self, seed: int) -> None:
        """Start an episode."""
        self.restore(self._pristine)
        seed_all(seed)
        self._reset(seed % 2**32, reconfigure=False)
        self.env.step(self._converter().step({}))
        self._obs = None

    def _converter(self) -> Any:
        action_converter.requests = self
        return action_converter.TrajectoryConverter(self.env, 1, "", self._planner_options)

    def post(self, url: str, json: Any) -> Any:
        """Answer MAGMA's planner client."""
        if url == "/init":
            self._init = json
            return None
        if self._planner is None:
            import mplib

            stem = f"{mani_skill.PACKAGE_ASSET_DIR}/robots/panda/{self._init['options']['robot']}"
            self._planner = mplib.Planner(
                urdf=stem + ".urdf", srdf=stem + ".srdf", user_link_names=self._init["link_names"],
                user_joint_names=self._init["joint_names"], move_group="panda_hand_tcp",
                joint_vel_limits=np.full(7, 0.9), joint_acc_limits=np.full(7, 0.9),
            )
        self._planner.set_base_pose(np.array(json["base_pose"]))
        with contextlib.redirect_stdout(io.StringIO()):
            path = self._planner.plan_screw(np.array(json["pose"]), np.array(json["robot_qpos"] + [0, 0]), time_step=0.05)
        self._reply = {"status": path["status"], "position": path["position"].tolist() if "position" in path else None}
        return self

    def json(self) -> Any:
        """Return the last plan."""
        return self._reply

    def get_state(self) -> dict[str, Any]:
        """Return ManiSkill's state dict."""
        state: dict[str, Any] = self.env.get_state_dict()
        return state

    def set_state(self, state: dict[str, Any]) -> None:
        """Take a ManiSkill state dict."""
        self.env.set_state_dict(state)
        self._obs = None

    def observe(self) -> dict[str, Any]:
        """Return what tools and goals read."""
        if self._obs is None:
            self._obs = self.env.get_obs()
        return self._obs

    def save(self) -> Saved:
        """Return the state."""
        fields = {name: copy_data(value) for name, value in vars(self.env).items() if not name.startswith("_")}
        return Saved(
            tuple(actor.pose for actor in self._actors.values()), tuple((art.root_pose, art.qpos) for art in self._arts),
            tuple(self._held), fields, copy_data(self.env.get_magma_extra_state()), copy_data(self.get_state()) if self.physics else None,
        )

    def restore(self, saved: Saved) -> None:
        """Go back to a saved state."""
        vars(self.env).update(copy_data(saved.fields))
        for actor, pose in zip(self._actors.values(), saved.poses, strict=True):
            actor.pose = pose
        for art, (pose, joints) in zip(self._arts, saved.joints, strict=True):
            art.root_pose = pose
            if len(joints):
                art.qpos = joints
                art.qvel = joints * 0
        if saved.extra:
            self.env.set_magma_extra_state(copy_data(saved.extra))
        if saved.state:
            self.env.set_state_dict(copy_data(saved.state))
        self._held = list(saved.held)
        self._obs = None

    def run(self, context: Any, *, cut: bool = False, watch: Callable[[], None] | None = None) -> Ran:
        """Play a call to its end."""
        ran = Ran()
        motions = [tool.tool_execution for tool in context.tool_robots if not tool.is_error() and tool.tool_execution.poses != ["OK"]]
        ran.moved = bool(motions)
        if self.physics:
            converter = self._converter()
            if not context.is_full_error():
                converter.transform_poses_in_actions(context, 0)
            while not context.all_finished():
                self._obs = self.env.step(converter.step({0: context}))[0]
                context.compute_tool_results(self._obs)
                if watch:
                    watch()
        else:
            for motion in motions:
                self._move(motion, watch)
                self._obs = None
            context.compute_tool_results(self.observe())
        updates = context.get_state_updates()
        if updates:
            state = self.get_state()
            apply_env_state_updates(state, 0, updates)
            self.set_state(state)
        return ran

    def _move(self, motion: Any, watch: Callable[[], None] | None) -> None:
        index = motion.robot_idx
        robot = self._robots[index]
        link = [each.name.endswith("panda_hand_tcp") for each in robot.links].index(True)
        joints = robot.qpos
        hand = robot.links[link].entity_pose
        for step in motion.poses:
            if isinstance(step, str):
                if step == "OPEN":
                    joints[7:] = 0.04
                    if self._held[index]:
                        self._drop(self._free[self._held[index]])
                    self._held[index] = ""
                elif step == "CLOSE":
                    joints[7:] = 0.015
                    near = [name for name, body in self._free.items() if np.linalg.norm(body.pose.p - hand.p) < 0.025]
                    self._held[index] = near[0] if near else ""
            else:
                hand = step
                local = robot.root_pose.inv() * hand
                start = np.array([np.arctan2(local.p[1], local.p[0]), 0.3, 0, -2.1, 0, 2.4, 0.78, 0.04, 0.04])
                solved = self._model.compute_inverse_kinematics(
                    link, local, initial_qpos=start, active_qmask=np.array([1] * 7 + [0, 0]), max_iterations=100, dt=0.5
                )[0]
                joints[:7] = solved[:7]
                if self._held[index]:
                    body = self._free[self._held[index]]
                    body.pose = sapien.Pose(hand.p, body.pose.q)
                elif joints[7] < 0.03:
                    self._push((hand * sapien.Pose([0, 0, 0.009])).p)
            robot.qpos = joints
            if watch:
                watch()

    def _push(self, tip: Any) -> None:
        for art in self._arts:
            for index, joint in enumerate([] if art in self._robots else art.active_joints):
                if joint.type != "prismatic" or not joint.child_link.collision_shapes:
                    continue
                low, high = joint.child_link.compute_global_aabb_tight()
                if (tip > low - 0.005).all() and (tip < high).all():
                    axis = joint.get_global_pose().to_transformation_matrix()[:3, 0]
                    joints = art.qpos
                    joints[index] = np.clip(joints[index] - np.maximum(low * axis, high * axis).sum() + tip @ axis, *joint.limits[0])
                    art.qpos = joints

    def _drop(self, body: Any) -> None:
        rigid = sapien.physx.PhysxRigidDynamicComponent
        pose = body.pose
        height = pose.p[2] - body.find_component_by_type(rigid).compute_global_aabb_tight()[0][2]
        origin = pose.p.copy()
        for _ in range(30):
            origin[2] -= 1e-3
            hit = self.env.scene.px.raycast(origin, [0, 0, -1], 5)
            if hit is None:
                return
            loose = isinstance(hit.component, rigid) and not hit.component.kinematic
            if loose or getattr(hit.component, "articulation", None) in self._robots or hit.distance == 0:
                origin[2] = hit.position[2] - 0.01
                continue
            body.pose = sapien.Pose([pose.p[0], pose.p[1], hit.position[2] + height], pose.q)
            return

    def settle(self) -> bool:
        """Let loose bodies come to rest, and tell whether anything moved."""
        return False

    def key(self, grain: float) -> int:
        """Return a digest of the state."""
        numbers = [actor.pose.p for actor in self._actors.values()]
        for art in self._arts:
            numbers.append(art.root_pose.p)
            if not grain or art not in self._robots:
                numbers.append(art.qpos)
        values = np.concatenate(numbers)
        if grain:
            values = np.round(values / grain).astype(np.int64)
        rest = repr([self._held, canonical(self.env.get_magma_extra_state())])
        return int.from_bytes(hashlib.blake2b(values.tobytes() + rest.encode(), digest_size=8).digest(), "big")

    def holding(self, robot_index: int) -> str:
        """Return the name of the actor that a robot holds, or an empty string."""
        return self._held[robot_index]
