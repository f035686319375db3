"""Finds the author's line that has an instruction's words."""

import ast
import linecache
import re
import sys
from collections.abc import Iterator
from types import FrameType

from . import authors
from .audits import component_operation
from .components import Built
from .values import Foreign, Json

# A template that gives a smaller share of the words than this may fit them by chance.
LEAST_SHARE = 0.3


def lines_run(origin: tuple[Built, ...], operation: str, given: Json) -> dict[str, set[int]]:
    """Repeat an operation that builds or samples, and return the author's lines that it runs, by file."""
    lines: dict[str, set[int]] = {}

    def trace(frame: FrameType, event: str, _: object) -> Foreign:
        if not authors.is_authors(frame.f_code.co_filename):
            return None
        lines.setdefault(frame.f_code.co_filename, set()).add(frame.f_lineno)
        return trace

    sys.settrace(trace)
    try:
        component_operation(operation)(*origin, **given)
    finally:
        sys.settrace(None)
    return lines


def templates_in(file: str, lines: set[int]) -> Iterator[tuple[int, list[str]]]:
    """Yield the line of each string in the simple statements that have run, with the parts that lie between its placeholders."""
    for statement in ast.walk(ast.parse("".join(linecache.getlines(file)))):
        if not isinstance(statement, ast.stmt) or hasattr(statement, "body"):
            continue
        if lines.isdisjoint(range(statement.lineno, (statement.end_lineno or statement.lineno) + 1)):
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.JoinedStr) and node.lineno in lines:
                yield node.lineno, [str(part.value) for part in node.values if isinstance(part, ast.Constant)]
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.lineno, re.split(r"\{\w*\}", node.value)


def fits(parts: list[str], words: str) -> bool:
    """Report whether the words have all the parts, in order."""
    for part in parts:
        if part not in words:
            return False
        words = words[words.index(part) + len(part) :]
    return True


def template_of(*origin: Built, operation: str, given: Json, words: str) -> tuple[None, Json]:
    """Return the line, among those that an operation runs, whose string makes up most of the words."""
    fitting = [
        (len("".join(parts)), authors.Place(file, line))
        for file, lines in lines_run(origin, operation, given).items()
        for line, parts in templates_in(file, lines)
        if fits(parts, words)
    ]
    fixed, place = max(fitting, default=(0, authors.NOWHERE))
    return None, place._asdict() if fixed > LEAST_SHARE * len(words) else None
