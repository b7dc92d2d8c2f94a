import random
import time

import pytest

from pi_controller.core.controls import BUZZERS
from pi_controller.core.events import Edge, Held, Pressed
from pi_controller.core.lines import say
from pi_controller.devices.contacts import LATEST_DELIVERY
from pi_controller.devices.wiring import Wiring
from tests.devices.bench import Bench, bouncing
from tests.panels import FULL_TABLE_BUTTONS

either_kind = pytest.mark.parametrize("button", ["p1", "hall"], ids=["direct", "expander"])


@pytest.fixture
def bench():
    return Bench()


def test_every_button_reports_its_own_name(bench):
    for button in FULL_TABLE_BUTTONS:
        bench.press(button)
    assert bench.pressed == list(FULL_TABLE_BUTTONS)


@either_kind
def test_a_bouncing_press_counts_once_and_dates_from_its_first_edge(bench, button):
    began = bench.clock.now
    bench.play(*bouncing(button, 0, 8), *bouncing(button, 100, 8, ends_down=False))
    bench.wait(1)
    assert bench.events == [Pressed(button, began)]


@either_kind
def test_a_spike_is_not_a_press(bench, button):
    bench.press(button, seconds=0.001)
    assert bench.events == []


@either_kind
def test_a_dropout_does_not_make_one_press_two(bench, button):
    bench.play((0, button, True), (50, button, False), (51, button, True), (100, button, False))
    bench.wait(1)
    assert bench.pressed == [button]


def test_a_clean_press_is_reported_after_five_milliseconds(bench):
    bench.mock.set_button("p1", True)
    bench.wait(0.0049)
    assert bench.pressed == []
    bench.wait(0.0002)
    assert bench.pressed == ["p1"]


@either_kind
def test_with_no_debounce_a_press_is_reported_at_once(button):
    bench = Bench(Wiring(debounce_ms=0))
    bench.mock.set_button(button, True)
    bench.turn()
    assert bench.pressed == [button]
    assert bench.mock.lit() == [button]


def test_the_first_buzz_wins_though_it_bounces_longer(bench):
    bench.play(*bouncing("p2", 0, 20), (1, "p1", True))
    assert bench.pressed == []
    bench.wait(0.1)
    assert bench.pressed == ["p2", "p1"]


def test_a_spike_that_came_first_only_delays_a_buzz(bench):
    bench.play(*bouncing("p2", 0, 10, ends_down=False), (1, "p1", True))
    bench.wait(0.006 + LATEST_DELIVERY)
    assert bench.pressed == ["p1"]


def test_buzzes_a_millisecond_apart_keep_their_order_however_late_the_loop_runs(bench):
    chance, expected = random.Random(1), []
    for _ in range(1000):
        first, second = chance.sample(BUZZERS, 2)
        expected += [first, second]
        edges = bouncing(first, 0, chance.uniform(0, 15)) + bouncing(
            second, 1, chance.uniform(0, 5)
        )
        began = bench.clock.now
        for ms, button, down in [*sorted(edges), (40, first, False), (40, second, False)]:
            bench.clock.now = began + ms / 1000
            bench.mock.set_button(button, down)
            if chance.random() < 0.2:
                bench.turn()
        bench.wait(0.2)
    assert bench.pressed == expected


def test_a_late_callback_keeps_the_time_of_its_edge(bench):
    bench.mock.set_button("p1", True, at=bench.clock.now - 0.001)
    bench.mock.set_button("p2", True, at=bench.clock.now - 0.002)
    bench.wait(0.1)
    assert bench.pressed == ["p2", "p1"]


def test_a_buzz_whose_last_edge_is_held_up_is_not_taken_for_a_spike(bench):
    bench.play((0, "p2", True), (0.9, "p2", False), (1, "p1", True))
    bench.mock.pins.deaf.add(6)
    bench.mock.set_button("p2", True)
    bench.wait(0.02 + LATEST_DELIVERY)
    assert bench.pressed == ["p2", "p1"]


