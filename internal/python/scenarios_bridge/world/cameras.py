"""Makes every way of reading a camera fail with one clear sentence, since nothing is rendered."""

import functools
from typing import Any, NoReturn

from mani_skill.envs.sapien_env import BaseEnv
from mani_skill.envs.scene import ManiSkillScene

ENV_READERS = (
    "capture_sensor_data",
    "get_sensor_images",
    "get_sensor_params",
    "_get_obs_sensor_data",
    "render_rgb_array",
    "render_sensors",
)
SCENE_READERS = ("add_camera", "get_sensor_images", "get_human_render_camera_images")
# The keys under which ManiSkill puts pictures into an observation.
PICTURE_KEYS = ("sensor_data", "sensor_param", "pointcloud", "image")


class CameraError(RuntimeError):
    """An author's code has asked for a camera."""


def refuse(*_: object, **__: object) -> NoReturn:
    """Stand in for whatever reads a camera."""
    raise CameraError("this code reads a camera, but scenarios renders no camera images; read poses from the observation's 'extra'")


class NoCameras(dict[str, Any]):
    """An empty table of cameras."""

    __missing__ = refuse


class NoPictures(dict[str, Any]):
    """An observation, which has no pictures."""

    def __missing__(self, key: str) -> NoReturn:
        if key in PICTURE_KEYS:
            refuse()
        raise KeyError(key)


def forbid_cameras() -> None:
    """Patch ManiSkill. Left alone, it gives empty tables or fails far from the cause."""
    for name in ENV_READERS:
        setattr(BaseEnv, name, refuse)
    for name in SCENE_READERS:
        setattr(ManiSkillScene, name, refuse)
    # With no cameras there is nothing to bring up to date, and the read that follows gives the better message.
    ManiSkillScene.update_render = lambda *_, **__: None
    reconfigure = BaseEnv._reconfigure

    @functools.wraps(reconfigure)
    def reconfigure_without_cameras(env: Any, *arguments: Any, **keywords: Any) -> None:
        reconfigure(env, *arguments, **keywords)
        env._sensors = NoCameras()
        env._human_render_cameras = NoCameras()
        env.scene.sensors = env._sensors
        env.scene.human_render_cameras = env._human_render_cameras

    BaseEnv._reconfigure = reconfigure_without_cameras
