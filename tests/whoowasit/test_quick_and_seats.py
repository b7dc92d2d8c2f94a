"""The quick game, and players who come and go."""

import pytest

from pi_controller.core.controls import ANIMALS
from pi_controller.games.interface import Press, Seating
from pi_controller.games.whoowasit.bots import CarefulTeam
from pi_controller.games.whoowasit.state import Clue
from tests.whoowasit.hunt import Hunt
from tests.whoowasit.teams import played_by


def quick(seed):
    hunt = Hunt(seed, length="quick")
    hunt.press("p1", "p2", "yes")
    return hunt


def test_a_quick_game_names_its_suspects_and_the_wishes_and_starts_late():
    hunt = quick(1)
    assert [line["suspect"] for line in hunt.heard("suspect_is")] == list(hunt.suspects)
    assert len(hunt.suspects) == 4
    assert len(hunt.heard("animal_wants")) == len(hunt.wishes) > 1
    assert hunt.clock > "12:00"


@pytest.mark.parametrize("seed", range(30))
def test_a_quick_games_clues_single_out_a_thief_who_is_behind_no_door(seed):
    state = quick(seed).state
    castle, secrets = state.castle, state.secrets
    looks = {gift.look for gift in secrets.gifts if isinstance(gift, Clue)}
    (thief,) = (s for s in castle.suspects if s.name in state.suspects and all(map(s.has, looks)))
    assert thief.name == secrets.thief
    needed = {thief.room, *secrets.wishes, *secrets.foods.values(), *secrets.keys}
    assert needed <= set(castle.distances("nursery"))
    assert len(secrets.wishes) == len(secrets.gifts)


def test_a_careful_team_mostly_wins_a_quick_game():
    ends = [played_by(CarefulTeam(-seed), seed, length="quick") for seed in range(20)]
    assert sum(end.outcome == "won" for end in ends) >= 16
    assert max(end.turns_played for end in ends) < 25


def test_a_latecomer_starts_in_the_nursery_and_takes_their_turn(hunt):
    hunt.visit("armory", "search")
    hunt.play(Seating("join", "p5"))
    hunt.visit("armory", "search")
    assert (hunt.turn, hunt.pieces["p5"]) == ("p5", "nursery")


def test_a_latecomer_is_taught_how_to_move_and_act_for_one_turn(hunt):
    def asked_on_a_turn():
        hunt.visit("nursery")
        asked = hunt.view.prompt[-1].name
        hunt.press("search")
        return asked.removeprefix("whoowasit.")

    hunt.arrange(turns_played=10)
    hunt.play(Seating("join", "p3"))
    asked = [asked_on_a_turn() for _ in range(6)]
    assert asked == ["which_action"] * 2 + ["how_to_act"] + ["which_action"] * 3


def test_whoever_leaves_gets_their_room_back_however_much_later(hunt):
    hunt.visit("chapel", "search")
    hunt.play(Seating("leave", "p1"))
    hunt.play(Seating("join", "p3"))
    hunt.visit("armory", "search")
    hunt.play(Seating("join", "p1"))
    assert hunt.pieces == {"p1": "chapel", "p2": "armory", "p3": "nursery"}
    assert hunt.heard("piece_belongs") == [{"player": "p1", "room": "chapel"}]


def test_whoever_comes_back_to_the_ghosts_room_is_caught(hunt):
    hunt.visit("blacksmith", "search")
    hunt.play(Seating("leave", "p1"))
    hunt.roll("ghost")
    assert not hunt.heard("ghost_catches")
    hunt.play(Seating("join", "p1"))
    assert (hunt.pieces["p1"], hunt.heard("ghost_catches")) == ("nursery", [{}])


def test_in_classic_play_only_a_latecomer_is_sent_to_the_nursery():
    hunt = Hunt.begun(mode="classic")
    hunt.play(Seating("leave", "p1"))
    hunt.play(Seating("join", "p1"))
    assert not hunt.heard("piece_belongs")
    hunt.play(Seating("join", "p3"))
    assert hunt.heard("piece_belongs") == [{"player": "p3", "room": "nursery"}]


def test_an_animal_whose_wish_the_cat_has_told_says_hello_at_first():
    hunt = quick(1)
    room = next(iter(hunt.wishes))
    for greeting in "hello", "again":
        hunt.visit(room, "speak")
        assert hunt.heard(f"{ANIMALS[room]}_{greeting}")


def test_a_fifth_player_is_told_to_share():
    assert Hunt.begun(("p1", "p2", "p3", "p4")).refusal(Seating("join", "p5")) == "only_four"


def test_a_skipped_turn_costs_no_time(hunt):
    hunt.play(Seating("skip"))
    assert (hunt.turn, hunt.clock) == ("p2", "12:00")


@pytest.mark.parametrize(("room", "put_back"), [("armory", 1), ("nursery", 0)])
def test_a_piece_that_was_moved_in_a_skipped_turn_is_put_back(hunt, room, put_back):
    hunt.roll(2)
    hunt.press(room)
    hunt.play(Seating("skip"))
    assert hunt.heard("piece_belongs") == [{"player": "p1", "room": "nursery"}] * put_back
    assert hunt.pieces["p1"] == "nursery"


def test_whoever_leaves_passes_the_turn_on_but_the_last_must_stay(hunt):
    hunt.roll(2)
    hunt.play(Seating("leave", "p1"))
    assert (hunt.waiting, hunt.turn, list(hunt.pieces)) == ("roll", "p2", ["p2"])
    assert hunt.refusal(Seating("leave", "p2")) == "last_player"


def test_a_bot_makes_do_with_a_room_that_a_person_has_changed(hunt):
    class BoundForTheAnvil(CarefulTeam):
        def plan(self, public):
            return "blacksmith", "magic"

    bot = BoundForTheAnvil(1)
    hunt.place("p1", "stable")
    hunt.roll(1)
    hunt.play(bot.move(hunt.view.public))
    hunt.press("kitchen")
    assert bot.move(hunt.view.public) in (Press("search"), Press("speak"))
