"""Saved states, several robots, step hooks, cameras and planner servers. These tests need MAGMA."""

import gc
import http.server
import itertools
import json
import math
import random
import threading
import unittest
from typing import Any

from world_bench import PLANNER_OPTIONS, ToolResult, context_of, down, open_bench, play, press, read, release, take, tool, torch, worlds

# isort: split
from magma_core.simulation.data_structures import EnvStateUpdate, Log

CARRY = take(-0.2, 0, 0.02) + release(-0.3, -0.35, 0.08)


class States(unittest.TestCase):
    def test_a_seed_gives_one_state_whatever_came_before(self) -> None:
        world = open_bench(seed=1)
        first = world.key(0)
        play(world, press(0, 0, 0.03) + take(-0.2, 0, 0.02))
        world.reset(2)
        self.assertNotEqual(world.key(0), first)
        world.reset(1)
        self.assertEqual((world.key(0), world.holding(0), read(world, "button")), (first, "", [0]))

    def test_a_seed_gives_one_state_on_physx(self) -> None:
        world = open_bench(physics=True)
        first = world.key(0.001)
        play(world, press(0, 0, 0.03) + take(-0.2, 0, 0.02))
        world.reset(0)
        self.assertEqual((world.key(0.001), world.holding(0)), (first, ""))

    def test_restore_brings_back_the_grip_and_what_the_seed_chose(self) -> None:
        world = open_bench(seed=1)
        play(world, take(-0.2, 0, 0.02))
        saved = world.save()
        lucky = list(world.env.lucky)
        play(world, release(-0.3, -0.35, 0.08))
        after = (world.key(0), read(world, "cube"))
        world.reset(2)
        world.env.dirt += 1
        world.restore(saved)
        self.assertEqual((world.holding(0), world.env.lucky, float(world.env.dirt)), ("cube", lucky, 0))
        play(world, release(-0.3, -0.35, 0.08))
        self.assertEqual((world.key(0), read(world, "cube")), after)

    def test_a_coarse_key_leaves_out_the_arm_but_not_the_extra_state(self) -> None:
        world = open_bench()
        exact = world.key(0)
        coarse = world.key(0.01)
        play(world, [down(-0.1, 0, 0.3)])
        self.assertNotEqual(world.key(0), exact)
        self.assertEqual(world.key(0.01), coarse)
        update = EnvStateUpdate(("magma_extra_state", "dirt"), torch.tensor(1.0))
        world.run(context_of(tool(["OK"], verifier=lambda _: ToolResult(True, state_updates=[update]))))
        self.assertNotEqual(world.key(0.01), coarse)

    def test_an_observation_that_a_tool_wrote_into_is_made_again(self) -> None:
        world = open_bench()
        world.observe()["extra"]["cube"][0].numpy()[2] += 1
        self.assertAlmostEqual(read(world, "cube")[2], 0.02, places=4)

    def test_what_a_state_leaves_in_the_air_falls(self) -> None:
        world = open_bench()
        state = world.get_state()
        state["actors"]["cube"][0, :3] = torch.tensor([-0.3, 0.15, 0.5])
        world.set_state(state)
        self.assertEqual([world.settle(), world.settle()], [True, False])
        self.assertAlmostEqual(read(world, "cube")[2], 0.06, places=4)

    def test_a_teleported_base_keeps_only_a_load_that_is_sent_along(self) -> None:
        for sent, held, height in ((True, "cube", 0.2), (False, "", 0.02)):
            world = open_bench()
            play(world, take(-0.2, 0, 0.02))
            state = world.get_state()
            state["articulations"]["panda"][0, 1] += 0.2
            state["actors"]["cube"][0, 1] += 0.2 * sent
            world.set_state(state)
            world.settle()
            self.assertEqual(world.holding(0), held)
            self.assertAlmostEqual(read(world, "cube")[2], height, places=3)

    def test_watching_shows_a_smooth_carry_and_changes_nothing(self) -> None:
        world = open_bench()
        play(world, CARRY)
        unwatched = world.key(0)
        world.reset(0)
        seen = []

        def watch() -> None:
            seen.append((world.env.agent.tcp.pose.p[0].tolist(), world.env.scene.actors["cube"].pose.p[0].tolist(), world.holding(0)))

        play(world, CARRY, watch=watch)
        self.assertEqual(world.key(0), unwatched)
        self.assertLess(max(math.dist(before[0], after[0]) for before, after in itertools.pairwise(seen)), 0.03)
        carried = [math.dist(hand, cube) for hand, cube, held in seen if held]
        self.assertGreater(len(carried), 20)
        self.assertLess(max(carried), 0.002)

    def test_calls_leave_no_objects_behind(self) -> None:
        world = open_bench()
        start = world.save()
        counts = []
        for _ in range(3):
            for _ in range(30):
                world.restore(start)
                play(world, press(0, 0, 0.03))
                world.save()
            gc.collect()
            counts.append(len(gc.get_objects()))
        self.assertLess(counts[2] - counts[1], 30)

    def test_a_world_outlives_the_cache_and_opening_draws_nothing(self) -> None:
        world = open_bench()
        generator = random.getstate()
        others = [worlds.open_world("Bench-v1", {"copy": n}, PLANNER_OPTIONS, physics=False, planner_address="") for n in range(4)]
        self.assertEqual(random.getstate(), generator)
        play(world, CARRY)
        self.assertAlmostEqual(read(world, "cube")[1], -0.35, places=3)
        with self.assertRaisesRegex(ValueError, "another world"):
            others[0].restore(world.save())


