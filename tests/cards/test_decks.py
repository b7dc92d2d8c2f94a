import csv
import re
from itertools import pairwise, product
from pathlib import Path

import pytest

from pi_controller.core.structs import replace
from pi_controller.games.whatzit import cards as package
from pi_controller.games.whatzit.cards import Card, CardSettings, load_cards
from pi_controller.games.whatzit.cards.own.record import Record, make_card
from tests.cards.devices import count_devices, devices
from tests.checks import blind_solve

CARDS = load_cards(CardSettings())
FOR_ALL = [card for card in CARDS if not card.junior_only]
JUNIOR_ONLY = [card for card in CARDS if card.junior_only]
SAMPLES = Path(__file__).parents[1] / "samples"


def deck(name, cards=CARDS):
    return [card for card in cards if card.deck == name]


def words(text):
    return re.findall("[a-z]+", text.lower())


def test_the_box_is_full():
    assert [card.number for card in deck("regular", FOR_ALL)] == list(range(1, 433))
    assert [card.number for card in deck("wicked", FOR_ALL)] == list(range(433, 577))
    assert [card.number for card in JUNIOR_ONLY] == list(range(577, 677))


@pytest.mark.parametrize(("colour", "regular", "wicked"), [(True, 160, 50), (False, 150, 40)])
def test_a_junior_has_plenty_of_both_decks(colour, regular, wicked):
    juniors = [card for card in load_cards(CardSettings(colour=colour)) if card.junior]
    assert len(deck("regular", juniors)) >= regular
    assert len(deck("wicked", juniors)) >= wicked


def test_every_card_made_for_juniors_has_a_picture_or_a_colour():
    for card in JUNIOR_ONLY:
        assert card.junior
        assert devices(card) & {"shape", "colour"}, card.number


def test_a_number_keeps_its_answer_for_ever():
    """People have printed these. Never edit the sample: give a new card a new number."""
    printed = (SAMPLES / "card_numbers.txt").read_text(encoding="utf-8").splitlines()
    assert [f"{card.number} {card.answer}" for card in CARDS] == printed


def test_no_two_cards_share_an_answer_or_a_layout():
    owners = {}
    for card in CARDS:
        for key in (card.layout, *map(blind_solve.gist, (card.answer, *card.accept))):
            assert owners.setdefault(key, card) == card


def is_speakable(text):
    """One short sentence, with no digit, sign or word in capitals for a synthesiser to garble."""
    return re.fullmatch(r"[A-Z][A-Za-z ,'-]{10,95}[.?]", text) and not re.search("[A-Z]{2}", text)


def test_every_card_is_explained_in_a_sentence_that_can_be_spoken():
    assert [card.number for card in CARDS if not is_speakable(card.explanation)] == []


def test_every_wicked_card_has_a_hint_that_can_be_spoken():
    assert [card.number for card in deck("wicked") if not is_speakable(card.hint)] == []


def test_no_hint_holds_a_word_of_its_answer():
    def gives_away(hinted, word):
        return hinted == word or (len(word) > 3 and hinted.startswith(word.removesuffix("s")))

    assert [
        (card.number, hinted)
        for card in CARDS
        for hinted, word in product(words(card.hint), words(card.answer))
        if gives_away(hinted, word)
    ] == []


@pytest.mark.parametrize("name", ["regular", "wicked"])
def test_the_built_in_cards_pass_the_checks_on_users_cards(name):
    with Path(package.__file__).with_name(f"{name}.csv").open(encoding="utf-8") as file:
        rows = [Record(0, row | {"deck": name, "colour": ""}) for row in csv.DictReader(file)]
    for row, card in zip(rows, deck(name), strict=True):
        ours = {"hint": card.hint, "junior": card.junior, "junior_only": card.junior_only}
        assert replace(make_card(row, SAMPLES), own=False, **ours) == card


@pytest.mark.parametrize("name", ["regular", "wicked"])
def test_no_device_is_on_more_than_twelve_percent_of_a_deck(name):
    cards = deck(name, FOR_ALL)
    counts = count_devices(cards)
    assert len(counts) >= 20
    assert {device: n for device, n in counts.items() if n > 0.12 * len(cards)} == {}


def test_a_card_counts_towards_every_device_on_it():
    card = Card(1, "regular", "Deep blue sea", layout="dropped blue C under line")
    assert devices(card) == {"high and low", "colour", "sound-alike", "under", "shape"}


def test_neighbouring_cards_share_no_device():
    assert [a.number for a, b in pairwise(FOR_ALL) if devices(a) & devices(b)] == []


def test_cards_that_need_colour_can_be_left_out():
    kept = {card.answer: card for card in load_cards(CardSettings(colour=False))}
    assert "Red herring" not in kept
    assert kept["Grey area"] in CARDS
    assert len(kept) == sum(not card.needs_colour for card in CARDS)


def test_every_card_was_solved_blind_or_found_fair():
    assert blind_solve.report(blind_solve.read_results()) == 0


@pytest.mark.parametrize(
    ("name", "verdict", "cards", "miss"),
    [
        ("wicked", "fair", 180, None),
        ("wicked", "unfair", 1, "is unfair"),
        ("wicked", "", 1, "is unjudged"),
        ("regular", "fair", 100, "under 80% of the regular cards"),
    ],
)
def test_missed_cards_must_be_fair_and_few_of_them_regular(name, verdict, cards, miss, capsys):
    results = {(card.answer, card.layout): {"guess": card.answer} for card in CARDS}
    for card in deck(name)[:cards]:
        results[card.answer, card.layout] = {"guess": "no idea at all", "verdict": verdict}
    assert blind_solve.report(results) == (1 if miss else 0)
    assert miss is None or miss in capsys.readouterr().out
