"""The owner's cards are a collection that grows, and paper and table agree on their numbers."""

import io
import shutil
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pillow_heif
import pytest
from PIL import Image

from pi_controller.cli.main import main
from pi_controller.core import file_names
from pi_controller.core.errors import BadInput
from pi_controller.games.whatzit.cards import CardSettings, load_cards
from pi_controller.games.whatzit.cards.own import picture_files, record_numbers
from pi_controller.stick import changes, visit
from tests.install.scratch import files_under
from tests.printing.reader import Kit
from tests.stick.box import Box, picture, recording, says, sheet
from tests.table.tables import heard, press

SAMPLES = Path(__file__).parents[1] / "samples"
LEDGER = "card-numbers.json"
YES, NO = says("yes"), says("no")


def numbered(*answers, first=1001):
    return dict(enumerate(answers, first))


def photographs(names):
    return {f"picture-cards/{name}.png": picture(name) for name in names}


def on_a_laptop(*files):
    cards = load_cards(CardSettings(files=files))
    return {card.number: card.answer for card in cards if card.own}


def printed(folder, name):
    """Gives the words of the book of answers."""
    (folder / "settings.toml").write_text(f"[cards]\nreplace = true\nfiles = ['{name}']")
    kit = Kit(folder / "kit", "--config", folder / "settings.toml", "--only", "whatzit-answers")
    return kit.words("whatzit-answers")


def test_pictures_that_are_brought_a_few_at_a_time_add_up(box):
    box.plug_in(photographs("nopq"), YES)
    assert "New puzzle cards: 3. Shall I take them?" in box.plug_in(photographs("abc"), YES)
    assert box.own_answers == numbered(*"nopqabc")


def test_one_new_picture_renumbers_no_other(box):
    box.plug_in(photographs("bc"), YES)
    assert "New puzzle cards: 1." in box.plug_in(photographs("abc"), YES)
    assert box.own_answers == numbered(*"bca")


@pytest.mark.parametrize(
    "files",
    [
        {"cards/Cards.csv": sheet("Bee")},
        {"settings.toml": "cards.files = ['new.csv']", "new.csv": sheet("Bee")},
    ],
    ids=["same name", "named in the settings"],
)
def test_a_second_file_drops_no_card_of_the_first(box, files):
    box.plug_in({"cards/Cards.csv": sheet("Ant")}, YES)
    box.plug_in(files, YES)
    assert box.own_answers == numbered("Ant", "Bee")


@pytest.mark.parametrize(
    ("row", "answer", "layout"),
    [(",BEE!,small BEE", "BEE!", "small BEE"), ("1002,Big bee,big BEE", "Big bee", "big BEE")],
    ids=["by its answer", "by its number"],
)
def test_a_card_that_comes_again_is_updated(box, row, answer, layout):
    box.plug_in({"a.csv": sheet("Ant", "Bee")}, YES)
    said = box.plug_in({"b.csv": f"number,answer,layout\n{row}"}, YES)
    assert "found. Cards that would change: 1. Shall I take them?" in said
    assert box.own_answers == numbered("Ant", answer)
    assert box.own_cards[1].layout == layout


def test_two_cards_with_one_answer_stay_two_and_a_copied_file_adds_none(box):
    twins = "answer,layout\nTop,big TOP\nTop,small TOP\n"
    box.plug_in({"a.csv": twins, "a - Copy.csv": twins}, YES)
    box.plug_in({"a.csv": "answer,layout\nTop,small TOP\nTop,tall TOP\n"}, YES)
    assert [card.layout for card in box.own_cards] == ["tall TOP", "small TOP"]


def test_a_copy_that_differs_is_not_skipped_in_silence(box):
    newer = "answer,layout,hint\nAnt,big ANT,Six legs"
    assert "warnings" in box.plug_in({"a.csv": sheet("Ant"), "b.csv": newer})
    assert "b.csv, line 2: is skipped, since pi-controller/a.csv" in box.report("stick.txt")


def test_a_sheet_among_the_pictures_gives_them_their_answers(box):
    box.plug_in(photographs(["01"]) | {"picture-cards/a.csv": "answer,picture\nAnt,01.png"}, YES)
    assert box.own_answers == {1001: "Ant"}


def test_a_year_of_weekly_sticks_fits(box):
    for week in range(52):
        box.plug_in({f"week {week}.csv": sheet(f"Week {week}")}, YES)
    assert box.own_answers == numbered(*(f"Week {week}" for week in range(52)))
    assert len(files_under(box.changes.folder)) == 5


