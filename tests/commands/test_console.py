import json
import subprocess
import sys

import pytest

from pi_controller.console.people import talk
from pi_controller.console.programs import answer_in_json
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.whatzit.cards import load_cards
from pi_controller.games.whatzit.cards.terminal import as_text
from tests.commands.program import COMMAND, console, pi_controller
from tests.panels import MORNING, USB
from tests.table.tables import restart, whatzit_before_the_reveal, whatzit_guessing

# Programs rely on these. A field may be added, but never renamed or taken away.
FIELDS = {
    "whatzit": "positions track moderator guessers deck card request winner",
    "whoowasit": "level clock outcome pieces ghost reachable open_doors cat pantry keys wishes "
    "key_hints suspects",
}


def answers(table, *lines):
    return [json.loads(answer) for answer in answer_in_json(table, lines)]


@pytest.mark.parametrize("game", FIELDS)
def test_there_is_one_line_at_the_start_and_one_for_each_command(game):
    start, joined, status = console("--game", game, typed="press p2\nstatus\n")
    assert list(start) == ["said", "display", "lit", "offered", "table"]
    assert set(start["table"]) == {"game", "waiting", "turn", "menu", *FIELDS[game].split()}
    assert list(joined["said"][0]) == ["voice", "text", "clips"]
    assert status == joined | {"said": []}


@pytest.mark.parametrize(
    "line",
    [
        *("", "dance", "press", "press p7", "press 11", "press p1 p2", "hold", "status now"),
        *("roll white 7", "roll red 1", "roll castle 5", "wait", "wait soon", "wait -1"),
        *("wait nan", "wait inf", "wait 1e9", "press " + "p" * 500),
    ],
)
def test_a_line_that_is_not_understood_gets_an_error_and_changes_nothing(line):
    start, error, after = answers(VirtualTable(game="whatzit"), line, "status")
    assert list(error) == ["error"]
    assert after["table"] == start["table"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_saved_on_windows_reads_like_a_clean_one(encoding):
    typed = "PRESS 1\r\n  Press  Red\r\npress p2".encode(encoding)
    assert console(typed=typed)[-1]["table"]["positions"] == {"p1": 0, "p2": 0}


def test_bytes_that_are_not_text_and_endless_lines_get_one_error_each():
    replies = console(typed=b"press \xff\x00\n" + b"x" * 3_000_000 + b"\nstatus\n")
    assert ["error" in reply for reply in replies] == [False, True, True, False]


def test_each_answer_is_saved_and_flushed_before_the_next_line_is_read(tmp_path):
    arguments = ["console", "--json", "--game", "whatzit", "--state-dir", str(tmp_path)]
    with subprocess.Popen([*COMMAND, *arguments], stdin=-1, stdout=-1, text=True) as running:
        running.stdout.readline()
        print("press p4", file=running.stdin, flush=True)
        running.stdout.readline()
        second = pi_controller(*arguments)
        running.kill()
    assert (second.returncode, "in use" in second.stderr) == (2, True)
    assert console(*arguments[2:])[0]["table"]["positions"] == {"p4": 0}


def test_the_timer_is_saved_to_the_second():
    table = whatzit_guessing()
    answers(table, "wait 12")
    assert restart(table, "whatzit").mock.display() == "18"


@pytest.mark.parametrize("settings", [None, USB], ids=["wired", "usb"])
def test_holding_power_ends_the_console(settings):
    replies = answers(VirtualTable(settings), "hold power", "status")
    assert len(replies) == 2
    assert "Goodbye" in replies[1]["said"][-1]["text"]


def test_a_build_with_no_power_button_says_how_to_switch_off():
    _, error, last = answers(VirtualTable(MORNING), "hold power", "hold menu", "status")
    assert "Hold menu" in error["error"]
    assert "Goodbye" in last["said"][-1]["text"]


def test_in_a_countdown_a_button_that_the_build_lacks_gets_its_error():
    *_, answer = talk(whatzit_guessing(MORNING), ["search"])
    assert "no search button" in answer


def test_people_see_the_puzzle_only_while_it_is_in_play_and_the_answer_only_by_peeking():
    table = whatzit_before_the_reveal()
    card = next(
        card for card in load_cards(table.settings.cards) if card.number == table.public.card
    )
    puzzle = max(as_text(card).splitlines(), key=len).strip()
    _, before, peek, shown, paused = talk(table, ["peek", "yes", "menu"])
    assert [puzzle in text for text in (before, shown, paused)] == [False, True, False]
    assert [card.answer in text for text in (before, peek, shown)] == [False, True, False]


def test_in_a_countdown_a_typed_answer_gets_advice_and_a_bad_command_its_error():
    *_, answer, command = talk(whatzit_guessing(), ["big deal", "wait 30s"])
    assert "To guess, type your colour" in answer
    assert "Cannot wait '30s'" in command


@pytest.mark.parametrize("typed", ["hold your horses", "hold on", "roll the dice", "status quo"])
def test_a_typed_answer_that_starts_like_a_command_gets_the_advice_too(typed):
    *_, answer = talk(whatzit_guessing(), [typed])
    assert "To guess, type your colour" in answer


def test_people_may_type_a_colour_or_a_number_alone():
    done = pi_controller("console", typed="2\nblue\nwhat\nquit\nred\n")
    assert "Blue" in done.stdout
    assert "Type help" in done.stdout
    assert "Red" not in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="it moves the state folder as Linux does")
@pytest.mark.parametrize(("options", "seated"), [([], {}), (["--save"], {"p1": 0})])
def test_it_saves_in_the_users_folder_only_if_asked(tmp_path, options, seated):
    home = {"XDG_STATE_HOME": str(tmp_path)}
    first = pi_controller("console", "--game", "whatzit", *options, typed="red\n", **home)
    assert ("will not be saved" in first.stdout) == (not options)
    assert console("--game", "whatzit", *options, **home)[0]["table"]["positions"] == seated
    assert (tmp_path / "pi-controller").exists() == bool(options)
