"""What fast motion does with waypoints that no official tool has, and that PhysX does the same. These tests need MAGMA."""

import math
import unittest
from typing import Any

from world_bench import LEVEL, down, open_bench, play, press, read, release, sapien, take


class Motions(unittest.TestCase):
    """Every test here runs in fast motion, and again on PhysX, which lags by some millimetres."""

    physics = False
    margin = 0.001

    def setUp(self) -> None:
        self.world = open_bench(physics=self.physics)

    def play(self, steps: list[Any]) -> None:
        self.assertEqual(play(self.world, steps).unmodelled, [])
        self.world.settle()

    def assert_at(self, name: str, wanted: list[float], times: float = 1) -> None:
        got = read(self.world, name)[: len(wanted)]
        self.assertLess(math.dist(got, wanted), self.margin * times, f"{name} is at {got}")

    def test_bodies_start_at_rest(self) -> None:
        self.assert_at("cube", [-0.2, 0, 0.02])
        self.assert_at("ball", [-0.2, -0.1, 0.02])

    def test_a_press_goes_as_deep_as_the_fingertip(self) -> None:
        for height, depth in ((0.055, 0), (0.0435, 0.006), (0.02, 0.012)):
            with self.subTest(height=height):
                self.play(press(0, 0, height))
                self.assertAlmostEqual(read(self.world, "button")[0], depth, delta=0.002)

    def test_one_open_finger_presses(self) -> None:
        self.play(["OPEN", down(0, -0.047, 0.12), down(0, -0.047, 0.03), down(0, -0.047, 0.12)])
        self.assertGreater(read(self.world, "button")[0], 0.01)

    def test_a_level_press(self) -> None:
        before = sapien.Pose([-0.05, -0.15, 0.3], LEVEL)
        self.play(["CLOSE", before, sapien.Pose([0.06, -0.15, 0.3], LEVEL), before])
        self.assert_at("bell", [0.02])

    def test_a_spring_returns(self) -> None:
        self.play(press(0, 0.1, 0.03)[:-1])
        self.assertGreater(read(self.world, "spring")[0], 0.01)
        self.play(["CLOSE", down(0, 0.1, 0.12)])
        self.assert_at("spring", [0])

    def test_a_door_is_pushed_between_waypoints(self) -> None:
        self.play(["CLOSE", down(-0.35, 0.35, 0.2), down(-0.35, 0.35, 0.05), down(-0.35, 0.44, 0.05), down(-0.35, 0.44, 0.2)])
        self.assertAlmostEqual(read(self.world, "door")[0], 0.59, delta=0.06)

    def test_a_grasped_handle_pulls_its_drawer(self) -> None:
        self.play([*take(-0.05, 0.3, 0.05)[:-1], down(-0.05, 0.3, 0.055), down(-0.12, 0.3, 0.055), "OPEN", down(-0.12, 0.3, 0.2)])
        self.assert_at("drawer", [0.07])

    def test_a_grasp_far_from_the_origin_keeps_its_offset_and_turns(self) -> None:
        self.play(take(-0.26, 0.15, 0.02))
        self.assertEqual(self.world.holding(0), "bar")
        self.play(release(-0.15, 0.15, 0.03, yaw=math.pi / 2))
        self.assert_at("bar", [-0.15, 0.11, 0.02])
        self.assertAlmostEqual(abs(read(self.world, "bar")[6]), math.sqrt(0.5), delta=0.03)
        self.assertEqual(self.world.holding(0), "")

    def test_a_near_miss_takes_nothing(self) -> None:
        self.play(take(-0.3, -0.1, 0.033))
        self.assertEqual(self.world.holding(0), "")
        self.assert_at("bead", [-0.3, -0.1, 0.01])

    def test_a_release_falls_into_a_container(self) -> None:
        self.play(take(-0.2, 0, 0.02) + release(-0.3, -0.35, 0.08))
        self.assert_at("cube", [-0.3, -0.35, 0.03])

    def test_a_waypoint_that_is_too_low_sets_the_load_down_on_a_stack(self) -> None:
        self.play(take(-0.2, 0, 0.02) + release(-0.3, 0.15, 0.055))
        self.assert_at("cube", [-0.3, 0.15, 0.06])

    def test_a_narrow_load_slips_in_a_call_that_does_not_close(self) -> None:
        self.play(take(-0.3, -0.1, 0.012))
        self.play(["CLOSE", down(-0.3, -0.1, 0.1)])
        self.assertEqual(self.world.holding(0), "bead")
        play(self.world, [down(-0.3, -0.1, 0.2)])
        self.assertEqual(self.world.holding(0), "")

    def test_a_cut_stops_before_the_last_effect(self) -> None:
        self.assertTrue(play(self.world, [*press(0, 0, 0.042)[:-1], down(0, 0, 0.03), down(0, 0, 0.12)], cut=True).cut)
        self.assert_at("button", [0])
        self.assertTrue(play(self.world, take(-0.2, 0, 0.02) + release(-0.2, 0.05, 0.1), cut=True).cut)
        self.assertEqual(self.world.holding(0), "cube")
        self.assertFalse(play(self.world, [down(-0.2, 0, 0.3)], cut=True).cut)

    def test_a_waypoint_out_of_reach_ends_the_motion(self) -> None:
        play(self.world, [down(0.5, 0, 0.1), *press(0, 0, 0.03)])
        self.assert_at("button", [0])


