"""A teacher at the real page, in Chromium, with a file for a microphone."""

import base64
import io
import re

import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from pi_controller.editor.card_set import CardSet
from tests.browser import chromium, needs_chromium
from tests.editor.running import editor_for, open_page, write_card
from tests.sound.takes import hum, hummed
from tests.stick.box import Box, says, sheet

pytestmark = needs_chromium
expect.set_options(timeout=30_000)

_PASTE = """async (address) => {
    const bytes = Uint8Array.from(atob(address), (sign) => sign.charCodeAt(0));
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([bytes], "IMG_4021.jpg", { type: "image/jpeg" }));
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""
_DRAG_OVER = """() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([], "cat.jpg"));
    dispatchEvent(new DragEvent("dragover", { dataTransfer }));
    return document.getElementById("drop").checkVisibility();
}"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    voice = tmp_path_factory.mktemp("microphone") / "voice.wav"
    voice.write_bytes(hum(sound=hummed(2)))
    microphone = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
    with chromium(*microphone, f"--use-file-for-fake-audio-capture={voice}") as running:
        yield running


def press(page, name):
    """With the keyboard."""
    page.get_by_role("button", name=name, exact=True).press("Enter")


def photograph():
    Image.new("RGB", (2400, 1600), "teal").save(data := io.BytesIO(), "JPEG")
    return base64.b64encode(data.getvalue()).decode()


def play_whatzit(table):
    """Gives the number of each card that is called, and the name of each clip that is heard."""
    buttons = {name: button for button, name in table.daemon.status.scene.games.items()}
    table.press(buttons["whatzit"])
    bot, called = table.daemon.table.session.games["whatzit"].bot(1), set()
    for _ in range(80):
        table.do(table.ask(bot))
        called.add(table.public.card)
    return called - {None}, {clip.name for said in table.hear() for clip in said.clips}


def test_from_an_empty_page_to_fridays_game(browser, tmp_path):
    box = Box(tmp_path, '[whatzit]\njudge = "players"\n')
    box.stick.mkdir()
    with editor_for(tmp_path / "friday.toml", box.stick) as editor:
        page, errors = open_page(browser, editor.address), []
        page.on("pageerror", errors.append)
        write_card(page, "A false start", "big START")
        page.keyboard.press("Control+Enter")
        write_card(page, "Pelican in a box", "PELICAN insdie box")
        expect(page.locator("mark")).to_have_text("insdie")
        press(page, "Use inside")
        expect(page.get_by_alt_text("The card: PELICAN inside box")).to_be_visible()

        press(page, "Record the answer")
        page.get_by_role("button", name="Stop recording").wait_for()
        page.wait_for_timeout(1500)
        with page.expect_response("**/clip?*") as played:
            press(page, "Stop recording")
        assert played.value.ok

        page.get_by_label("Try a guess").fill("boxed bird")
        press(page, "Count it as right")
        expect(page.locator("#verdict")).to_have_text("The table counts that as right.")

        page.evaluate(_PASTE, photograph())
        expect(page.get_by_alt_text("The card: a photograph")).to_be_visible()
        expect(page.get_by_label("Answer", exact=True)).to_be_focused()
        page.keyboard.insert_text("<b>Teal</b> & more")
        page.keyboard.press("Control+Enter")
        page.keyboard.insert_text("Half a thought")
        page.get_by_role("option", name="A false start").click()
        page.keyboard.press("Delete")
        expect(page.locator("#list b")).to_have_text(
            ["Pelican in a box", "<b>Teal</b> & more", "Half a thought"]
        )

        press(page, "Print")
        expect(page.get_by_role("dialog")).to_contain_text("Left out until finished: 1004")
        press(page, "Make the pages")
        link = page.get_by_role("link").get_attribute("href")
        book = pypdfium2.PdfDocument(page.request.get(editor.address + link).body())
        page.keyboard.press("Escape")
        press(page, "Take to the table")
        press(page, "Fill the stick")
        expect(page.get_by_role("dialog")).to_contain_text("2 cards copied")
        page.close()
    assert errors == []

    paper = " ".join(each.get_textpage().get_text_range() for each in book)
    printed = {1002: "Pelican in a box", 1003: "<b>Teal</b> & more"}
    assert all(
        re.search(rf"{n}\s+regular\s+{re.escape(answer)}", paper) for n, answer in printed.items()
    )
    (scaled,) = box.stick.rglob("*.jpg")
    assert Image.open(scaled).size == (1024, 683)

    box.plug_in_again(says("yes"))
    assert box.own_answers == printed
    assert box.own_cards[0].accept == ("boxed bird",)
    called, clips = play_whatzit(box.table)
    assert called == printed.keys()
    assert "pelican-in-a-box.ogg" in clips


