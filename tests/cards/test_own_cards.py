from functools import partial
from pathlib import Path

import pygame
import pytest

from pi_controller.core.errors import BadInput
from pi_controller.games.whatzit.cards import Card, CardSettings, load_cards
from pi_controller.games.whatzit.cards.own import record_numbers

SAMPLES = Path(__file__).parents[1] / "samples"
SHEET = (SAMPLES / "cards.csv").read_text(encoding="utf-8")
own_card = partial(Card, own=True)
SAMPLE_CARDS = (
    own_card(1001, "regular", "Long division", (), "A division sign that is long.", "wide ÷"),
    own_card(
        *(1002, "regular", "Café au lait", ("Coffee with milk", "White coffee")),
        *("Coffee, in milk.", "CAFÉ inside MILK"),
    ),
    own_card(
        *(1003, "wicked", "Red blood cell", (), "Red BLOOD is in a cell."),
        layout="red BLOOD behind bars",
        needs_colour=True,
    ),
)


@pytest.fixture
def load(tmp_path):
    def load(*contents, suffix=".csv", **settings):
        files = [tmp_path / f"class{n or ''}{suffix}" for n in range(len(contents))]
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_cards(CardSettings(files=tuple(files), **settings))

    return load


def separated_by(separator):
    sheet = SHEET.replace("Coffee with milk;White coffee", '"Coffee with milk;White coffee"')
    return sheet.replace(",", separator).replace(f"Coffee{separator} in", "Coffee, in")


@pytest.mark.parametrize("name", ["cards.csv", "cards.toml"])
def test_the_samples_join_the_built_in_cards(name):
    cards = load_cards(CardSettings(files=(SAMPLES / name,)))
    assert cards == load_cards(CardSettings()) + SAMPLE_CARDS


SAVED_AS = {
    "byte-order mark": SHEET.encode("utf-8-sig"),
    "windows": SHEET.replace("\n", "\r\n").encode("cp1252"),
    "old mac": SHEET.replace("\n", "\r"),
    "unicode text": separated_by("\t").encode("utf-16"),
    "semicolons": "sep=;\n" + separated_by(";"),
    "title and empty rows": "Class 7B's cards,,,,,\n\n" + SHEET.replace("\n1", "\n,,,,,\n\n1"),
    "empty columns": "".join(f",{line},,\n" for line in SHEET.splitlines()),
    "capitals": SHEET.replace("number,deck", "No. , Deck").replace("wicked", " WICKED "),
    "formatted numbers": SHEET.replace("1001", '"1,001"').replace("1002", "1002.00"),
    "scientific and full-width": SHEET.replace("1001", "1.001E+03").replace("1002", "\uff11002"),
    "colour codes": SHEET.replace("Long division", "\x1b[32mLong division\x1b[0m"),
    "no numbers": "\n".join(line.partition(",")[2] for line in SHEET.splitlines()),
    "copied from markdown": "```csv\n" + SHEET.replace("\n1001", "\n---,---,---\n1001") + "```",
    "headings twice": SHEET.replace("1003", SHEET.splitlines()[0] + "\n1003"),
    "a column of notes": "".join(f"{line},pupil\n" for line in SHEET.splitlines()),
}


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(load, saved):
    assert load(saved)[676:] == SAMPLE_CARDS


def test_own_cards_can_replace_both_decks(load):
    assert load(SHEET, replace=True) == SAMPLE_CARDS


def test_a_deck_with_no_cards_of_your_own_stays(load):
    cards = load("number,answer,layout\n1,Big top,big TOP", replace=True)
    assert [card.number for card in cards] == [1, *range(433, 577), *range(641, 677)]


def test_a_number_that_was_free_before_the_junior_cards_is_still_the_owners(load):
    cards = load("number,answer,layout\n650,Big top,big TOP", replace=True)
    assert [card.answer for card in cards if card.number == 650] == ["Big top"]


def test_a_longer_file_does_not_renumber_the_next(load):
    one, two = "answer,layout\nA,big A\n", "answer,layout\nB,big B\n"
    assert load(one, two)[-1].number == load(one + "C,big C", two)[-1].number == 2001


