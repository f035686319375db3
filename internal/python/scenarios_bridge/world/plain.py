"""Copies and spells out the plain data in an author's values: containers, arrays and tensors."""

import copy
from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
import torch

ATOMS = frozenset({bool, int, float, str, bytes, type(None)})


def copy_data(value: Any) -> Any:
    """Copy containers, arrays and tensors at any depth. Anything else, such as an actor, is shared."""
    if type(value) in ATOMS:
        return value
    if isinstance(value, torch.Tensor):
        return value.clone()
    if isinstance(value, dict):
        copied = copy.copy(value)
        for key, item in value.items():
            copied[key] = copy_data(item)
        return copied
    if type(value) in (list, tuple):
        return type(value)(copy_data(item) for item in value)
    if isinstance(value, (np.ndarray, set, deque)):
        return value.copy()
    return value


def canonical(value: Any, spell: Callable[[Any], object] = repr) -> object:
    """Return nested lists whose repr is whole, and does not depend on the order of a set. `spell` stands in for what is not data."""
    if type(value) in ATOMS:
        return value
    if isinstance(value, (torch.Tensor, np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, dict):
        return [(canonical(key, spell), canonical(item, spell)) for key, item in value.items()]
    if isinstance(value, (set, frozenset)):
        return sorted(repr(canonical(item, spell)) for item in value)
    if isinstance(value, (list, tuple, deque)):
        return [canonical(item, spell) for item in value]
    return spell(value)
