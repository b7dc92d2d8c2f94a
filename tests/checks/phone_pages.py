"""Writes a contact sheet of the phones' page in every state, upright and on its side.

python -m tests.checks.phone_pages FOLDER [LANGUAGE]

It exits with 1 if a page is wider than its phone, or if a large key lies below its foot.
"""

import io
import sys
from contextlib import closing
from pathlib import Path

import pygame
from PIL import Image

from pi_controller.games.whatzit.settings import Judge, WhatzitSettings
from pi_controller.table.phones import PATIENCE_SECONDS
from tests.browser import chromium
from tests.phones.hands import answer_of, with_phones
from tests.phones.pages import ON_ITS_SIDE, UPRIGHT, Phone
from tests.phones.served import ServedTable
from tests.screen.moments import screenshot, still
from tests.sound.card import NotingCard

TELEVISION = {"width": 960, "height": 540}
_MISFITS = """() => [...document.querySelectorAll("main:not([hidden]) *")].filter((each) => {
  const box = each.getBoundingClientRect();
  return box.right > innerWidth + 1 || (each.matches(".keys *") && box.bottom > innerHeight + 1);
}).length"""


class Album:
    def __init__(self, table):
        self.table, self.names, self.misfits = table, [], []
        self.shots = {"upright": [], "side": [], "television": []}

    def take(self, name, phone):
        self.names.append(name)
        if phone.page.is_visible("#playing"):
            self.table.until(lambda: phone.shown == phone.wanted)
        self.table.until(lambda: not phone.page.locator("[aria-disabled=true]").count())
        for way, size in ("side", ON_ITS_SIDE), ("upright", UPRIGHT):
            phone.page.set_viewport_size(size)
            phone.page.evaluate("Promise.allSettled([...document.images].map((i) => i.decode()))")
            self.shots[way].append(Image.open(io.BytesIO(phone.page.screenshot())))
            if phone.page.evaluate(_MISFITS):
                self.misfits.append(f"{name}, {way}")

    def television(self):
        size = tuple(TELEVISION.values())
        picture = screenshot(still(self.table.daemon.status, size), size)
        self.shots["television"].append(
            Image.frombytes("RGB", size, pygame.image.tobytes(picture, "RGB"))
        )

    def write(self, folder):
        for way, across in ("upright", 7), ("side", 4), ("television", 2):
            sheet_of(self.shots[way], across).save(folder / f"{way}.png")

    def side_by_side(self, *names):
        return sheet_of([self.shots["upright"][self.names.index(n)] for n in names], len(names))


def sheet_of(shots, across):
    width, height = (side + 8 for side in shots[0].size)
    sheet = Image.new("RGB", (across * width, -(-len(shots) // across) * height), "white")
    for n, shot in enumerate(shots):
        sheet.paste(shot, (n % across * width + 4, n // across * height + 4))
    return sheet


def rolls(table, *faces):
    for face in faces:
        table.roll("white" if face.isdigit() else "black", face)


def whatzit(album, red, yellow, green):
    table = album.table
    album.take("games", red)
    table.press("nursery")
    album.take("join", red)
    for button in "p1", "p2", "p3":
        table.press(button)
    album.take("joined", green)
    album.television()
    table.press("yes")
    table.wait(20)
    album.take("roll", red)
    album.take("waiting", yellow)
    rolls(table, *"6121", "all")
    album.take("moderator", green)
    album.television()
    table.press("yes")
    album.take("buzz", red)
    table.press("p1")
    album.take("verdict", green)
    for button in "yes", "menu":
        table.press(button)
    album.take("menu", red)
    for button in "kitchen", "armory":
        table.press(button)
    rolls(table, "2", "duel")
    album.take("rival", yellow)
    table.press("p1")
    table.wait(12)
    table.type("p1", "a bird in the hand")
    album.take("typing", red)
    table.type("p2", answer_of(table))
    rolls(table, "1", "solo")
    table.wait(12)
    table.type("p3", answer_of(table))
    for _ in range(40):
        if table.public.waiting == "reward":
            return album.take("prize", {"p1": red, "p2": yellow, "p3": green}[table.public.solver])
        rolls(table, "1", "all")
        table.wait(12)
        table.type("p1", answer_of(table))
    raise AssertionError("no prize was offered")


def whoowasit(album, red):
    table = album.table
    for button in "menu", "chapel", "armory", "p1":
        table.press(button)
    album.take("castle", red)
    album.television()
    table.press("yes")
    table.wait(90)
    table.roll("castle", "4")
    album.take("rooms", red)
    table.press(table.public.reachable[-1])
    album.take("actions", red)
    table.wait(600)
    album.take("asleep", red)
    album.television()


def every_state(language=None):
    ways = {"board": "screen", "language": language}
    settings = with_phones(ways, whatzit=WhatzitSettings(judge=Judge.MODERATOR))
    with chromium() as browser, closing(ServedTable(settings, output=NotingCard())) as table:
        album = Album(table)
        table.until(lambda: table.phones.address)
        table.wait(PATIENCE_SECONDS + 1)
        album.television()
        table.press("repeat")
        phones = [Phone(browser, table).sit(*each) for each in (("p1", "Grandma"), ("p2", ""))]
        phones.append(Phone(browser, table))
        album.take("colours", phones[2])
        phones[2].sit("p3", "WWWWWWWWWWWW")
        album.television()
        whatzit(album, *phones)
        phones[1].page.context.close()
        latecomer = Phone(browser, table)
        table.until(lambda: latecomer.page.is_visible("#locked"))
        # Both hints at once leave the colours the least room.
        latecomer.page.evaluate("document.querySelector('#confided').hidden = false")
        album.take("locked", latecomer)
        table.press("menu")
        latecomer.tap_colour("p2")
        album.take("is it you", latecomer)
        latecomer.tap("No")
        album.take("latecomer", latecomer.sit("p4"))
        table.press("menu")
        whoowasit(album, phones[0])
        album.take("old code", Phone(browser, table, table.addresses[-1][:-1]))
    return album


def main(folder, language=None):
    album = every_state(language)
    Path(folder).mkdir(parents=True, exist_ok=True)
    album.write(Path(folder))
    print(f"{len(album.names)} states. Not fitting: {'; '.join(album.misfits) or 'none'}.")
    return bool(album.misfits)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
