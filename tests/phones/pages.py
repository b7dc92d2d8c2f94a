"""Real Chromium pages at a phone's size."""

import time
from contextlib import contextmanager

import msgspec

from pi_controller.games.interface import Press, Roll
from pi_controller.phones.allowance import Allowance
from pi_controller.phones.messages import View
from pi_controller.phones.switchboard import MOVES_A_SECOND
from pi_controller.phones.wording import Wording
from pi_controller.table.handsets import Role
from tests.phones.hands import answer_of

UPRIGHT, ON_ITS_SIDE = {"width": 360, "height": 640}, {"width": 640, "height": 320}

# Keeps hold of the page's socket, and of all that it is sent.
_EAVESDROP = """
window.heard = [];
window.said = [];
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    window.socket = this;
    this.addEventListener("message", (event) => window.heard.push(event.data));
  }
  send(text) {
    window.said.push(JSON.parse(text));
    if (window.said.at(-1).type !== window.lost) super.send(text);
  }
};
"""
# The page's clock can be put forward, so that nobody need wait to be taken seriously.
# It also leaves each event's own timeStamp behind, as an iPhone's sleep can.
_HURRY = """
window.skipped = 0;
window.ticking = performance.now.bind(performance);
performance.now = () => ticking() + skipped;
"""
_HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""
_AIM = """(label) => {
  const keys = [...document.querySelectorAll("button:enabled")];
  const key = keys.find((each) => each.checkVisibility() && each.innerText.trim() === label);
  if (!key) return null;
  skipped += 1000;
  key.scrollIntoView({block: "nearest"});
  const box = key.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""


class Phone:
    def __init__(self, browser, table, address=None):
        self.table, self.seat, self.errors = table, None, []
        # A script can tap faster than the server allows, as no thumb can.
        self._pace = Allowance(MOVES_A_SECOND * 0.8, time.monotonic())
        context = browser.new_context(viewport=UPRIGHT, is_mobile=True, has_touch=True)
        context.add_init_script(_EAVESDROP + _HURRY)
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error))
        table.until(lambda: table.addresses, "for the server")
        self.page.goto(address or table.addresses[-1])

    def sit(self, seat, name=""):
        self.seat = seat
        self.page.fill("#name", name)
        self.tap_colour(seat)
        self.table.until(lambda: self.page.is_visible("#playing"), "for a seat")
        return self

    def tap_colour(self, seat):
        key = self.page.locator(f"#colours button:has([src*={seat}])")
        self.table.until(lambda: key.is_visible() and key.is_enabled(), f"for the colour {seat}")
        self.page.evaluate("skipped += 1000")
        key.tap()

    def aim_at(self, label):
        """Where the key is, after a second's thought."""
        return self.table.until(lambda: self.page.evaluate(_AIM, label), f"for the key {label!r}")

    def sees(self, text):
        found = self.page.get_by_text(text).locator("visible=true")
        self.table.until(found.count, f"to see {text!r}")

    def tap(self, label):
        self.table.until(lambda: self._pace.spend(time.monotonic()))
        self.page.touchscreen.tap(*self.aim_at(label))

    @contextmanager
    def drumming(self, spot):
        """By the page's clock the taps are 0.2 s apart, however busy this machine is."""

        def drum(at=spot):
            self.page.evaluate("skipped += 200")
            self.page.touchscreen.tap(*at)

        self.page.evaluate("running = ticking; ticking = ((now) => () => now)(ticking()); 0")
        yield drum
        self.page.evaluate("ticking = running; 0")

    def sleep(self):
        self.page.evaluate(_HIDE, True)

    def wake(self):
        self.page.evaluate(_HIDE, False)

    def lose(self, kind):
        """From now on, messages of this kind are said but never arrive."""
        self.page.evaluate("(kind) => (window.lost = kind)", kind)

    def said(self, kind):
        return [each for each in self.page.evaluate("said") if each["type"] == kind]

    def calls_again(self):
        """The notice that says so is gone too soon to be sure of seeing it."""
        self.table.until(lambda: len(self.said("Hello")) > 1, "for a second call")
        self.table.until(lambda: self.page.is_visible("#playing"), "for its seat")

    def buttons_tapped(self):
        return [each["button"] for each in self.said("Tap")]

    def catch_up(self):
        self.table.until(lambda: self.shown == self.wanted, f"for the page of {self.seat}")

    def press(self, button):
        """Waits until the table has taken it, and a moment more."""
        table = self.table
        (key,) = (key for key in self.wanted.keys if key.button == button)
        self.catch_up()
        table.output.effects.clear()
        self.tap(key.label)
        table.until(lambda: table.output.effects, f"for {self.seat} to press {button}")
        table.wait(0.5)

    def guess_rightly(self):
        table = self.table
        table.wait(2)
        self.catch_up()
        self.page.fill("#guess", answer_of(table))
        self.tap("Guess")
        table.until(lambda: table.daemon.handsets[self.seat].guess is None, "for a verdict")
        table.wait(1)

    @property
    def wanted(self):
        daemon = self.table.daemon
        wording = Wording(self.table.settings, daemon.announcer.narrator)
        return wording.show(daemon.status.scene, daemon.handsets).pages[self.seat]

    @property
    def shown(self):
        text = self.page.evaluate('heard.findLast((each) => each.startsWith(\'{"type":"View\'))')
        return text and msgspec.json.decode(text, type=View).page

    def all_it_was_sent(self):
        return " ".join(self.page.evaluate("heard"))

    def forge(self, **message):
        self.page.evaluate(
            "(move) => socket.send(JSON.stringify({...move, at: performance.now() / 1000}))",
            message,
        )


def play_on(table, phones, bot, until, at_each_move=lambda: None):
    """The bot chooses each move, and a phone that is offered it makes it."""
    while not until():
        move = table.ask(bot)
        if isinstance(move, Press | Roll):
            button = move.button if isinstance(move, Press) else table.public.turn
            able = [each for each in phones if button in table.keys(each.seat, *Role)]
            at_each_move()
            able[0].press(button)
        else:
            table.do(move)
