"""Train a chat model with GRPO on the episodes of a running server.

scenarios serve my_buttons.Definition
python grpo.py http://127.0.0.1:8000
"""

import argparse

from datasets import Dataset
from environment import Episode, environment_class, first_observation
from model import add_arguments, load_tokenizer, settings
from trl import GRPOConfig, GRPOTrainer

# TRL ends a rollout at the first reply that has no call, so words have to go through a tool.
SAY = "\n\nTo answer in words, call the tool say."


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a chat model on the episodes of scenarios serve.")
    parser.add_argument("url")
    parser.add_argument("--tasks", type=int, default=100)
    parser.add_argument("--generations", type=int, default=8, help="rollouts of each task")
    parser.add_argument("--tokens", type=int, default=1024, help="the longest rollout")
    add_arguments(parser)
    args = parser.parse_args()

    probe = Episode(args.url)
    rows = []
    for task in range(args.tasks):
        first = first_observation(probe, task)
        first["messages"][0]["content"] += SAY
        rows.append({"prompt": first["messages"], "task": task})

    config = GRPOConfig(
        **settings(args), num_generations=args.generations, per_device_train_batch_size=args.generations, max_completion_length=args.tokens
    )
    trainer = GRPOTrainer(
        model=args.model,
        args=config,
        train_dataset=Dataset.from_list(rows),
        processing_class=load_tokenizer(args.model),
        environment_factory=environment_class(args.url, first["tools"]),
    )
    result = trainer.train()
    trainer.save_model()
    rewards = [entry["reward"] for entry in trainer.state.log_history if "reward" in entry]
    print(f"trained for {result.global_step} steps, with a mean reward of {sum(rewards) / len(rewards):.3f}")


if __name__ == "__main__":
    main()
