"""Tells an author's code from the libraries around it, to say where something happened."""

import contextlib
import functools
import inspect
import os
import sysconfig
import traceback
from collections.abc import Iterable, Iterator
from types import FrameType
from typing import NamedTuple

from .values import Json


class Place(NamedTuple):
    """A line of an author's file."""

    file: str
    line: int


NOWHERE = Place("", 0)
# The attribute in which an exception keeps what `put_down_to` was told.
SUSPECT = "_scenarios_suspect"

_folders: set[str] = set()
_class_places: dict[type, Place] = {}
_LIBRARIES = tuple({sysconfig.get_path(name) + os.sep for name in ("stdlib", "platstdlib", "purelib", "platlib")})
# MAGMA's loader lies in the same package as the official scenarios.
_LOADER = os.path.join("magma_scenarios", "registry_loader.py")


def add_folder(path: str) -> None:
    """Count a provider's package as an author's, even though it is installed among the libraries."""
    _folders.add(path)
    is_authors.cache_clear()


@functools.cache
def is_authors(file: str) -> bool:
    """Report whether a file is a provider's, or lies outside the installed libraries."""
    if file.startswith("<") or file.endswith(_LOADER):
        return False
    if file.startswith(tuple(_folders)):
        return True
    return not file.startswith(_LIBRARIES) and "site-packages" not in file and "scenarios_bridge" not in file


def first_place(places: Iterable[Place]) -> Place:
    """Return the first place that is an author's."""
    return next((place for place in places if is_authors(place.file)), NOWHERE)


def caller_place(frame: FrameType | None) -> Place:
    """Return the innermost place of an author's on a stack."""
    while frame is not None and not is_authors(frame.f_code.co_filename):
        frame = frame.f_back
    return Place(frame.f_code.co_filename, frame.f_lineno) if frame else NOWHERE


def function_place(function: object) -> Place:
    """Return where a function is defined."""
    code = getattr(inspect.unwrap(function) if callable(function) else None, "__code__", None)
    return Place(code.co_filename, code.co_firstlineno) if code else NOWHERE


def class_place(cls: type) -> Place:
    """Return where a class's own code begins."""
    if cls not in _class_places:
        _class_places[cls] = find_class(cls)
    return _class_places[cls]


def find_class(cls: type) -> Place:
    """Return a class's first method if it has one, since finding the class statement means parsing the file."""
    places = [place for place in map(function_place, vars(cls).values()) if place.file and not place.file.startswith("<")]
    if places:
        return min(places, key=lambda place: place.line)
    try:
        return Place(inspect.getfile(cls), inspect.getsourcelines(cls)[1])
    except (OSError, TypeError):
        return NOWHERE


@contextlib.contextmanager
def put_down_to(what: str, place: Place) -> Iterator[None]:
    """Name the author's thing that a block works on. The innermost is reported for an exception that passes through none of their lines.

    MAGMA raises those when it is given a wrong value, such as a goal with a misspelt name or a tool that returns None.
    """
    try:
        yield
    except BaseException as error:
        if place != NOWHERE:
            vars(error).setdefault(SUSPECT, (what, place))
        raise


def describe_error(error: BaseException) -> Json:
    """Return an exception's type and message, and the author's line that raised it."""
    suspect = vars(error).get(SUSPECT)
    # MAGMA's loader wraps an import's failure in a message that leaves the cause out.
    while isinstance(error, ImportError) and error.__cause__ is not None:
        error = error.__cause__
    stack = [Place(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    place = first_place(reversed(stack))
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        place = Place(error.filename, error.lineno)
        message = error.msg
    message = f"{type(error).__name__}: {message}"[:2000].removesuffix(": ")
    if place == NOWHERE and suspect is not None:
        what, place = suspect
        message += f" (raised outside the provider's code, for {what})"
    return {"kind": "exception", "message": message, **place._asdict()}
