"""A scenarios server as the class that TRL's GRPOTrainer wants: reset, get_reward, and a method for each tool."""

import inspect
import json
import os
from collections.abc import Callable
from typing import Any

from websockets.sync.client import connect

TYPES = {"string": str, "integer": int, "number": float, "boolean": bool, "array": list, "object": dict}


class Episode:
    """One connection. TRL offers every method to the model, but for reset, get_reward and those that start with _."""

    def __init__(self, url: str) -> None:
        token = os.environ.get("SCENARIOS_TOKEN")
        headers = {"Authorization": f"Bearer {token}"} if token else None
        self._socket = connect(url.replace("http", "ws", 1).rstrip("/") + "/ws", additional_headers=headers, max_size=None, proxy=None)
        self._reward = 0.0

    def reset(self, task: int, **_: Any) -> None:
        self._exchange("reset", {"task": task})
        self._reward = 0.0

    def get_reward(self) -> float:
        return self._reward

    def say(self, text: str) -> str:
        """Speak to the user.

        Args:
            text: an answer, a question, a refusal, or a report that the work is done
        """
        return self._step({"say": text})

    def _step(self, action: dict[str, Any]) -> str:
        step = self._exchange("step", action)
        self._reward += step["reward"]
        told = [message["content"] for message in step["observation"]["messages"] if isinstance(message["content"], str)]
        return "\n".join([*told, "The episode is over."] if step["done"] else told)

    def _exchange(self, kind: str, data: dict[str, Any]) -> Any:
        self._socket.send(json.dumps({"type": kind, "data": data}))
        reply = json.loads(self._socket.recv())
        if reply["type"] == "error":
            raise RuntimeError(reply["data"]["message"])  # TRL shows a tool's error to the model
        return reply["data"]


def tool_method(tool: dict[str, Any]) -> Callable[..., str]:
    """Return a method with the type hints and the docstring from which TRL makes the tool's schema."""

    def method(self: Episode, /, **arguments: Any) -> str:
        return self._step({"calls": [{"tool": tool["name"], "arguments": arguments}]})

    properties = tool["parameters"]["properties"]
    required = tool["parameters"].get("required", [])
    parameters = [inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)]
    method.__name__ = tool["name"]
    method.__doc__ = tool.get("description", tool["name"]) + "\n\nArgs:"
    method.__annotations__ = {}
    for name, schema in properties.items():
        kinds = schema.get("type", "string")
        method.__annotations__[name] = TYPES[kinds if isinstance(kinds, str) else kinds[-1]]
        method.__doc__ += f"\n    {name}: {schema.get('description') or name}"
        if "enum" in schema:
            method.__doc__ += f" (choices: {json.dumps(schema['enum'])})"
        default = inspect.Parameter.empty if name in required else None
        parameters.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=method.__annotations__[name]))
    method.__dict__["__signature__"] = inspect.Signature(parameters)
    return method


def environment_class(url: str, tools: list[dict[str, Any]]) -> Callable[[], Any]:
    """Return the environment_factory for a server whose tasks all have these tools."""
    methods = {tool["function"]["name"]: tool_method(tool["function"]) for tool in tools}
    if taken := [name for name in methods if hasattr(Episode, name)]:
        raise ValueError(f"TRL keeps the name {taken[0]} for itself, so no tool can have it")
    return type("Scenario", (Episode,), {**methods, "__init__": lambda self: Episode.__init__(self, url)})


def first_observation(episode: Episode, task: int) -> Any:
    """Return what a task opens with: its system prompt and first instruction as messages, and its tools."""
    return episode._exchange("reset", {"task": task})["observation"]
