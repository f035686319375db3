"""Times button presses in the executor behind MAGMA's test-tools, at its best: no window and no injected errors.

Usage: presses.py PLANNER_URL COUNT. It prints INSTRUCTION where test-tools would prompt, and then the median press.
"""

import sys
from statistics import median
from time import perf_counter
from typing import Any

from magma_scenarios import executor, load_preset, tool_tester  # type: ignore[import-not-found]


def timed_press(tester: Any, world: Any, button: str) -> float:
    began = perf_counter()
    tester.compute_actions(tools_call={0: tool_tester.parse_cmd(f"press_button(id={button!r})")})
    while True:
        seen = world.step(tester.step())[0]
        if tester.verif_ended_tool(seen):
            break
    rewards = list(tester.check_env_state(seen))
    if rewards != [1]:
        sys.exit(f"pressing {button} gave the rewards {rewards}")
    return perf_counter() - began


def main(planner: str, count: int) -> None:
    order = [f"sw{n % 5}" for n in range(max(count, 3))]
    task = load_preset("press_button.ButtonPressOrdered")(sequence_of_buttons=order)
    task.initialize_stage_errors = lambda *args, **kwargs: {}
    tester = executor.ToolsTestingExecutor(planner, nb_env=1, randomized=False)
    # The command line has no switch for the window.
    tester._gui = False
    tester._visual_assets = False
    world = tester.initialize(task)
    tester.reset_environment(tester.get_env_options(), seed=0, reconfigure=False)
    print("INSTRUCTION", tester.get_instruction(0).get_content(), flush=True)
    if count:
        print("seconds a press:", median(timed_press(tester, world, button) for button in order[:count]))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
