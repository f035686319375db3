"""Plays random calls on MAGMA's official scenarios, fast and on PhysX, and counts how often the two agree.

usage: PYTHONHASHSEED=0 PYTHONPATH=internal/python VENV/bin/python bench/agreement.py [--calls 200] [--seed 0] [--workers 1]

PhysX leads. Before each call its state is copied into the fast world, so both play the call from the same state.
"""

# mypy: disable-error-code="import-not-found"
import argparse
import contextlib
import copy
import io
import math
import multiprocessing
import random
import statistics
import warnings
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any

from scenarios_bridge import world as worlds

# The stubs for Vulkan must be in place before MAGMA is imported.
worlds.prepare()

import magma_scenarios
from magma_core.domain import Call
from magma_core.simulation.executor.executor import ToolsBaseExecutor
from magma_scenarios import request_tester

SCENARIOS = [
    "advanced_delivery",
    "bi_robot_sorting",
    "color_sorting",
    "delivery_box",
    "hall_sorting",
    "laundry",
    "make_coffee",
    "packaging",
    "press_button",
    "table_cleaning",
    "warehouse_sorting",
]
# Arguments that official tools take, and that are neither attributes nor names of bodies.
OTHER_WORDS = ["table", "package", "tray", "trashcan", "on", "off"]
CALLS_AN_EPISODE = 10
TRIES_A_TOOL = 60
# How much likelier a call is to be chosen if it moves an arm, or changes the world in another way, than if it only looks.
MOVING_WEIGHT = 30
CHANGING_WEIGHT = 10


class Executor(ToolsBaseExecutor):  # type: ignore[misc]
    """Only `_compute_tool` is used."""

    compute_actions = step = verif_ended_tool = None


@dataclass
class Outcome:
    """What one way of moving made of a call."""

    succeeded: list[bool]
    goals: list[int]
    holding: list[str]
    positions: dict[str, list[float]]
    ran: worlds.Ran

    def verdict(self) -> tuple[list[bool], list[int], list[str]]:
        return self.succeeded, self.goals, self.holding


class Player:
    """A sampled task in one world, at its first stage that allows tools, with no injected errors."""

    def __init__(self, definition: str, seed: int, physics: bool) -> None:
        worlds.seed_all(seed)
        made = magma_scenarios.load_definition(definition)()
        requests, _ = request_tester.generate_task(made, made.starting_state.clone(), 0, seed, 15, False)
        self.task = made.build_default_task()
        self.task.stages = [stage for _, stages in requests for stage in stages]
        self.task.initialize_stage_errors = lambda *_, **__: {}
        start = self.task.initialization_parameters
        self.world = worlds.open_world(
            self.task.maniskill_env_id, start.env_options, start.planner_options, physics=physics, planner_address=""
        )
        self.world.reset(seed)
        self.world.set_state(
            self.task.initialize_task(self.world.agents, self.world.agent_names, env_state=self.world.get_state(), nb_env=1)
        )
        self.stage = next(index for index, stage in enumerate(self.task.stages) if not stage.is_text_only())
        for stage in range(self.stage):
            state = self.world.get_state()
            self.task.call_stage_change_effects(stage, state, [0])
            self.world.set_state(state)
        self.world.settle()
        self.attributes = copy.deepcopy(self.task.get_init_attributes())

    def plan(self, calls: list[Any]) -> Any:
        return Executor(1, None, "")._compute_tool(
            task_ref=self.task,
            randomizer=None,
            calls=calls,
            env_id=0,
            obs=self.world.observe(),
            error_state={},
            stage_id=self.stage,
            current_node_step=0,
            original_log_length=0,
            source_node_id=0,
            attributes=self.attributes,
            previous_tool_calls=0,
            previous_forgiven_tool_calls=0,
        )

    def play(self, calls: list[Any], seed: int) -> Outcome:
        worlds.seed_all(seed)
        context = self.plan(calls)
        ran = self.world.run(context)
        succeeded = [bool(status.result) for status in context.build_tool_status().robots_status]
        self.attributes = context.attributes
        goals = [int(goal.verify(self.world.observe()).reshape(-1)[0]) for goal in self.task.stages[self.stage].get_goals()]
        self.world.settle()
        holding = [self.world.holding(index) for index in range(len(self.world.agent_names))]
        positions = {name: state[0, :3].tolist() for name, state in self.world.get_state()["actors"].items()}
        return Outcome(succeeded, goals, holding, positions, ran)

    def choose(self, robot: str, draws: random.Random) -> Any:
        """Draw a call that the robot's tools accept, or return None if there is none."""
        listed = [value for values in self.attributes.values() if isinstance(values, list) for value in values if isinstance(value, str)]
        words = sorted({*listed, *self.world.observe()["extra"], *OTHER_WORDS})
        before = self.world.save()
        key = self.world.key(0.01)
        accepted = []
        weights = []
        for tool in self.task.get_tools():
            for _ in range(TRIES_A_TOOL if tool["parameters"] else 1):
                call = Call(tool["name"], {name: draws.choice(words) for name in tool["parameters"]}, robot)
                # Some official tools raise on a name of the wrong kind.
                with contextlib.suppress(KeyError, TypeError, IndexError, ValueError):
                    context = self.plan([call])
                    if not context.is_full_error():
                        moved = self.world.run(context).moved
                        weights.append(MOVING_WEIGHT if moved else CHANGING_WEIGHT if self.world.key(0.01) != key else 1)
                        accepted.append(call)
                        break
            self.world.restore(before)
        return draws.choices(accepted, weights)[0] if accepted else None


