"""The model and the settings that both examples use."""

import argparse
from typing import Any

import torch
from transformers import AutoTokenizer
from trl.chat_template_utils import qwen2_5_chat_template, supports_tool_calling


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", default="Qwen/Qwen2.5-0.5B-Instruct", help="a name on the Hugging Face hub, or a folder")
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--out", default="trained", help="the folder for the trained model")


def settings(args: argparse.Namespace) -> dict[str, Any]:
    gpu = torch.cuda.is_available()
    return {
        "output_dir": args.out,
        "max_steps": args.steps,
        "logging_steps": 1,
        "save_strategy": "no",
        "report_to": "none",
        "use_cpu": not gpu,
        "bf16": gpu,
    }


def load_tokenizer(model: str) -> Any:
    tokenizer = AutoTokenizer.from_pretrained(model)
    if not supports_tool_calling(tokenizer):
        # Some templates, such as SmolLM2's, drop tools without a word. Qwen's has the same markers for turns as SmolLM2's.
        tokenizer.chat_template = qwen2_5_chat_template
    return tokenizer
