"""Buzzers, next, yes, no and menu are a whole panel."""

import random
import re

import pytest

from pi_controller.core.controls import Equipment, Glow, button_for
from pi_controller.core.lines import say
from pi_controller.core.structs import replace
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.interface import Press, Roll
from pi_controller.games.registry import GAMES, GameFolder
from pi_controller.language import narrator_for
from pi_controller.settings import Settings
from pi_controller.sound.folder import SHIPPED
from pi_controller.sound.output import SilentOutput
from pi_controller.sound.script import Script
from pi_controller.sound.settings import SoundSettings
from pi_controller.table.settings import RollSource, TableSettings
from tests.panels import MORNING, STARTER
from tests.table.tables import (
    heard,
    press,
    restart,
    whatzit_before_the_reveal,
    whatzit_guessing,
    whoowasit_at_first_turn,
)

TEN = frozenset(MORNING.wiring.fitted_buttons)
KEYED = replace(MORNING, table=TableSettings(rolls=RollSource.KEYED))
A_LAMP = re.compile(r"\b(is|are) lit\b")
A_MISSING_BUTTON = re.compile(
    r"press(es)? (search|speak|feed|magic|chest|undo|repeat|one (?!button|of)|two|three|six|seven"
    r"|number|(its|the) (number|button|room|nursery)|(a|an|that|your) (room|number|action))",
    re.IGNORECASE,
)


def scene(table):
    return table.daemon.status.scene


def choose(table, button):
    if button not in TEN:
        for _ in scene(table).choices:
            if scene(table).picked != button:
                table.press("next")
        assert scene(table).picked == button
        assert [lamp for lamp, glow in scene(table).lamps.items() if glow is Glow.BLINK] == [button]
    table.press(button if button in TEN else "yes")


def play_with_ten_buttons(table, seed):
    session = table.daemon.table.session
    bot = session.match.game.bot(seed)
    while table.public.waiting != "over":
        match move := table.ask(bot):
            case Press(button):
                choose(table, button)
            case Roll() if session.chosen.rolls is RollSource.CONTROLLER:
                table.press(session.match.view.roller)
            case Roll(die, face):
                (awaited,) = (each for each in session.awaited if each.name == die)
                choose(table, button_for(awaited.key(face)))
            case _:
                table.do(move)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("settings", [MORNING, KEYED], ids=["controller", "keyed"])
def test_a_game_is_played_to_its_end_and_names_no_button_that_is_missing(game, settings):
    table = VirtualTable(settings, seed=3)
    choose(table, button_for(list(GAMES).index(game) + 1))
    play_with_ten_buttons(table, seed=3)
    words = heard(table)
    assert len(TEN) == 10
    assert (A_LAMP.search(words), A_MISSING_BUTTON.search(words)) == (None, None)


def test_the_example_game_names_no_button_that_is_missing(monkeypatch):
    monkeypatch.setitem(GAMES, "ladder", GameFolder("tests.ladder"))
    table = VirtualTable(KEYED, game="ladder", seed=3)
    play_with_ten_buttons(table, seed=3)
    assert not A_MISSING_BUTTON.search(heard(table))


@pytest.mark.parametrize("game", GAMES)
def test_next_offers_every_button_that_the_game_would_take(game):
    table, chance = VirtualTable(MORNING, game=game, seed=1), random.Random(1)
    for _ in range(150):
        match = table.daemon.table.session.match
        taken = {each.button for each in match.game.accepts(match.state) if isinstance(each, Press)}
        assert taken <= {*TEN, *scene(table).choices}
        choose(table, chance.choice(sorted(taken | {match.view.roller or "yes"})))


@pytest.mark.parametrize(
    ("equipment", "forbidden"),
    [(Equipment(buttons=TEN), (A_LAMP, A_MISSING_BUTTON)), (Equipment(keyboard=True), (A_LAMP,))],
)
def test_no_line_of_the_script_names_what_a_build_lacks(equipment, forbidden):
    entries, narrator = dict(Script(SHIPPED).entries()), narrator_for(Settings())
    for line in narrator.fit(tuple(map(say, entries)), equipment.features):
        # These are said only of a display or a lamp that is there.
        if line.name not in ("service.walk_colon", "service.walk_lamp"):
            assert not any(p.search(w) for p in forbidden for w in entries[line.name].say), line


def test_the_starter_is_not_told_of_lamps():
    table = whatzit_guessing(STARTER)
    press(table, "kitchen", "repeat", "yes")
    assert not A_LAMP.search(heard(table))


