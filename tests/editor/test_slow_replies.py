"""A teacher who is quicker than the disk: what is asked for one card never befalls another."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from pi_controller.editor.card_set import CardSet
from tests.browser import chromium, needs_chromium
from tests.editor.running import ask, editor_for, open_page, write_card
from tests.stick.box import picture, sheet

pytestmark = needs_chromium
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def editor(tmp_path):
    (tmp_path / "class.csv").write_text(sheet("One", "Two"))
    with editor_for(tmp_path / "class.csv", tmp_path / "stick") as running:
        yield running


@pytest.fixture
def page(browser, editor):
    with open_page(browser, editor.address) as page:
        errors = []
        page.on("pageerror", errors.append)
        yield page
    assert errors == []


@contextmanager
def held(page, name):
    """The next such request waits until the block ends. Call what is given to see that it does."""
    routes = []

    def wait():
        for _ in range(600):
            if routes:
                return
            page.wait_for_timeout(50)
        raise AssertionError(f"The page never asked for {name}.")

    page.route(f"**/{name}", lambda route: routes.append(route), times=1)
    yield wait
    wait()
    routes[0].continue_()


def saved(page, editor, *columns):
    expect(page.locator("#saved")).to_contain_text("Saved in")
    sketches = CardSet(editor.file).sketches
    return {n: tuple(getattr(each, c) for c in columns) for n, each in sketches.items()}


def photographs(*names):
    return [{"name": f"{n}.png", "mimeType": "image/png", "buffer": picture(n)} for n in names]


def test_delete_takes_the_card_that_was_open_when_it_was_pressed(page):
    with held(page, "poll") as wait:
        wait()
        page.click("#delete")
        page.keyboard.press("Alt+ArrowDown")
    expect(page.get_by_role("option")).to_have_count(1)
    assert page.locator("#list b").all_inner_texts() == ["Two"]


def test_a_file_that_is_too_full_to_save_is_mended_by_deleting(page, editor, monkeypatch):
    page.fill("#hint", "x" * 60)
    saved(page, editor)
    monkeypatch.setattr("pi_controller.editor.card_set.SIZE_LIMIT", editor.file.stat().st_size + 9)
    for answer in "Three", "Four":
        page.click("#new")
        page.fill("#answer", answer)
    expect(page.locator("#trouble")).to_contain_text("Delete or shorten cards")
    for name in "Four", "One":
        page.get_by_role("option", name=name).click()
        page.click("#delete")
        expect(page.get_by_role("option", name=name)).to_have_count(0)
    assert saved(page, editor, "answer") == {1002: ("Two",), 1003: ("Three",)}


def test_typing_follows_a_card_to_its_new_number(page, editor):
    with held(page, "renumber") as wait:
        page.fill("#number", "2001")
        page.focus("#hint")
        wait()
        page.keyboard.insert_text("Mine")
    expect(page.locator("#news")).to_contain_text("Card 1001 is now card 2001.")
    assert saved(page, editor, "answer", "hint") == {1002: ("Two", ""), 2001: ("One", "Mine")}


def test_a_number_that_was_typed_for_one_card_is_not_given_to_the_next(page, editor):
    page.locator("#number").select_text()
    page.keyboard.type("2001")
    page.keyboard.press("Alt+ArrowDown")
    assert page.input_value("#number") == "1002"
    page.fill("#hint", "Mine")
    assert saved(page, editor, "hint") == {1001: ("",), 1002: ("Mine",)}


def test_two_new_cards_are_both_kept_if_another_tab_takes_the_first_number(page, editor):
    with held(page, "edit") as wait:
        for answer in "Three", "Four":
            page.keyboard.press("Control+Enter")
            page.keyboard.insert_text(answer)
        wait()
        theirs = {"before": {"number": 1003}, "after": {"number": 1003, "answer": "Theirs"}}
        ask(editor.address, "edit", theirs)
        page.keyboard.press("Alt+ArrowUp")
        page.fill("#hint", "Mine")
    cards = saved(page, editor, "answer", "hint")
    assert list(cards.values())[2:] == [("Theirs", ""), ("Three", "Mine"), ("Four", "")]
    assert page.input_value("#answer") == "Three"


def test_a_photograph_goes_on_the_card_that_it_was_chosen_for(page, editor):
    page.click("#new")
    with held(page, "photograph?*"):
        page.set_input_files("#photo-file", photographs("Teal"))
        page.get_by_role("option", name="Two").click()
    expect(page.locator("#news")).to_contain_text("The photograph is on card")
    cards = saved(page, editor, "answer", "layout")
    assert list(cards.values()) == [("One", "big ONE"), ("Two", "big TWO"), ("Teal", "")]


def test_a_photograph_takes_the_place_of_a_lost_one_but_of_no_other(page, editor):
    page.set_input_files("#files", photographs("漢", "Teal"))
    expect(page.locator("#news")).to_have_text("2 cards made.")
    assert list(saved(page, editor, "answer").values())[2:] == [("漢",), ("Teal",)]

    shutil.rmtree(editor.file.with_name("class-edited files"))
    page.get_by_role("option", name="Teal").click()
    expect(page.locator("#picture-fault")).not_to_be_empty()
    page.set_input_files("#files", photographs("Found"))
    expect(page.locator("#news")).to_have_text("The photograph is on card 1004.")


def test_a_card_that_is_deleted_as_its_photograph_turns_stays_deleted(page, editor):
    page.set_input_files("#photo-file", photographs("Teal"))
    with held(page, "poll") as wait:
        wait()
        page.click("#delete")
        page.click("#turn")
    expect(page.locator("#news")).to_contain_text("is deleted")
    expect(page.locator("#turn.busy")).to_have_count(0)
    assert saved(page, editor, "answer") == {1002: ("Two",)}


def test_a_folder_that_is_dropped_is_not_taken_for_a_stopped_editor(page, tmp_path):
    (folder := tmp_path / "Year 5").mkdir()
    drag = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    mouse = page.context.new_cdp_session(page)
    for step in "dragEnter", "dragOver", "drop":
        mouse.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 300, "data": drag})
    assert page.locator("#news.bad").inner_text().startswith("Year 5 cannot be read.")


@pytest.mark.parametrize("button", ["#print", "#pack"])
def test_the_last_layout_gets_its_capitals_before_the_cards_are_taken(page, button):
    page.click("#new")
    write_card(page, "Head over heels", "head over heels")
    with held(page, "in_capitals"):
        page.click(button)
    assert "3 cards ready." in page.get_by_role("dialog").inner_text()


def test_sticks_are_still_looked_for_after_one_look_has_failed(page, tmp_path):
    page.click("#pack")
    page.get_by_role("dialog").wait_for()
    with page.expect_response(lambda response: response.status == 422):
        page.route("**/packing", lambda route: route.fulfill(status=422), times=1)
    (tmp_path / "stick").mkdir()
    expect(page.locator("#fill")).to_have_text("Fill the stick")


def test_cards_that_were_renumbered_for_a_stick_go_nowhere_else(page, tmp_path):
    (cards := tmp_path / "stick/pi-controller/cards").mkdir(parents=True)
    ledger = '{"format": 1, "cards": [{"number": 1001, "answer": "Old", "puzzle": "OLD"}]}'
    (cards / "card-numbers.json").write_text(ledger)
    page.click("#pack")
    page.click("#fill")
    expect(page.locator("#fill")).to_have_text("Renumber and copy")
    shutil.rmtree(tmp_path / "stick")
    for _ in range(2):
        page.wait_for_event("response", lambda response: response.url.endswith("packing"))
    page.click("#fill")
    expect(page.get_by_role("dialog")).to_contain_text("That stick is no longer there.")
