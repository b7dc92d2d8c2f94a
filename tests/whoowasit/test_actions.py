import pytest

from pi_controller.games.whoowasit.castle import ANVIL_ROOM
from tests.whoowasit.hunt import Hunt


def test_search_finds_one_thing_at_a_time_and_an_empty_room_still_costs_the_turn(hunt):
    hunt.visit("chapel", "search")
    assert hunt.cat == ("nuts",)
    hunt.visit("chapel", "search")
    assert (hunt.cat, hunt.emptied) == (("nuts", "apple"), ())
    hunt.visit("chapel", "search")
    assert hunt.heard("found_nothing")
    assert (hunt.turn, hunt.clock, hunt.emptied) == ("p2", "12:21", ("chapel",))


def test_search_finds_a_key_once_and_a_full_cat_still_takes_it(hunt):
    hunt.arrange(cat=("cheese", "grapes"), keys=1)
    hunt.visit("stable", "search")
    hunt.visit("stable", "search")
    assert hunt.keys == 2


def test_a_hinted_key_is_found_before_the_food_beside_it(hunt):
    hunt.hide(keys=("armory",))
    hunt.arrange(key_hints=("armory",))
    hunt.visit("armory", "search")
    assert (hunt.keys, hunt.key_hints, hunt.cat) == (1, (), ())


def test_search_never_finds_the_anvils_key(hunt):
    hunt.arrange(key_hints=("blacksmith",))
    hunt.visit("blacksmith", "search")
    assert hunt.keys == 0
    assert hunt.heard("key_in_anvil")


def test_magic_frees_the_anvils_key_by_the_third_try():
    for seed in range(20):
        hunt = Hunt(seed, mode="classic")
        hunt.press("p1", "yes")
        for _ in range(3):
            if not hunt.keys:
                hunt.visit(ANVIL_ROOM, "magic")
        assert hunt.keys == 1


@pytest.mark.parametrize(
    ("luck", "line", "visitor"), [(1.0, "good_magic", "fairy_"), (0.0, "bad_magic", "wizard_")]
)
def test_magic_works_for_good_or_ill(hunt, luck, line, visitor):
    hunt.tune(magic_luck=luck)
    hunt.visit("stable", "magic")
    assert hunt.heard(line)
    assert visitor in hunt.said[1].name


@pytest.mark.parametrize(
    ("action", "reason"),
    [("magic", "no_magic_here"), ("chest", "no_key"), ("feed", "speak_before_feed")],
)
def test_an_action_that_cannot_be_done_is_dark_and_explained_and_free(hunt, action, reason):
    hunt.arrange(cat=("pear",), wishes={"armory": "pear"})
    hunt.visit("armory")
    assert action not in hunt.lit
    assert hunt.refusal(action) == reason
    assert (hunt.waiting, hunt.turn, hunt.clock) == ("action", "p1", "12:00")


def test_the_thiefs_chest_wins(hunt):
    hunt.arrange(keys=1)
    hunt.visit("kitchen", "chest")
    assert (hunt.waiting, hunt.outcome, hunt.suspects) == ("over", "won", {"cook": "kitchen"})


def test_a_wrong_chest_costs_the_key_and_clears_its_owner(hunt):
    hunt.arrange(keys=2)
    hunt.visit("armory", "chest")
    assert (hunt.keys, hunt.outcome, hunt.key_hints) == (1, None, ())
    assert "soldier" not in hunt.suspects
    assert hunt.heard("chest_of_soldier")


def test_the_wizard_hears_a_wrong_chest_and_steals_time(hunt):
    hunt.arrange(keys=1)
    hunt.visit("armory", "chest")
    assert hunt.clock in ("12:17", "12:27", "12:37")


def test_the_wizard_does_no_more_harm_as_the_hour_that_he_stole_strikes(hunt):
    hunt.tune(wizard_chance=1.0, wizard_minutes=60)
    hunt.arrange(keys=1)
    hunt.visit("armory", "chest")
    assert hunt.heard("hour_strikes")
    harms = ("wizard_steals_time", "wizard_wakes_the_ghost", "wizard_blows")
    assert [len(hunt.heard(harm)) for harm in harms] == [1, 0, 0]


def test_spending_the_last_key_brings_a_hint_at_one_still_hidden(hunt):
    hunt.arrange(keys=1)
    hunt.visit("armory", "chest")
    assert hunt.key_hints == ("stable",)


def test_keys_never_run_out():
    hunt = Hunt.begun(mode="classic")
    hunt.hide(keys=())
    hunt.arrange(keys=1)
    for room in ("armory", "armory", "chapel", "stable", "nursery"):
        hunt.visit(room, "chest")
        (hinted,) = hunt.key_hints
        assert hunt.heard("key_in_room") == [{"room": hinted}]
        assert hinted not in ("hall", "tower", "dungeon")
        hunt.visit(hinted, "search")
        assert hunt.keys == 1
