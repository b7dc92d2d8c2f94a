"""How soon the editor's picture follows a key, in Chromium, with the real command behind it.

Our own layouts are typed at eight keys a second, while the editor saves and polls as usual.

Six layouts give 56 keys, and each is timed until the frame that holds its picture.
"""

import csv
import signal
import subprocess
import sys
import tempfile
from itertools import chain, cycle, islice
from pathlib import Path

import psutil

from pi_controller.core.errors import BadInput
from pi_controller.games.whatzit.cards import CardSettings, load_every_card
from pi_controller.games.whatzit.cards.notation import parse
from tests.browser import chromium
from tests.editor.running import open_page

KEY_MS, LAYOUTS = 125, 6

# A picture counts once it is decoded, and the frame that holds it has been handed on.
_WATCH = """() => {
    const picture = document.getElementById("picture");
    Object.assign(window, { keys: [], pictures: [] });
    addEventListener("keydown", (event) => keys.push(event.timeStamp), true);
    new MutationObserver(async () => {
        const text = picture.alt.replace("The card: ", "");
        // It fails if a later picture has taken its place.
        if (!(await picture.decode().then(() => true, () => false))) return;
        requestAnimationFrame(() => setTimeout(() => pictures.push([text, performance.now()])));
    }).observe(picture, { attributeFilter: ["src"] });
}"""
_SETTLE = """async (layout) => {
    const isSaved = () => document.getElementById("saved").textContent !== "Saving…";
    const isShown = () => !layout || pictures.at(-1)?.[0] === layout;
    for (let tries = 0; tries < 100 && !(isSaved() && isShown()); tries++)
        await new Promise((resolve) => setTimeout(resolve, 100));
    return [keys, pictures];
}"""


def keystroke_ms(count):
    """With this many cards: the wait for each key after which the layout can be drawn, and the
    processor time that the editor, the browser and its driver together spend on a key.
    """
    ours = load_every_card(CardSettings())
    layouts = [card.layout for card in ours if card.layout.isascii()][::75][:LAYOUTS]
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        with (file := Path(folder, "class.csv")).open("w", encoding="utf-8", newline="") as sheet:
            rows = ((c.answer, c.layout, c.explanation) for c in islice(cycle(ours), count))
            csv.writer(sheet).writerows([("answer", "layout", "explanation"), *rows])
        command = sys.executable, "-m", "pi_controller", "cards", "--edit", file, "--no-browser"
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as editor:
            try:
                page = open_page(browser, editor.stdout.readline().split()[-1])
                page.wait_for_load_state("networkidle")
                page.evaluate(_WATCH)
                waits, seconds = zip(*(_type(page, layout) for layout in layouts), strict=True)
                return list(chain(*waits)), 1000 * sum(seconds) / sum(map(len, layouts))
            finally:
                editor.send_signal(signal.SIGINT)


def _processor_seconds():
    return sum(sum(each.cpu_times()[:2]) for each in psutil.Process().children(recursive=True))


def _type(page, layout):
    """The processor time runs from the first key until the layout is shown and saved."""
    page.keyboard.press("Alt+ArrowDown")
    page.locator("#layout").fill("")
    page.evaluate(_SETTLE, None)
    page.evaluate("keys.length = pictures.length = 0")
    before = _processor_seconds()
    page.keyboard.type(layout, delay=KEY_MS)
    keys, pictures = page.evaluate(_SETTLE, layout)
    seconds = _processor_seconds() - before
    waits = [
        # A key that was skipped waits for a later one's picture.
        min(shown for text, shown in pictures if len(text) >= length) - pressed
        for length, pressed in enumerate(keys, 1)
        if _can_be_drawn(layout[:length])
    ]
    return waits, seconds


def _can_be_drawn(layout):
    try:
        return bool(parse(layout))
    except BadInput:
        return False
