"""Copies and spells out the plain data in an author's values: containers, arrays and tensors."""

import copy
from collections import deque
from typing import Any

import numpy as np
import torch


def copy_data(value: Any) -> Any:
    """Copy containers, arrays and tensors at any depth. Anything else, such as an actor, is shared."""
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


def canonical(value: Any) -> object:
    """Return nested lists whose repr is whole, and does not depend on the order of a set."""
    if isinstance(value, (torch.Tensor, np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, dict):
        return [(canonical(key), canonical(item)) for key, item in value.items()]
    if isinstance(value, (set, frozenset)):
        return sorted(repr(canonical(item)) for item in value)
    if isinstance(value, (list, tuple, deque)):
        return [canonical(item) for item in value]
    return value
