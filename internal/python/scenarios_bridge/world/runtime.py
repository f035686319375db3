"""Imports the simulation libraries, and seeds them."""

import contextlib
import functools
import gc
import importlib
import logging
import os
import random
import warnings
from collections.abc import Iterator


@functools.cache
def prepare() -> None:
    """Import torch, SAPIEN, ManiSkill and MAGMA so that they need no Vulkan. No thread is started, so the caller may fork."""
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ[variable] = "1"
    with warnings.catch_warnings():
        # SAPIEN warns of the missing Vulkan driver, and the others of each other's deprecations.
        warnings.simplefilter("ignore")
        import torch

        torch.set_num_threads(1)
        from . import cameras, headless

        headless.stub_materials()
        cameras.forbid_cameras()
        importlib.import_module("magma_core.simulation.executor.executor")
        importlib.import_module(".world", __package__)
    # ManiSkill warns of slow scenes on every build, and MAGMA of each waypoint that a tool's verifier will report anyway.
    importlib.import_module("mani_skill").logger.setLevel(logging.ERROR)
    logging.getLogger("TRAJECTORY").setLevel(logging.ERROR)
    # ManiSkill collects garbage whenever it builds a scene. This spares it the million objects that the imports made.
    gc.freeze()


def seed_all(seed: int) -> None:
    """Seed the three generators that providers draw from."""
    import numpy
    import torch

    random.seed(seed)
    numpy.random.seed(seed % 2**32)
    # torch.manual_seed would also queue a call for every kind of GPU, which is slow and is never freed.
    torch.default_generator.manual_seed(seed % 2**64)


@contextlib.contextmanager
def own_randomness(seed: int) -> Iterator[None]:
    """Run a block from a seed of its own, and leave the caller's generators as they were."""
    import numpy
    import torch

    python_state = random.getstate()
    numpy_state = numpy.random.get_state()
    torch_state = torch.get_rng_state()
    seed_all(seed)
    try:
        yield
    finally:
        random.setstate(python_state)
        numpy.random.set_state(numpy_state)
        torch.set_rng_state(torch_state)
