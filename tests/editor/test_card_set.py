"""Nothing that a teacher has written is lost, and no card's number changes behind their back."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pi_controller.core.errors import BadInput
from pi_controller.core.structs import replace
from pi_controller.editor.card_set import CardSet
from pi_controller.editor.sketch import Sketch, faults_in
from pi_controller.games.whatzit.cards.own import read_files
from tests.stick.box import picture, sheet

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def cards(tmp_path):
    return CardSet(tmp_path / "friday.toml")


def add(cards, answer, layout=None, **cells):
    blank = Sketch(cards.free_numbers(1)[0])
    layout = f"big {answer.upper()}" if layout is None else layout
    return cards.edit(blank, replace(blank, answer=answer, layout=layout, **cells))


def change(cards, number, **cells):
    return cards.edit(cards.sketches[number], replace(cards.sketches[number], **cells))


def answers(cards):
    return {number: sketch.answer for number, sketch in cards.sketches.items()}


def as_a_table_reads(file):
    return [each.card for each in read_files([file])]


def save_elsewhere(file, text):
    later = file.stat().st_mtime_ns + 10**9
    file.write_text(text)
    os.utime(file, ns=(later, later))


@pytest.mark.parametrize("name", ["cards.csv", "cards.toml", "cards.xlsx", "cards.ods", "folder"])
def test_every_kind_of_file_opens_whole_and_is_never_rewritten(tmp_path, name):
    theirs = tmp_path / name
    if name == "folder":
        (theirs / "wicked").mkdir(parents=True)
        for each in "Mind over matter.png", "wicked/Long division.png":
            (theirs / each).write_bytes(picture(each))
    else:
        shutil.copy(SAMPLES / name, theirs)
        for each in SAMPLES.glob("*.png"):
            shutil.copy(each, tmp_path)
    files = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    expected = sorted(as_a_table_reads(theirs), key=lambda card: card.number)

    cards = CardSet(theirs)
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == files.keys()
    number = add(cards, "One more")

    assert cards.file == tmp_path / f"{theirs.stem}-edited.toml"
    assert [card for card in as_a_table_reads(cards.file) if card.number != number] == expected
    assert {path: path.read_bytes() for path in files} == files
    assert CardSet(theirs).sketches == CardSet(cards.file).sketches == cards.sketches


def test_the_first_format_of_its_own_file_opens_whole(tmp_path):
    shutil.copytree(SAMPLES / "editor-1", tmp_path, dirs_exist_ok=True)
    cards = CardSet(tmp_path / "class.csv")
    assert answers(cards) == {1001: "Mind over matter", 1003: "Half a thought", 1004: "Red dot"}
    assert [card.number for card in cards.ready()] == [1001, 1004]
    assert cards.notices == []


def test_a_bad_row_hides_no_other_and_keeps_its_words_and_its_place(tmp_path):
    rows = "answer,layout,deck\nOne,big ONE,\nTwo,TWO ovre X,wicked\nThree,big THREE,hard\n"
    (tmp_path / "class.csv").write_text(rows)
    cards = CardSet(tmp_path / "class.csv")
    assert cards.sketches[1002] == Sketch(1002, "Two", "TWO ovre X", wicked=True)
    assert [card.number for card in cards.ready()] == [1001, 1003]
    assert ["line 4" in notice and "'hard'" in notice for notice in cards.notices] == [True]


def test_each_mistake_is_given_at_its_place_with_its_fixes(tmp_path):
    sketch = Sketch(1001, "A" * 81, "🐱 MIND ovre X", hint="漢")
    faults = {each.column: each for each in faults_in(sketch, tmp_path)}
    assert faults.keys() == {"answer", "layout", "hint"}
    layout = faults["layout"]
    assert (layout.start, layout.length, layout.fixes) == (7, 4, ("over", "OVRE"))
    (giveaway,) = faults_in(Sketch(1001, "Mind over", "MIND OVER"), tmp_path)
    assert "only spells out the answer" in giveaway.message


WORDS = st.text(st.sampled_from("aB \"'\\#=[]\té;ж"), max_size=12) | st.just("\n[[card]]\n")


@settings(max_examples=25, deadline=None, derandomize=True)
@given(answer=WORDS, hint=WORDS, layout=WORDS | st.just('"a \\ #" over\nB'))
def test_whatever_is_typed_comes_back_and_never_spoils_the_file(
    tmp_path_factory, answer, hint, layout
):
    cards = CardSet(tmp_path_factory.mktemp("typed") / "friday.toml")
    add(cards, "Sound")
    number = add(cards, answer, layout, hint=hint)
    again = CardSet(cards.file).sketches.get(number, Sketch(number))
    kept = again.answer, again.hint, again.layout
    assert [text.strip() for text in kept] == [answer.strip(), hint.strip(), layout.strip()]
    assert as_a_table_reads(cards.file) == cards.ready()


def test_no_number_is_given_twice_in_a_folder(cards, tmp_path):
    assert [add(cards, "One"), add(cards, "Two")] == [1001, 1002]
    cards.delete(1002)
    assert add(CardSet(cards.file), "Unfinished", layout="") == 1003
    assert add(CardSet(tmp_path / "next week"), "Four") == 1004
    with pytest.raises(BadInput, match="Another card has that number"):
        CardSet(cards.file).renumber({1003: 1001})


def test_undo_and_redo_go_through_every_change_and_reach_the_disk(cards):
    clip, seen = cards.annex / "clip.ogg", []

    def on_disk():
        return answers(CardSet(cards.file)), clip.read_bytes() if clip.exists() else None

    for step in (
        lambda: add(cards, "One"),
        lambda: change(cards, 1001, answer="On"),
        lambda: cards.put_files("a take", 1001, {clip: b"first"}),
        lambda: cards.put_files("a take", 1001, {clip: b"second"}),
        lambda: cards.renumber({1001: 2001}),
        lambda: cards.delete(2001),
    ):
        seen.append(on_disk())
        step()
    last = on_disk()
    assert [cards.undo() and on_disk() for _ in seen] == seen[::-1]
    assert cards.undo() is None
    assert [cards.redo() and on_disk() for _ in seen] == [*seen[1:], last]


def test_a_run_of_typing_is_one_step_but_rubbing_out_is_another(cards, monkeypatch):
    monkeypatch.setattr("pi_controller.editor.card_set._PAUSE_SECONDS", 10**6)
    add(cards, "M")
    for answer in "Mi", "Min", "Mind", "":
        change(cards, 1001, answer=answer)
    assert [cards.undo() and answers(cards)[1001] for _ in range(2)] == ["Mind", "M"]


def test_two_tabs_keep_each_others_work(cards):
    add(cards, "One")
    stale = cards.sketches[1001]
    change(cards, 1001, answer="First tab")
    assert cards.edit(stale, replace(stale, hint="Second tab")) == 1001
    assert cards.edit(stale, replace(stale, answer="Second tab")) == 1002
    assert cards.edit(Sketch(1002), Sketch(1002, hint="A new card")) == 1003
    assert answers(cards) == {1001: "First tab", 1002: "Second tab", 1003: ""}
    assert cards.sketches[1001].hint == "Second tab"


def test_a_file_that_was_edited_by_hand_is_taken_in_and_a_copy_kept(cards):
    add(cards, "One")
    typed = cards.file.read_text() + '# For Ana\n[[card]]\nanswer = "Two"\nlayout = "big 2"\n'
    save_elsewhere(cards.file, typed)
    cards.refresh()
    add(cards, "Three")
    assert answers(CardSet(cards.file)) == {1001: "One", 1002: "Two", 1003: "Three"}
    assert [copy.read_text() for copy in cards.annex.iterdir()] == [typed]


def test_a_file_that_has_lost_its_heading_keeps_its_unfinished_cards(cards):
    add(cards, "One")
    add(cards, "Two", layout="")
    save_elsewhere(cards.file, f"# Year 5\n{cards.file.read_text()}")
    assert CardSet(cards.file).sketches == cards.sketches


def test_a_file_that_was_spoilt_elsewhere_is_left_for_its_owner_to_mend(cards):
    add(cards, "One")
    save_elsewhere(cards.file, "[shopping]\nmilk = 2\n")
    with pytest.raises(BadInput, match="line 1: shopping does not belong here"):
        cards.refresh()


def test_changes_to_the_teachers_file_come_in_and_undo_none_of_the_editors(tmp_path):
    (theirs := tmp_path / "class.csv").write_text(sheet("One", "Two", "Three"))
    cards = CardSet(theirs)
    change(cards, 1002, hint="Mine")
    cards.delete(1003)
    save_elsewhere(theirs, sheet("Three", "Four") + "One,tall ONE\nTwo,tall TWO\n")
    assert [(n, s.layout, s.hint) for n, s in CardSet(theirs).sketches.items()] == [
        (1001, "tall ONE", ""),
        (1002, "big TWO", "Mine"),
        (1004, "big FOUR", ""),
        (1005, "tall TWO", ""),
    ]


def test_a_change_that_cannot_be_written_is_refused_and_can_be_made_again(cards):
    add(cards, "One")
    (in_the_way := cards.file.with_name("friday.toml.new")).mkdir()
    with pytest.raises(BadInput, match="cannot be written"):
        change(cards, 1001, answer="Won")
    assert answers(cards) == answers(CardSet(cards.file)) == {1001: "One"}
    in_the_way.rmdir()
    change(cards, 1001, answer="Won")
    assert answers(CardSet(cards.file)) == {1001: "Won"}


def test_new_rows_that_cannot_be_saved_come_in_once_they_can(tmp_path):
    (theirs := tmp_path / "class.csv").write_text(sheet("One"))
    (cards := CardSet(theirs)).ready()
    (in_the_way := cards.file.with_name(f"{cards.file.name}.new")).mkdir()
    save_elsewhere(theirs, sheet("One", "Two"))
    cards.refresh()
    cards.refresh()
    assert ["cannot be written" in notice for notice in cards.notices] == [True]
    in_the_way.rmdir()
    cards.refresh()
    assert [card.answer for card in as_a_table_reads(cards.file)] == ["One", "Two"]
    cards.undo()
    cards.refresh()
    assert answers(cards) == {1001: "One"}


@pytest.mark.parametrize("name", ["Two.png", "Wicked/Two.png"])
def test_a_picture_that_is_added_to_the_teachers_folder_comes_in(tmp_path, name):
    (theirs := tmp_path / "class").joinpath("Wicked").mkdir(parents=True)
    (theirs / "One.png").write_bytes(picture("One"))
    (cards := CardSet(theirs)).ready()
    cards.refresh()
    # On FAT, a folder's own time need not change.
    folder_was = theirs.stat()
    (theirs / name).write_bytes(picture("Two"))
    os.utime(theirs, ns=(folder_was.st_atime_ns, folder_was.st_mtime_ns))
    cards.refresh()
    assert answers(cards) == {1001: "One", 1002: "Two"}


def test_it_never_writes_more_than_a_table_reads(cards):
    cards.bring(Sketch(0, f"Card {n}") for n in range(999))
    with pytest.raises(BadInput, match="up to 999 cards"):
        add(cards, "One too many")
    with pytest.raises(BadInput, match="up to 512 KiB"):
        change(cards, 1001, hint="x" * 2**19)
