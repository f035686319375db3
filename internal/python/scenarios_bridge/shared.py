"""Keeps one task from leaking into the next through a provider's module-level and class-level data.

Some presets write into lists and dicts that all their instances share. MAGMA's tester builds one task in a process, so that does no harm
there. We build many, so each task gets back exactly the contents that it left, on top of what the import made.
"""

import sys
import types

from . import authors
from .values import Foreign

# A task's changes: the contents that it left in each container that it changed, by the container's id.
Changes = dict[int, Foreign]

_containers: dict[int, Foreign] = {}
_imported: Changes = {}
_scanned: set[str] = set()
_installed: Changes = {}


def scan() -> None:
    """Remember the data of the authors' modules that have been imported since the last scan."""
    install({})
    for name, module in list(sys.modules.items()):
        if name not in _scanned:
            _scanned.add(name)
            file = getattr(module, "__dict__", {}).get("__file__")
            if isinstance(file, str) and authors.is_authors(file):
                visit_names(vars(module), name)


def visit_names(names: Foreign, module: str) -> None:
    """Visit the values of a module or a class, and the default arguments of its functions."""
    for name, value in list(names.items()):
        if isinstance(value, types.FunctionType):
            visit(value.__defaults__)
        elif isinstance(value, type):
            if value.__module__ == module and value.__qualname__.endswith(name):
                visit_names(vars(value), module)
        elif not name.startswith("__"):
            visit(value)


def visit(value: Foreign) -> None:
    """Remember every list, dict and set that can be reached through plain data and the fields of MAGMA's and the author's objects."""
    if type(value) in (list, dict, set):
        if id(value) in _containers:
            return
        _containers[id(value)] = value
        _imported[id(value)] = value.copy()
    if type(value) in (list, dict, tuple):
        for item in list(value.values() if isinstance(value, dict) else value):
            visit(item)
    elif not callable(value) and hasattr(value, "__dict__"):
        module = type(value).__module__
        if module.startswith("magma_core.") or authors.is_authors(getattr(sys.modules.get(module), "__file__", None) or "<none>"):
            visit(vars(value))


def same(now: Foreign, before: Foreign) -> bool:
    """Compare two containers. Arrays among their items refuse to be compared, unless they are the very same."""
    try:
        return bool(now == before)
    except (ValueError, RuntimeError):
        return False


def capture() -> Changes:
    """Return how the containers differ from what the import made."""
    global _installed
    if same(_containers, _imported):
        _installed = {}
    else:
        _installed = {key: now.copy() for key, now in _containers.items() if not same(now, _imported[key])}
    return _installed


def overwritten(changes: Changes) -> list[int]:
    """Return the changed containers that the import had filled. One that it left empty is taken for a cache."""
    return [key for key in changes if _imported[key]]


def differs(keys: list[int]) -> bool:
    """Report whether one of these containers now holds other contents than the import gave it."""
    return any(not same(_containers[key], _imported[key]) for key in keys)


def install(changes: Changes) -> None:
    """Give the containers the contents that a task left in them."""
    global _installed
    if changes is _installed:
        return
    for key in _installed.keys() | changes.keys():
        container = _containers[key]
        contents: Foreign = changes.get(key, _imported[key])
        container.clear()
        if isinstance(container, list):
            container.extend(contents)
        else:
            container.update(contents)
    _installed = changes
