"""Answers MAGMA's /init and /plan on loopback, since its own planner server is not on PyPI.

Like that server it plans with mplib. Usage: planner.py FOLDER_OF_PANDA_URDFS. The first line printed is its address.
"""

import json
import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

import mplib  # type: ignore[import-not-found]
import numpy  # type: ignore[import-not-found, unused-ignore]

ARM_JOINTS = 7
STRAIGHT_ROWS = 200  # a straight path that is longer gives way to a searched one


class Arm:
    """The robot of the last /init."""

    def __init__(self, body: dict[str, Any]) -> None:
        options = body["options"]
        urdf = Path(sys.argv[1], options["robot"] + ".urdf")
        self.period = body["control_timesteps"]
        self.fingers = [0.0] * (len(body["joint_names"]) - ARM_JOINTS)
        self.mplib = mplib.Planner(
            urdf=str(urdf),
            srdf=str(urdf.with_suffix(".srdf")),
            move_group="panda_hand_tcp",
            user_link_names=body["link_names"],
            user_joint_names=body["joint_names"],
            joint_vel_limits=[options["joint_vel_limit"]] * ARM_JOINTS,
            joint_acc_limits=[options["joint_acc_limit"]] * ARM_JOINTS,
        )

    def rows(self, body: dict[str, Any]) -> list[list[float]] | None:
        """Joint positions, one row for each control period, or None if there is no path."""
        base, goal = (mplib.Pose(p=body[key][:3], q=body[key][3:]) for key in ("base_pose", "pose"))
        start = numpy.array(body["robot_qpos"] + self.fingers)
        self.mplib.set_base_pose(base)
        mplib.set_global_seed(1 + body["planner_attempt"])
        ways = [self.mplib.plan_pose] if body["planner_attempt"] else [self.mplib.plan_screw, self.mplib.plan_pose]
        best = None
        for way in ways:
            try:
                result = way(goal, start, time_step=self.period)
            except RuntimeError:
                continue
            if result["status"] == "Success":
                best = result["position"].tolist()
                if len(best) <= STRAIGHT_ROWS:
                    break
        return best


class Routes(BaseHTTPRequestHandler):
    arm: Arm

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer: object = "OK"
        if self.path == "/init":
            Routes.arm = Arm(body)
        else:
            rows = self.arm.rows(body)
            answer = {"status": "Failure" if rows is None else "Success", "position": rows}
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())


if __name__ == "__main__":
    with HTTPServer(("127.0.0.1", 0), Routes) as server:
        print(f"http://127.0.0.1:{server.server_port}", flush=True)
        # Nobody reads past the address, and mplib's chatter would fill the pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        server.serve_forever()
