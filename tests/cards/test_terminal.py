import re
from pathlib import Path

import pytest

from pi_controller.games.whatzit.cards import Card, CardSettings, load_cards
from pi_controller.games.whatzit.cards.terminal import ACTED, FOOTNOTES, as_text
from pi_controller.games.whatzit.cards.vocabulary import Colour, Effect


def shown(layout):
    return as_text(Card(1, "regular", "", layout=layout)).split("\n")


def words(text):
    return " ".join(["", *re.findall(r"\w+", text.lower()), ""])


@pytest.mark.parametrize(
    ("layout", "lines"),
    [
        ("A over BED", [" A", "", "BED"]),
        ("A under BED", ["BED", "", " A"]),
        ("A on BED", [" A", "BED"]),
        ("X inside DOOR", ["DO X OR"]),
        ("X between A", ["A  X  A"]),
        ("X between (A B)", ["A  X  B"]),
        ("A after B", ["B    A", "----->"]),
        ("reversed ABC", ["CBA"]),
        ("reversed boxed ABC", ["+-----+", "| CBA |", "+-----+"]),
        ("down boxed AB", ["+---+", "| A |", "| B |", "+---+"]),
        ("up ABC", ["C", "B", "A"]),
        ("falling ABC", ["A", " B", "  C"]),
        ("A+missing BC+D", ["A__D"]),
        ("CAT crossing BAD", [" B", "CAT", " D"]),
        ("ABC through XY", ["  A", "X B Y", "  C"]),
        ("3x A", ["A  A  A"]),
        ("A+red B", ["A[B]*1", "", "[ ]*1 is the colour of a tomato"]),
    ],
)
def test_a_layout_is_acted_out_in_text(layout, lines):
    assert shown(layout) == lines


def test_every_effect_is_acted_out_or_has_a_footnote_that_does_not_name_it():
    assert sorted([*ACTED, *FOOTNOTES]) == sorted([*Effect, *Colour])
    assert [style for style, note in FOOTNOTES.items() if words(style) in words(note)] == []


def test_every_card_fits_a_terminal_and_keeps_its_answer_to_itself():
    for card in load_cards(CardSettings()):
        text = as_text(card)
        assert words(card.answer) not in words(text)
        assert max(map(len, text.split("\n"))) < 80, text
        assert text.count("\n") < 22, text


def test_a_picture_card_does_not_show_its_file_name():
    card = Card(1001, "regular", "Eiffel Tower", picture=Path("eiffel-tower.png"))
    assert as_text(card) == "Card 1001 is a picture. See the screen or the puzzle book."


def test_a_layout_cannot_steer_the_terminal():
    assert shown('"\x1b[2J"') == ["?[2J"]
