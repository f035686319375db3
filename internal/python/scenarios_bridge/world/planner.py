"""Answers MAGMA's planner client: in this process with mplib, or through a planner server."""

import contextlib
import ctypes
import functools
import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import mani_skill
import numpy as np
from magma_core.simulation.trajectory import action_converter

from .reach import ARM_JOINTS

Json = dict[str, Any]

# The real `requests` module, which MAGMA has imported.
HTTP = action_converter.requests
NO_PATH: Json = {"status": "Failure", "position": None}
# A screw motion of more control steps than this passes near a singularity or strains for a pose out of reach, so a path is searched for.
LONGEST_SCREW = 200
# How long a server may take to accept a request and to answer it, in seconds.
TIMEOUT = (5, 30)


@dataclass
class Reply:
    """The little that MAGMA uses of an HTTP response."""

    body: Json

    def json(self) -> Json:
        """Return the body."""
        return self.body


class Planner:
    """Takes the place of the `requests` module in MAGMA's trajectory converter."""

    def __init__(self, address: str) -> None:
        self._address = address.rstrip("/")
        self._setup: Json = {}
        self._server_ready = False
        # The robots for which the server gave no answer.
        self.unanswered: set[str] = set()

    @contextlib.contextmanager
    def installed(self) -> Iterator[None]:
        """Route MAGMA's requests here for the length of a block."""
        self.unanswered = set()
        before = action_converter.requests
        action_converter.requests = self
        try:
            yield
        finally:
            action_converter.requests = before

    def post(self, url: str, json: Json) -> Reply:
        """Answer /init or /plan. Nothing is loaded or sent before the first plan."""
        if url.endswith("/init"):
            self._setup = json
            return Reply({})
        return Reply(self._ask_server(json) if self._address else self._plan(json))

    def _ask_server(self, request: Json) -> Json:
        try:
            if not self._server_ready:
                HTTP.post(f"{self._address}/init", json=self._setup, timeout=TIMEOUT).raise_for_status()
            response = HTTP.post(f"{self._address}/plan", json=request, timeout=TIMEOUT)
            response.raise_for_status()
            path = _checked(response.json())
        except (HTTP.RequestException, ValueError, TypeError, KeyError):
            # A server that comes back will have forgotten the robot.
            self._server_ready = False
            self.unanswered.add(request["robot_name"])
            return NO_PATH
        self._server_ready = True
        return path

    @functools.cached_property
    def _mplib(self) -> Any:
        try:
            import mplib
        except ImportError as error:
            raise RuntimeError("--physics needs mplib in this interpreter, or a planner server in magma_planner_address") from error
        options = self._setup["options"]
        stem = f"{mani_skill.PACKAGE_ASSET_DIR}/robots/panda/{options.get('robot', 'panda_v2')}"
        return mplib.Planner(
            urdf=f"{stem}.urdf",
            srdf=f"{stem}.srdf",
            user_link_names=self._setup["link_names"],
            user_joint_names=self._setup["joint_names"],
            move_group="panda_hand_tcp",
            joint_vel_limits=np.full(ARM_JOINTS, options.get("joint_vel_limit", 0.9)),
            joint_acc_limits=np.full(ARM_JOINTS, options.get("joint_acc_limit", 0.9)),
        )

    def _plan(self, request: Json) -> Json:
        """Plan a screw motion, or else a path to the nearest posture that reaches the pose."""
        planner = self._mplib
        planner.set_base_pose(np.array(request["base_pose"]))
        target = np.array(request["pose"])
        start = np.array([*request["robot_qpos"], 0.0, 0.0])
        period = self._setup["control_timesteps"]
        goal = planner.transform_goal_to_wrt_base(target)
        planner.pinocchio_model.compute_forward_kinematics(start)
        here = planner.pinocchio_model.get_link_pose(planner.move_group_link_id)
        # mplib never returns from a screw motion of no length, or to a pose that is not a number.
        if not np.isfinite(goal).all():
            return NO_PATH
        if planner.distance_6D(goal[:3], goal[3:], here[:3], here[3:]) < 2e-4:
            return {"status": "Success", "position": []}
        path = NO_PATH
        with contextlib.redirect_stdout(io.StringIO()):
            with contextlib.suppress(RuntimeError):
                path = planner.plan_screw(target, start.copy(), time_step=period)
            if path["status"] != "Success" or len(path["position"]) > LONGEST_SCREW:
                path = NO_PATH
                with contextlib.suppress(RuntimeError):
                    path = self._search(goal, start, period)
        return {"status": "Success", "position": path["position"].tolist()} if path["status"] == "Success" else NO_PATH

    def _search(self, goal: Any, start: Any, period: float) -> Json:
        planner = self._mplib
        # mplib draws its starting postures from the C library's generator, and offers no other way to seed it.
        ctypes.CDLL(None).srand(1)
        limits = planner.joint_limits
        start = np.clip(start, limits[:, 0] + 1e-3, limits[:, 1] - 1e-3)
        status, postures = planner.IK(goal, start, n_init_qpos=40)
        if status != "Success":
            return NO_PATH
        nearest = min(postures, key=lambda posture: np.abs(posture - start)[:ARM_JOINTS].sum())
        path: Json = planner.plan_qpos_to_qpos([nearest], start, time_step=period)
        return path


def _checked(reply: Json) -> Json:
    """Return a server's reply, or raise if it is not one that MAGMA could use."""
    if reply["status"] != "Success":
        return NO_PATH
    path = np.array(reply["position"], float).reshape(len(reply["position"]), ARM_JOINTS)
    if not np.isfinite(path).all():
        raise ValueError("the path is not made of numbers")
    return {"status": "Success", "position": path.tolist()}
