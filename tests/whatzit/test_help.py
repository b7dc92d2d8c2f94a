"""Hints, giving a card up, replacing one, and the explanation."""

import re

import pytest

from pi_controller.core.lines import say
from pi_controller.core.structs import replace
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.whatzit.bots import Bots
from pi_controller.games.whatzit.cards import Card, load_cards
from pi_controller.games.whatzit.cards.card import trick_of, words_of
from pi_controller.games.whatzit.settings import CardSettings, CardStyle, Judge
from tests.panels import MORNING
from tests.sound.wordings import wordings
from tests.table.tables import heard, press, whatzit_guessing
from tests.whatzit.play import GIVE_UP, HINT, REPLACE, Table

HEAD = Card(1, "regular", answer="Head over heels", layout="HEAD over HEELS", explanation="See?")
BOTH_WAYS = pytest.mark.parametrize("judge", Judge)
BOTH_REQUESTS = pytest.mark.parametrize("button", [GIVE_UP, REPLACE])


def showing(card=HEAD, white=4, **settings):
    table = Table([card], **settings).start("p1", "p2", "p3")
    table.show(white, "all")
    return table


@BOTH_WAYS
def test_three_hints_give_the_shape_a_nudge_and_the_first_letters(judge):
    table = showing(judge=judge)
    table.press(HINT)
    lengths = ["hint_length 4", "hint_length 4", "hint_length 5"]
    assert table.said == ["hint_words 3", "hint_lengths", *lengths, "hint_costs"]
    table.press(HINT)
    assert table.said == ["hint_trick position", "hint_costs"]
    table.press(HINT)
    assert table.said[1:4] == ["hint_letter h", "hint_letter o", "hint_letter h"]
    assert table.refusal(HINT) == "no_hint"


def test_an_accent_goes_unsaid_but_a_spanish_letter_does_not():
    table = showing(replace(HEAD, answer="Ñandú ágil"))
    table.press(HINT, HINT, HINT)
    assert table.said[1:3] == ["hint_letter ñ", "hint_letter a"]


def test_an_answer_with_no_letters_has_no_hint_to_pay_for():
    table = showing(replace(HEAD, answer=":)"))
    table.press(HINT)
    assert (table.said, table.hints) == (["no_hint"], 0)


def test_a_written_nudge_comes_before_a_derived_one():
    table = showing(replace(HEAD, hint="Think of love."))
    table.press(HINT, HINT)
    assert table.said[0] == "hint_written Think of love. position"


@pytest.mark.parametrize(("white", "hints", "advance"), [(4, 1, 3), (4, 3, 1), (2, 3, 1)])
def test_each_hint_takes_a_space_off_the_advance_but_never_the_last(white, hints, advance):
    table = showing(white=white)
    table.press(*[HINT] * hints)
    table.solve("p2")
    assert table.positions["p2"] == advance


def test_hints_on_a_junior_card_are_free():
    table = showing(replace(HEAD, junior=True), junior=True)
    table.press(HINT, HINT)
    assert "hint_costs" not in table.said
    table.solve("p2")
    assert table.positions["p2"] == 4


def test_a_hint_does_not_restart_the_timer():
    table = showing()
    before = table.view.countdown
    table.press(HINT)
    assert table.view.countdown == before


def test_the_table_has_no_hint_for_a_loose_card():
    assert showing(cards=CardStyle.LOOSE).refusal(HINT) == "no_hint"


def test_no_nudge_holds_a_word_of_its_answer():
    for card in load_cards(CardSettings()):
        (derived,) = wordings(say("whatzit.hint_trick", trick=trick_of(card)))
        nudge = set(re.findall(r"\w+", (card.hint or derived.text).lower().replace("'", "")))
        assert not nudge & {word.lower() for word in words_of(card)}, card.number


@BOTH_WAYS
def test_a_card_that_is_given_up_is_answered_and_explained(judge):
    table = showing(judge=judge)
    table.press(GIVE_UP, "yes")
    assert table.said[0] == "given_up"
    assert table.said[-2:] == ["explanation See?", "unsolved"]
    assert table.turn == "p2"


@BOTH_WAYS
@BOTH_REQUESTS
def test_a_card_cannot_be_ended_over_a_guess(judge, button):
    table = showing(judge=judge)
    table.press("p2")
    assert table.refusal(button)


def test_a_solved_card_needs_no_explanation():
    table = showing()
    table.solve("p2")
    assert "explanation See?" not in table.said


