"""Keeps an observation for as long as nobody has written into it."""

from typing import Any

import torch

from .cameras import NoPictures


class Observed:
    """What `env.get_obs` gave. MAGMA makes a new one for every call, so authors feel free to change theirs in place."""

    def __init__(self, env: Any) -> None:
        self.observation: dict[str, Any] = NoPictures(env.get_obs())
        self._tables: list[dict[str, Any]] = []
        self._arrays: list[Any] = []
        self._collect(self.observation)
        self._contents = self._read()

    def _collect(self, table: dict[str, Any]) -> None:
        self._tables.append(table)
        for value in table.values():
            if isinstance(value, dict):
                self._collect(value)
            elif isinstance(value, torch.Tensor):
                # The array shares the tensor's memory, and is far quicker to read.
                self._arrays.append(value.detach().numpy() if value.requires_grad else value.numpy())

    def _read(self) -> tuple[list[bytes], list[int]]:
        return [array.tobytes() for array in self._arrays], [id(value) for table in self._tables for value in table.values()]

    def intact(self) -> bool:
        """Tell whether the observation is still as it was made."""
        return self._read() == self._contents
