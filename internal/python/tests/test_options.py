"""Options are read from a constructor, and typed by it. These tests need no MAGMA."""

import enum
import unittest
from typing import List, Literal, Optional, Tuple  # noqa: UP035 (providers use the old names too)

from scenarios_bridge import options, values


class Speed(enum.Enum):
    SLOW = 1
    FAST = 2


class Preset:
    def __init__(
        self,
        needed: str,
        count: Optional[int] = None,  # noqa: UP045
        ratio: float = 0.5,
        names=["a", "b"],  # noqa: B006
        steps: List[Tuple] = (),  # noqa: UP006
        places: dict[str, int] | None = None,
        mode: Literal["one", "two"] = "one",
        speed: Speed = Speed.SLOW,
        anything=None,
    ):
        """Build it.

        :param count: how many
        ratio (float): how much
        """


class OptionsTest(unittest.TestCase):
    def convert(self, name, text):
        return options.keywords(Preset, {"needed": "x", name: text})[name]

    def test_descriptions(self):
        described = {option.name: option.describe() for option in options.options_of(Preset)[0]}
        types = {name: each["type"] for name, each in described.items()}
        self.assertEqual([types[name] for name in ("needed", "count", "ratio", "names", "places")], ["str", "int", "float", "list", "dict"])
        self.assertEqual((described["count"]["doc"], described["ratio"]["doc"]), ("how many", "how much"))
        self.assertEqual((described["mode"]["enum"], described["speed"]["enum"]), (["one", "two"], ["SLOW", "FAST"]))
        self.assertEqual((described["needed"]["optional"], described["names"]["default"]), (False, '["a", "b"]'))

    def test_values(self):
        for name, text, want in [
            ("needed", "007", "007"),
            ("count", "010", 10),
            ("ratio", "2", 2.0),
            ("names", "1", ["1"]),
            ("names", "x, y", ["x", "y"]),
            ("names", "['x', 'y']", ["x", "y"]),
            ("names", "[x,y]", ["x", "y"]),
            ("steps", '[["say", "hi, there"]]', [("say", "hi, there")]),
            ("places", "a=1,b=2", {"a": 1, "b": 2}),
            ("places", '{"a": 1}', {"a": 1}),
            ("speed", "FAST", Speed.FAST),
            ("anything", "1,b,TRUE", [1, "b", True]),
            ("anything", "2.5", 2.5),
        ]:
            with self.subTest(name=name, text=text):
                got = self.convert(name, text)
                self.assertEqual((got, type(got)), (want, type(want)))

    def test_bad_values(self):
        for name, text in [("count", "1.5"), ("count", "true"), ("ratio", "x"), ("places", "a"), ("mode", "three")]:
            with self.subTest(name=name, text=text), self.assertRaisesRegex(values.BadOption, name):
                self.convert(name, text)
        with self.assertRaisesRegex(values.BadOption, "needed: it has no default"):
            options.keywords(Preset, {})