@pytest.mark.parametrize("use", [load_cards, record_numbers])
@pytest.mark.parametrize(
    ("second", "row", "warning"),
    [
        ("a/two.csv", "Top dog,TOP over dog", "'Top dog' is card 1002, since 1001 has that answer"),
        ("b/two.csv", "Top dog,top DOG", "'Top dog' is card 2001, since 1001 has that answer"),
        ("b/two.csv", "Big deal,big DEAL", "'Big deal' is card 2001, since 1001 is 'Top dog'"),
    ],
)
def test_a_card_that_loses_its_printed_number_is_named(tmp_path, caplog, use, second, row, warning):
    files = {tmp_path / "a/one.csv": "Top dog,top DOG", tmp_path / second: row}
    for file, its_row in files.items():
        file.parent.mkdir(exist_ok=True)
        file.write_text(f"answer,layout\n{its_row}")
        record_numbers(CardSettings(files=(file,)))
    use(CardSettings(files=tuple(files)))
    assert [warning in message for message in caplog.messages] == [True]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("answer,layout\nA,big A\n\nB,B ovre C", "line 4: ovre is not a layout word"),
        ('answer,layout\nA,"A\nB"\nB,', "line 4: the card has no layout or picture"),
        ("answer,layout\n,big A", "line 2: the card has no answer"),
        ("answer,layout\n1,000, big A", "line 2: 'big A' is under no heading.* a comma"),
        ("answer,layout\nWell,well,2x WELL", "line 2: '2x WELL' is under no heading.* a comma"),
        ('answer,layout\nA,"big A\nB,big B', "line 2: is not valid CSV"),
        ("answer,layout\nMind over matter,MIND OVER MATTER", "line 2: the layout only spells"),
        ("answer,layout,picture\nA,big A,a.png", "line 2: the card has both"),
        ("answer,layout,deck\nA,big A,hard", "line 2: there is no deck called 'hard'"),
        ("answer,layout,colour\nA,big A,red", "line 2: colour cannot be 'red'"),
        ("answer,layout,number\nA,big A,10000", "line 2: '10000' is not a card number"),
        ("answer,layout,number\nA,big A,1.00E+03", "line 2: '1.00E.03' is not a card number"),
        ("answer,layout,number\nA,big A,0", "line 2: '0' is not a card number"),
        ("answer,layout,number\nA,big A,7", "line 2: number 7 is kept for the built-in"),
        (
            "answer,layout,number\nA,big A,1001\nB,big B,1001",
            "line 3: number 1001 is taken by .*line 2",
        ),
        ("answer,layout\n" + "A" * 81 + ",big A", "line 2: the answer is over the limit of 80"),
        ("answer,layout\n" + "A,big A\n" * 1000, "line 1001: is over the limit of 999 cards"),
        ("Title\nanwser,layout\n", "line 2: there is no answer column. Rename anwser to answer"),
        ("answer,layout,Answer\n", "line 1: there are two answer columns"),
        ("deck,layout\n", "line 1: there is no answer column"),
        ("Big top,big TOP\n", "line 1: there is no row of headings"),
        ("Question,Answer\nbig TOP,Big top", "line 1: there is no layout or picture column"),
    ],
    ids=lambda text: text[:40],
)
def test_a_fault_in_a_spreadsheet_names_file_line_and_cause(load, text, message):
    with pytest.raises(BadInput, match=f"class.csv, {message}"):
        load(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[card]]\nanswer="A"\nlayout="big A"\n[[card]]\nanswer="B"', "line 4: the card has no"),
        ('\n[[card]]\nanwser="A"', "line 2: unknown key anwser. Did you mean answer"),
        ('[[card]]\nanswer="A"\nAnswer="B"', "line 1: answer is given twice"),
        ('[[card]]\nanswer=["A"]', "line 1: answer is not plain text"),
        ('# Our cards\n[[cards]]\nanswer="A"', "line 2: cards does not belong here"),
        ('[card]\nanswer="A"', "line 1: card does not belong here"),
        ('[[card]]\nanswer="A', "not valid TOML"),
        ("[[card]]\nnumber=0x" + "f" * 4000, "'number' is too large a number"),
        ("[[card]]\nnumber=" + "9" * 4000, "'number' is too large a number"),
        ("a=" + "[" * 5000, "levels deep"),
    ],
    ids=lambda text: text[:40],
)
def test_a_fault_in_toml_names_file_line_and_cause(load, text, message):
    with pytest.raises(BadInput, match=f"class.toml.*{message}"):
        load(text, suffix=".toml")


