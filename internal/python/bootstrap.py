"""Loads the package scenarios_bridge from the first line of standard input, and runs it.

The program passes this file to `python -c`, so nothing is installed or written. It has to parse on old Pythons too.
"""

from __future__ import annotations

import importlib
import importlib.abc
import importlib.machinery
import importlib.util
import json
import sys
from collections.abc import Sequence
from types import ModuleType


class Embedded(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Imports modules from their source text, given by file path."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> importlib.machinery.ModuleSpec | None:
        stem = name.replace(".", "/")
        for file in (stem + "/__init__.py", stem + ".py"):
            if file in self.sources:
                return importlib.util.spec_from_loader(name, self, origin=file, is_package=file.endswith("/__init__.py"))
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None and module.__spec__.origin is not None
        file = module.__spec__.origin
        exec(compile(self.sources[file], "<" + file + ">", "exec", dont_inherit=True), vars(module))


def main() -> None:
    sources = json.loads(sys.stdin.buffer.readline())
    # MAGMA's own command does not import from the working folder, so neither do we.
    if "" in sys.path:
        sys.path.remove("")
    if importlib.util.find_spec("magma_scenarios") is None or importlib.util.find_spec("magma_core") is None:
        print(json.dumps({"problem": "has no MAGMA: install magma-scenarios into it, or name the interpreter that has it"}))
        return
    sys.meta_path.insert(0, Embedded(sources))
    importlib.import_module("scenarios_bridge.server").main()


main()
