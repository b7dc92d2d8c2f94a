"""The daemon's part. While phones are on, it keeps a server running, on threads of its own.

The server has a network, so nothing that it says is trusted: each line is bounded, typed and
counted, and the table still checks each tap. If it dies, another is started with the same seats.
"""

import logging
import random
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import IO

import msgspec
from msgspec import Struct

from pi_controller.core.controls import Phones
from pi_controller.core.events import Guessed, PhonesChanged, Tapped
from pi_controller.daemon.loop import Daemon
from pi_controller.daemon.roll_call import AllAnswered
from pi_controller.daemon.status import Status
from pi_controller.phones.allowance import Allowance
from pi_controller.phones.launch import Channel, Launch
from pi_controller.phones.messages import (
    LONGEST_REPORT,
    UNREADABLE,
    AllPresent,
    CallTheRoll,
    FromServer,
    Holder,
    SeatGuess,
    SeatTap,
    Serving,
    Start,
    ToServer,
)
from pi_controller.phones.wording import Wording
from pi_controller.settings import Settings
from pi_controller.sound.narrator import Narrator
from pi_controller.table.guesses import printable
from pi_controller.table.handsets import Handset
from pi_controller.table.scene import Mode, Scene

log = logging.getLogger(__name__)

REPORTS_A_SECOND = 100
# No two of these are easily taken for each other, in case the address is typed.
_CODE_SIGNS, _CODE_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 10
_FIRST_REST_SECONDS, _LONGEST_REST_SECONDS = 0.5, 60.0


class _Moment(Struct, frozen=True):
    scene: Scene
    handsets: Mapping[str, Handset]
    narrator: Narrator


class PhoneLink:
    def __init__(
        self,
        daemon: Daemon,
        settings: Settings,
        launch: Launch,
        announce: Callable[[str], None] = lambda _address: None,
    ) -> None:
        """`announce` is given each new address, on the link's thread."""
        self._daemon = daemon
        self._is_public = settings.table.kiosk
        self._open = partial(_Opening, daemon, settings, launch, announce)
        self._opening: _Opening | None = None
        self._mode = daemon.status.scene.mode
        self._follow(daemon.status)
        daemon.watchers.append(self._follow)

    def close(self) -> None:
        if self._opening:
            self._opening.end()
            self._opening = None

    def _follow(self, status: Status) -> None:
        scene, was = status.scene, self._mode
        self._mode = scene.mode
        # Its visitors have left, and must not be able to play from afar with the next ones.
        is_deserted = self._is_public and scene.mode is Mode.STANDBY and was is not Mode.STANDBY
        if scene.phones is None or is_deserted:
            self.close()
        if scene.phones:
            moment = _Moment(scene, self._daemon.handsets, self._daemon.announcer.narrator)
            self._opening = self._opening or self._open(moment)
            self._opening.show(moment)


