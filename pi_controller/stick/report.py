"""What the table says about a stick, and the report that it leaves there."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from pi_controller.core.errors import BadInput, harmless
from pi_controller.core.files import read_bytes
from pi_controller.core.lines import Lines, say
from pi_controller.daemon.storage import SIZE_LIMIT
from pi_controller.doctor.findings import Finding, skipped
from pi_controller.stick.card_change import EVERY_CARD
from pi_controller.stick.cards import LEDGER
from pi_controller.stick.checking import Proposal, Refusal, Verdict
from pi_controller.stick.contents import (
    CARDS,
    FOLDER,
    KEYS_FOR_GAME_FILES,
    PICTURE_CARDS,
    REMOVE_FILE,
    REPORTS,
    SETTINGS_FILE,
    SOUNDS,
    our_folders,
)

_MOST_SAVES = 20
_GAME_FILES = "\n".join(
    f"{key.name + '.toml':16}Your own {key.name}." for key in KEYS_FOR_GAME_FILES
)
_READ_ME = f"""\
Put any of these in the stick's folder pi-controller, and plug it into the table.

{CARDS + "/":16}Spreadsheets of puzzle cards, with any pictures that they name.
{PICTURE_CARDS + "/":16}Pictures, each named after its answer.
{SOUNDS + "/":16}Recordings, such as {SOUNDS}/clips/host/Welcome to the games table.wav
{SETTINGS_FILE:16}Only the settings that you want to change.
{_GAME_FILES}
{REMOVE_FILE:16}Cards to remove, one a line: a number, 1001-1020, an answer, or {EVERY_CARD}.

To play only your own cards, start Whatzit? and press Menu, 5, 6.
cards.txt lists the cards of your own that the table had when it wrote this report.
"""
_ABOUT_NUMBERS = (
    "New cards are listed below with the table's numbers, and the others are in cards.txt. "
    f"Once the table has taken these cards, it writes their numbers into {LEDGER} beside them "
    "on this stick. Print from here, or copy that file to where you keep the cards."
)
_IN_PLAY = skipped(
    "the rest", "A game was being played. To check the wiring, plug the stick in between games."
)


class _Examination(Struct):
    findings: list[Finding]


def remarks(proposal: Proposal) -> Lines:
    """What the report says more about."""
    tally = proposal.cards
    lines = (
        (proposal.unreadable, say("stick.unreadable")),
        (proposal.loose_pictures, say("stick.loose_pictures")),
        (tally.to_print_again, say("stick.print_again", count=len(tally.to_print_again))),
        (tally.to_compare, say("stick.compare_numbers")),
        (proposal.warnings, say("stick.warnings")),
    )
    return tuple(line for cause, line in lines if cause)


def question(proposal: Proposal) -> Lines:
    gains = {
        "stick.cards": len(proposal.cards.added),
        "stick.cards_changed": len(proposal.cards.changed),
        "stick.recordings": proposal.recordings,
        "stick.settings": len(proposal.changed_keys),
    }
    losses = {
        "stick.cards_removed": len(proposal.cards.removed),
        "stick.cards_left_out": proposal.cards_left_out,
        "stick.card_files_dropped": len(proposal.cards_dropped),
        "stick.recordings_removed": proposal.recordings_lost,
    }
    counts = (say(line, count=count) for line, count in (gains | losses).items() if count)
    last = say("stick.take_and_remove") if any(losses.values()) else say("stick.take")
    return say("stick.holds"), *counts, last


def verdict_text(verdict: Verdict) -> str:
    if isinstance(verdict, Refusal):
        return f"Nothing was taken. Mend this, and plug the stick in again:\n\n{verdict.cause}\n"
    return changes_text(verdict, "The table offered to make these changes.")


def changes_text(proposal: Proposal, heading: str) -> str:
    tally = proposal.cards
    summary = [f"There is nothing new for the table. It looks in the folder {FOLDER}."]
    if proposal.settings is not None:
        summary = [
            heading,
            f"Cards: {len(tally.added)} new, {len(tally.changed)} changed, "
            f"{len(tally.removed)} removed",
            f"Recordings: {proposal.recordings} new, {proposal.recordings_lost} removed",
            f"Settings: {', '.join(proposal.changed_keys) or 'none'}",
        ]
    about_numbers = [_ABOUT_NUMBERS] * bool(tally.to_print_again or tally.to_compare)
    parts = {
        "Not taken:": proposal.unreadable + proposal.loose_pictures,
        "Warnings:": proposal.warnings,
        "Card files on the table that cannot be read, and are dropped:": proposal.cards_dropped,
        "Paper must show the table's numbers:": tally.to_print_again + about_numbers,
        "New cards:": tally.added,
        "Changed cards:": tally.changed,
        "Removed cards:": tally.removed,
    }
    paragraphs = [summary, *([title, *lines] for title, lines in parts.items() if lines)]
    return "\n\n".join(map("\n".join, paragraphs)) + "\n"


def doctors_text(printed: bytes) -> str:
    try:
        findings = msgspec.json.decode(printed, type=_Examination).findings
    except msgspec.DecodeError:
        return "The doctor could not finish. log.txt says why.\n"
    # The doctor stops at a service that is running, and tells its user to stop that.
    if findings and findings[-1].check == "service":
        findings[-1] = _IN_PLAY
    return "".join(f"{finding.as_text()}\n" for finding in findings)


def saves_in(state: Path) -> dict[str, bytes]:
    saves = {}
    # A pile of ruined saves must not crowd out the game.
    files = sorted(filter(Path.is_file, state.glob("*")), key=lambda path: "ruined" in path.name)
    for path in files[:_MOST_SAVES]:
        with suppress(BadInput):
            saves[path.name] = read_bytes(path, SIZE_LIMIT)
    return saves


def write_report(stick: Path, table: str, texts: dict[str, str], saves: dict[str, bytes]) -> None:
    """Into a new folder each time, so that nothing on the stick is ever overwritten."""
    reports = next(iter(our_folders(stick)), stick / FOLDER) / REPORTS
    for folder in reports.parent, reports:
        if folder.is_symlink():
            raise BadInput(f"{folder}: is a link. Rename it.")
        folder.mkdir(exist_ok=True)
    # A Pi may not know the date.
    counts = (name.removeprefix(f"{table}-") for name in os.listdir(reports))  # noqa: PTH208
    folder = reports / f"{table}-{max(map(int, filter(str.isdecimal, counts)), default=0) + 1}"
    (folder / "saves").mkdir(parents=True)
    files = {name: harmless(text).encode() for name, text in texts.items()}
    files |= {f"saves/{Path(name).name}": data for name, data in saves.items()}
    for name, data in (files | {"read-me.txt": _READ_ME.encode()}).items():
        with (folder / name).open("xb") as file:
            file.write(data)
            file.flush()
            # Unmounting would not report a stick that is full or gone.
            os.fsync(file.fileno())
