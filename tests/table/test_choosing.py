import pytest

from pi_controller.core.structs import replace
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.settings import Settings, load_settings
from tests.sound.card import NotingCard
from tests.table.tables import heard, play_to_the_end, press, restart, whoowasit_at_first_turn


def test_a_new_table_offers_both_games_by_voice_and_lamp():
    table = VirtualTable()
    assert "Which game" in heard(table)
    assert table.mock.lit() == ["nursery", "armory"]
    assert table.mock.display() == "PLAY"


@pytest.mark.parametrize(("button", "game"), [("nursery", "whatzit"), ("armory", "whoowasit")])
def test_a_number_opens_its_game(button, game):
    table = VirtualTable()
    table.press(button)
    assert (table.public_data["game"], table.public_data["waiting"]) == (game, "join")


def test_a_wrong_button_is_told_the_choices_again():
    table = VirtualTable(output=NotingCard())
    table.hear()
    table.press("chest")
    assert "Which game" in heard(table)
    assert table.public_data["game"] is None
    assert table.output.effects[-1] == "nope"


def test_a_roll_with_no_game_is_refused():
    table = VirtualTable()
    table.roll("white", "3")
    assert "do not need the dice" in heard(table)


@pytest.mark.parametrize("game", ["whatzit", "whoowasit"])
def test_yes_after_the_end_opens_a_new_game(game):
    table = play_to_the_end(VirtualTable(game=game, seed=3))
    assert "yes" in table.mock.lit()
    table.press("yes")
    assert (table.public_data["game"], table.public_data["waiting"]) == (game, "join")


def test_the_decks_carry_on_after_a_game_of_something_else():
    def cards_called(table, count):
        bot, cards = table.daemon.table.session.match.game.bot(1), []
        while len(cards) < count:
            table.do(table.ask(bot))
            if table.public_data["waiting"] == "reveal" and table.public_data["deck"] == "regular":
                cards.append(table.public_data["card"])
        return cards

    table = VirtualTable(game="whatzit", seed=5)
    first = cards_called(table, 3)
    press(table, "menu", "chapel", "yes", "armory", "menu", "chapel", "yes", "nursery")
    assert not set(first[:2]) & set(cards_called(table, 3))


def test_the_same_seed_plays_the_same_game():
    def transcript(seed):
        return heard(play_to_the_end(VirtualTable(game="whoowasit", seed=seed)))

    assert transcript(7) == transcript(7) != transcript(8)


def test_repeat_skips_the_story_and_asks_for_the_roll():
    table = VirtualTable(game="whoowasit", seed=1)
    table.press("p1")
    table.hear()
    table.press("yes")
    told = table.hear()
    table.press("repeat")
    again = table.hear()
    assert "wizard" in {utterance.voice for utterance in told}
    assert "wizard" not in {utterance.voice for utterance in again}
    assert again == told[-len(again) :]


def test_repeat_after_waking_says_where_the_game_stands():
    table = whoowasit_at_first_turn()
    table.roll("castle", "ghost")
    table.wait(301)
    table.hear()
    table.press("p1")
    standing = heard(table)
    table.press("repeat")
    assert heard(table) == standing


def test_repeat_says_a_refusal_again_without_losing_the_clue_before_it():
    table = whoowasit_at_first_turn()
    table.roll("castle", "1")
    table.press("armory")
    table.hear()
    table.press("speak")
    wish = table.hear()
    table.press("repeat")
    assert table.hear() == wish
    table.press("chest")
    refusal = table.hear()
    table.press("repeat")
    assert set(table.hear()) == {*wish, *refusal}


@pytest.mark.parametrize("opened", ["by name", "by its number"])
def test_a_game_that_has_not_begun_follows_settings_that_were_edited_since(tmp_path, opened):
    (tmp_path / "castle.toml").write_text(
        'ghost_loop = ["chapel", "armory", "nursery", "courtyard"]'
    )
    (tmp_path / "new.toml").write_text('[whoowasit]\nlevel = "hard"\ncastle = "castle.toml"')
    table = VirtualTable(game="whoowasit", seed=1)
    press(table, "p1", "p2")
    assert restart(table, "whoowasit").public.pieces.keys() == {"p1", "p2"}

    game = "whoowasit" if opened == "by name" else None
    table = restart(table, game, load_settings(tmp_path / "new.toml"))
    press(table, *([] if game else ["armory"]), "p1", "yes")
    assert (table.public.level, table.public.ghost) == ("hard", "chapel")


def test_a_game_that_has_begun_keeps_its_level():
    hard = Settings(whoowasit=replace(Settings().whoowasit, level="hard"))
    table = restart(whoowasit_at_first_turn(), "whoowasit", hard)
    assert (table.public.waiting, table.public.level) == ("roll", "easy")