class MotionsOnPhysX(Motions):
    physics = True
    margin = 0.008


class Notes(unittest.TestCase):
    """What fast motion cannot model is said."""

    def setUp(self) -> None:
        self.world = open_bench()

    def assert_says(self, steps: list[Any], words: str) -> None:
        self.assertIn(words, "\n".join(play(self.world, steps).unmodelled))

    def test_a_pushed_body(self) -> None:
        self.assert_says(["CLOSE", down(-0.26, 0, 0.2), down(-0.26, 0, 0.02), down(-0.12, 0, 0.02)], "robot0 knocks or pushes cube")

    def test_a_drop_onto_an_edge(self) -> None:
        self.assert_says(take(-0.2, 0, 0.02) + release(-0.3, -0.255, 0.1), "cube lands on the edge of bin")
        self.assertAlmostEqual(read(self.world, "cube")[2], 0.02, places=3)

    def test_a_wall_in_the_way(self) -> None:
        self.assert_says(["CLOSE", down(-0.3, -0.35, 0.2), down(-0.3, -0.35, 0.025), down(-0.15, -0.35, 0.025)], "runs into bin")

    def test_a_waypoint_inside_the_table(self) -> None:
        self.assert_says([down(-0.1, -0.25, 0.1), down(-0.1, -0.25, -0.05)], "table-workspace stops the hand of robot0 6 cm short")

    def test_waypoints_out_of_reach(self) -> None:
        self.assert_says([down(0.5, 0, 0.1)], "cannot reach the waypoint at (0.50, 0.00, 0.10)")
        self.assert_says([down(-0.56, 0, 0.1)], "cannot reach")
        self.assert_says([down(math.nan, 0, 0.1)], "cannot reach")

    def test_a_handle_pulled_sideways(self) -> None:
        self.assert_says(take(-0.05, 0.3, 0.05), "lets the handle slip")

    def test_what_lies_on_a_load_is_carried_until_it_is_tilted(self) -> None:
        play(self.world, take(-0.3, -0.1, 0.012) + release(-0.255, 0.15, 0.06) + take(-0.32, 0.15, 0.02))
        self.assertAlmostEqual(read(self.world, "bead")[2], 0.23, places=3)
        self.assert_says([sapien.Pose([-0.1, 0.15, 0.35], LEVEL)], "tilts bar under bead")

    def test_an_unknown_step_is_an_error(self) -> None:
        with self.assertRaisesRegex(ValueError, "'SHUT'"):
            play(self.world, ["SHUT"])