class Authors(unittest.TestCase):
    def test_the_log_is_in_the_order_in_which_robots_finish(self) -> None:
        for group, order in ((None, ["short", "long"]), ("table", ["long", "short"])):
            long = tool(CARRY, 0, lambda _: ToolResult(True, logs=Log("long")), group)
            short = tool([down(0.2, 0, 0.3, math.pi)], 1, lambda _: ToolResult(True, logs=Log("short")), group)
            context = context_of(long, short)
            self.assertEqual(open_bench("TwoArms-v1").run(context).unmodelled, [])
            self.assertEqual([log.content for log in context.logs], order)

    def test_hands_that_meet_are_said_to(self) -> None:
        context = context_of(tool([down(0.05, 0.2, 0.3)], 0), tool([down(0.05, 0.2, 0.3, math.pi)], 1))
        self.assertIn("the hands of robot0 and robot1 may collide", open_bench("TwoArms-v1").run(context).unmodelled[0])

    def test_robots_that_stand_in_each_other_are_said_to(self) -> None:
        world = open_bench("TwoArms-v1")
        state = world.get_state()
        first, second = (state["articulations"][agent.robot.name] for agent in world.agents.values())
        second[0, :3] = first[0, :3]
        world.set_state(state)
        self.assertIn("stand in the same place", play(world, [down(0, 0, 0.3)]).unmodelled[0])

    def test_a_step_hook_sees_each_press_and_is_undone(self) -> None:
        for physics in (False, True):
            world = open_bench("Counting-v1", physics=physics)
            start = world.save()
            play(world, press(0, 0.1, 0.03) * 2)
            self.assertEqual(world.env.presses, 2)
            world.restore(start)
            self.assertEqual(world.env.presses, 0)

    def test_grasps_are_sensed_and_forces_are_said_to_be_missing(self) -> None:
        world = open_bench()
        cube = world.env.scene.actors["cube"]
        play(world, take(-0.2, 0, 0.02))
        self.assertTrue(world.env.agent.is_grasping(cube))
        self.assertFalse(world.env.agent.is_grasping(world.env.scene.actors["bar"]))
        ran = world.run(context_of(tool(["OK"], verifier=lambda _: ToolResult(cube.get_net_contact_forces().any()))))
        self.assertIn("reads contact forces", ran.unmodelled[0])

    def test_reading_a_camera_fails_clearly(self) -> None:
        world = open_bench()
        for camera in (lambda: world.observe()["sensor_data"], lambda: world.env.scene.sensors["base_camera"], world.env.get_sensor_images):
            with self.assertRaisesRegex(RuntimeError, "reads a camera"):
                camera()


class Server(http.server.BaseHTTPRequestHandler):
    """A planner that turns the first joint, or gives the body that a test sets."""

    body = b""

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path = [[0.3, *request.get("robot_qpos", [])[1:]]] * 20
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.body or json.dumps({"status": "Success", "position": path}).encode())

    def log_message(self, *_: Any) -> None:
        pass


class Planners(unittest.TestCase):
    def test_a_pose_far_out_of_reach_gets_no_path(self) -> None:
        world = open_bench(physics=True)
        steps = []
        play(world, [down(1.7, 0.3, 0.35)], watch=lambda: steps.append(1))
        self.assertLess(len(steps), 5)

    def test_a_servers_path_is_played_and_its_silence_is_reported(self) -> None:
        server = http.server.HTTPServer(("127.0.0.1", 0), Server)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        world = open_bench(physics=True, address=f"http://127.0.0.1:{server.server_port}")
        self.assertEqual(play(world, [down(0, 0, 0.3)]).planner_failed, [])
        self.assertAlmostEqual(float(world.env.agent.robot.qpos[0, 0]), 0.3, places=2)
        for body, failed in ((b'{"status": "Failure"}', []), (b"<html>", [0]), (b'{"status": "Success", "position": [[1]]}', [0])):
            Server.body = body
            self.assertEqual(play(world, [down(0, 0, 0.3)]).planner_failed, failed)