def test_a_translation_is_kept_where_its_stand_in_has_none(tmp_path):
    (tmp_path / "script").mkdir()
    (tmp_path / "script/table.toml").write_text('[lines.which_game]\nsay = "Welches Spiel?"')
    narrator = narrator_for(Settings(sound=SoundSettings(folder=tmp_path)))
    question = (say("table.which_game"),)
    assert narrator.fit(question, Equipment(buttons=TEN).features) == question


def test_next_names_each_choice_and_goes_round_however_quickly_it_is_pressed():
    table = VirtualTable(MORNING)
    table.hear()
    for _ in range(3):
        table.mock.set_button("next", True)
        table.wait(0.05)
        table.mock.set_button("next", False)
        table.wait(0.1)
    titles = [each.text[:7] for each in table.hear() if "Press" not in each.text]
    assert titles == ["Whatzit", "Who was", "Whatzit"]


def test_no_drops_the_pick_and_then_yes_and_no_mean_what_they_did():
    table = whatzit_guessing(MORNING)
    press(table, "p1", "p2", "next")
    assert "Call it a tie." in heard(table)
    table.press("no")
    assert (scene(table).picked, table.public.queue) == (None, ("p1", "p2"))
    table.press("no")
    assert table.public.queue == ("p2",)


def test_a_pick_outlasts_another_buzz_but_not_its_question():
    table = whatzit_guessing(MORNING)
    press(table, "p1", "p2", "next", "p3")
    assert scene(table).picked == "magic"
    table = whatzit_guessing(MORNING)
    table.press("next")
    table.press("p1")
    assert scene(table).picked is None


@pytest.mark.parametrize("game", GAMES)
def test_yes_starts_the_game_once_the_table_has_said_so_whatever_was_picked_before(game):
    table = VirtualTable(MORNING, game=game)
    press(table, "p1", "next")
    table.hear()
    table.press("p2")
    assert "Or press yes to" in heard(table)
    table.press("yes")
    assert table.public.waiting != "join"


def test_a_yes_after_someone_has_joined_does_not_skip_the_turn():
    table = whoowasit_at_first_turn(MORNING)
    table.press("menu")
    choose(table, "dungeon")
    press(table, "next", "p3", "yes")
    assert table.public.turn == "p1"


def test_a_pick_outlasts_a_buzzer_that_is_refused():
    table = whatzit_before_the_reveal(MORNING)
    press(table, "next", "p6")
    assert scene(table).picked


def test_every_entry_of_the_menu_can_be_reached():
    table = whoowasit_at_first_turn(MORNING)
    for button in ("menu", "armory", "blacksmith", "yes"):
        choose(table, button)
    assert (table.daemon.table.session.chosen.volume, scene(table).page) == (5, None)


@pytest.mark.parametrize(("settings", "goes_off"), [(MORNING, True), (Settings(), False)])
def test_holding_menu_stands_for_power_where_there_is_none(settings, goes_off):
    table = VirtualTable(settings)
    table.hold("menu")
    assert table.daemon.switched_off == goes_off


def test_a_visitor_cannot_switch_off_a_public_table_by_holding_menu():
    table = VirtualTable(Settings(wiring=MORNING.wiring, table=TableSettings(kiosk=True)))
    table.hold("menu")
    assert not table.daemon.switched_off


def test_a_blind_player_hears_the_choices_on_any_build():
    table = whoowasit_at_first_turn(Settings(table=TableSettings(say_choices=True)))
    table.roll("castle", "1")
    assert "There is the kitchen." in heard(table)
    table.press("kitchen")
    assert heard(table).endswith("These are your choices. Search the room. Speak to the animal.")


class TwoCards(SilentOutput):
    cards = ("vc4hdmi", "Headphones")

    def choose(self, card):
        self.cards = tuple(sorted(self.cards, key=lambda each: each != card))


def test_the_speaker_is_chosen_in_the_menu_and_kept_until_the_settings_change():
    table = VirtualTable(output=TwoCards())
    press(table, "menu", "armory", "stable")
    assert table.output.cards[0] == "Headphones"
    assert VirtualTable(storage=table.storage, output=TwoCards()).output.cards[0] == "Headphones"
    edited = restart(table, settings=Settings(sound=SoundSettings(card="usb")))
    assert edited.daemon.table.session.chosen.sound_card is None
