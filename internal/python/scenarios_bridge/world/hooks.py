"""Runs an environment's own per-step code in fast motion, where PhysX never steps."""

import inspect
from collections.abc import Callable
from typing import Any

import torch

from .arm import Arm
from .fields import attributes_set_by

STEP_HOOKS = (
    "step",
    "_step_action",
    "_before_control_step",
    "_after_control_step",
    "_before_simulation_step",
    "_after_simulation_step",
    "evaluate",
)


def has_step_hooks(env: Any) -> bool:
    """Tell whether the author has code that may change something at each step."""

    def authors(name: str) -> bool:
        return not getattr(type(env), name).__module__.startswith(("mani_skill.", "magma_core."))

    if any(authors(name) for name in STEP_HOOKS):
        return True
    return authors("_get_obs_extra") and bool(attributes_set_by(inspect.unwrap(type(env)._get_obs_extra)))


class Sensing:
    """Answers what an author asks of PhysX's contacts: grasps from what the arms hold, and forces with a note that there are none."""

    def __init__(self, env: Any, agents: list[Any], arms: list[Arm]) -> None:
        self.contacts_read = False
        env.scene.step = lambda: None
        for agent, arm in zip(agents, arms, strict=True):
            agent.is_grasping = _grasp_test(arm)
        for name in ("get_contacts", "get_pairwise_contact_impulses"):
            setattr(env.scene, name, self._noting(getattr(env.scene, name)))
        articulations = list(env.scene.articulations.values())
        links = [link for articulation in articulations for link in articulation.links]
        for body in (*env.scene.actors.values(), *articulations, *links):
            body.get_net_contact_impulses = self._noting(body.get_net_contact_impulses)

    def _noting(self, read: Callable[..., Any]) -> Callable[..., Any]:
        def noted(*arguments: Any, **keywords: Any) -> Any:
            self.contacts_read = True
            return read(*arguments, **keywords)

        return noted


def _grasp_test(arm: Arm) -> Callable[..., Any]:
    def is_grasping(object: Any = None, *_: object, **__: object) -> Any:  # The parameter has ManiSkill's name for it.
        grip = arm.grip
        held = grip is not None and (object is None or any(object._objs[0] is each for each in (grip.thing.native, grip.part.component)))
        return torch.tensor([held])

    return is_grasping
