"""Reads a component's options from its constructor, and gives command-line text the type of each."""

import ast
import collections.abc
import enum
import functools
import inspect
import json
import re
import types
import typing
from dataclasses import dataclass

from .values import BadOption, Foreign, Json, text

SCALARS: dict[object, str] = {str: "str", int: "int", float: "float", bool: "bool"}


@dataclass(frozen=True)
class Option:
    """One keyword of a constructor."""

    name: str
    annotation: Foreign
    default: Foreign
    doc: str

    def describe(self) -> Json:
        """Return the option as the client lists it."""
        required = self.default is inspect.Parameter.empty
        default = "" if required or self.default is None else text(self.default)
        kind = type_name(self.annotation) or "str"
        return {"name": self.name, "type": kind, "doc": self.doc, "optional": not required, "default": default, "enum": choices(self.annotation)}


@functools.cache
def options_of(cls: type) -> tuple[list[Option], bool]:
    """Return a class's options, and whether it takes any other keyword as well."""
    constructor: Foreign = getattr(cls, "__init__")  # noqa: B009 (mypy refuses cls.__init__)
    if constructor.__module__.startswith("magma_core."):
        return [], False
    try:
        hints = typing.get_type_hints(constructor)
    except Exception:
        hints = {}
    options = []
    parameters = list(inspect.signature(constructor).parameters.values())[1:]
    for parameter in parameters:
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            annotation = without_none(hints.get(parameter.name))
            if not type_name(annotation):
                annotation = type_of(parameter.default)
            doc = documented(parameter.name, (constructor.__doc__ or "") + "\n" + (cls.__doc__ or ""))
            options.append(Option(parameter.name, annotation, parameter.default, doc))
    return options, any(parameter.kind == parameter.VAR_KEYWORD for parameter in parameters)


def documented(name: str, docstring: str) -> str:
    """Return the line of a docstring that is about a parameter, as in "name: text", "name (int): text" or ":param name: text"."""
    found = re.search(rf"^[ \t]*(?::param |- )?{re.escape(name)}(?: \(.*?\))? ?: *(.+)$", docstring, re.MULTILINE)
    return found[1].strip() if found else ""


def type_of(default: object) -> Foreign:
    """Return the annotation that a default value implies."""
    if isinstance(default, list) and default and all(isinstance(item, str) for item in default):
        return list[str]
    return type(default)


def origin_of(annotation: Foreign) -> Foreign:
    """Return list for list[str], and so on, or None for a plain type."""
    return typing.get_origin(annotation)


def without_none(annotation: Foreign) -> Foreign:
    """Return T for Optional[T]."""
    if origin_of(annotation) in (typing.Union, types.UnionType):
        others = [each for each in typing.get_args(annotation) if each is not type(None)]
        return others[0] if len(others) == 1 else None
    return annotation


def choices(annotation: Foreign) -> list[str] | None:
    """Return the only values that a Literal or an Enum allows."""
    if origin_of(annotation) is typing.Literal:
        return [text(value) for value in typing.get_args(annotation)]
    if isinstance(annotation, type) and issubclass(annotation, enum.Enum):
        return list(annotation.__members__)
    return None


def type_name(annotation: Foreign) -> str:
    """Return str, int, float, bool, list or dict, or "" for a type that has no form on a command line."""
    if choices(annotation):
        return SCALARS.get(type(next(iter(typing.get_args(annotation)), "")), "str")
    base = origin_of(annotation) or annotation
    if not isinstance(base, type):
        return ""
    if base in SCALARS:
        return SCALARS[base]
    if issubclass(base, collections.abc.Mapping):
        return "dict"
    return "list" if issubclass(base, collections.abc.Iterable) else ""


def literal(given: str) -> Foreign:
    """Return the value that text spells in JSON or Python, or else the text itself."""
    if given.strip().lower() in ("true", "false"):
        return given.strip().lower() == "true"
    for read in (json.loads, ast.literal_eval, int):
        try:
            return read(given.strip())
        except (ValueError, SyntaxError, RecursionError):
            continue
    return given


def convert(given: str, annotation: Foreign) -> Foreign:
    """Return command-line text as a value of a type. With no type it is guessed, as MAGMA's tester does."""
    kind = type_name(annotation)
    allowed = choices(annotation)
    if allowed:
        if given not in allowed:
            raise ValueError(f"{given!r:.80} is not one of {', '.join(allowed)}")
        return typing.get_args(annotation)[allowed.index(given)] if typing.get_args(annotation) else annotation[given]
    if kind == "str":
        return given
    value = literal(given)
    if kind == "list" or not kind and "," in given and not isinstance(value, (list, dict)):
        return convert_list(given, value, annotation)
    if kind == "dict" and not isinstance(value, dict):
        return convert_pairs(given, annotation)
    if kind == "float" and type(value) is int:
        return float(value)
    if kind and type(value).__name__ != kind:
        raise ValueError(f"{given!r:.80} is not a valid {kind}")
    return value


def convert_list(given: str, value: Foreign, annotation: Foreign) -> Foreign:
    """Read a list that is written as JSON, as Python prints it, or as items with commas."""
    item_type = next(iter(typing.get_args(annotation)), None)
    if not (isinstance(value, (list, tuple)) and given.lstrip()[0] in "[("):
        items = [item.strip(" '\"") for item in given.strip().strip("[]").split(",")]
        value = [convert(item, item_type) for item in items if item]
    elif (origin_of(item_type) or item_type) is tuple:
        value = [tuple(item) if isinstance(item, list) else item for item in value]
    container = origin_of(annotation) or annotation
    return container(value) if container in (tuple, set, frozenset) else list(value)


def convert_pairs(given: str, annotation: Foreign) -> dict[str, Foreign]:
    """Read a dict that is written as key=value pairs with commas."""
    item_type = (typing.get_args(annotation) or (None,))[-1]
    pairs = {}
    for pair in filter(str.strip, given.split(",")):
        key, equals, item = pair.partition("=")
        if not equals:
            raise ValueError(f"{pair!r:.80} is not key=value")
        pairs[key.strip()] = convert(item.strip(), item_type)
    return pairs


def keywords(cls: type, given: dict[str, str]) -> dict[str, Foreign]:
    """Return the constructor's keywords for the options that the user gave. The client has refused any unknown name."""
    options = {option.name: option for option in options_of(cls)[0]}
    for option in options.values():
        if option.default is inspect.Parameter.empty and option.name not in given:
            raise BadOption(f"{option.name}: it has no default, so it needs a value")
    values = {}
    for name, written in given.items():
        try:
            values[name] = convert(written, options[name].annotation if name in options else None)
        except ValueError as error:
            raise BadOption(f"{name}: {error}") from error
    return values
