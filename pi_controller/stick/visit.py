"""What happens from the moment that a stick is plugged in."""

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from pi_controller.core.errors import BadInput
from pi_controller.core.files import read_text, write_durably
from pi_controller.core.lines import Line, Lines, say
from pi_controller.daemon.fallback import best_settings
from pi_controller.settings import SIZE_LIMIT, load_settings
from pi_controller.stick import cards, report
from pi_controller.stick.card_change import shrunk
from pi_controller.stick.changes import Changes
from pi_controller.stick.checking import Proposal, Refusal, Verdict, check
from pi_controller.stick.contents import our_folders
from pi_controller.stick.machine import Machine
from pi_controller.stick.messages import Answer, Request

log = logging.getLogger(__name__)

_PICTURES_BETWEEN_NEWS = 20


class Visit:
    def __init__(self, machine: Machine, config: Path, state: Path) -> None:
        self._machine = machine
        self._changes = Changes(config.absolute())
        self._state = state
        # Where the stick was mounted when it was checked, which is how a verdict names its files.
        self._stick = Path()
        # Without our folder, what looks like cards may be someone's quiz or their flash cards.
        self._has_our_folder = False

    def handle_the_stick(self) -> None:
        takes_sticks, is_public = self._machine.unprivileged(self._read_settings, tuple[bool, bool])
        if not takes_sticks:
            log.warning("A stick is ignored. To use one, set sticks = true under [table].")
            return
        is_playing = self._send(Request((say("stick.found"),))).is_playing
        try:
            verdict = self._look()
        except OSError as error:
            log.warning("The stick cannot be read: %s", error)
            self._tell(say("stick.cannot_read"))
        else:
            if verdict is None:
                self._tell(say("stick.not_for_me"))
            else:
                leave_report = cache(
                    partial(self._write_report, *self._report(verdict, is_playing))
                )
                if self._has_our_folder:
                    leave_report()
                self._act_on(verdict, leave_report, is_public=is_public)
        self._changes.tidy()

    def take_back(self) -> None:
        try:
            if not self._changes.can_take_back():
                raise OSError("the settings have been edited since")
            self._changes.take_back()
        except OSError as error:
            self._give_up(f"The last change cannot be taken back: {error}")
            return
        self._machine.restart_the_table()
        self._changes.tidy()
        self._tell(say("stick.taken_back"))

    def number_the_cards(self) -> None:
        """Those in files beside the settings, where the daemon itself may not write."""
        ledgers = self._machine.unprivileged(self._tables_ledgers, dict[str, bytes])
        _write_ledgers(ledgers, self._changes.config.parent)

    def _read_settings(self) -> tuple[bool, bool]:
        table = best_settings(self._changes.config, self._state).table
        return table.takes_sticks, table.kiosk

    def _tables_ledgers(self) -> dict[str, bytes]:
        with suppress(BadInput):
            ledgers = cards.ledgers_to_write(load_settings(self._changes.config))
            return {str(path): data for path, data in ledgers.items()}
        return {}

    def _list_the_cards(self) -> list[str]:
        return cards.listing(cards.own_cards(best_settings(self._changes.config, self._state)))

    def _look(self) -> Verdict | None:
        """Afterwards the card holds all that a yes would need, so the stick may be pulled out."""
        with self._machine.mounted(writable=False) as stick:
            self._stick, self._has_our_folder = stick, bool(our_folders(stick))
            self._changes.recover()
            self._changes.tidy()
            verdict = self._check()
            if isinstance(verdict, Proposal):
                verdict = self._put_by(verdict)
        # A stick that has been pulled out seems to have bad files, or few.
        with self._machine.mounted(writable=False):
            return verdict

    def _check(self) -> Verdict | None:
        job = partial(check, self._stick, self._changes, self._state)
        try:
            verdict: Verdict | None = self._machine.unprivileged(job, Verdict | None)
        except OSError as error:
            refusal = Refusal("files", f"They cannot be checked ({error}). Try fewer at once.")
            return refusal if self._has_our_folder else None
        return verdict

    def _put_by(self, proposal: Proposal) -> Verdict:
        changes = self._changes
        try:
            for target, source in proposal.copies.items():
                if not any(
                    _lies_in(source, place) for place in (self._stick, changes.config.parent)
                ):
                    raise OSError(f"{source} is not the stick's")
                changes.put_by(Path(target), Path(source).read_bytes())
            for done, (target, source) in enumerate(proposal.pictures.items()):
                left = len(proposal.pictures) - done
                if left > 3 and not done % _PICTURES_BETWEEN_NEWS:
                    self._tell(say("stick.pictures_left", count=left))
                if isinstance(picture := self._shrink(source), Refusal):
                    return picture
                changes.put_by(Path(target), picture)
            for target, data in proposal.collections.items():
                if not Path(target).exists():
                    changes.put_by(Path(target), data)
        except BadInput as error:
            return Refusal("files", str(error))
        except OSError as error:
            return Refusal("files", f"They cannot be copied ({error}). Try again, or with fewer.")
        return proposal

    def _shrink(self, picture: str) -> bytes | Refusal:
        try:
            small: bytes | Refusal = self._machine.unprivileged(
                partial(_shrunk, picture), bytes | Refusal
            )
        except OSError:
            return Refusal("cards", f"{picture}: is too large for this Pi. Save it as a JPEG.")
        return small

    def _report(
        self, verdict: Verdict, is_playing: bool
    ) -> tuple[dict[str, str], dict[str, bytes]]:
        machine = self._machine
        texts = {"stick.txt": report.verdict_text(verdict).replace(f"{self._stick}/", "")}
        log.warning("%s", texts["stick.txt"].strip())
        findings, saves = b"", {}
        with suppress(OSError):
            # Only a stopped table lets go of its pins, and a game is not interrupted for that.
            findings = machine.examine(stop_the_table=not is_playing)
        texts["doctor.txt"] = report.doctors_text(findings)
        with suppress(OSError):
            texts["log.txt"] = machine.log().decode(errors="replace")
        with suppress(BadInput):
            texts["settings.toml"] = read_text(self._changes.config, SIZE_LIMIT)
        with suppress(OSError):
            texts["cards.txt"] = "\n".join(machine.unprivileged(self._list_the_cards, list[str]))
        with suppress(OSError):
            saves = machine.unprivileged(partial(report.saves_in, self._state), dict[str, bytes])
        return texts, saves

    def _write_report(self, texts: dict[str, str], saves: dict[str, bytes]) -> Line:
        try:
            with self._machine.mounted(writable=True) as stick:
                report.write_report(stick, self._machine.name, texts, saves)
        except (OSError, BadInput) as error:
            log.warning("The report cannot be written to the stick: %s", error)
            return say("stick.no_report")
        return say("stick.report")

    def _act_on(
        self, verdict: Verdict, leave_report: Callable[[], Line], *, is_public: bool
    ) -> None:
        """`leave_report` writes the report, if that is still to do, and gives the line about it."""
        if isinstance(verdict, Refusal):
            self._take_nothing(say("stick.mistake", kind=verdict.kind), leave_report)
        elif verdict.settings is not None:
            self._offer(verdict, verdict.settings, leave_report)
        else:
            self._number_the_stick(verdict)
            news = say("stick.nothing_new"), *report.remarks(verdict), leave_report()
            if not (is_public and self._changes.can_take_back()):
                self._tell(*news)
            # Its menu is for visitors, so only the owner of a stick is asked.
            elif self._ask(news, self._machine.unprivileged(self._ask_to_take_back, Lines)):
                self.take_back()

    def _take_nothing(self, why: Line, leave_report: Callable[[], Line]) -> None:
        if self._has_our_folder:
            self._tell(why, leave_report())
        elif self._ask((why,), (say("stick.may_i_write"),)):
            self._tell(leave_report())
        else:
            self._tell(say("stick.unwritten"))

    def _ask_to_take_back(self) -> Lines:
        return cards.take_back_question(self._changes.config, self._changes.before)

    def _offer(self, proposal: Proposal, settings: str, leave_report: Callable[[], Line]) -> None:
        if not self._ask(report.remarks(proposal), report.question(proposal)):
            self._take_nothing(say("stick.left"), leave_report)
            return
        try:
            self._changes.take(settings, proposal.ledger)
            self._machine.restart_the_table()
            answer = self._machine.send(Request())
            if answer is None or answer.fell_back:
                raise OSError("the table does not start with them")
            if proposal.is_risky and not self._ask((), (say("stick.still_working"),)):
                raise OSError("nobody has said that the buttons and the sound still work")
            self._changes.keep()
        except OSError as error:
            self._give_up(f"The stick's files are not kept: {error}", leave_report())
            return
        self._number_the_stick(proposal)
        tip = [say("stick.to_play_only_yours")] * proposal.mixes_new_cards
        self._tell(say("stick.taken"), *tip, leave_report())

    def _number_the_stick(self, proposal: Proposal) -> None:
        """It may have gone. If so, this is done when it is next plugged in."""
        if not proposal.sticks_ledgers:
            return
        with suppress(OSError), self._machine.mounted(writable=True) as stick:
            ledgers = proposal.sticks_ledgers.items()
            moved = {str(stick / Path(p).relative_to(self._stick)): data for p, data in ledgers}
            _write_ledgers(moved, stick)

    def _give_up(self, cause: str, *about_the_report: Line) -> None:
        log.warning("%s", cause)
        # If the card cannot be written, the next start tries again.
        with suppress(OSError):
            self._changes.recover()
        self._machine.restart_the_table()
        self._changes.tidy()
        self._tell(say("stick.failed"), *about_the_report)

    def _tell(self, *lines: Line) -> None:
        self._send(Request(lines))

    def _ask(self, news: Lines, question: Lines) -> bool:
        return self._send(Request(news, question)).yes

    def _send(self, request: Request) -> Answer:
        """A table that is dead says nothing, and takes nothing, but still gets its report."""
        return self._machine.send(request) or Answer()


def _shrunk(picture: str) -> bytes | Refusal:
    try:
        return shrunk(Path(picture))
    except BadInput as error:
        return Refusal("cards", str(error))


def _write_ledgers(ledgers: Mapping[str, bytes], place: Path) -> None:
    for name, data in ledgers.items():
        if Path(name).name == cards.LEDGER and _lies_in(name, place):
            write_durably(Path(name), data)


def _lies_in(file: str, folder: Path) -> bool:
    """Root takes no name on trust from a process that has parsed a stick."""
    return Path(file).resolve().is_relative_to(folder.resolve())
