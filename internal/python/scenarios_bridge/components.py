"""Builds presets, and samples definitions one request at a time. The client chooses the requests and every seed."""

import contextlib
import functools
import inspect
import itertools
import math
import time
from dataclasses import dataclass, field, replace

from . import authors, describing, options, providers, shared, values
from .copying import clone_state, deep_copy
from .values import BadOption, Foreign, Json
from .world import seed_all

# Drawing ahead stops after this many seconds, so that slow requests do not add up to a hang.
LONGEST_AHEAD = 0.1


@dataclass(frozen=True)
class Built:
    """A preset's task, or a definition's task as far as it has been sampled."""

    task: Foreign
    stages: tuple[Foreign, ...]
    changes: shared.Changes
    # The rest is a definition's.
    definition: Foreign = None
    state: Foreign = None
    # The state that recomputing starts from.
    base: Foreign = None
    robots: list[str] = field(default_factory=list)


@functools.cache
def load(component: str) -> tuple[Foreign, bool]:
    """Return a component's class and whether it is a preset, with its provider's shared data noted before anything can change it."""
    loaded = providers.load_component(component)
    shared.scan()
    return loaded


def construct(component: str, given: dict[str, str] | None, seed: int) -> Foreign:
    """Return an instance of a preset or a definition. The seed decides all that its constructor draws."""
    cls = load(component)[0]
    keywords = options.keywords(cls, given or {})
    shared.capture()
    shared.install({})
    seed_all(seed)
    try:
        return cls(**keywords)
    except ValueError as error:
        # This is how MAGMA's components refuse an option.
        if keywords and builds_with_defaults(cls, seed):
            place = authors.describe_error(error)
            raise BadOption(f"{', '.join(keywords)}: {error} ({place['file']}:{place['line']})") from error
        raise


def builds_with_defaults(cls: Foreign, seed: int) -> bool:
    """Report whether the constructor accepts its own defaults. One that has required options is taken to."""
    seed_all(seed)
    try:
        cls()
    except Exception as error:
        return not isinstance(error, ValueError)
    return True


def describe(component: str, options_given: dict[str, str] | None) -> tuple[None, Json]:
    """Describe a component. A definition's requests may depend on its options, so those are given too."""
    cls, is_preset = load(component)
    known, takes_others = options.options_of(cls)
    described: Json = {
        "doc": " ".join(inspect.cleandoc(vars(cls).get("__doc__") or "").split("\n\n")[0].split()),
        "options": [option.describe() for option in known],
        "takes_others": takes_others,
        **authors.class_place(cls)._asdict(),
    }
    if not is_preset:
        try:
            requests = construct(component, options_given, 0).active_requests
        except BadOption:
            if options_given:
                raise
            requests = getattr(cls, "active_requests", [])
        except Exception:
            # Starting a task meets the same error, and reports it.
            requests = getattr(cls, "active_requests", [])
        described["requests"] = [{"name": type(each).__name__, **authors.class_place(type(each))._asdict()} for each in requests]
    return None, described


def blaming(cls: type) -> contextlib.AbstractContextManager[None]:
    """Put what MAGMA raises in a block down to a component."""
    return authors.put_down_to(cls.__name__, authors.class_place(cls))


def build(component: str, options_given: dict[str, str] | None, seed: int) -> tuple[Built, Json]:
    """Build a preset's task."""
    with blaming(load(component)[0]):
        task = construct(component, options_given, seed)
        built = Built(task, tuple(getattr(task, "stages", ())), shared.capture())
        if not built.stages:
            return built, {}
        setting = describing.describe_setting(task)
        return built, {"setting": setting, "stages": [describing.describe_stage(stage, setting["robots"]) for stage in built.stages]}


def begin(component: str, options_given: dict[str, str] | None, seed: int) -> tuple[Built, Json]:
    """Start to sample a definition's task."""
    with blaming(load(component)[0]):
        definition = construct(component, options_given, seed)
        task = definition.build_default_task()
        state = clone_state(definition.starting_state)
        changes = shared.capture()
        setting = describing.describe_setting(task)
    built = Built(task, (), changes, definition, state, state, setting["robots"])
    requests = [type(request).__name__ for request in definition.active_requests]
    return built, {"setting": setting, "requests": requests, "state": describe_state(built)}