@dataclass
class Comparison:
    """One call, played both ways."""

    scenario: str
    label: str
    fast: Outcome
    physics: Outcome

    def agrees(self) -> bool:
        return self.fast.verdict() == self.physics.verdict()

    def furthest(self) -> tuple[float, str]:
        """Return how far apart the two left any body, in metres, and its name."""
        return max((math.dist(place, self.physics.positions[name]), name) for name, place in self.fast.positions.items())


def play_episode(scenario: str, seed: int, most_calls: int) -> list[Comparison]:
    draws = random.Random(f"{scenario} {seed}")
    definition = f"{scenario}.{draws.choice(sorted(magma_scenarios.get_scenario(scenario).definitions))}"
    fast = Player(definition, seed, physics=False)
    physics = Player(definition, seed, physics=True)
    compared = []
    for number in range(most_calls):
        fast.world.set_state(physics.world.get_state())
        fast.attributes = copy.deepcopy(physics.attributes)
        robots = fast.task.get_agent_names()
        # One call in four is made by two robots at once, where there are two.
        callers = draws.sample(robots, min(len(robots), draws.choice([1, 1, 1, 2])))
        calls = [call for robot in callers if (call := fast.choose(robot, draws))]
        if calls:
            text = " & ".join(f"{call.target_robot_name}.{call.name}({call.arguments})" for call in calls)
            label = f"{definition} seed {seed} call {number}: {text}"
            compared.append(Comparison(scenario, label, fast.play(calls, seed + number), physics.play(calls, seed + number)))
    return compared


def play_scenario(scenario: str, first_seed: int, calls: int) -> list[Comparison]:
    warnings.simplefilter("ignore")
    compared: list[Comparison] = []
    for seed in range(first_seed, first_seed + calls):
        if len(compared) < calls:
            with contextlib.redirect_stdout(io.StringIO()):
                compared += play_episode(scenario, seed, min(CALLS_AN_EPISODE, calls - len(compared)))
    return compared


def describe(each: Comparison) -> None:
    distance, body = each.furthest()
    print(f"{'agrees' if each.agrees() else 'DIFFERS'} {each.label}; {body} ends {distance * 1000:.0f} mm apart", flush=True)
    if not each.agrees():
        print(f"    succeeded, goals, holding: fast {each.fast.verdict()}, PhysX {each.physics.verdict()}")
    for sentence in each.fast.ran.unmodelled:
        print(f"    said: {sentence}")


def summarise(compared: list[Comparison]) -> None:
    print("\n| Scenario | Calls | That move an arm | Agree | Differ, with a note | Differ, with none | Agree, with a note |")
    print("|---|---|---|---|---|---|---|")
    for name in [*dict.fromkeys(each.scenario for each in compared), "All"]:
        rows = [each for each in compared if name in (each.scenario, "All")]
        kinds = Counter((each.agrees(), bool(each.fast.ran.unmodelled)) for each in rows)
        moving = sum(each.fast.ran.moved for each in rows)
        agreeing = kinds[True, True] + kinds[True, False]
        print(f"| {name} | {len(rows)} | {moving} | {agreeing} | {kinds[False, True]} | {kinds[False, False]} | {kinds[True, True]} |")
    distances = [each.furthest()[0] * 1000 for each in compared if each.fast.ran.moved and not each.fast.ran.unmodelled]
    if distances:
        print(f"\nAfter a moving call with no note, the furthest body is {statistics.median(distances):.0f} mm off at the median,", end=" ")
        print(f"and within 20 mm in {sum(distance <= 20 for distance in distances)} of {len(distances)} calls.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=200, help="how many calls to play, shared among the scenarios")
    parser.add_argument("--seed", type=int, default=0, help="the seed of each scenario's first episode")
    parser.add_argument("--scenario", action="append", choices=SCENARIOS, help="play only this one; may be repeated")
    parser.add_argument("--workers", type=int, default=1, help="how many scenarios to play at once")
    arguments = parser.parse_args()
    scenarios = arguments.scenario or SCENARIOS
    shares = [len(range(index, arguments.calls, len(scenarios))) for index in range(len(scenarios))]
    compared = []
    with ProcessPoolExecutor(arguments.workers, multiprocessing.get_context("fork")) as pool:
        for played in pool.map(play_scenario, scenarios, [arguments.seed] * len(scenarios), shares):
            compared += played
            for each in played:
                if not each.agrees() or each.fast.ran.unmodelled or each.furthest()[0] > 0.02:
                    describe(each)
    summarise(compared)


if __name__ == "__main__":
    main()