def test_a_stick_that_keeps_every_weeks_file_is_taken(box):
    box.plug_in({f"week {week:02}.csv": sheet(f"Week {week}") for week in range(52)}, YES)
    assert len(box.own_answers) == 52


def test_photographs_are_shrunk_so_that_a_class_fits_on_a_stick(box):
    grain = np.random.default_rng(1).integers(0, 255, (30, 40, 3), np.uint8)
    photo = Image.fromarray(grain).resize((1600, 1200), Image.Resampling.BICUBIC)
    photo.save(jpeg := io.BytesIO(), "JPEG")
    pillow_heif.from_pillow(photo.resize((1280, 96))).save(heic := io.BytesIO())
    heavy = jpeg.getvalue() + bytes(14 * 2**20)
    files = {f"picture-cards/{name}.jpg": heavy + name.encode() for name in "abcde"}
    said = box.plug_in(files | {"picture-cards/f.heic": heic.getvalue()}, YES)
    assert "Pictures that I have still to shrink: 6." in said
    sizes = [Image.open(card.picture).size for card in box.own_cards]
    assert sizes == [(1024, 768)] * 5 + [(1024, 77)]
    assert sum(map(len, files_under(box.changes.folder).values())) < 2**20


def test_a_sheet_finds_each_loosely_named_picture_without_a_look_at_all_the_others(tmp_path):
    names = [f"pupil {number}" for number in range(100)]
    for name in names:
        (tmp_path / f"{name}.png").write_bytes(picture(name))
    rows = (f"{name},{name.upper()}" for name in names)
    (tmp_path / "a.csv").write_text("\n".join(["answer,picture", *rows]))
    with (
        patch.object(file_names, "look_of", wraps=file_names.look_of) as look_of,
        patch.object(picture_files, "look_of", look_of),
    ):
        assert len(on_a_laptop(tmp_path / "a.csv")) == len(names)
    assert look_of.call_count < 10 * len(names)


def test_a_picture_that_takes_all_the_memory_is_named(box, monkeypatch):
    def killed(_):
        raise OSError("the check ended with code -9")

    monkeypatch.setattr(visit, "shrunk", killed)
    assert "Something is wrong with the cards" in box.plug_in(photographs("a"), YES)
    assert "picture-cards/a.png: is too large for this Pi" in box.report("stick.txt")


def test_pictures_that_there_is_no_room_for_leave_nothing_behind(box, monkeypatch):
    monkeypatch.setattr(changes, "SPARE_BYTES", 2**60)
    assert "Something is wrong" in box.plug_in(photographs("ab"), YES)
    assert "remove.txt" in box.report("stick.txt")
    assert not files_under(box.changes.folder)


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ("1002", "acd"),
        ("1001-1002, 1004", "c"),
        ("B\r\n\r\n1004  d\r\n", "ac"),
        ("All", ""),
    ],
)
def test_a_list_removes_cards_once_it_has_said_how_many(box, lines, left):
    box.plug_in(photographs("abcd"), YES)
    said = box.plug_in({"Remove.txt.txt": lines}, NO)
    assert f"I would remove: {4 - len(left)}. Shall I go ahead, and remove those?" in said
    assert box.report("cards.txt") == "1001  a\n1002  b\n1003  c\n1004  d"
    assert len(box.own_answers) == 4
    box.plug_in_again(YES)
    assert box.own_answers == {n: name for n, name in numbered(*"abcd").items() if name in left}
    assert "nothing new" in box.plug_in_again()


def test_removed_pictures_give_their_room_back_after_the_next_change(box):
    box.plug_in(photographs("abc"), YES)
    box.plug_in({"remove.txt": "all"} | photographs("c"), YES)
    assert box.own_answers == {1003: "c"}
    box.plug_in({"settings.toml": "sound.music = false"}, YES)
    assert [*box.changes.folder.glob("pictures/*")] == [box.own_cards[0].picture.resolve()]


@pytest.mark.parametrize("line", ["12", "1001, 1005", "Zebra", "1001  Zebra"])
def test_a_list_that_names_no_card_removes_none(box, line):
    box.plug_in({"a.csv": sheet("Ant")}, YES)
    assert "Something is wrong with the cards" in box.plug_in({"remove.txt": f"1001\n{line}"}, YES)
    assert "remove.txt, line 2: the table has had no card" in box.report("stick.txt")
    assert box.own_answers


