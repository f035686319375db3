"""Stands in for the parts of SAPIEN that need Vulkan."""

import importlib
from collections.abc import Callable

import sapien


class Material:
    """Remembers what an author gives to a RenderMaterial or a RenderTexture2D, as attributes such as `base_color`."""

    def __init__(self, *_: object, **properties: object) -> None:
        self.base_color: object = [1.0, 1.0, 1.0, 1.0]
        vars(self).update(properties)

    def __getattr__(self, name: str) -> Callable[..., object]:
        if name.startswith("set_"):
            return lambda value: setattr(self, name.removeprefix("set_"), value)
        if name.startswith("get_"):
            return lambda: vars(self).get(name.removeprefix("get_"))
        raise AttributeError(name)


def stub_materials() -> None:
    """Replace materials and textures, which authors build even when nothing is rendered."""
    wrappers = [importlib.import_module(f"sapien.wrapper.{name}") for name in ("actor_builder", "urdf_loader")]
    for module in (sapien.render, sapien.pysapien.render, *wrappers):
        for name in ("RenderMaterial", "RenderTexture2D"):
            if hasattr(module, name):
                setattr(module, name, Material)
