"""OpenEnv's own server with an environment that does nothing. It prints its address, as scenarios serve does."""

import socket
from typing import Any

import uvicorn  # type: ignore[import-not-found]
from openenv.core.env_server.http_server import create_fastapi_app  # type: ignore[import-not-found]
from openenv.core.env_server.interfaces import Environment  # type: ignore[import-not-found]
from openenv.core.env_server.types import Action, Observation, State  # type: ignore[import-not-found]


class Turn(Action):  # type: ignore[misc]
    calls: tuple[Any, ...] = ()
    say: str = ""


class Idle(Environment):  # type: ignore[misc]
    SUPPORTS_CONCURRENT_SESSIONS = True

    def reset(self, seed: int | None = None, episode_id: str | None = None, **kwargs: Any) -> Observation:
        return Observation()

    def step(self, action: Turn, timeout_s: float | None = None, **kwargs: Any) -> Observation:
        return Observation(reward=0.0)

    @property
    def state(self) -> State:
        return State()


def main() -> None:
    app = create_fastapi_app(Idle, Turn, Observation, max_concurrent_envs=128)
    listener = socket.create_server(("127.0.0.1", 0), backlog=256)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="critical")).run([listener])


if __name__ == "__main__":
    main()
