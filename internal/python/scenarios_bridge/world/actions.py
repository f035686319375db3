"""The action that keeps every robot as it is."""

from typing import Any

import numpy as np
import torch

from .arm import Arm
from .reach import ARM_JOINTS


def hold_still(arms: list[Arm]) -> Any:
    """Return what `env.step` takes. A hand that holds something keeps squeezing, and any other keeps its opening."""
    actions = {}
    for arm in arms:
        if not arm.supported:
            return None
        joints = arm.robot.place.joints
        gripper = -1.0 if arm.grip is not None else (joints[ARM_JOINTS] - 0.015) / 0.025
        actions[arm.agent_name] = torch.tensor(np.append(joints[:ARM_JOINTS], gripper)[None], dtype=torch.float32)
    return actions if len(arms) > 1 else actions[arms[0].agent_name]