def test_words_are_picked_from_pictures_and_cards_from_ours(browser, tmp_path):
    with editor_for(tmp_path / "friday.toml") as editor:
        page = open_page(browser, editor.address)
        layout = page.locator("#layout")
        layout.fill("CAT")
        page.get_by_role("tab", name="Position").focus()
        for key in "Tab", "Tab", "ArrowRight", "Enter":
            page.keyboard.press(key)
        expect(layout).to_have_value("CAT under TWO")
        press(page, "behind")
        page.keyboard.insert_text("HAT")
        page.get_by_label("Find a layout word").fill("huge")
        press(page, "big")
        expect(layout).to_have_value("CAT behind big HAT")

        press(page, "Start from one of ours")
        page.get_by_label("Find one of our cards").fill("haystack")
        press(page, "Needle in a haystack")
        expect(layout).to_have_value(re.compile("NEEDLE"))
        page.keyboard.press("Control+z")
        expect(layout).to_have_value("CAT behind big HAT")
        page.close()


def test_first_drafts_in_small_letters_or_without_brackets_come_right(browser, tmp_path):
    with editor_for(tmp_path / "friday.toml") as editor:
        page = open_page(browser, editor.address)
        layout = page.locator("#layout")
        page.keyboard.insert_text("Head over heels")
        page.keyboard.press("Tab")
        expect(layout).to_be_focused()
        page.keyboard.insert_text("head over heels")
        expect(page.get_by_alt_text("The card: head over heels")).to_be_visible()
        page.keyboard.press("Control+Enter")
        write_card(page, "Forget it", "4 x GET IT")
        press(page, "Use (GET IT)")
        expect(layout).to_have_value("4 x (GET IT)")
        page.keyboard.press("Alt+ArrowUp")
        expect(layout).to_have_value("HEAD over HEELS")

        page.locator("#hint").press("Tab")
        expect(page.locator("#explanation")).to_be_focused()
        page.evaluate(_PASTE, photograph())
        expect(page.get_by_role("option", name="No answer yet").locator("img")).to_be_visible()
        assert page.evaluate(_DRAG_OVER)
        expect(page.locator("#drop")).to_be_hidden()
        page.close()


def test_no_typing_is_lost_to_another_tab_or_to_a_disk_that_fails(browser, tmp_path):
    (tmp_path / "class.csv").write_text(sheet("One"))
    with editor_for(tmp_path / "class.csv") as editor:
        one, other = (open_page(browser, editor.address) for _ in range(2))
        (in_the_way := tmp_path / "class-edited.toml.new").mkdir()
        for page, answer in (one, "First tab"), (other, "Second tab"):
            page.get_by_label("Answer", exact=True).fill(answer)
            expect(page.locator("#trouble")).to_contain_text("Not saved")
        in_the_way.rmdir()
        for page in one, other:
            expect(page.get_by_role("option")).to_have_count(2)
            expect(page.locator("#trouble")).to_be_empty()
        other.close()
        in_the_way.mkdir()
        one.locator("#hint").fill("Last words")
    expect(one.locator("#trouble")).to_contain_text(re.compile("has stopped.*“Last words”"))
    one.close()
    answers = {each.answer for each in CardSet(editor.file).sketches.values()}
    assert answers == {"First tab", "Second tab"}


def test_one_take_is_made_at_a_time_and_one_that_has_gone_is_not_played_in_silence(
    browser, tmp_path
):
    with editor_for(tmp_path / "friday.toml") as editor, open_page(browser, editor.address) as page:
        page.fill("#answer", "Purple pelican")
        page.fill("#hint", "A large bill")
        # Both before the microphone is ready.
        page.locator(".record").evaluate_all("(all) => all.slice(0, 2).map((b) => b.click())")
        page.locator(".record.on").first.wait_for()
        page.wait_for_timeout(1500)
        assert page.locator(".record.on").count() == 1
        with page.expect_response("**/clip?*"):
            press(page, "Stop recording")
        page.get_by_role("button", name="Hear the answer").wait_for()
        next(tmp_path.rglob("*.ogg")).unlink()
        press(page, "Hear the answer")
        expect(page.locator("#news")).to_have_text("That recording cannot be played.")
