"""Finds out what a stage wants, from its fields and by showing its goals worlds in which one body has been set down elsewhere."""

from . import describing, episodes, surveys, values
from .episodes import State
from .values import Foreign, Json

# The fields that MAGMA gives every stage, and which name nothing that it wants.
COMMON_FIELDS = {
    "goals",
    "stage_input",
    "stage_goal_description",
    "entry_transition",
    "request_type",
    "active_error_arguments_override",
    "global_parameters",
    "error_parameters",
    "target_tool_calls",
    "max_tool_calls",
    describing.MADE_AT,
}
# The most moves that one goal is shown.
MOST_MOVES = 150
# How far above a thing a body is imagined, in metres.
ABOVE = 0.03


class Reads(dict[str, Foreign]):
    """The observed things, which notes those that are asked for by name."""

    def __init__(self, things: dict[str, Foreign]) -> None:
        super().__init__(things)
        self.names: set[str] = set()

    def __getitem__(self, name: str) -> Foreign:
        self.names.add(name)
        return super().__getitem__(name)


def fields_of(thing: Foreign, left_out: set[str]) -> Json:
    """Return an object's fields as JSON."""
    return {name: values.plain(value) for name, value in vars(thing).items() if name not in left_out}


def imagine(observation: Foreign, body: str, to: str) -> Foreign:
    """Return an observation in which a body lies on a thing."""
    things = dict(observation["extra"])
    pose = surveys.pose_of(things[body]).clone()
    pose[:, :3] = surveys.pose_of(things[to])[:, :3]
    pose[:, 2] += ABOVE
    things[body] = {**things[body], "pose": pose} if isinstance(things[body], dict) else pose
    return {**observation, "extra": things}


def moves_for(goal: Foreign, world: Foreign) -> list[list[tuple[str, str]]]:
    """List the moves that a goal may care about: those to the places that it reads, and then those to anything else."""
    observation = world.observe()
    reads = Reads(observation["extra"])
    goal.verify({**observation, "extra": reads})
    roles = surveys.roles_of(world)
    loose = [name for name in roles.loose if name in reads]
    bodies = [name for name in loose if name in reads.names] or loose
    places = [name for name in roles.fixed if name in reads.names]
    # A goal may want a body taken from the place that it reads, or one body on another.
    others = [name for name in roles.fixed if name in reads and name not in places] + ([] if places else bodies)
    return [[(body, to) for to in targets for body in bodies if body != to][:MOST_MOVES] for targets in (places, others)]


def helps(goal: Foreign, world: Foreign) -> list[Json]:
    """List the moves that bring a goal nearer."""
    observation = world.observe()
    now = surveys.shortfall_of(goal, observation)
    for moves in moves_for(goal, world) if now and "extra" in observation else []:
        found = [{"body": body, "to": to} for body, to in moves if surveys.shortfall_of(goal, imagine(observation, body, to)) < now]
        if found:
            return found
    return []


def clues(state: State) -> tuple[None, Json]:
    """Return what the present stage gives away."""
    stage = state.episode.task.stages[state.stage]
    world = episodes.activate(state)
    try:
        moves = [move for goal in stage.get_goals() for move in helps(goal, world)]
    except Exception:
        # No call led to the imagined worlds, so a goal that cannot judge one is not at fault.
        moves = []
    roles = surveys.roles_of(world)
    return None, {
        "purpose": values.text(stage.get_stage_goal_description()),
        "fields": fields_of(stage, COMMON_FIELDS),
        "goals": [fields_of(goal, {"name", "metadata", describing.MADE_AT}) for goal in stage.get_goals()],
        "things": [*roles.loose, *roles.fixed],
        "helps": moves,
    }