def test_faults_are_listed_together_up_to_a_point(load):
    with pytest.raises(BadInput, match=r"(?s)line 2: .*line 21: .*and 10 more\.$"):
        load("answer,layout\n" + "A,big\n" * 30)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("answer,layout\n", {}, "has no cards"),
        ("#" * 600_000, {}, "limit of 512 KiB"),
        (b"PK\3\4", {"suffix": ".xlsx"}, "not a whole workbook"),
        (b"PK\3\4", {"suffix": ".numbers"}, "class.numbers: .* Export To"),
        (b"PK\3\4", {"suffix": ".dat"}, "save it as CSV"),
        ("answer,layout,number\nA,big A,500", {"replace": True}, "taken by the built-in wicked"),
        ("answer,layout\nA,red A", {"replace": True, "colour": False}, "every regular card needs"),
    ],
    ids=["empty", "huge", "workbook", "numbers", "other", "clash", "all colour"],
)
def test_a_file_that_cannot_be_played_is_refused(load, content, options, message):
    with pytest.raises(BadInput, match=message):
        load(content, **options)


@pytest.mark.parametrize("name", ["a.png", "a.jpg"])
def test_a_picture_lies_beside_its_file_and_must_be_whole(load, tmp_path, name):
    picture = tmp_path / "art" / name
    picture.parent.mkdir()
    pygame.image.save(pygame.Surface((30, 20)), str(picture))
    sheet = f"answer,picture,color\nNight,art\\{name},yes"
    assert load(sheet)[-1] == own_card(1001, "regular", "Night", picture=picture, needs_colour=True)
    picture.write_bytes(picture.read_bytes()[:-8])
    with pytest.raises(BadInput, match=r"line 2: .* is damaged"):
        load(sheet)


@pytest.mark.parametrize(
    "text",
    [
        'layout,"Maker (last, first)",answer,Notes\nbig TOP,"B, A",Big top,Helped',
        '"Notes\n(optional)",answer,"More; notes",layout\n,Big top,,big TOP',
        '"Our cards\n"answer","layout"\nBig top,big TOP',
        "Solution;Puzzle;Lecture;Desk;Notes, misc\nBig top;big TOP;4;12;",
        "№,answer,layout\n1,Big top,big TOP",
        "Answer (required),Layout:\nBig top,big TOP",
        "solution,answer,image,layout,id\nIt is big,Big top,clown.png,big TOP,7",
        "number,answer,layout\n1001,Big top,big TOP\n1002,,\n1003,,",
    ],
)
def test_our_columns_are_found_among_a_teachers_own(load, caplog, text):
    assert load(text)[-1] == own_card(1001, "regular", "Big top", layout="big TOP")
    assert not caplog.text


@pytest.mark.parametrize(
    ("heading", "cell", "warning"),
    [
        ("nubmer", "1500", "the column nubmer is skipped. Did you mean number?"),
        ("explaination", "It is big", "Did you mean explanation?"),
        ("Deck (regular or wicked)", "regular", "Did you mean deck?"),
        ("Desk", "Wicked", "the column desk is skipped. Did you mean deck?"),
        ("hint", "x" * 121, "line 2: the hint is over the limit of 120 characters"),
        ("junior", "Class 3", "line 2: junior cannot be 'Class 3'"),
        ("notes", "\n,,Well done", "line 3: is skipped"),
    ],
)
def test_what_is_skipped_but_may_be_meant_gets_a_warning(load, caplog, heading, cell, warning):
    cards = load(f"answer,layout,{heading}\nBig top,big TOP,{cell}")
    assert cards[-1] == own_card(1001, "regular", "Big top", layout="big TOP")
    assert warning in caplog.text


