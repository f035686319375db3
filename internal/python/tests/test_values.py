"""Python values become JSON and text that is the same in every process. These tests need no MAGMA."""

import json
import unittest

from scenarios_bridge import values


class Thing:
    def __init__(self):
        self.itself = self
        self.callback = lambda: None
        self.names = {"b", "a"}
        self.far = float("inf")


class ValuesTest(unittest.TestCase):
    def test_any_object_has_a_text_with_no_address(self):
        text = values.text([Thing(), object()])
        self.assertNotIn("0x", text)
        self.assertEqual(json.loads(text)[0]["names"], ["a", "b"])
        self.assertEqual(json.loads(text)[0]["far"], "inf")

    def test_attributes_are_lists_of_strings(self):
        given = {"known_robots": ["panda"], "mode": "fast", "sizes": (1, 2.5), "owners": {"cup": "Ana"}, "none": None}
        self.assertEqual(values.attributes(given), {"mode": ["fast"], "sizes": ["1", "2.5"], "owners": ["cup: Ana"], "none": []})
