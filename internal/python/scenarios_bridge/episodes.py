"""Plays a task: enters stages, runs calls through MAGMA's own executor, and judges them."""

import contextlib
import copy
import hashlib
import weakref
from dataclasses import dataclass, field, replace

import torch
from magma_core.domain import Call
from magma_core.simulation.executor.executor import ToolsBaseExecutor

from . import authors, describing, guards, scenes, shared, values
from .components import Built
from .values import Foreign, Json
from .world import seed_all

# The fields that MAGMA gives every tools object. Any other is the author's.
MAGMAS_TOOL_FIELDS = {"env_agents", "equivalence"}

# MAGMA's executor is abstract, but the one method that we use needs nothing from a subclass.
_executor = type("Executor", (ToolsBaseExecutor,), dict.fromkeys(ToolsBaseExecutor.__abstractmethods__))(1, None, "")
# The saved state that each world is in now, so that a call which follows another restores nothing.
_present: weakref.WeakKeyDictionary[Foreign, Foreign] = weakref.WeakKeyDictionary()


@dataclass(frozen=True)
class Episode:
    """What all the states of one episode share."""

    task: Foreign
    world: Foreign
    physics: bool
    seed: int
    changes: shared.Changes
    # The world before the first stage's transition, which is what a reset goes back to.
    default: Foreign


@dataclass(frozen=True)
class State:
    """One moment of an episode. Nothing in it is ever changed."""

    episode: Episode
    saved: Foreign
    attributes: dict[str, Foreign]
    # What the tools object has stored on itself.
    tool_fields: dict[str, Foreign]
    logs: tuple[Foreign, ...] = ()
    stage: int = 0
    log_start: int = 0
    errors: dict[str, Foreign] = field(default_factory=dict)


def activate(state: State, *, will_change: bool = False) -> Foreign:
    """Put the world into a state, and return it."""
    world = state.episode.world
    shared.install(state.episode.changes)
    if _present.pop(world, None) is not state.saved:
        world.restore(state.saved)
    if not will_change:
        _present[world] = state.saved
    return world


def save(world: Foreign) -> Foreign:
    """Return the world's present state."""
    _present[world] = world.save()
    return _present[world]


def seed_for(state: State, *counters: object) -> None:
    """Seed the generators for one moment of an episode, so that the same call after an undo meets the same injected error."""
    digest = hashlib.blake2b(repr((state.episode.seed, state.stage, counters)).encode(), digest_size=4).digest()
    seed_all(int.from_bytes(digest, "big"))


def fields_of(tools: Foreign) -> dict[str, Foreign]:
    """Copy what a tools object has stored on itself. What cannot be copied, such as a robot, stays shared."""
    fields = {}
    for name, value in vars(tools).items():
        if name not in MAGMAS_TOOL_FIELDS:
            fields[name] = value
            if not type(value).__module__.startswith(("mani_skill", "sapien")):
                with contextlib.suppress(Exception):
                    fields[name] = copy.deepcopy(value)
    return fields


def restore_fields(tools: Foreign, fields: dict[str, Foreign]) -> None:
    """Give a tools object a copy of the fields that it had."""
    for name in vars(tools).keys() - MAGMAS_TOOL_FIELDS:
        delattr(tools, name)
    tools.__dict__.update(fields)
    tools.__dict__.update(fields_of(tools))


def names(built: Built) -> tuple[None, Json]:
    """List the bodies of a task's scene, and the names under which its tools and goals observe things."""
    shared.install(built.changes)
    world = describing.world_of(built.task)
    return None, {"bodies": [body.name for body in scenes.scene_of(world).bodies], "observed": list(world.observe().get("extra", {}))}


def start(
    built: Built, skipped: int, attributes: dict[str, list[str]], seed: int, faults: bool, physics: bool, planner_address: str
) -> tuple[State, Json]:
    """Start an episode. Set-up requests leave stages to skip, and attributes that replace the task's own."""
    shared.install(built.changes)
    task = copy.copy(built.task)
    task.stages = list(built.stages[skipped:])
    task.situation_init = copy.deepcopy(task.situation_init)
    task.initialization_parameters = copy.deepcopy(task.initialization_parameters)
    own = values.attributes(task.situation_init.attributes)
    task.situation_init.attributes.update({key: items for key, items in attributes.items() if own.get(key) != items})
    if not faults:
        task.initialize_stage_errors = lambda *arguments, **keywords: {}
    world = describing.world_of(task, physics=physics, planner_address=planner_address)
    _present.pop(world, None)
    world.reset(seed)
    default = world.save()
    seed_all(seed)
    first = task.initialize_task(world.agents, world.agent_names, env_state=world.get_state(), nb_env=1)
    if has_transition(task.stages[0]):
        world.set_state(first)
    episode = Episode(task, world, physics, seed, built.changes, default)
    state = State(episode, save(world), copy.deepcopy(task.get_init_attributes()), fields_of(task._tools))
    return state, {"attributes": values.attributes(state.attributes)}