def test_a_removed_card_is_not_brought_back_by_its_file_while_it_is_listed(box):
    box.plug_in({"a.csv": sheet("Ant", "Bee")}, YES)
    box.plug_in({"a.csv": sheet("Ant", "Bee"), "remove.txt": "1001"}, YES)
    assert "nothing new" in box.plug_in_again(YES)
    box.plug_in({"a.csv": sheet("Cat", "Ant")}, YES)
    assert box.own_answers == numbered("Ant", "Bee", "Cat")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("cards.files = []", "Cards that I would remove: 2."),
        ("cards.colour = false", "the new settings would leave out: 38."),
        ("cards.replace = true", "the new settings would leave out: 496."),
    ],
)
def test_settings_that_would_cost_cards_say_how_many(box, settings, words):
    box.plug_in({"a.csv": "answer,layout\nRed ant,red ANT\nBee,big BEE"}, YES)
    assert words in box.plug_in({"settings.toml": settings}, NO)


def test_the_settings_of_an_old_report_remove_nothing(box):
    box.plug_in({"a.csv": sheet("Ant")}, YES)
    box.plug_in({"b.csv": sheet("Bee")}, YES)
    box.plug_in({"settings.toml": box.report("settings.toml").replace("45", "20")}, YES)
    assert (box.table.settings.whatzit.timer_seconds, len(box.own_answers)) == (20, 2)


def test_taking_back_says_how_many_cards_go_and_keeps_their_numbers_for_them(box):
    box.plug_in({"a.csv": sheet("Ant", "Bee")}, YES)
    press(box.table, "menu", "undo")
    assert "I would remove: 2. Shall I take back" in heard(box.table)
    box.table.press("yes")
    box.let_systemd_act()
    box.plug_in({"c.csv": sheet("Cat", "Bee")}, YES)
    assert box.own_answers == {1002: "Bee", 1003: "Cat"}


def test_another_sound_folder_says_how_many_recordings_it_would_cost(box):
    clip = "clips/host/Welcome to the games table.wav"
    box.plug_in({f"sounds/{clip}": recording(), "sounds/clips/host/go back.wav": recording()}, YES)
    files = {"settings.toml": "sound.folder = 'new'", f"new/{clip}": recording(0.2)}
    assert "Sound files that I would remove: 1." in box.plug_in(files, NO)


def test_printed_numbers_outlast_an_edit_and_are_the_tables(box, tmp_path):
    (laptop := tmp_path / "laptop").mkdir()
    (laptop / "one.csv").write_text(sheet("Bee", "Cat"))
    (laptop / "two.csv").write_text(sheet("Dog"))
    printed(laptop, "one.csv")
    (laptop / "one.csv").write_text(sheet("Ant", "Cat"))
    assert "1003 regular Dog" in printed(laptop, "two.csv")
    assert "1002 regular Cat 1004 regular Ant" in printed(laptop, "one.csv")
    files = {f"cards/{name}": (laptop / name).read_text() for name in ("two.csv", LEDGER)}
    assert "report." not in box.plug_in(files, YES)
    box.plug_in(files | {"cards/one.csv": sheet("Ant", "Cat")}, YES)
    assert box.own_answers == {1002: "Cat", 1003: "Dog", 1004: "Ant"}


def test_folders_of_pictures_carry_their_printed_numbers(box, tmp_path):
    for week, name in ("one", "b"), ("two", "a"):
        (folder := tmp_path / "laptop" / week).mkdir(parents=True)
        (folder / f"{name}.png").write_bytes(picture(name))
        printed(folder.parent, week)
    files = {f"picture-cards/{name}": data for name, data in files_under(folder).items()}
    assert "warnings" not in box.plug_in(files, YES)
    assert box.own_answers == {1002: "a"}


def test_a_guide_records_no_numbers(tmp_path):
    (tmp_path / "a.csv").write_text(sheet("Ant"))
    (tmp_path / "settings.toml").write_text("cards.files = ['a.csv']")
    Kit(tmp_path / "kit", "--config", tmp_path / "settings.toml", "--only", "whatzit-guide")
    assert not (tmp_path / LEDGER).exists()


