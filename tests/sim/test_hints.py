import pytest

from pi_controller.core.controls import Glow
from pi_controller.core.structs import replace
from pi_controller.games.plain.hints import Tool
from pi_controller.games.registry import Games
from pi_controller.settings import ScreenSettings, Settings
from pi_controller.sim.simulator import advise, hints_for
from tests.screen.moments import moments, with_public
from tests.table.tables import whatzit_guessing
from tests.words import LABELS

IN_THE_CHAPEL = [
    ({"wishes": {"chapel": "pear"}}, "wants the pear", ["search"]),
    ({"wishes": {"chapel": "pear"}, "cat": ("pear",)}, "You have what", ["speak"]),
    ({"fed": ("chapel",)}, "has eaten", ["search"]),
    ({"suspects": {"painter": "chapel"}, "keys": 1}, "thief's chest", ["chest"]),
]


def advice_on(scene, memory_aids=True):
    settings = Settings(screen=ScreenSettings(memory_aids=memory_aids))
    return advise(scene, hints_for(Games(settings), settings, LABELS, 1), LABELS)


@pytest.mark.parametrize(("known", "news", "offered"), IN_THE_CHAPEL)
def test_the_hints_recall_what_is_known_only_as_a_memory_aid(known, news, offered):
    before = moments()["classic"]
    after = with_public(before, **known).scene
    assert news in advice_on(after).news
    assert [target for target, _ in advice_on(after).steps] == offered
    assert advice_on(after, memory_aids=False) == advice_on(before.scene)


def test_feed_is_called_the_pantry_when_that_is_what_it_opens():
    scene = replace(moments()["whoowasit roll"].scene, lamps={"feed": Glow.BLINK})
    assert advice_on(scene).steps == ((Tool.THROW, "Throw"), ("feed", "Pantry"))


@pytest.mark.parametrize(("guesser", "news"), [("p1", "Get ready"), ("p2", "for the bots")])
def test_only_a_person_who_may_guess_is_told_to_get_ready(guesser, news):
    solo = with_public(moments()["whatzit reveal"], moderator=None, guessers=(guesser,))
    hints = hints_for(Games(Settings()), Settings(), LABELS, 1)
    hints["whatzit"].seats.give_to_bots(("p2",))
    assert news in advise(solo.scene, hints, LABELS).news


@pytest.mark.parametrize(("button", "deed"), [("chest", "Give up"), ("speak", "Another card")])
def test_the_hints_offer_both_answers_before_a_card_is_ended(button, deed):
    table = whatzit_guessing()
    table.press(button)
    assert advice_on(table.daemon.status.scene).steps == (("yes", deed), ("no", "Keep it"))


def test_the_hints_say_that_menu_entries_can_be_clicked():
    assert "Click your choice" in advice_on(moments()["menu"].scene).news