def has_transition(stage: Foreign) -> bool:
    """Report whether entering a stage changes the world."""
    return stage.entry_transition is not None or describing.overrides(stage, "build_init_state")


def enter(state: State, stage: int) -> tuple[State, Json]:
    """Enter the next stage, or the first, and choose its injected errors."""
    with describing.blaming("stage", state.episode.task.stages[stage]):
        entered = entering(state, stage)
    return entered, {"errors": describe_errors(entered)}


def entering(state: State, stage: int) -> State:
    """Return the state in which a stage begins."""
    task = state.episode.task
    saved = state.saved
    if stage > 0 and has_transition(task.stages[stage]):
        world = activate(state, will_change=True)
        seed_for(state, "transition")
        whole = world.get_state()
        task.call_stage_change_effects(stage - 1, whole, [0])
        world.set_state(whole)
        saved = save(world)
    elif stage > 0 and task.stages[stage - 1].should_reset_at_end():
        saved = state.episode.default
    entered = replace(state, saved=saved, stage=stage, log_start=len(state.logs), errors={})
    if task.stages[stage].get_possible_errors() and "initialize_stage_errors" not in vars(task):
        world = activate(entered)
        seed_for(entered, "errors")
        entered = replace(entered, errors=task.initialize_stage_errors(stage, world.observe(), copy.deepcopy(entered.attributes), 0))
    return entered


def force(state: State, error: int) -> tuple[State, Json]:
    """Make one of the present stage's injected errors the only active one."""
    task = state.episode.task
    chosen = task.stages[state.stage].get_possible_errors()[error]
    observation = task.build_tool_observation(activate(state).observe(), copy.deepcopy(state.attributes))
    seed_for(state, "errors")
    forced = replace(state, errors={chosen.get_name(): chosen.initialize(observation, 0)})
    return forced, {"errors": describe_errors(forced)}


def describe_errors(state: State) -> list[Json]:
    """List the active errors, each with the names that it affects."""
    described = []
    for name, arguments in state.errors.items():
        fields = values.plain(arguments)
        described.append({"name": name, "targets": values.strings(list(fields.values())) if isinstance(fields, dict) else []})
    return described


def call(state: State, calls: list[Json], spent: int, cut: bool, film: bool) -> tuple[State, Json]:
    """Run calls together, and judge the stage if any of them started."""
    registry = state.episode.task.Tools_cls.registry
    tools = [registry[each["tool"]] for each in calls if each["tool"] in registry]
    place = authors.first_place(authors.function_place(tool.func) for tool in tools)
    with authors.put_down_to("the tool " + " or ".join(tool.name for tool in tools), place):
        return play(state, calls, spent, cut, film)


def play(state: State, calls: list[Json], spent: int, cut: bool, film: bool) -> tuple[State, Json]:
    """Do the work of `call`."""
    task = state.episode.task
    world = activate(state, will_change=True)
    restore_fields(task._tools, state.tool_fields)
    seed_for(state, "call", spent)
    context = _executor._compute_tool(
        task_ref=task,
        randomizer=None,
        calls=[Call(each["tool"], typed_arguments(task, each), each["robot"]) for each in calls],
        env_id=0,
        obs=world.observe(),
        error_state=copy.deepcopy(state.errors),
        stage_id=state.stage,
        current_node_step=0,
        original_log_length=state.log_start,
        source_node_id=0,
        attributes=copy.deepcopy(state.attributes),
        previous_tool_calls=spent,
        previous_forgiven_tool_calls=0,
        node_id=0,
        logs=list(state.logs),
    )
    frames: list[Json] = []
    watch = (lambda: frames.append(scenes.poses(world))) if film else None
    with guards.long_work() if state.episode.physics else contextlib.nullcontext():
        ran = None if context.is_full_error() else world.run(context, cut=cut, watch=watch)
    if ran is not None and ran.planner_failed:
        return state, unplanned(state, len(context.tool_robots))
    statuses = context.build_tool_status().robots_status
    if ran is None:
        _present[world] = state.saved
    saved = state.saved if ran is None else save(world)
    after = replace(
        state, saved=saved, attributes=context.attributes, logs=tuple(context.logs), errors=context.error_state, tool_fields=fields_of(task._tools)
    )
    result: Json = {
        "outcomes": [describe_outcome(status, tool) for status, tool in zip(statuses, context.tool_robots, strict=True)],
        "attributes": values.attributes(after.attributes),
        "errors": describe_errors(after),
        "must_fail": context.has_terminal_tool_failure(),
        "frames": frames,
    }
    if ran is not None:
        result.update(cut=ran.cut, moved=ran.moved, notes=ran.unmodelled)
        if not task.stages[state.stage].is_text_only():
            result["verdict"] = judge(after)[1]
    return after, result


