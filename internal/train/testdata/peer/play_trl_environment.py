"""Win my_buttons.ButtonSequence through the class that the GRPO example gives TRL: play_trl_environment.py EXAMPLES URL."""

import sys

from transformers.utils import get_json_schema

examples, url = sys.argv[1:]
sys.path.insert(0, examples)
from environment import Episode, environment_class, first_observation

tools = first_observation(Episode(url), 0)["tools"]
episode = environment_class(url, tools)()
assert get_json_schema(episode.press_button)["function"] == tools[0]["function"], get_json_schema(episode.press_button)
episode.reset(task=0)
assert episode.press_button(id="sw9").startswith("failed: ")
episode.press_button(id="sw0")
assert episode.get_reward() == 0.5
episode.press_button(id="sw1")
assert episode.say("Done.").endswith("The episode is over.")
print("reward", episode.get_reward())
