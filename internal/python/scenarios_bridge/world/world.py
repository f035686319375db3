"""One ManiSkill environment, which several episodes share."""

import copy
import warnings
from collections import OrderedDict
from collections.abc import Callable
from typing import Any

import gymnasium
from magma_core.utils.global_utils import apply_env_state_updates

from .arm import Arm
from .digest import digest
from .fields import read_fields, write_fields
from .hooks import Sensing
from .kinematics import Kinematics, check_steps, moves
from .observing import Observed
from .physics import Physics
from .plain import copy_data
from .ran import Ran
from .runtime import own_randomness, seed_all
from .saved import Saved
from .scene import Scene

# A search comes back to the same few states, and an observation can cost more than a call.
REMEMBERED_OBSERVATIONS = 8

Watch = Callable[[], None] | None


class World:
    """A scene with its robots. Episodes take turns in it through `save` and `restore`."""

    def __init__(self, env_id: str, env_options: dict[str, Any], planner_options: Any, *, physics: bool, planner_address: str) -> None:
        self._options = copy.deepcopy(env_options)
        # Whether a world comes from the cache must not change what its caller draws next.
        with own_randomness(0), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            self.env: Any = gymnasium.make(
                env_id, num_envs=1, obs_mode="state_dict", control_mode="pd_joint_pos", sim_backend="cpu", render_backend="none"
            ).unwrapped
            self._reset_env(0, reconfigure=True)
        env = self.env
        # Saved states refer to this scene's bodies, so it is never built again.
        env.reconfiguration_freq = 0
        self.agent_names: list[str] = list(env.agents_name)
        self.agents: dict[str, Any] = {self.agent_names[0]: env.agent} if len(self.agent_names) == 1 else dict(env.agent.agents_dict)
        agents = [self.agents[name] for name in self.agent_names]
        self._scene = Scene(env, [agent.robot._objs[0] for agent in agents])
        self._arms = [Arm(*each, planner_options) for each in zip(self.agent_names, agents, self._scene.robots, strict=True)]
        self._kinematics = Kinematics(env, self._scene, self._arms)
        self._physics = Physics(env, self._scene, self._arms, planner_options, planner_address) if physics else None
        self._sensing = None if physics else Sensing(env, agents, self._arms)
        self._observed: Observed | None = None
        self._observed_at: OrderedDict[Saved, Observed] = OrderedDict()
        # The saved state that the world is in, if it is in one.
        self._at: Saved | None = None
        for thing in self._scene.things:
            self._scene.put(thing, thing.place)
        self._pristine = self.save()

    def _reset_env(self, seed: int, *, reconfigure: bool) -> None:
        # As in MAGMA's tester. With no renderer, visual assets change only what the viewer is told to draw.
        self.env.reset(seed=seed, options={**copy.deepcopy(self._options), "use_visual_assets": True, "reconfigure": reconfigure})

    def _changed(self) -> None:
        self._observed = None
        self._at = None

    def _follow(self) -> None:
        """Take up whatever has moved things behind our back: ManiSkill, or an author's code."""
        if self._physics is None:
            if self._kinematics.follow():
                self._changed()
        elif self._scene.moved_by_others():
            self._physics.follow()
            self._changed()

    def reset(self, seed: int) -> None:
        """Start an episode, and let the scene come to rest. The state depends on the seed alone. The generators are seeded too."""
        # ManiSkill's reset leaves joints as they are, so a pressed button would stay down.
        self.restore(self._pristine)
        seed_all(seed)
        self._reset_env(seed % 2**32, reconfigure=False)
        self._kinematics.follow()
        self._scene.restless = frozenset(self._scene.loose)
        if self._physics is None:
            self._kinematics.settle(Ran())
            if self._kinematics.hooked:
                self._kinematics.step_hooks(Ran())
        else:
            self._scene.restless = frozenset()
            self._physics.settle()
        self._changed()

    def get_state(self) -> dict[str, Any]:
        """Return a ManiSkill state dict, which the caller may change."""
        state: dict[str, Any] = copy_data(self.env.get_state_dict())
        return state

    def set_state(self, state: dict[str, Any]) -> None:
        """Take a ManiSkill state dict. What it leaves in the air falls at the next `run` or `settle`."""
        self.env.set_state_dict(copy_data(state))
        self._follow()
        if self._physics is None:
            for thing in self._scene.loose:
                if not thing.jointed:
                    thing.body.linear_velocity = [0, 0, 0]
        self._changed()

    def observe(self) -> dict[str, Any]:
        """Return the observation that tools and goals read."""
        if self._observed is None or not self._observed.intact():
            self._observed = Observed(self.env)
            self._remember_observation()
        return self._observed.observation

    def _remember_observation(self) -> None:
        if self._at is not None and self._observed is not None:
            self._observed_at[self._at] = self._observed
            self._observed_at.move_to_end(self._at)
            if len(self._observed_at) > REMEMBERED_OBSERVATIONS:
                self._observed_at.popitem(last=False)

    def save(self) -> Saved:
        """Return the present state."""
        self._follow()
        self._at = Saved(
            things=self._scene.things,
            places=tuple(thing.place for thing in self._scene.things),
            grips=tuple(arm.grip for arm in self._arms),
            restless=self._scene.restless,
            fields=copy_data(read_fields(self.env)),
            extra=copy_data(self.env.get_magma_extra_state()),
            velocities=self._physics.velocities() if self._physics else (),
        )
        self._remember_observation()
        return self._at

    def restore(self, saved: Saved) -> None:
        """Go back to a state that this world has saved."""
        if saved.things is not self._scene.things:
            raise ValueError("this state was saved by another world")
        write_fields(self.env, saved.fields)
        if saved.extra:
            self.env.set_magma_extra_state(copy_data(saved.extra))
        strayed = self._scene.moved_by_others()
        for thing, place in zip(saved.things, saved.places, strict=True):
            if thing.place is not place or thing in strayed:
                self._scene.put(thing, place)
        for arm, grip in zip(self._arms, saved.grips, strict=True):
            arm.read()
            arm.grip = grip
        self._scene.restless = saved.restless
        if self._physics is not None:
            self._physics.set_velocities(saved.velocities)
        self._scene.seal()
        self._at = saved
        self._observed = self._observed_at.get(saved)
        self._remember_observation()

    def run(self, context: Any, *, cut: bool = False, watch: Watch = None) -> Ran:
        """Move the robots as the context's tools ask, run their verifiers, and apply their state updates.

        `cut` stops each motion before its last push, grasp or release. `watch` is called once for each control period.
        """
        tools = [tool for tool in context.tool_robots if not tool.is_error()]
        for tool in tools:
            check_steps(tool)
        ran = Ran(moved=any(moves(tool) for tool in tools))
        self._follow()
        if not tools:
            return ran
        if cut and ran.moved:
            ran.cut = self._cut(tools)
        if self._physics is not None:
            self._physics.run(context, watch, ran)
            self._changed()
        else:
            self._run_fast(context, tools, watch, ran)
        updates = context.get_state_updates()
        if updates:
            state = self.get_state()
            apply_env_state_updates(state, 0, updates)
            self.set_state(state)
        return ran

    def _rehearse(self, tools: list[Any], watch: Watch) -> dict[Any, int | None]:
        """Play the motions kinematically and without their verifiers, and then undo them."""
        before = self.save()
        try:
            return self._kinematics.play(tools, Ran(), finish=lambda tool: None, tick=watch)
        finally:
            self.restore(before)

    def _cut(self, tools: list[Any]) -> bool:
        """Take from each tool's steps its last effect and all that follows. Tell whether any had one."""
        effects = {tool: step for tool, step in self._rehearse(tools, None).items() if step is not None}
        for tool, step in effects.items():
            tool.tool_execution.poses = list(tool.tool_execution.poses[:step]) or ["OK"]
        return bool(effects)

    def _run_fast(self, context: Any, tools: list[Any], watch: Watch, ran: Ran) -> None:
        hooked = self._kinematics.hooked
        places = [thing.place for thing in self._scene.things]

        def step_hooks() -> None:
            self._kinematics.step_hooks(ran)
            if watch is not None:
                watch()

        def verify(tool: Any) -> None:
            nonlocal places
            now = [thing.place for thing in self._scene.things]
            if hooked or any(new is not old for new, old in zip(now, places, strict=True)):
                self._changed()
            places = now
            tool.latent_actions = []
            self._scene.seal()
            context.compute_tool_results(self.observe())
            self._follow()

        # The watched motion is only for show, so that a call ends the same with and without a viewer.
        if watch is not None and ran.moved and not hooked:
            self._rehearse(tools, watch)
        for tool in tools:
            # MAGMA verifies a tool once it has no actions left, so the order of the log is the order in which the robots finish.
            tool.latent_actions = [None]
        self._kinematics.play(tools, ran, finish=verify, tick=step_hooks if hooked else None)
        if self._sensing is not None and self._sensing.contacts_read:
            self._sensing.contacts_read = False
            ran.say("the provider reads contact forces, which are all zero in fast motion")

    def settle(self) -> bool:
        """Let time pass until nothing moves, and tell whether anything did."""
        self._follow()
        if self._physics is not None:
            moved = self._physics.settle()
            self._changed()
            return moved
        moved = self._kinematics.settle(Ran())
        if moved:
            self._changed()
        return moved

    def key(self, grain: float) -> int:
        """Return a digest of the state, with positions rounded to `grain` metres. With any grain but 0, arm joints are left out."""
        self._follow()
        return digest(self.env, self._scene, [self.holding(index) for index in range(len(self._arms))], grain)

    def holding(self, robot_index: int) -> str:
        """Return the name of the loose thing that a robot holds, or an empty string."""
        load = self._arms[robot_index].load
        return load.name if load else ""
