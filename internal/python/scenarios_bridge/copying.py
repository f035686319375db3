"""Copies the sampler's state and requests. Copying is most of the cost of sampling, and pickle does it several times faster than deepcopy."""

import copy
import pickle

from magma_core.simulation.state import TaskState

from .values import Foreign


def deep_copy(value: Foreign) -> Foreign:
    """Return a deep copy. What cannot be pickled, such as a lambda, is copied the slow way."""
    try:
        return pickle.loads(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
    except Exception:
        return copy.deepcopy(value)


def clone_state(state: Foreign) -> Foreign:
    """Return what the state's own `clone` would: its four maps are copied apart from each other, and its constraints are shared."""
    if type(state) is not TaskState:
        return state.clone()
    clone = TaskState()
    for name in ("attributes", "memory", "relations", "properties"):
        setattr(clone, name, deep_copy(getattr(state, name)))
    clone.constraints_history = list(state.constraints_history)
    return clone
