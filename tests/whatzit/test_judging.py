"""The judge of typed guesses. `guesses.txt` holds the model-labelled ones that it was made on."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pi_controller.core.english.lexicon import FILE, Lexicon
from pi_controller.games.whatzit.cards import Card
from pi_controller.games.whatzit.judging import Umpire
from pi_controller.sound.languages import Languages
from tests.checks.guesses import CARDS, misjudged, our_guesses


@pytest.fixture(scope="module")
def umpire():
    return Umpire(CARDS.values())


def own(answer, *accept, layout="RIDDLE"):
    return Card(1000, "regular", answer, accept, layout=layout, own=True)


@pytest.mark.parametrize(("right", "most"), [(True, 0.02), (False, 0.005)])
def test_few_guesses_are_misjudged(umpire, right, most):
    missed, count = misjudged(umpire, list(our_guesses()), right)
    assert len(missed) <= most * count, missed


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("El árbol", "ARBOL", "the tree"),
        ("Casa", "es una casa", "cosa"),
        ("Vaca lechera", "la baca lechera", "vaca"),
        ("Los tres cerditos", "3 cerditos", "los dos cerditos"),
        ("Estrella de mar", "creo que estreya de mar", "mar de estrella"),
        ("Mariposa", "maripsa", "marinero"),
        ("The cat", "cat", "hat"),
    ],
)
def test_an_owners_card_is_judged_in_the_tables_language(umpire, answer, right, wrong):
    verdicts = [
        umpire.is_right(each, own(answer), Languages().read("es")) for each in (right, wrong)
    ]
    assert verdicts == [True, False]


def test_every_answer_is_taken_for_its_own_card_and_for_no_other(umpire):
    for card in CARDS.values():
        assert all(umpire.is_right(each, card) for each in (card.answer, *card.accept))
    first = {card.answer[:3].lower(): [] for card in CARDS.values()}
    for card in CARDS.values():
        first[card.answer[:3].lower()].append(card)
    alike = [(a, b) for cards in first.values() for a in cards for b in cards if a is not b]
    assert [(a.answer, b.answer) for a, b in alike if umpire.is_right(a.answer, b)] == []


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("Photosynthesis", "fotosinthesis", "synthesis"),
        ("Neighbourhood theatre", "neighborhood theater", "neighbourhood"),
        ("Battle of 1066", "the battle of 1,066", "battle of 1067"),
        ("21000", "twenty-one thousand", "20000"),
        ("-5", "minus five", "5"),
        ("3.5", "three point five", "35"),
        ("C++", "c plus plus", "C"),
        ("Mañana será otro día", "manana sera otro dia", "otro dia"),
        ("Straße", "STRASSE", "Gasse"),
        ("Ёлка в лесу", "елка в лесу", "в лесу елка"),
        ("Подсолнух", "подсолнх", "подснежник"),
        ("Καλημέρα", "ΚΑΛΗΜΕΡΑ", "Καληνύχτα"),
        ("一石二鸟之计", "一石二鸟之计。", "一石三鸟之计"),
        ("がっこう", "がっこう", "かっこう"),
        ("किताब", "किताब!", "कातिब"),
        ("שָׁלוֹם", "שלום", "חלום"),
        ("🌈", " 🌈 ", "🌧"),
        (":)", ":)", ":("),
        ("<=", "<=", "<"),
    ],
)
def test_an_owners_card_is_judged_like_ours(umpire, answer, right, wrong):
    assert (umpire.is_right(right, own(answer)), umpire.is_right(wrong, own(answer))) == (
        True,
        False,
    )


def test_what_a_card_accepts_may_be_misspelt_too(umpire):
    assert umpire.is_right("hoovar", own("Vacuum cleaner", "Hoover"))


def test_another_cards_answer_is_no_slip_in_any_language():
    cards = own("Caballo"), own("Cabello")
    assert [Umpire(cards).is_right(each, cards[0]) for each in ("cabalo", "cabello")] == [
        True,
        False,
    ]


def test_the_puzzle_typed_back_is_no_slip(umpire):
    card = own("Endless", layout="ENDLES")
    assert [umpire.is_right(each, card) for each in ("endles", "endlesss")] == [False, True]


def test_an_overlong_guess_is_refused_unread(umpire):
    assert not umpire.is_right("over the moon" + " " * 10**6, CARDS[72])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(max_size=120) | st.text("0123456789stndh.,- ", max_size=120))
def test_any_text_can_be_judged(umpire, text):
    assert not umpire.is_right(text, CARDS[164])


def test_the_lexicon_finds_its_words_from_first_to_last():
    lexicon, words = Lexicon(), [line.split()[0] for line in FILE.read_text().splitlines()]
    assert all(word in lexicon for word in (*words[::97], words[-1]))
    assert not any(word in lexicon for word in ("", "aaaa", "zzzz", "я"))
