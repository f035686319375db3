"""Turns Python values into JSON and into short text that is the same in every process."""

import dataclasses
import enum
import json
from collections.abc import Mapping
from typing import Any

# A JSON value.
Json = Any
# An object of MAGMA's, ManiSkill's or an author's. None of those libraries has types.
Foreign = Any

DEEPEST = 6

_encoder = json.JSONEncoder(ensure_ascii=False)


class BadOption(Exception):
    """The user's options are at fault, and not the author's code."""


def plain(value: object, depth: int = 0) -> Json:
    """Return a value as JSON. An object becomes its fields, and what has no plain form becomes its type's name."""
    if type(value) is str:
        return value
    if isinstance(value, enum.Enum):
        return value.name
    if value is None or isinstance(value, (str, bool, int)):
        return value
    if isinstance(value, float):
        # Rounding hides the last bits, which differ between processors.
        return round(value, 6) if abs(value) < float("inf") else str(value)
    if depth >= DEEPEST or callable(value):
        return getattr(value, "__name__", type(value).__name__)
    if isinstance(value, (list, tuple)):
        return [plain(item, depth + 1) for item in value]
    if isinstance(value, (dict, Mapping)):
        return {text(key): plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, (set, frozenset)):
        return sorted((plain(item, depth + 1) for item in value), key=str)
    if hasattr(value, "tolist"):
        return plain(value.tolist(), depth + 1)
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name), depth + 1) for field in dataclasses.fields(value)}
    return plain(vars(value), depth + 1) if hasattr(value, "__dict__") else type(value).__name__


def literal(value: object) -> str:
    """Return a value as JSON text."""
    simple = plain(value)
    # The encoder is slow to start, and most of a goal's fields are numbers.
    return repr(simple) if type(simple) in (int, float) else _encoder.encode(simple)


def text(value: object) -> str:
    """Return a string as it is, and anything else as JSON."""
    return value if isinstance(value, str) else literal(value)


def texts(value: object) -> list[str]:
    """Return a value as a list of strings, which is the form of every attribute on the client's side."""
    if isinstance(value, (list, tuple)):
        return [text(item) for item in value]
    if isinstance(value, (set, frozenset)):
        return sorted(text(item) for item in value)
    if isinstance(value, Mapping):
        return [f"{text(key)}: {text(item)}" for key, item in value.items()]
    return [] if value is None else [text(value)]


def attributes(values: Mapping[str, object]) -> dict[str, list[str]]:
    """Return MAGMA's attributes as lists of strings. The client lists the robots itself."""
    return {text(key): texts(value) for key, value in values.items() if key != "known_robots"}


def strings(value: Json) -> list[str]:
    """Return every string in a JSON value, keys too."""
    if isinstance(value, dict):
        return [found for key, item in value.items() for found in [key, *strings(item)]]
    if isinstance(value, list):
        return [found for item in value for found in strings(item)]
    return [value] if isinstance(value, str) else []
