import pytest

from pi_controller.core.controls import BUTTONS
from pi_controller.core.events import Notice
from pi_controller.core.lines import say
from pi_controller.core.structs import replace
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.whatzit.settings import WhatzitSettings
from pi_controller.settings import Settings
from pi_controller.sound.output import CardState
from pi_controller.table.scene import Mode
from pi_controller.table.settings import TableSettings
from tests.panels import MORNING
from tests.sound.card import NotingCard
from tests.table.tables import heard, restart, whatzit_guessing, whoowasit_at_first_turn


def test_five_idle_minutes_bring_standby():
    table = whoowasit_at_first_turn()
    table.wait(298)
    assert table.mock.display() == "12:00"
    table.wait(3)
    assert (table.mock.display(), table.mock.lit(), table.output.state) == (
        "",
        [],
        CardState.CLOSED,
    )


@pytest.mark.parametrize("button", BUTTONS)
def test_any_button_wakes_the_table_and_does_nothing_else(button):
    table = whoowasit_at_first_turn()
    before = table.public_data
    table.wait(301)
    table.press(button)
    assert table.public_data == before
    assert table.mock.display() == "12:00"
    assert "Red" in heard(table)


def test_a_long_timer_keeps_the_table_awake():
    table = whatzit_guessing(Settings(whatzit=WhatzitSettings(timer_seconds=400)))
    table.wait(350)
    assert table.mock.display() == "50"
    table.wait(100)
    assert table.daemon.status.scene.mode is Mode.PLAY


def test_an_idle_table_invites_silently_and_any_button_answers():
    table = VirtualTable()
    table.hear()
    table.wait(61)
    frames = set()
    for _ in range(12):
        table.wait(0.5)
        frames.add((table.mock.display(), *table.mock.lit()))
    assert len(frames) > 6
    assert not table.hear()
    table.press("p5")
    assert "Which game" in heard(table)
    assert table.mock.lit() == ["nursery", "armory"]


def test_a_game_under_way_is_never_covered_by_the_invitation():
    table = whoowasit_at_first_turn()
    table.wait(200)
    assert table.daemon.status.scene.mode is Mode.PLAY


def test_a_public_kiosk_clears_an_abandoned_game_and_calls_out():
    kiosk = TableSettings(standby_minutes=0, clear_game_minutes=10, attract_aloud=True)
    table = whoowasit_at_first_turn(Settings(table=kiosk))
    table.wait(595)
    assert table.public_data["game"] == "whoowasit"
    table.wait(10)
    assert table.daemon.status.scene.mode is Mode.ATTRACT
    assert "Press any button" in heard(table)
    assert restart(table).public_data["game"] is None


def test_the_loop_hardly_wakes_in_standby():
    table = whoowasit_at_first_turn()
    table.wait(310)
    wakes, until = 0, table.clock.now + 60
    while table.daemon.deadline < until:
        table.wait(table.daemon.deadline - table.clock.now)
        wakes += 1
    assert wakes <= 60


def test_a_tap_on_power_says_to_hold_it():
    table = whoowasit_at_first_turn()
    table.press("power")
    assert "hold" in heard(table)
    assert not table.daemon.switched_off


@pytest.mark.parametrize("idle_seconds", [0, 400])
def test_holding_power_says_goodbye_and_goes_dark(idle_seconds):
    table = whoowasit_at_first_turn()
    table.wait(idle_seconds)
    table.hold("power")
    assert "Goodbye" in heard(table)
    assert not table.daemon.finished
    table.wait(5)
    assert table.daemon.finished
    assert table.mock.lit() == []


def test_a_child_who_mashes_the_buttons_piles_up_no_speech():
    table = whoowasit_at_first_turn()
    table.press("repeat")
    for button in ["chest", "magic", "speak", "search", "repeat"] * 20:
        table.press(button)
    table.wait(25)
    assert not table.daemon.announcer.busy


def test_a_mute_table_shows_it_and_plays_on():
    table = whoowasit_at_first_turn(output=NotingCard())
    table.output.plugged = False
    table.roll("castle", "2")
    shown = set()
    for _ in range(7):
        table.wait(1)
        shown.add(table.mock.display())
    assert shown == {"12:00", "HUSH"}
    assert table.public.waiting == "room"


def test_a_sound_card_that_hangs_does_not_keep_the_table_on():
    table = whoowasit_at_first_turn()
    table.output.speaking, table.output.speak = True, lambda _utterance: True
    table.hold("power")
    table.wait(11)
    assert table.daemon.finished


def test_a_reader_that_keeps_complaining_piles_up_no_speech():
    table = whoowasit_at_first_turn()
    table.press("repeat")
    table.wait(30)
    for _ in range(20):
        table.daemon.inbox.put(Notice(say("service.other_die", die="castle"), table.clock.now))
        table.wait(0.5)
    table.wait(6)
    assert not table.daemon.announcer.busy


def test_clearing_idle_games_does_not_end_the_check_of_a_half_built_table():
    settings = replace(MORNING, table=TableSettings(clear_game_minutes=1))
    table = VirtualTable(settings, is_the_service=True)
    table.wait(90)
    assert table.daemon.table.mode is Mode.ROUTINE