@BOTH_WAYS
def test_a_spoiled_card_is_replaced_with_the_same_roll(judge):
    table = Table(judge=judge).start("p1", "p2", "p3")
    table.roll(4, "all")
    spoiled = [table.card]
    table.press(REPLACE, "yes")
    spoiled.append(table.card)
    table.press("yes", REPLACE, "yes")
    assert len({*spoiled, table.card}) == 3
    assert (table.waiting, table.positions["p1"]) == ("reveal", 4)


@BOTH_WAYS
@BOTH_REQUESTS
@pytest.mark.parametrize("answer", ["no", "undo"])
def test_a_stray_press_only_asks_and_the_timer_runs_on(judge, button, answer):
    table = showing(judge=judge)
    before = table.view
    table.press(button)
    assert table.prompt == ["really_give_up" if button == GIVE_UP else "really_replace"]
    assert table.view.countdown == before.countdown
    assert table.refusal(button) == table.prompt[0]
    table.press(answer)
    assert table.view == before


def test_a_stray_press_does_not_replace_a_card_before_it_shows(table):
    table.roll(1, "all")
    called = table.card
    table.press(REPLACE, "no", "yes")
    assert (table.card, table.shown) == (called, True)


@BOTH_WAYS
@BOTH_REQUESTS
def test_a_buzz_counts_and_drops_the_question(judge, button):
    table = showing(judge=judge)
    table.press(button)
    table.solve("p2")
    assert table.positions["p2"] == 4


@BOTH_WAYS
@BOTH_REQUESTS
def test_the_question_lapses_when_time_is_up(judge, button):
    table = showing(judge=judge)
    table.press(button)
    table.run_out_of_time()
    assert (table.said[0], table.prompt) == ("time_up", ["your_roll p2"])


@BOTH_WAYS
def test_a_card_is_not_replaced_after_a_hint(judge):
    table = showing(judge=judge)
    table.press(REPLACE, HINT)
    assert (table.request, table.refusal(REPLACE)) == (None, "too_late_to_replace")


def test_a_card_is_replaced_only_in_the_first_half_of_its_time():
    table = whatzit_guessing()
    table.wait(12)
    press(table, REPLACE, "no")
    assert "keep this card" in heard(table)
    table.wait(3)
    table.press(REPLACE)
    assert "too late to change" in heard(table)


def test_a_request_to_replace_cannot_be_confirmed_in_the_second_half():
    table = whatzit_guessing()
    table.press(REPLACE)
    table.wait(20)
    assert "too late to change" in heard(table)
    table.press("yes")
    assert table.public.shown


def test_a_card_can_still_be_given_up_in_the_second_half(table):
    table.show(1, "all")
    table.press(GIVE_UP)
    table.pass_halfway()
    table.press("yes")
    assert table.said[0] == "given_up"


def test_a_tiebreak_has_time_of_its_own_to_be_replaced_in(table):
    table.show(1, "all")
    table.pass_halfway()
    table.press("p1", "p2", "magic", "yes", REPLACE, "yes")
    assert table.said == ["replaced"]


@pytest.mark.parametrize(("steps", "waiting"), [(2, "roll"), (3, "reveal")])
def test_next_and_yes_ask_and_confirm(steps, waiting):
    table = VirtualTable(MORNING, game="whatzit", seed=1)
    press(table, "p1", "yes", "p1", "yes", *["next"] * steps, "yes")
    assert heard(table).endswith("Press yes or no.")
    table.press("yes")
    assert table.public.waiting == waiting


def test_bots_leave_the_question_to_a_person_if_there_is_one(table):
    table.roll(1, "all")
    table.press(REPLACE)
    assert Bots(1, ("p2", "p3", "p4")).next_move(table.view.public) is None
    assert Bots(1).move(table.view.public).button == "no"


def test_all_the_help_with_an_unrecorded_card_is_heard():
    card = replace(HEAD, answer="École of Жуки", hint="Think of lessons.", explanation="Zut alors.")
    table, spoken = showing(card), []
    for presses in [HINT], [HINT], [HINT], [GIVE_UP, "yes"]:
        table.press(*presses)
        spoken += [way for line in table.lines for way in wordings(line)]
    assert all(way.clips for way in spoken)
    assert {"Look where everything is.", "The letter E."} <= {way.text for way in spoken}


def test_the_text_game_shows_a_written_hint():
    table = showing(replace(HEAD, hint="Think of love."))
    table.press(HINT)
    assert "love" not in table.sheet.shown
    table.press(HINT)
    assert "Hint: Think of love." in table.sheet.shown


def test_a_hint_that_cannot_be_given_costs_nothing():
    table = showing()
    table.restart(deck=[])
    table.press(HINT)
    table.solve("p2")
    assert table.positions["p2"] == 4
