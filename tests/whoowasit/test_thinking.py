"""The players rule the suspects out, and the cat helps only when it is asked."""

import pytest

from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.whoowasit.state import Clue
from tests.whoowasit.hunt import Hunt
from tests.whoowasit.teams import GAME

BAREHEADED = ["teacher", "painter", "gardener", "dancer"]


def hear_of_a_hat(hunt):
    hunt.arrange(cat=("pear",))
    hunt.visit("armory", "speak", "feed")


def named_in(lines):
    return [line.values["suspect"] for line in lines if "suspect" in line.values]


def table_after_clues(until):
    table, bot = VirtualTable(game="whoowasit", seed=1), GAME.bot(1)
    while not until(table.public):
        table.hear()
        table.do(table.ask(bot))
    return table


def words(table):
    return " ".join(utterance.text for utterance in table.hear())


def test_after_a_clue_the_cat_asks_who_is_out_and_waits_for_no_press(hunt):
    hear_of_a_hat(hunt)
    assert hunt.heard("who_is_ruled_out")
    assert named_in(hunt.said) == []
    assert (hunt.waiting, hunt.turn) == ("roll", "p2")
    assert named_in(hunt.view.answer) == BAREHEADED


def test_young_children_are_told_and_shown_at_once():
    hunt = Hunt.begun(young="on")
    hear_of_a_hat(hunt)
    assert named_in(hunt.said) == BAREHEADED
    assert (hunt.face_up, hunt.view.answer) == (tuple(hunt.suspects), ())


@pytest.mark.parametrize("mode", ["guided", "classic"])
def test_suspects_stay_face_up_until_the_next_turn_begins(mode):
    hunt = Hunt.begun(mode=mode)
    hear_of_a_hat(hunt)
    assert (len(hunt.face_up), len(hunt.suspects)) == (8, 4)
    if mode == "guided":
        hunt.roll(1)
        assert len(hunt.face_up) == 4
    hunt.press("nursery")
    assert len(hunt.face_up) == 4
    hunt.press("search")
    assert hunt.face_up == tuple(hunt.suspects)


def test_a_roll_that_is_taken_back_turns_no_suspect_back(hunt):
    hear_of_a_hat(hunt)
    hunt.roll(1)
    hunt.press("undo")
    assert len(hunt.face_up) == 4


@pytest.mark.parametrize(("young", "told"), [("off", False), ("on", True)])
def test_only_young_children_are_led_to_the_thief(young, told):
    hunt = Hunt.begun(young=young)
    hunt.arrange(suspects=("teacher", "cook"), keys=1)
    hear_of_a_hat(hunt)
    assert ("cook" in named_in(hunt.said)) == told
    assert ("cook" in named_in(GAME.standing(hunt.state))) == told
    hunt.visit("kitchen")
    assert (hunt.view.prompt[-1].name == "whoowasit.open_this_chest") == told


def test_not_even_a_young_child_is_led_to_a_thief_whom_the_clues_have_not_found():
    hunt = Hunt.begun(young="on")
    hunt.arrange(suspects=("teacher", "cook"), keys=1)
    hunt.visit("kitchen")
    assert hunt.state.chests[hunt.state.secrets.thief] == "kitchen"
    assert hunt.view.prompt[-1].name != "whoowasit.open_this_chest"


def test_repeat_names_those_who_are_ruled_out():
    table = table_after_clues(lambda public: public.clues)
    cleared = set(table.public.face_up) - set(table.public.suspects)
    unasked = words(table)
    table.press("repeat")
    asked = words(table)
    assert cleared
    assert all(f"the {name}" in asked and f"the {name}" not in unasked for name in cleared)


def test_the_menu_names_the_thief_but_waking_the_table_does_not():
    table = table_after_clues(lambda public: len(public.suspects) == 1)
    verdict = f"It must be the {next(iter(table.public.suspects))}"
    table.wait(301)
    table.press("yes")
    assert verdict not in words(table)
    table.press("menu")
    entries = table.daemon.status.scene.entries
    table.press(next(button for button, line in entries.items() if line.name == "table.standing"))
    assert verdict in words(table)


def test_where_the_game_stands_includes_every_clue(hunt):
    hunt.hide(gifts=(Clue("hat"), Clue("woman")))
    hear_of_a_hat(hunt)
    hunt.arrange(cat=("nuts",))
    hunt.visit("chapel", "speak", "feed")
    told = [line.values["look"] for line in GAME.standing(hunt.state) if "look" in line.values]
    assert told == ["hat", "woman"]


@pytest.mark.parametrize(
    ("room", "foods", "more"),
    [
        ("chapel", ("nuts", "apple"), [True, False, False]),
        ("stable", ("nuts",), [True, False, False]),
        # No search finds the anvil's key.
        ("blacksmith", ("nuts",), [False, False, False]),
    ],
)
def test_the_cat_tells_whether_a_search_left_more_to_find(hunt, room, foods, more):
    hunt.hide(foods=dict.fromkeys(foods, room))
    for expected in more:
        hunt.visit(room, "search")
        assert bool(hunt.heard("room_hides_more")) == expected