def test_of_two_cards_with_one_number_the_table_keeps_its_own(box):
    box.plug_in({"a.csv": sheet("Ant")}, YES)
    said = box.plug_in({"b.csv": "number,answer,layout\n1001,Bee,big BEE\n1002,Cat,big CAT"}, YES)
    assert "Cards to print again: 1." in said
    assert box.own_answers == numbered("Ant", "Cat", "Bee")
    cure = "'Bee' is card 1003, since 1001 is 'Ant'. Change its number to 1003, and print it again."
    assert f"b.csv, line 2: {cure}" in box.report("stick.txt")
    assert "nothing new on the stick. Some cards have another number" in box.plug_in_again()


@pytest.mark.parametrize(("answer", "on_paper"), [(YES, 1002), (NO, 1001)])
def test_the_stick_gets_the_tables_numbers_only_if_its_cards_are_taken(box, answer, on_paper):
    box.plug_in({"a.csv": sheet("Ant")}, YES)
    assert "compare their numbers" in box.plug_in({"cards/b.csv": sheet("Bee")}, answer)
    assert on_a_laptop(box.stick / "pi-controller/cards/b.csv") == {on_paper: "Bee"}


@pytest.mark.parametrize("is_known", [False, True])
def test_cards_that_come_without_their_ledger_are_to_be_compared_with_paper(box, is_known):
    if is_known:
        box.plug_in({"a.csv": sheet("Bee", "Ant")}, YES)
    assert "compare their numbers" in box.plug_in({"a.csv": sheet("Ant", "Bee")}, YES)
    assert "compare" not in box.plug_in_again()


def printed_together(folder, sheets):
    """Gives their ledger, as a file for a stick."""
    for name, text in sheets.items():
        (folder / name).write_text(text)
    record_numbers(CardSettings(files=tuple(folder / name for name in sheets)))
    return {LEDGER: (folder / LEDGER).read_text()}


def test_two_printed_cards_with_one_answer_stay_two_when_they_come_apart(box, tmp_path):
    sheets = {"a.csv": sheet("Top"), "b.csv": "answer,layout\nTop,small TOP"}
    ledger = printed_together(tmp_path, sheets)
    for name, text in sheets.items():
        box.plug_in({name: text} | ledger, YES)
    assert {c.number: c.layout for c in box.own_cards} == {1001: "big TOP", 2001: "small TOP"}


def test_a_card_that_was_printed_from_two_files_has_both_its_numbers(box, tmp_path):
    sheets = {"a.csv": sheet("Ant"), "b.csv": sheet("Ant")}
    assert "print again" not in box.plug_in(sheets | printed_together(tmp_path, sheets), YES)
    assert box.own_answers == {1001: "Ant", 2001: "Ant"}


def test_a_new_row_with_the_answer_of_a_picture_does_not_claim_its_number(box):
    box.plug_in(photographs(["Ant"]) | {"cards/a.csv": sheet("Bee")}, YES)
    (box.stick / "pi-controller/cards/a.csv").write_text(sheet("Bee", "Ant"))
    assert "print again" not in box.plug_in_again(YES)
    assert box.own_answers == {1001: "Bee", 1002: "Ant", 2001: "Ant"}


def test_a_card_that_two_ledgers_number_differently_stays_one(box, tmp_path):
    box.plug_in({"a.csv": sheet("Ant", "Bee")}, YES)
    (cards := box.stick / "pi-controller/cards").mkdir()
    (box.stick / "pi-controller/a.csv").write_text(sheet("Ant"))
    printed_together(cards, {"Bee.csv": sheet("Cat", "Dog", "Bee")})
    box.plug_in_again(YES)
    assert sorted(box.own_answers.values()) == ["Ant", "Bee", "Cat", "Dog"]


def test_a_printed_card_that_is_still_to_come_has_its_number_kept(box, tmp_path):
    ledger = printed_together(tmp_path, {"a.csv": sheet("Ant"), "b.csv": sheet("Bee")})
    box.plug_in({"b.csv": sheet("Bee")} | ledger, YES)
    box.plug_in({"c.csv": sheet("Cat")}, YES)
    box.plug_in({"a.csv": sheet("Ant")} | ledger, YES)
    assert box.own_answers == {1001: "Ant", 1002: "Cat", 2001: "Bee"}


def test_a_new_set_keeps_its_printed_numbers_when_the_same_stick_removes_all(box):
    box.plug_in({"a.csv": sheet("Ant", "Bee")}, YES)
    files = {"remove.txt": "all", "b.csv": "number,answer,layout\n1001,Cat,big CAT"}
    assert "New puzzle cards: 1. Cards that I would remove: 2." in box.plug_in(files, YES)
    assert box.own_answers == {1001: "Cat"}
    press(box.table, "menu", "undo")
    assert "I would remove: 1." in heard(box.table)


