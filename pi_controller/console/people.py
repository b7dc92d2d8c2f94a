"""The console for people: what was said, the board as text, and what can be pressed."""

import unicodedata
from collections.abc import Iterable, Iterator

from pi_controller.console.commands import BUTTON_NAMES, VERBS, obey
from pi_controller.core.controls import ACTIONS, BUTTONS, BUZZERS, ROOMS, number_on
from pi_controller.core.errors import BadInput
from pi_controller.core.labels import Labels
from pi_controller.daemon.storage import MemoryStorage
from pi_controller.daemon.virtual import MOVE_SECONDS, VirtualTable
from pi_controller.games.interface import HasSheet, HasWordedSheet, Sheet
from pi_controller.games.registry import all_dice
from pi_controller.language import labels_for
from pi_controller.sound.utterance import Utterance
from pi_controller.table.guesses import SECONDS_BETWEEN_GUESSES
from pi_controller.table.scene import Mode


def talk(table: VirtualTable, lines: Iterable[str]) -> Iterator[str]:
    yield _help(table) + "\n"
    yield _describe(table)
    shown = _sheet(table).shown
    for line in lines:
        word = line.strip().lower()
        if word in ("quit", "exit"):
            return
        if word in ("help", "?"):
            yield _help(table)
        elif word == "peek":
            yield _sheet(table).private or _labels(table)("console.nothing_to_peek")
        elif word:
            yield _carry_out(table, line.strip(), "" if word == "status" else shown)
            shown = _sheet(table).shown
        if table.daemon.switched_off:
            return


def heard(table: VirtualTable) -> list[str]:
    """All that has been said since the last call, and by whom."""
    return [f"{_speaker(each, _labels(table))}: {each.text}" for each in table.hear()]


def _labels(table: VirtualTable) -> Labels:
    return labels_for(table.settings, table.daemon.status.language)


def _speaker(utterance: Utterance, labels: Labels) -> str:
    """A translation, or another game, may bring voices of its own."""
    try:
        return labels.word("console.voice", utterance.voice)
    except KeyError:
        return utterance.voice.replace("_", " ")


def _help(table: VirtualTable) -> str:
    labels = _labels(table)

    def names(*buttons: str) -> str:
        return " ".join(labels.button(each).lower() for each in buttons)

    def rows(helps: dict[str, str]) -> Iterator[str]:
        width, dice = max(map(len, helps)), ", ".join(all_dice())
        for typed, name in helps.items():
            text = name and labels(f"console.help_{name}", dice=dice)
            yield f"  {typed:{width}}  {text}".rstrip()

    buttons = {
        names(*BUZZERS): "buzzers",
        f"1-10, {names(ROOMS[0])}, {names(ROOMS[1])}, ...": "rooms",
        names(*ACTIONS): "actions",
        names("yes", "no", "undo", "repeat", "menu"): "",
        names("next"): "next",
    }
    commands = {
        "wait 30": "wait",
        "roll white 4": "roll",
        f"guess {names('p1')} ...": "guess",
        "peek": "peek",
        "help, quit": "",
    }
    text = [labels("console.help"), *rows(buttons), labels("console.help_also"), *rows(commands)]
    if isinstance(table.storage, MemoryStorage):
        text.append(labels("console.not_saved"))
    return "\n".join(text)


def _carry_out(table: VirtualTable, line: str, already_shown: str) -> str:
    labels = _labels(table)
    command = _as_command(line, labels)
    verb = command.split()[0].lower()
    try:
        obey(table, command)
    except BadInput as error:
        if table.daemon.status.scene.seconds_left is None:
            return f"{error} {labels('console.more_help')}"
        advice = f"{labels('console.how_to_guess')} {labels('console.more_help')}"
        if table.daemon.table.session.playing.view.typists:
            advice += f"\n{labels('console.how_to_type')}"
        # "hold on" may be an answer, or a command that went wrong.
        return f"{error}\n{advice}" if verb in VERBS else advice
    if verb == "guess":
        # Time stands still while a person types, so their next guess would come too soon.
        table.wait(SECONDS_BETWEEN_GUESSES - MOVE_SECONDS)
        return _describe(table, already_shown, if_silent=labels("console.wrong_guess"))
    return _describe(table, already_shown)


def _as_command(line: str, labels: Labels) -> str:
    """People may name a button alone, and as the table's language has it."""
    buttons = {_plain(labels.button(each)): each for each in BUTTONS} | BUTTON_NAMES
    match line.split(maxsplit=2):
        case _ if _plain(line) in buttons:
            return f"press {buttons[_plain(line)]}"
        case [verb, name, *rest] if (
            verb.lower() in ("press", "hold", "guess") and _plain(name) not in BUTTON_NAMES
        ):
            return " ".join([verb, buttons.get(_plain(name), name), *rest])
    return line


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", " ".join(name.lower().split()))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _describe(table: VirtualTable, already_shown: str = "", if_silent: str = "") -> str:
    parts, labels = heard(table), _labels(table)
    if if_silent and not parts:
        parts.append(if_silent)

    def name(lamp: str) -> str:
        number, words = number_on(lamp), labels.button(lamp).lower()
        return f"{number} ({words})" if number else words

    if (board := _sheet(table).shown) and board != already_shown:
        parts.insert(0, f"\n{board}\n")
    lit = ", ".join(map(name, table.mock.lit())) or labels("console.nothing")
    parts.append(f"[{table.mock.display():^5}]  {labels('console.lit', buttons=lit)}")
    if offered := table.daemon.status.scene.offered:
        parts.append(", ".join(f"{name(at)}: {name(each)}" for at, each in offered.items()))
    return "\n".join(parts)


def _sheet(table: VirtualTable) -> Sheet:
    match, scene = table.daemon.table.session.match, table.daemon.status.scene
    if match is None or scene.mode is not Mode.PLAY or scene.paused:
        return Sheet("")
    if isinstance(match.game, HasWordedSheet):
        return match.game.sheet_in(match.state, _labels(table))
    return match.game.sheet(match.state) if isinstance(match.game, HasSheet) else Sheet("")