@pytest.mark.parametrize("stall", [0.03, 0.06, 0.5])
@pytest.mark.parametrize("loop_stalls_too", [False, True])
@pytest.mark.parametrize("delivered", range(1, 8))
def test_edges_held_up_in_mid_bounce_neither_reorder_nor_double_a_buzz(
    bench, stall, loop_stalls_too, delivered
):
    began, held_up = bench.clock.now, []
    first = [(0.8 * index, "p2", index % 2 == 0) for index in range(5)]
    second = [(1 + 0.8 * index, "p1", index % 2 == 0) for index in range(3)]
    edges = sorted(first + second)
    bench.play(*edges[:delivered])
    bench.mock.pins.deaf |= {5, 6}
    for ms, button, down in edges[delivered:]:
        bench.mock.set_button(button, down)
        held_up.append(Edge(button, down, began + ms / 1000))
    if loop_stalls_too:
        bench.clock.now += stall
    else:
        bench.wait(stall)
    for edge in held_up:
        bench.turn()
        bench.panel.feed(edge)
    bench.wait(0.1)
    assert bench.pressed == ["p2", "p1"]


def test_checking_the_pins_does_not_reorder_buzzes_that_are_still_in_the_queue(bench):
    for at, button in [(1.001, "p2"), (1.002, "p1")]:
        bench.clock.now = at
        bench.mock.set_button(button, True)
    bench.panel.poll(1.0)
    bench.wait(0.02)
    assert [(event.button, event.at) for event in bench.events] == [("p2", 1.001), ("p1", 1.002)]


def test_an_edge_stamped_by_the_wall_clock_dates_from_its_arrival(bench):
    arrived = bench.clock.now
    bench.mock.set_button("p1", True, at=time.time())
    bench.wait(0.1)
    assert bench.events == [Pressed("p1", arrived)]


def test_the_horizon_waits_for_a_press_that_is_still_bouncing(bench):
    began = bench.clock.now
    bench.play(*bouncing("p1", 0, 10))
    bench.turn()
    assert bench.panel.horizon(bench.clock.now) == began
    bench.wait(0.006)
    assert bench.panel.horizon(bench.clock.now) == bench.clock.now


def test_the_horizon_does_not_wait_for_one_that_never_stops(bench):
    for _ in range(30):
        bench.play(*bouncing("p1", 0, 10))
        assert bench.clock.now - bench.panel.horizon(bench.clock.now) < 0.056


def test_a_hold_follows_its_press(bench):
    began = bench.clock.now
    bench.press("power", seconds=2.5)
    assert bench.events == [Pressed("power", began), Held("power", began + 2)]


def test_letting_go_in_time_is_no_hold(bench):
    bench.press("power", seconds=1.9)
    assert [type(event) for event in bench.events] == [Pressed]


def test_a_release_whose_edge_was_dropped_is_no_hold(bench):
    bench.play((0, "power", True), (50, "power", True))
    bench.mock.pins.deaf.add(17)
    bench.mock.set_button("power", False)
    bench.wait(30)
    assert [type(event) for event in bench.events] == [Pressed]


@either_kind
def test_a_stuck_button_is_named_once_and_blocks_nobody(bench, button):
    bench.mock.jam(button)
    bench.wait(60)
    bench.press("p2")
    bench.press("yes")
    assert bench.notices == [say("service.button_stuck", button=button)]
    assert bench.pressed == [button, "p2", "yes"]

    bench.mock.jam(button, False)
    bench.wait(4)
    bench.press(button)
    assert bench.notices[1:] == [say("service.button_back", button=button)]
    assert bench.pressed[3:] == [button]


@pytest.mark.parametrize("button", ["power", "yes"])
def test_a_button_that_is_down_at_start_is_neither_pressed_nor_held(button):
    bench = Bench(before=lambda mock: mock.jam(button))
    bench.wait(30)
    assert [event.line for event in bench.events] == [say("service.button_stuck", button=button)]


@either_kind
@pytest.mark.parametrize("step_ms", [1.3, 10], ids=["rattle", "mains hum"])
def test_a_chattering_button_is_set_aside_until_it_calms(bench, button, step_ms):
    bench.play(*bouncing(button, 0, 2500, step_ms=step_ms))
    assert bench.notices == [say("service.button_chatters", button=button)]

    bench.events.clear()
    others = [(100, "p2", True), (200, "p2", False), (300, "yes", True), (400, "yes", False)]
    bench.play(*bouncing(button, 0, 600, step_ms=step_ms, ends_down=False), *others)
    assert bench.pressed == ["p2", "yes"]

    bench.wait(4)
    bench.press(button)
    assert bench.notices == [say("service.button_back", button=button)]
    assert bench.pressed[2:] == [button]


def test_a_child_drumming_ten_times_a_second_is_not_chatter(bench):
    for _ in range(50):
        bench.play(*bouncing("p1", 0, 3), (50, "p1", False), (100, "p1", False))
    assert bench.pressed == ["p1"] * 50
    assert bench.notices == []