def unplanned(state: State, calls: int) -> Json:
    """Return the result of calls that are taken back because the planner server gave no answer. That is no fault of the tools."""
    message = "planner error: the server at magma_planner_address gave no usable answer, so the call was undone"
    outcome = {"ok": False, "message": message, "flag": "planner_error"}
    return {"outcomes": [outcome] * calls, "attributes": values.attributes(state.attributes), "errors": describe_errors(state)}


def typed_arguments(task: Foreign, made: Json) -> Json:
    """Return a call's arguments. JSON does not tell 2 from 2.0, so a whole number is given to a float parameter as a float."""
    tool = task.Tools_cls.registry.get(made["tool"])
    specs = {**tool.required_param_spec, **tool.optional_param_spec} if tool else {}
    arguments = dict(made["arguments"])
    for name, value in arguments.items():
        wanted = specs.get(name, {}).get("type")
        if wanted is float and type(value) is int:
            arguments[name] = float(value)
        elif wanted is tuple and type(value) is list:
            arguments[name] = tuple(value)
    return arguments


def describe_outcome(status: Foreign, tool: Foreign) -> Json:
    """Say how one call went, and what it wrote in the log."""
    flag = status.error_flag.value
    outcome: Json = {"ok": bool(status.result), "message": values.text(status.mess or ""), "refused": tool.is_error(), "flag": flag}
    if flag == "injection_error":
        outcome["fault"] = ", ".join(error.get_name() for error in tool.tool_execution.active_error_instances)
    log = tool.tool_result.logs if tool.tool_result else None
    if log is not None and log.action is not None:
        outcome["log"] = {"attribute": values.text(log.content[0]), "value": values.text(log.content[1]), "removed": log.action == "REMOVE"}
    elif log is not None:
        outcome["log"] = {"value": values.text(log.content) if log.content is not None else ""}
    return outcome


def number_of(verdict: Foreign) -> int:
    """Return the number in a verdict. A stage that combines its goals in its own way may count them in it."""
    return int(verdict.reshape(-1)[0] if isinstance(verdict, torch.Tensor) else verdict)


def score(verdict: Foreign) -> int:
    """Return a goal's tensor, or a plain number, as -1, 0 or 1."""
    return max(-1, min(1, number_of(verdict)))


def score_of(goal: Foreign, observation: Foreign) -> int:
    """Return a goal's verdict."""
    with describing.blaming("goal", goal):
        return score(goal.verify(observation))


def judge(state: State) -> tuple[None, Json]:
    """Judge the present stage."""
    with describing.blaming("stage", state.episode.task.stages[state.stage]):
        return None, verdict_on(state)


def verdict_on(state: State) -> Json:
    """Return the present stage's reward, and its goals' verdicts in the order in which the stage was described."""
    task = state.episode.task
    stage = task.stages[state.stage]
    observation = activate(state).observe()
    goals = [score_of(goal, observation) for goal in stage.get_goals()]
    own_way = describing.overrides(stage, "_verif_env_completion")
    world_score = number_of(stage._verif_env_completion(observation)) if own_way else min(goals, default=1)
    stage_log = list(state.logs[state.log_start :])
    log_score = task.verif_stage_log_completion(state.stage, list(state.logs), stage_log)
    reward = score(task.combine_stage_verif_scores(state.stage, world_score, log_score))
    if describing.overrides(stage, "verif_log_completion"):
        goals.append(score(log_score or 0))
    stray_edit = not stage.is_additive_stage() and any(log.action is not None for log in stage_log)
    return {"reward": reward, "goals": goals, "stray_edit": stray_edit}


def settle(state: State) -> tuple[State, Json]:
    """Let time pass until nothing moves."""
    world = activate(state, will_change=True)
    moved = world.settle()
    return replace(state, saved=save(world)), {"moved": moved}


def key(state: State, grain: float) -> tuple[None, Json]:
    """Return a digest of the world, the active errors and what the tools have stored. The client adds the attributes and the log."""
    parts = values.text([activate(state).key(grain), state.errors, state.tool_fields])
    return None, int.from_bytes(hashlib.blake2b(parts.encode(), digest_size=8).digest(), "big")
