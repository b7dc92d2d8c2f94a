import pytest

from pi_controller.core.events import Covered, Shown
from pi_controller.games.whatzit.settings import Judge, WhatzitSettings
from pi_controller.settings import Settings
from tests.sound.card import NotingCard
from tests.table.tables import heard, press, restart, whatzit_before_the_reveal, whatzit_guessing


def bounce(table, edges):
    """Edges are (seconds from now, button, down)."""
    start = table.clock.now
    for seconds, button, down in sorted(edges):
        table.wait(start + seconds - table.clock.now)
        table.mock.set_button(button, down)
    table.wait(0.1)


def test_with_no_moderator_the_first_yes_after_a_restart_uncovers_the_card_and_keeps_the_buzz():
    table = whatzit_guessing(Settings(whatzit=WhatzitSettings(judge=Judge.PLAYERS)))
    table.press("p2")
    table = restart(table, "whatzit")
    assert "The timer is paused" in heard(table)
    table.press("yes")
    assert (table.daemon.status.scene.paused, table.public.queue) == (False, ("p2",))
    assert "The answer is" not in heard(table)
    table.press("yes")
    assert "The answer is" in heard(table)


def test_the_digits_count_down_every_second():
    table, shown = whatzit_guessing(), []
    while table.public.waiting == "guess":
        shown.append(table.mock.display())
        table.wait(1)
    assert shown == [str(second) for second in range(30, 0, -1)]


def test_the_tick_quickens_in_the_last_five_seconds():
    table = whatzit_guessing(output=NotingCard())

    def ticks_in(seconds):
        table.output.effects.clear()
        table.wait(seconds)
        return table.output.effects.count("tick")

    table.wait(0.25)
    assert ticks_in(4) == 4
    table.wait(20.5)
    assert ticks_in(4) == 8


@pytest.mark.parametrize(
    ("shown_after", "lasts"), [((2,), 32), ((2, 3), 32), ((10,), 30), ((-1,), 30)]
)
def test_a_puzzle_has_its_whole_time_on_a_slow_screen(shown_after, lasts):
    table = whatzit_before_the_reveal()
    ends = (started := table.clock.now) + lasts
    table.press("yes")
    for seconds in shown_after:
        table.wait(max(0, started + seconds - table.clock.now))
        table.daemon.inbox.put(Shown(started + seconds))
    table.wait(ends - 0.05 - table.clock.now)
    assert table.public.waiting == "guess"
    table.wait(0.1)
    assert table.public.waiting == "roll"


def test_the_timer_waits_while_the_screen_is_covered():
    table = whatzit_guessing()
    left = table.daemon.status.scene.seconds_left
    for covered, seconds in (True, 100), (False, 5):
        table.daemon.inbox.put(Covered(covered, table.clock.now))
        table.wait(seconds)
    assert table.daemon.status.scene.seconds_left == pytest.approx(left - 5, abs=1)


def test_the_time_is_a_setting():
    table = whatzit_guessing(Settings(whatzit=WhatzitSettings(timer_seconds=7.5)))
    table.wait(6.9)
    assert (table.public.waiting, table.mock.display()) == ("guess", "1")
    table.wait(0.2)
    assert table.public.waiting == "roll"


def test_the_last_cards_timer_never_fires_in_this_one():
    table = whatzit_guessing()
    table.wait(20)
    press(table, "p2", "yes")
    table.roll("white", "1")
    table.roll("black", "all")
    table.press("yes")
    table.wait(25)
    assert (table.public.waiting, table.mock.display()) == ("guess", "5")


def test_the_first_of_two_buzzes_wins_even_if_it_bounces_longer():
    table = whatzit_guessing()
    first = [(ms / 1000, "p3", ms % 4 == 0) for ms in range(0, 17, 2)]
    bounce(table, [*first, (0.001, "p2", True)])
    assert table.public.queue == ("p3", "p2")


def test_one_yes_rewards_only_one_of_two_buzzers():
    table = whatzit_guessing()
    bounce(table, [(0, "p2", True), (0.001, "p3", True), (0.1, "p2", False), (0.1, "p3", False)])
    table.wait(0.5)
    table.press("yes")
    assert (table.public.positions["p2"], table.public.positions["p3"]) == (1, 0)


@pytest.mark.parametrize(("at", "queue"), [(29.999, ("p2",)), (30.001, ())])
def test_a_buzz_counts_by_its_first_edge_not_by_when_it_settles(at, queue):
    table = whatzit_guessing()
    bounce(table, [(at - 0.5 + ms / 1000, "p2", ms % 4 == 0) for ms in range(0, 13, 2)])
    assert table.public.queue == queue


def tap(table, button, gap):
    bounce(table, [(0, button, True), (0.04, button, False)])
    table.wait(gap - 0.14)


def test_a_double_tap_does_not_answer_the_next_question():
    table = whatzit_guessing()
    press(table, "p2", "p3")
    tap(table, "no", 0.2)
    tap(table, "no", 0.2)
    assert table.public.queue == ("p3",)


def test_a_double_tap_on_the_reveal_does_not_judge_a_quick_buzz():
    table = whatzit_before_the_reveal()
    for button in ("yes", "p2", "yes"):
        tap(table, button, 0.15)
    assert table.public.queue == ("p2",)


def test_drumming_on_a_button_is_one_press():
    table = whatzit_guessing()
    press(table, "p1", "p2", "p3")
    for _ in range(10):
        tap(table, "no", 0.25)
    assert table.public.queue == ("p2", "p3")


def test_presses_half_a_second_apart_are_two():
    table = whatzit_guessing()
    press(table, "p2", "p3", "no", "no")
    assert table.public.waiting == "guess"


def test_a_buzz_just_too_early_does_not_block_the_next():
    table = whatzit_before_the_reveal()
    for button in ("p2", "yes", "p2"):
        tap(table, button, 0.15)
    assert table.public.queue == ("p2",)


def test_the_first_buzz_wins_even_if_the_end_of_its_bounce_is_delivered_late():
    table = whatzit_guessing()
    start = table.clock.now
    for ms, button, down in ((0, "p3", True), (1, "p2", True), (1.5, "p3", False)):
        table.mock.set_button(button, down, at=start + ms / 1000)
    table.wait(0.02)
    table.mock.set_button("p3", True, at=start + 0.002)
    table.wait(0.1)
    assert table.public.queue == ("p3", "p2")
