"""One question of the spoken menu, and the buttons that answer it."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from msgspec import Struct

from pi_controller.core.controls import BUZZERS, ROOMS, Glow, Lamps, button_for, number_on
from pi_controller.core.lines import Line, Lines, say
from pi_controller.games.interface import Ask
from pi_controller.table.scene import NEVER_PICKED, Choices, Mode, Scene
from pi_controller.table.stand_ins import StandIns

# Does what an entry stands for at the given time, and returns what to say of it.
Action: TypeAlias = Callable[[float], Lines]


class Entry(Struct, frozen=True):
    label: Line
    action: Action
    in_force: bool = False
    # The game that it opens, whose poster can stand for it.
    game: str | None = None
    # Read out in place of a number and the label, for an entry that has no number.
    hint: Line | None = None
    # A buzzer that stands for it waits for a yes.
    risky: bool = False
    # No buzzer stands for it.
    by_next: bool = False
    # A phone is not offered it, since it could not undo it.
    at_the_table: bool = False


class Page(Struct, frozen=True):
    """The entries are read out after the question, unless it names the buttons itself."""

    name: str
    question: Lines
    entries: dict[str, Entry]
    digits: str = "SEt"
    read_out: bool = True
    # Takes the buzzers, which stand for players and are not entries.
    on_buzzer: Callable[[str], Lines] | None = None
    # The buzzers that blink.
    marked: tuple[str, ...] = ()

    @property
    def ask(self) -> Ask | None:
        among = tuple(button for button in self.entries if number_on(button))
        risky = tuple(button for button in among if self.entries[button].risky)
        by_next = tuple(button for button in among if self.entries[button].by_next)
        return None if self.on_buzzer else Ask(among, risky=risky, by_next=by_next)

    def prompt(self, stand_ins: StandIns) -> Lines:
        lines = [*self.question, *stand_ins.aloud(self.choices, () if self.read_out else ROOMS)]
        for button, entry in self.entries.items():
            is_read = self.read_out and button not in stand_ins.choices
            if is_read and (number := number_on(button)):
                lines += say("table.number", digit=number), entry.label
            elif entry.hint:
                lines.append(entry.hint)
        return tuple(lines)

    @property
    def choices(self) -> Choices:
        return {button: e.label for button, e in self.entries.items() if button not in NEVER_PICKED}

    def scene(self, stand_ins: StandIns) -> Scene:
        entries = self.entries.items()
        return Scene(
            mode=Mode.MENU,
            lamps=self._lamps(),
            digits=self.digits,
            prompt=self.question if stand_ins else self.prompt(stand_ins),
            page=self.name,
            entries={button: entry.label for button, entry in entries},
            in_force=tuple(button for button, entry in entries if entry.in_force),
            marked=self.marked,
            games={button: entry.game for button, entry in entries if entry.game},
        )

    def _lamps(self) -> Lamps:
        buzzers = BUZZERS if self.on_buzzer else ()
        return {seat: Glow.BLINK if seat in self.marked else Glow.STEADY for seat in buzzers} | {
            button: Glow.BLINK if entry.in_force else Glow.STEADY
            for button, entry in self.entries.items()
        }


def numbered(entries: Iterable[Entry], first: int = 1) -> dict[str, Entry]:
    return {button_for(number): entry for number, entry in enumerate(entries, first)}
