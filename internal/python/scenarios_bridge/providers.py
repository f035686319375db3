"""Finds the installed providers and loads their classes. Listing them imports no more than their manifests."""

import functools
import os
import re
import sys
from importlib import import_module, metadata, util

from . import authors, guards
from .values import Foreign, Json


@functools.cache
def entry_points() -> list[metadata.EntryPoint]:
    """Return the providers' entry points, and note which folders hold their code."""
    entries = sorted(metadata.entry_points(group="magma.scenarios"), key=lambda entry: entry.name)
    for entry in entries:
        for path in package_paths(entry):
            authors.add_folder(path)
    return entries


def package_paths(entry: metadata.EntryPoint) -> list[str]:
    """Return the folders, or the one file, of the top-level package that an entry point names."""
    spec = util.find_spec(entry.module.partition(".")[0])
    if spec is None:
        return []
    if spec.submodule_search_locations is not None:
        return [folder + os.sep for folder in spec.submodule_search_locations]
    return [spec.origin] if spec.origin else []


def load_manifest(entry: metadata.EntryPoint) -> Foreign:
    """Return one provider's manifest. Unlike MAGMA's loader, this lets the others work when one is broken."""
    manifest = entry.load()
    if not isinstance(manifest, import_module("magma_scenarios").ScenarioManifest):
        raise TypeError(f"the entry point {entry.value} is not a ScenarioManifest")
    if manifest.id != entry.name:
        raise ValueError(f"its entry point is named {entry.name}, and its manifest has the id {manifest.id}")
    return manifest


def manifests() -> tuple[None, Json]:
    """List every provider's components, or why it cannot be loaded."""
    listed: list[Json] = []
    with guards.long_work():
        for entry in entry_points():
            provider: Json = {"id": entry.name, "package": entry.dist.name if entry.dist else entry.module, "paths": package_paths(entry)}
            try:
                if any(other["id"] == entry.name for other in listed):
                    raise ValueError("another package has a provider with the same id")
                manifest = load_manifest(entry)
                for kind in ("presets", "definitions", "skills", "environments"):
                    provider[kind] = list(getattr(manifest, kind).items())
            except (Exception, SystemExit) as error:
                provider["error"] = authors.describe_error(error)
            listed.append(provider)
    return None, listed


@functools.cache
def load_component(name: str) -> tuple[Foreign, bool]:
    """Return the class of the component ID.Name, and whether it is a preset."""
    provider, _, short = name.partition(".")
    with guards.long_work():
        manifest = load_manifest(next(entry for entry in entry_points() if entry.name == provider))
        is_preset = short in manifest.presets
        module, _, path = (manifest.presets if is_preset else manifest.definitions)[short].partition(":")
        for environment in manifest.environments.values():
            import_module(environment)
        cls = functools.reduce(getattr, path.split("."), import_module(module))
    tasks = import_module("magma_core.simulation.tasks")
    base = tasks.BaseTask if is_preset else tasks.TaskDefinition
    if not isinstance(cls, type) or not issubclass(cls, base):
        raise TypeError(f"{module}:{path} is not a subclass of {base.__name__}")
    return cls, is_preset


@functools.cache
def register_environment(environment_id: str) -> None:
    """Import the module of an environment that another provider declares. MAGMA would need its author to do that."""
    if environment_id in sys.modules["gymnasium"].registry:
        return
    for entry in entry_points():
        try:
            module = load_manifest(entry).environments.get(environment_id)
        except Exception:
            continue
        if module:
            import_module(module)
            return


def locate(stack: str) -> tuple[None, Json]:
    """Return the author's place in the stack that a worker wrote as it died."""
    with guards.long_work():
        entry_points()
    places = [authors.Place(file, int(line)) for file, line in re.findall(r'File "(.+)", line (\d+)', stack)]
    return None, authors.first_place(places)._asdict()
