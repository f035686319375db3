"""The console's tools. Between them they take an int, a list, a float and a bool."""

import math
from typing import Any

import sapien
from magma_core.simulation.data_structures import Log, Observation, ToolExecution, ToolResult, Trajectory
from magma_core.simulation.tools import BaseToolsAPI, register_tool

from . import layout

# The height at which the hand clears every control.
CLEAR = 0.12
# The fingertips reach this far past the point that a waypoint places.
FINGERTIP = 0.009


def hand(x: float, y: float, z: float, yaw: float = 0.0) -> sapien.Pose:
    """Return a waypoint with the fingers pointing down. At a yaw of 0 they close along y."""
    return sapien.Pose([x, y, z], [0, math.cos(yaw / 2), math.sin(yaw / 2), 0])


def travel(obs: dict[str, Any], control: str, env_id: int) -> float:
    """Return how far a control's joint has moved."""
    return float(obs["extra"][control][env_id, -1])


def refuse(reason: str) -> ToolExecution:
    return ToolExecution(poses=[], verifier=None, reason=reason)


def press(obs: Observation, env_id: int, numbers: list[int]) -> ToolExecution:
    """Press keys one after another."""
    poses: Trajectory = ["CLOSE"]
    for number in numbers:
        if f"key{number}" not in layout.KEYS:
            return refuse(f"There is no key {number!r}. The keys are numbered 1 to {len(layout.KEYS)}.")
        x, y = obs.maniskill_obs["extra"][f"key{number}"][env_id, :2].tolist()
        bottom = layout.KEY_TOP - layout.KEY_TRAVEL + FINGERTIP
        poses += [hand(x, y, CLEAR), hand(x, y, bottom), hand(x, y, CLEAR)]

    def verify(after: dict[str, Any]) -> ToolResult:
        for number in numbers:
            if travel(after, f"key{number}", env_id) < layout.KEY_TRAVEL / 2:
                return ToolResult(False, f"Key {number} did not go down.")
        return ToolResult(True, f"Pressed {', '.join(map(str, numbers))}.", logs=Log(content=numbers))

    return ToolExecution(poses=poses, verifier=verify)


def beside_gate(angle: float, z: float) -> sapien.Pose:
    """Return a waypoint on the arc that the gate's paddle sweeps."""
    radius = 0.75 * layout.GATE_LENGTH
    x, y = layout.GATE_POST
    return hand(x + radius * math.cos(angle), y + radius * math.sin(angle), z)


class ConsoleTools(BaseToolsAPI):
    """Presses with shut fingers, slides with a grasp, and swings with the side of a finger."""

    @register_tool(description="Press one key.", params_spec={"number": {"description": "The key's number, from 1 to 3.", "type": int}})
    def press_key(self, obs: Observation, env_id: int, params: dict[str, Any]) -> ToolExecution:
        return press(obs, env_id, [params["number"]])

    @register_tool(description="Press several keys.", params_spec={"numbers": {"description": "The keys' numbers.", "type": list}})
    def press_keys(self, obs: Observation, env_id: int, params: dict[str, Any]) -> ToolExecution:
        if not params["numbers"]:
            return refuse("Give at least one key.")
        return press(obs, env_id, params["numbers"])

    @register_tool(description="Slide the fader.", params_spec={"level": {"description": "From 0.0 to 1.0.", "type": float}})
    def set_fader(self, obs: Observation, env_id: int, params: dict[str, Any]) -> ToolExecution:
        level = params["level"]
        if not 0 <= level <= 1:
            return refuse(f"The level must be from 0.0 to 1.0, not {level}.")
        x, start = layout.FADER_START
        now = start + travel(obs.maniskill_obs, "fader", env_id)
        wanted = start + level * layout.FADER_TRAVEL
        poses: Trajectory = ["OPEN", hand(x, now, CLEAR), hand(x, now, layout.KNOB_HEIGHT), "CLOSE"]
        # The fingers need a moment to shut, and to open again, so each is followed by a short move on the spot.
        poses += [hand(x, now, layout.KNOB_HEIGHT + 0.005), hand(x, wanted, layout.KNOB_HEIGHT + 0.005), "OPEN"]
        poses += [hand(x, wanted, layout.KNOB_HEIGHT + 0.01), hand(x, wanted, CLEAR)]

        def verify(after: dict[str, Any]) -> ToolResult:
            reached = travel(after, "fader", env_id) / layout.FADER_TRAVEL
            return ToolResult(abs(reached - level) < 0.05, f"The fader is at {reached:.1f}.")

        return ToolExecution(poses=poses, verifier=verify)

    @register_tool(description="Open or shut the gate.", params_spec={"open": {"description": "False shuts it.", "type": bool}})
    def set_gate(self, obs: Observation, env_id: int, params: dict[str, Any]) -> ToolExecution:
        opening = params["open"]
        # The fingers come down behind the paddle, and follow its arc in four straight moves.
        first, last = (-0.4, layout.GATE_SWING - 0.25) if opening else (layout.GATE_SWING + 0.4, 0.25)
        arc = [beside_gate(first + (last - first) * step / 4, layout.GATE_HEIGHT) for step in range(5)]
        poses: Trajectory = ["CLOSE", beside_gate(first, CLEAR), *arc, beside_gate(last, CLEAR)]

        def verify(after: dict[str, Any]) -> ToolResult:
            is_open = travel(after, "gate", env_id) > layout.GATE_SWING / 2
            return ToolResult(is_open == opening, "The gate is open." if is_open else "The gate is shut.")

        return ToolExecution(poses=poses, verifier=verify)
