"""Fine-tune a chat model on exported dialogues.

scenarios export laundry.MainDefinition --count 10000 --out laundry.jsonl
python sft.py laundry.jsonl
"""

import argparse
import json

from datasets import Dataset
from model import add_arguments, load_tokenizer, settings
from trl import SFTConfig, SFTTrainer


def main() -> None:
    parser = argparse.ArgumentParser(description="Fine-tune a chat model on the file that scenarios export wrote.")
    parser.add_argument("export")
    add_arguments(parser)
    args = parser.parse_args()

    with open(args.export, encoding="utf-8") as lines:
        rows = [{"messages": row["messages"], "tools": row["tools"]} for row in map(json.loads, lines)]
    # Without this, every call would be given the arguments of all the other tools, as nulls.
    dataset = Dataset.from_list(rows, on_mixed_types="use_json")

    config = SFTConfig(**settings(args), per_device_train_batch_size=1, max_length=8192, assistant_only_loss=True)
    trainer = SFTTrainer(model=args.model, args=config, train_dataset=dataset, processing_class=load_tokenizer(args.model))
    result = trainer.train()
    trainer.save_model()
    print(f"trained for {result.global_step} steps, with a loss of {result.training_loss:.3f}")


if __name__ == "__main__":
    main()