@pytest.mark.parametrize(
    ("text", "answer", "layout"),
    [
        ("answer,layout\nWell, well, well,3x WELL", "Well, well, well", "3x WELL"),
        ("layout,answer,notes\nbig A,Look, no hands,Good", "Look, no hands", "big A"),
        ("answer,layout,deck\nOne two,ONE, TWO,wicked", "One two", "ONE, TWO"),
        ("number,answer,layout\n1001,Yes, Minister,big A", "Yes, Minister", "big A"),
        ('notes;answer;layout\n"a;""b""";Stop; look;big A', "Stop; look", "big A"),
    ],
)
def test_a_cell_that_a_comma_has_certainly_cut_is_joined(load, caplog, text, answer, layout):
    card = load(text)[-1]
    assert (card.answer, card.layout) == (answer, layout)
    assert "line 2: has too many cells" in caplog.text


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("layout,answer,notes\nbig A,Look, no hands", "Look, no hands"),
        ("layout,answer,hint\nbig A,Yes, Minister,", "Yes, Minister"),
        ("answer,layout,pupil\nOne two,ONE, TWO big THREE", "ONE, TWO big THREE"),
        ("answer,layout,explanation,hint\nA,big A,It is big, and loud", "It is big, and loud"),
        ("answer,layout,accept,explanation\nA,big A,Large A, Big A", "Large A, Big A"),
        ("layout;answer;notes\nbig A;Stop; look", "Stop; look"),
        ("answer;layout;accept;notes\nB;big B;\nA;big A;Large;Huge", "Large;Huge"),
        ("layout, answer, notes\nbig A, Look, no hands", "Look, no hands"),
        ("layout, answer, notes\nbig B, B\nbig A, Yes, Minister", "Yes, Minister"),
        ("answer, layout, pupil\nOne two, ONE, big TWO", "ONE, big TWO"),
        ("layout,answer,notes\nbig B,B\nbig A,Look,no hands", "Look,no hands"),
        ("layout,answer,notes\nbig A,20,000 leagues", "20,000 leagues"),
    ],
)
def test_a_comma_that_may_have_cut_a_cell_is_named(load, caplog, text, whole):
    assert len(load(text)) == 676 + text.count("\n")
    (warning,) = caplog.messages
    assert f"line {text.count(chr(10)) + 1}: a {'semicolon' if ';' in text else 'comma'}" in warning
    assert f'"{whole}"' in warning


@pytest.mark.parametrize(
    "text",
    [
        "answer,layout\nBig top, big TOP",
        "answer,layout\nBig top, big TOP,",
        "answer, layout, pupil\nBig top, big TOP, Anna",
        "number,answer,layout,deck\n1001, Big top, big TOP,regular",
        'layout,answer,notes\nbig TOP,"Big top", easy',
        "layout,answer,notes\nbig TOP,Big top,easy",
        "layout,answer,notes,more\nbig TOP,Big top,easy, fun",
        "layout, answer, notes\nbig A, A, hard\nbig B, B, hard\nbig TOP, Big top, easy",
    ],
)
def test_spaces_after_commas_that_cut_nothing_are_let_be(load, caplog, text):
    card = load(text)[-1]
    assert (card.answer, card.layout, caplog.text) == ("Big top", "big TOP", "")


def test_two_columns_that_could_be_the_answer_are_both_named(load, caplog):
    assert load("Phrase,Solution,Puzzle\nBig top,It is big,big TOP")[-1].answer == "Big top"
    assert "phrase is taken as the answer, and solution is skipped" in caplog.text


@pytest.mark.parametrize("answer", ["Café au lait", "It\u2019s big", "£5 note"])
def test_text_that_was_garbled_before_it_was_saved_gets_a_warning(load, caplog, answer):
    load(f"answer,layout\n{answer},big A\nSÃO JOÃO,big B")
    assert not caplog.text
    load(f"answer,layout\n{answer.encode().decode('cp1252')},big A")
    assert "line 2: " in caplog.text
    assert "looks garbled" in caplog.text


@pytest.mark.parametrize(
    ("text", "suffix"),
    [
        ("answer,layout,Hint,Junior\nBig top,big TOP,A circus,Yes", ".csv"),
        ('[[card]]\nanswer="Big top"\nlayout="big TOP"\nhint="A circus"\njunior=True', ".toml"),
    ],
)
def test_a_card_may_have_a_hint_and_be_for_juniors(load, text, suffix):
    card = load(text, suffix=suffix)[-1]
    assert (card.hint, card.junior) == ("A circus", True)


def test_nothing_on_a_card_can_steer_a_terminal(load):
    card = load('answer,layout\nBig\x1b[2J top,"big ""T\x1b]0;OP\x07"""')[-1]
    assert (card.answer, card.layout) == ("Big[2J top", 'big "T]0;OP"')