def test_a_card_that_an_old_list_keeps_out_is_named(box):
    box.plug_in({"a.csv": sheet("Ant")}, YES)
    box.plug_in({"remove.txt": "Ant"}, YES)
    assert "warnings" in box.plug_in({"remove.txt": "Ant", "b.csv": sheet("Ant")})
    assert "b.csv, line 2: 'Ant' is not taken" in box.report("stick.txt")


def test_a_renamed_picture_names_the_card_that_it_leaves_behind(box):
    box.plug_in({"picture-cards/Kat.png": picture("a")}, YES)
    assert "warnings" in box.plug_in({"picture-cards/Cat.png": picture("a")}, YES)
    assert "the same puzzle as card 1001, 'Kat'" in box.report("stick.txt")


def test_taking_back_a_corrected_answer_removes_no_card(box):
    box.plug_in({"a.csv": sheet("Kat")}, YES)
    box.plug_in({"a.csv": "number,answer,layout\n1001,Cat,big KAT"}, YES)
    press(box.table, "menu", "undo")
    assert "remove" not in heard(box.table)


def test_cards_move_above_the_built_in_numbers_when_those_come_back(box):
    row = "number,answer,layout\n{},Ant,big ANT"
    box.plug_in({"settings.toml": "cards.replace = true", "a.csv": row.format(1)}, YES)
    said = box.plug_in({"settings.toml": "cards.replace = false", "a.csv": row.format(1500)}, YES)
    assert "Cards that I would remove: 1." in said
    assert box.own_answers == {1500: "Ant"}


def test_a_clash_with_a_built_in_card_is_blamed_on_the_cards(box):
    files = {"settings.toml": "cards.replace = true", "a.csv": "number,answer,layout\n440,A,big B"}
    assert "Something is wrong with the cards" in box.plug_in(files)


@pytest.mark.parametrize("cards", ["", '{"number": 10001, "answer": "Ant", "puzzle": ""}]}'])
def test_a_ledger_that_is_damaged_is_named(tmp_path, cards):
    (tmp_path / "a.csv").write_text(sheet("Ant"))
    (tmp_path / LEDGER).write_text('{"format": 1, "cards": [' + cards)
    with pytest.raises(BadInput, match=f"{LEDGER}: it is damaged.*print the cards again"):
        on_a_laptop(tmp_path / "a.csv")