class _Opening:
    """From when phones are turned on until they are turned off. It has a code of its own."""

    def __init__(
        self,
        daemon: Daemon,
        settings: Settings,
        launch: Launch,
        announce: Callable[[str], None],
        moment: _Moment,
    ) -> None:
        self._post, self._clock = daemon.inbox.put, daemon.clock
        self._launch = launch
        self._settings = settings
        self._announce = announce
        # As `secrets` does it. Importing that would load OpenSSL, which takes 4 MiB.
        self._code = "".join(random.SystemRandom().choice(_CODE_SIGNS) for _ in range(_CODE_LENGTH))
        self._moment = moment
        self._called_at = 0.0
        self._holders: dict[str, Holder] = {}
        self._address = ""
        self._channel: Channel | None = None
        self._changed, self._ended = threading.Event(), threading.Event()
        daemon.roll_call.call = self._call_the_roll
        threading.Thread(target=self._mind_the_server, name="phones", daemon=True).start()

    def show(self, moment: _Moment) -> None:
        self._moment = moment
        self._changed.set()

    def end(self) -> None:
        self._ended.set()
        self._hang_up()

    def _call_the_roll(self, now: float) -> None:
        self._called_at = now
        self._changed.set()

    def _hang_up(self) -> None:
        channel, self._channel = self._channel, None
        self._changed.set()
        if channel:
            with suppress(OSError):
                channel.hang_up()

    def _mind_the_server(self) -> None:
        rest = _FIRST_REST_SECONDS
        while not self._ended.is_set():
            started = time.monotonic()
            try:
                with self._launch() as channel:
                    self._converse(channel)
            except (OSError, EOFError, *UNREADABLE) as error:
                if self._ended.is_set():
                    return
                if time.monotonic() - started > _LONGEST_REST_SECONDS:
                    rest = _FIRST_REST_SECONDS
                log.warning("The phones' server stopped: %s. Trying again in %g s.", error, rest)
                self._post(PhonesChanged(Phones(names=self._names), self._clock()))
                self._ended.wait(rest)
                rest = min(2 * rest, _LONGEST_REST_SECONDS)

    def _converse(self, channel: Channel) -> None:
        self._channel = channel
        writer = threading.Thread(target=self._write, args=[channel], name="phones", daemon=True)
        writer.start()
        try:
            if not self._ended.is_set():
                self._read(channel.reports)
        finally:
            self._hang_up()
            writer.join()

    def _write(self, channel: Channel) -> None:
        with suppress(OSError):
            for order in self._orders(channel):
                channel.orders.write(msgspec.json.encode(order) + b"\n")
                channel.orders.flush()

    def _orders(self, channel: Channel) -> Iterator[Start | ToServer]:
        """A slow server holds up only this thread, and then gets the latest pages, not each one."""
        words = Wording(self._settings, self._moment.narrator).words()
        yield Start(self._code, self._holders, words)
        shown, called_at = None, self._called_at
        while True:
            self._changed.clear()
            if self._channel is not channel:
                return
            if called_at != self._called_at:
                yield CallTheRoll(called_at := self._called_at)
            moment = self._moment
            wording = Wording(self._settings, moment.narrator)
            if moment.narrator.language.code != words.language:
                yield (words := wording.words())
            if (show := wording.show(moment.scene, moment.handsets)) != shown:
                yield (shown := show)
            self._changed.wait()

    def _read(self, reports: IO[bytes]) -> None:
        decode = msgspec.json.Decoder(FromServer).decode
        allowance = Allowance(REPORTS_A_SECOND, time.monotonic())
        while (report := reports.readline(LONGEST_REPORT)) and not self._ended.is_set():
            while not allowance.spend(time.monotonic()):
                time.sleep(1 / REPORTS_A_SECOND)
            self._take(decode(report), self._clock())
        raise EOFError("it hung up")

    def _take(self, report: FromServer, now: float) -> None:
        match report:
            case SeatTap(seat, button, question, age):
                self._post(Tapped(seat, button, question, now - age))
            case SeatGuess(seat, text, question, age):
                self._post(Guessed(seat, text, now - age, question))
            case AllPresent(called_at):
                self._post(AllAnswered(min(called_at, self._called_at)))
            case Serving():
                self._holders = report.holders
                self._post(PhonesChanged(self._phones(report), now))

    def _phones(self, serving: Serving) -> Phones:
        address = f"http://{serving.host or '127.0.0.1'}:{serving.port}/#{self._code}"
        if address != self._address:
            self._address = address
            self._announce(address)
        return Phones(
            address=address if serving.host else "",
            names=self._names,
            awake=frozenset(seat for seat, each in self._holders.items() if each.state == "awake"),
            has_been_reached=serving.has_been_reached,
        )

    @property
    def _names(self) -> dict[str, str]:
        return {
            seat: " ".join(printable(each.name).split())
            for seat, each in self._holders.items()
            if each.state != "left"
        }
