"""What became of one call's motions."""

from dataclasses import dataclass, field


@dataclass
class Ran:
    """The report of `World.run`."""

    # Whether a motion was stopped before its last push, grasp or release.
    cut: bool = False
    # Whether any robot was given a waypoint or a gripper command.
    moved: bool = False
    # The indexes into the context's tool_robots for which a remote planner gave no answer.
    planner_failed: list[int] = field(default_factory=list)
    # One sentence for each thing that fast motion met and cannot model, with no full stop.
    unmodelled: list[str] = field(default_factory=list)

    def say(self, sentence: str) -> None:
        """Note something that was not modelled, once."""
        if sentence not in self.unmodelled:
            self.unmodelled.append(sentence)
