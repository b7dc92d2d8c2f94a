"""The console's language: one command a line."""

import io
from collections.abc import Collection, Iterator
from typing import TypeAlias

from msgspec import Struct

from pi_controller.core.controls import BUTTONS, BUZZERS, COLOURS, LONGEST_GUESS, ROOMS
from pi_controller.core.errors import BadInput
from pi_controller.core.toml import suggest
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.interface import Guess, Press, Roll, Wait
from pi_controller.games.registry import all_dice

LINE_LIMIT = 200
WAIT_LIMIT = 24 * 60 * 60

VERBS = ("press", "hold", "roll", "guess", "wait", "status")
USAGE = "press NAME, hold NAME, roll DIE FACE, guess PLAYER TEXT, wait SECONDS or status"

BUTTON_NAMES = {
    **{button: button for button in BUTTONS},
    **{str(number): room for number, room in enumerate(ROOMS, 1)},
    **{colour: buzzer for buzzer, colour in COLOURS.items()},
}


class Hold(Struct, frozen=True):
    button: str


Command: TypeAlias = Press | Hold | Roll | Guess | Wait


def obey(table: VirtualTable, line: str) -> None:
    """Raises `BadInput`, and changes nothing, for a line that is not a command."""
    command = parse(line, {*table.daemon.table.equipment.pressable, "next"})
    if isinstance(command, Hold):
        table.hold(command.button)
    elif isinstance(command, Guess):
        table.guess(command.player, command.text)
    else:
        table.do(command)
    table.save()


def parse(line: str, fitted: Collection[str] = BUTTONS) -> Command:
    if len(line) > LINE_LIMIT:
        raise BadInput(f"That line is over the limit of {LINE_LIMIT} characters. Use {USAGE}.")
    match line.lower().split():
        case ["press", name]:
            return Press(_button(name, fitted))
        case ["hold", name]:
            return Hold(_button(name, fitted))
        case ["roll", die, face]:
            return _roll(die, face)
        case ["guess", *_]:
            return _guess(*line.split(maxsplit=2)[1:])
        case ["wait", seconds]:
            return Wait(_seconds(seconds))
        case ["status"]:
            return Wait(0)
    raise BadInput(f"{line.strip()!r} is not a command. Use {USAGE}.")


def read_lines(stream: io.BufferedReader) -> Iterator[str]:
    """Takes a script as any editor saves it, and never holds more of a line than the limit."""
    start = stream.peek(2)[:2]
    encoding = "utf-16" if start in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    text = io.TextIOWrapper(stream, encoding=encoding, errors="replace")
    while line := text.readline(LINE_LIMIT + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(io.DEFAULT_BUFFER_SIZE)
        yield line.removesuffix("\n")


def _button(name: str, fitted: Collection[str]) -> str:
    if name not in BUTTON_NAMES:
        raise BadInput(f"There is no button {name!r}. {suggest(name, BUTTON_NAMES)}")
    if BUTTON_NAMES[name] not in fitted:
        instead = (
            "Hold menu to switch off, unless it is a public table."
            if name == "power"
            else "Press a buzzer that stands for it, or reach it with next."
        )
        raise BadInput(
            f"This build has no {name} button. {instead}"
            " To fit one, give it a pin under [wiring.buttons]."
        )
    return BUTTON_NAMES[name]


def _roll(die: str, face: str) -> Roll:
    dice = all_dice()
    if die not in dice:
        raise BadInput(f"There is no die {die!r}. {suggest(die, dice)}")
    if face not in dice[die].faces:
        raise BadInput(f"The {die} die has no face {face!r}. {suggest(face, dice[die].faces)}")
    return Roll(die, face)


def _guess(player: str = "", text: str = "") -> Guess:
    """No error repeats any of it, since others may be guessing."""
    if (buzzer := BUTTON_NAMES.get(player.lower(), "")) not in BUZZERS or not text:
        raise BadInput("Give a player and then their guess, as in: guess red head over heels.")
    if len(text := text.strip()) > LONGEST_GUESS:
        raise BadInput(f"That guess is too long. Use at most {LONGEST_GUESS} characters.")
    return Guess(buzzer, text)


def _seconds(text: str) -> float:
    try:
        if 0 <= (seconds := float(text)) <= WAIT_LIMIT:
            return seconds
    except ValueError:
        pass
    raise BadInput(f"Cannot wait {text!r}. Give a number of seconds from 0 to {WAIT_LIMIT}.")
