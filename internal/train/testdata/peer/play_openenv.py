"""Play the rows of an export through OpenEnv's own client: play_openenv.py URL EXPORT."""

import json
import os
import sys

from openenv.core.generic_client import GenericEnvClient

url, export = sys.argv[1:]
headers = {"Authorization": "Bearer " + os.environ["SCENARIOS_TOKEN"]}
with GenericEnvClient(base_url=url, headers=headers, message_timeout_s=180).sync() as env, open(export, encoding="utf-8") as lines:
    for row in map(json.loads, lines):
        result = env.reset(seed=row["case"]["seed"], task=row["case"]["task"])
        assert result.observation["messages"] == row["messages"][:2], result
        assert result.observation["tools"] == row["tools"], result
        try:
            env.step({"tool": "nonsense"})
        except RuntimeError as error:
            assert "VALIDATION_ERROR" in str(error), error
        else:
            raise AssertionError("an action of the wrong form was taken")
        total = 0.0
        turns = [message for message in row["messages"] if message["role"] == "assistant"]
        for turn in turns:
            calls = [{"tool": c["function"]["name"], "arguments": c["function"]["arguments"]} for c in turn.get("tool_calls", [])]
            result = env.step({"calls": calls} if calls else {"say": turn["content"]})
            total += result.reward
        assert result.done and result.observation["success"] and total == 1, result
        assert env.state()["step_count"] == len(turns)
        print("played task", row["case"]["task"])
