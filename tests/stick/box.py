"""A closed table on the mocks. Its stick and its boot partition are folders."""

import errno
import io
import os
import shutil
import wave
import zlib
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

import msgspec
from PIL import Image

from pi_controller.daemon.fallback import start_somehow
from pi_controller.daemon.storage import StateFolder
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.doctor.findings import fault, ok
from pi_controller.stick.changes import Changes
from pi_controller.stick.listener import Listener
from pi_controller.stick.messages import PATIENCE_SECONDS, Answer
from pi_controller.stick.visit import Visit
from tests.table.tables import heard

CARD = "answer,layout\nMind over matter,MIND over MATTER\n"
OTHER_CARD = "answer,layout\nLong division,wide ÷\n"
BAD_CARD = "answer,layout\nMind over matter,MIND ovr MATTER\n"


def sheet(*answers):
    return "answer,layout\n" + "".join(f"{answer},big {answer.upper()}\n" for answer in answers)


def picture(name):
    """A small PNG, which differs for each name."""
    Image.new("RGB", (40, 30), zlib.crc32(name.encode()) >> 8).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def recording(seconds=0.1):
    with wave.open(data := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes(b"\0\x10" * int(22050 * seconds))
    return data.getvalue()


def says(*buttons):
    """An owner who listens to a question, and then presses these."""

    def owner(table):
        table.wait(3)
        for button in buttons:
            table.press(button)

    return owner


class Box:
    """It is the `Machine` of a real `Visit`."""

    name = "table-c0ffee01"

    def __init__(self, folder, settings="", make_table=None):
        self.stick, self.state = folder / "stick", folder / "state"
        self.config = folder / "boot/pi-controller/settings.toml"
        self.config.parent.mkdir(parents=True)
        self.config.write_bytes(settings if isinstance(settings, bytes) else settings.encode())
        self.state.mkdir()
        self.changes = Changes(self.config)
        self.visit = Visit(self, self.config, self.state)
        self.words = ""
        self.starts = 0
        self.is_dead = self.is_write_protected = self.wants_to_take_back = False
        # Stands for the real one, which would wait for all that other tests have written.
        self.sync = lambda: None
        self._owners = []
        self._reads_left = None
        self._make_table = make_table or self._table_with_its_own_saves
        self._start()

    def plug_in(self, files, *owners, folder="pi-controller", pulled_after_reads=None):
        """Each owner answers one question. Returns all that the table says."""
        shutil.rmtree(self.stick, ignore_errors=True)
        (self.stick / folder).mkdir(parents=True)
        for name, data in files.items():
            path = self.stick / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data if isinstance(data, bytes) else data.encode())
        self._reads_left = pulled_after_reads
        return self.plug_in_again(*owners)

    def plug_in_again(self, *owners):
        self._owners = list(owners)
        return self._hear(self.visit.handle_the_stick)

    def let_systemd_act(self):
        return self._hear(self.visit.take_back) if self.wants_to_take_back else ""

    def power_on(self):
        """After a pulled plug."""
        self.table.close()
        with patch("os.sync"):
            self.changes.recover()
        self._start()

    def report(self, name, number=1):
        folder = self.stick / f"pi-controller/reports/{self.name}-{number}"
        return (folder / name).read_text("utf-8")

    @property
    def own_cards(self):
        return [
            card for card in self.table.daemon.table.session.games["whatzit"]._cards if card.own
        ]

    @property
    def own_answers(self):
        return {card.number: card.answer for card in self.own_cards}

    @contextmanager
    def mounted(self, *, writable):
        if (self._reads_left or 0) < 0 or (writable and self.is_write_protected):
            raise OSError("mount: it is gone, or write-protected")
        with patch("os.open", partial(self._open, os.open)):
            yield self.stick

    def unprivileged(self, job, shape):
        return msgspec.msgpack.decode(msgspec.msgpack.encode(job()), type=shape)

    def send(self, request):
        if self.is_dead:
            return None
        answers = []
        self._listener.receive(request, answers.append, self.table.clock.now)
        self.table.wait(0.01)
        if request.question and self._owners:
            self._owners.pop(0)(self.table)
        if not answers:
            self.table.wait(PATIENCE_SECONDS)
        return answers[0] if answers else Answer()

    def restart_the_table(self):
        self.table.save()
        self.words += f"{heard(self.table)} "
        self.table.close()
        self._start()

    def examine(self, *, stop_the_table):
        findings = [ok("board", "A mock."), fault("service", "It holds the pins.")]
        if stop_the_table:
            findings[1:] = ok("service", "It is not running."), fault("digits", "No answer.")
            self.restart_the_table()
        return msgspec.json.encode({"findings": findings})

    def log(self):
        return b"pi-controller[7]: WARNING: Lost the digits\n"

    def _start(self):
        self.table, fell_back = start_somehow(self.config, self.state, self._make_table)
        self.starts += 1
        self.visit.number_the_cards()
        self.wants_to_take_back = False
        self._listener = Listener(self.table.daemon, fell_back=fell_back)
        if self.changes.can_take_back():
            take_back = partial(setattr, self, "wants_to_take_back", True)
            self._listener.offer_to_take_back(self.changes, take_back, self.table.clock.now)
            self.table.wait(0)

    def _hear(self, job):
        self.words = ""
        self.table.hear()
        with patch("os.sync", self.sync):
            job()
        return self.words + heard(self.table)

    def _open(self, really_open, *arguments, **options):
        if self._reads_left is not None:
            self._reads_left -= 1
            if self._reads_left < 0:
                raise OSError(errno.EIO, "Input/output error")
        return really_open(*arguments, **options)

    def _table_with_its_own_saves(self, settings):
        storage = StateFolder(self.state)
        try:
            return VirtualTable(settings, storage=storage)
        except Exception:
            storage.close()
            raise