def draw(built: Built, request: int, seed: int) -> tuple[Built | None, Json]:
    """Apply one request as MAGMA's own tester does. An exception is part of the result, since the client reports it with its phase."""
    shared.install(built.changes)
    chosen = deep_copy(built.definition.active_requests[request])
    state = clone_state(built.state)
    seed_all(seed)
    result: Json = {}
    phase = "sample"
    try:
        parameters = chosen.sample_parameters(state)
        phase = "stages"
        stages = tuple(chosen.create_stages(state, parameters))
        result["stages"] = [describing.describe_stage(stage, built.robots) for stage in stages]
        phase = "apply"
        state = chosen.apply_request(state, parameters)
        if state is None:
            raise TypeError(f"{type(chosen).__name__}.apply_request returned None, and not the state")
        if chosen.force_state_recompute():
            state = state.recompute_from_base(built.base)
    except Exception as error:
        return None, {**result, "phase": phase, "error": error_in(chosen, error)}
    finally:
        changes = shared.capture()
    after = replace(built, stages=built.stages + stages, state=state, changes=changes)
    return after, {**result, "state": describe_state(after)}


def draw_ahead(built: Built, order: list[int], weights: list[float], shares: list[float], seeds: list[int], room: int) -> tuple[list[Built | None], Json]:
    """Make the draws that the client's sampler is about to ask for. It picks among the requests in `order`, and has room for so many stages."""
    order = [request for request in order if request >= 0]
    deadline = time.monotonic() + LONGEST_AHEAD
    made: list[Built | None] = []
    results = []
    for share, seed in zip(shares, seeds, strict=True):
        sums = list(itertools.accumulate(weights[request] for request in order))
        request = next((request for request, upto in zip(order, sums, strict=True) if share * sums[-1] < upto), None)
        if request is None or room <= 0 or time.monotonic() > deadline:
            break
        after, result = draw(built, request, seed)
        made.append(after)
        results.append({**result, "request": request, "seed": seed})
        if after is None or "weight_error" in result["state"]:
            break
        built = after
        weights = result["state"]["weights"]
        room -= len(result["stages"])
    return made, results


def error_in(request: Foreign, error: Exception) -> Json:
    """Describe an exception. One that was raised outside the author's code is put down to the request."""
    described = authors.describe_error(error)
    return described if described["file"] else {**described, **authors.class_place(type(request))._asdict()}


def describe_state(built: Built) -> Json:
    """Return the attributes, the rules in force, and the weight of each request."""
    return {"attributes": values.attributes(built.state.attributes), "rules": rules_of(built), **weigh(built)}


def rules_of(built: Built) -> list[str]:
    """Return the rules in force, if the definition can word them. MAGMA's tester never asks, so a failure here fails no task."""
    renderer = getattr(built.definition, "RuleRenderer_cls", None)
    try:
        return values.texts(renderer().rules(built.state)) if renderer else []
    except Exception:
        return []


def weigh(built: Built) -> Json:
    """Return the weights, as far as the first that fails.

    MAGMA gives each request a copy of the state. We copy again only after a request has changed it.
    """
    weights: list[float] = []
    scratch = clone_state(built.state)
    for request in built.definition.active_requests:
        try:
            weight = request.sampling_weight(scratch)
            if not isinstance(weight, (int, float)) or not math.isfinite(weight) or weight < 0:
                raise ValueError(f"the weight is {weight!r}; it must be a number, finite and not negative")
        except Exception as error:
            return {"weights": weights, "weight_error": error_in(request, error)}
        weights.append(float(weight))
        if not shared.same(vars(scratch), vars(built.state)):
            scratch = clone_state(built.state)
    return {"weights": weights}


def state_text(built: Built) -> tuple[None, Json]:
    """Return the sampler's state, but for its attributes, for a person to read."""
    shared.install(built.changes)
    state = built.state
    constraints = [type(constraint).__name__ for constraint in state.constraints_history]
    return None, values.plain({"relations": state.relations, "properties": state.properties, "constraints": constraints})