def test_cards_that_have_been_played_on_a_pc_keep_their_numbers(tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_text(sheet("Bee"))
    (tmp_path / "settings.toml").write_text("cards.files = ['a.csv']")
    monkeypatch.setattr("sys.stdin", None)
    main(["console", "--config", str(tmp_path / "settings.toml"), "--state-dir", str(tmp_path)])
    (tmp_path / "a.csv").write_text(sheet("Ant", "Bee"))
    assert on_a_laptop(tmp_path / "a.csv") == numbered("Bee", "Ant")


@pytest.fixture
def with_a_file(box):
    """Its owner has put a card file beside the settings, and it has started since."""
    (file := box.config.with_name("ours.csv")).write_text(sheet("Bee", "Cat"))
    box.config.write_text("cards.files = ['ours.csv']")
    box.power_on()
    return file


def test_a_file_beside_the_settings_can_still_be_edited_after_a_stick(box, with_a_file):
    box.plug_in({"a.csv": sheet("Dog")}, YES)
    with_a_file.write_text(sheet("Ant", "Cat", "Bee"))
    box.power_on()
    assert box.own_answers == numbered("Bee", "Cat", "Dog", "Ant")


def test_a_stick_removes_a_card_of_that_file_and_leaves_the_file_whole(box, with_a_file):
    box.plug_in({"remove.txt": "Bee"}, YES)
    assert "ours.csv: is no longer read" in box.report("stick.txt")
    assert (box.own_answers, with_a_file.read_text()) == ({1002: "Cat"}, sheet("Bee", "Cat"))


def test_a_stick_takes_the_place_of_a_file_that_is_broken(box, with_a_file):
    with_a_file.write_text("answer,layout\nCat,big")
    said = box.plug_in({"ours.csv": sheet("Bee", "Cat")}, YES)
    assert "that I cannot read, and would drop: 1." in said
    assert box.own_answers == numbered("Bee", "Cat")


@pytest.mark.parametrize("sample", ["from-sticks-1", "from-sticks-2"])
def test_a_table_that_an_earlier_release_filled_keeps_its_cards_and_numbers(tmp_path, sample):
    box = Box(tmp_path)
    shutil.copytree(SAMPLES / sample, box.config.parent, dirs_exist_ok=True)
    box.power_on()
    had = numbered("Mind over matter", "Long division") | {3001: "Green fingers", 4500: "Grey area"}
    had |= numbered("Red letter day", "Blue moon", first=2001)
    assert box.own_answers == had
    for answer in "Yak", "Zebra":
        box.plug_in({"cards/week 1.csv": sheet(answer)}, YES)
    assert box.own_answers == had | {1003: "Yak", 1004: "Zebra"}
    assert all(card.picture.exists() for card in box.own_cards if not card.layout)
    assert [*box.table.settings.sound.folder.glob("clips/host/*")]


@pytest.mark.parametrize(
    "name",
    [
        "class.csv",
        "Cards/class.csv",
        "My puzzles/class.txt",
        "Picture cards/Ant.png",
        "Pi Controler/cards/class.csv",
        "pi-controller (1)/class.csv",
        "pi-controller/pi-controller/cards/class.csv",
        "pi-controller/Year 5/class.csv",
        "pi-controller/Card/class.csv",
        "pi-controller/picture_cards/wicked/Ant.png",
        "pi-controller/cards/Ant.png",
    ],
)
def test_cards_are_found_where_people_put_them(box, name):
    said = box.plug_in({name: picture("a") if ".png" in name else sheet("Ant")}, YES, folder="")
    assert box.own_answers == {1001: "Ant"}
    assert "warnings" not in said
    assert "nothing new" in box.plug_in_again(YES)


def test_a_sheet_in_the_root_brings_only_the_pictures_that_it_names(box):
    files = {"a.csv": "answer,picture\nAnt,DCIM/1.png", "budget.csv": "rent,food\n1,2"}
    box.plug_in(files | {f"DCIM/{n}.png": picture(n) for n in "123"}, YES, folder="")
    assert (box.own_answers, len([*box.changes.folder.glob("pictures/*")])) == ({1001: "Ant"}, 1)


@pytest.mark.parametrize(
    ("name", "said", "written"),
    [
        ("pi-controller/cards/class.numbers", "a file that I cannot read", "File, Export To"),
        ("class.numbers", "a file that I cannot read", "File, Export To"),
        ("pi-controller/Ant.png", "Some pictures are on no card", "pi-controller/picture-cards"),
        ("pi-controller/photos/Ant.png", "Some pictures are on no card", "is on no card"),
    ],
)
def test_cards_that_are_not_taken_are_named_with_the_cure(box, name, said, written):
    assert said in box.plug_in({name: picture("a"), "pi-controller/.DS_Store": ""}, folder="")
    line = next(line for line in box.report("stick.txt").splitlines() if line.startswith(name))
    assert written in line


@pytest.mark.parametrize(
    "names",
    [
        [],
        ["DCIM/IMG_4021.png", "Beach.png", "budget.csv", "letter.docx"],
        ["Birthday cards/Gran.png"],
        ["Controllers/home.py", "API controller/notes.txt"],
        ["pi-controller-main/setup.sh", "pi-controller-main/cards.csv"],
    ],
)
def test_a_stick_that_is_not_meant_for_the_table_is_left_unwritten(box, names):
    said = box.plug_in(dict.fromkeys(names, picture("a")), YES, folder="")
    assert "put a folder called pi-controller on it" in said
    assert (sorted(files_under(box.stick)), box.starts) == (sorted(names), 1)
    assert not (box.stick / "pi-controller").exists()


@pytest.mark.parametrize(
    ("files", "presses"),
    [
        ({"Riddles.csv": "Puzzle,Answer\nWhat has keys?,A piano"}, []),
        ({"Picture cards/Cat.png": picture("a")}, [NO]),
    ],
)
def test_a_stick_that_only_seems_to_hold_cards_gets_a_report_only_if_asked(box, files, presses):
    assert "I have left the stick alone" in box.plug_in(files, *presses, NO, folder="")
    assert list(files_under(box.stick)) == list(files)
    assert "I have written a report" in box.plug_in_again(*presses, YES)
    assert box.report("stick.txt")
