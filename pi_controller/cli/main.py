"""Finds the command that was asked for. Only its module is imported, to keep start-up quick."""

import argparse
import importlib
import io
import logging
import os
import sys
from collections.abc import Sequence
from functools import partial

from pi_controller.core.errors import BadInput, Unavailable, harmless

# The command, its module and what it does.
COMMANDS = {
    "sim": ("sim", "play the whole table in a window, with sound"),
    "console": ("console", "play the table as text, in a terminal or from a script"),
    "demo": ("demo", "watch bots play a whole game"),
    "run": ("run", "run the daemon on a Pi, or with --mock on any machine"),
    "doctor": ("doctor", "check the wiring and say what to fix"),
    "print": ("print_kit", "write the boards, cards and books as PDF"),
    "cards": ("cards", "list and check the puzzle cards"),
    "record": ("record", "record the spoken lines and your own cards' answers"),
    "read-dice": ("read_dice", "read dice in photographs, to aim and try the camera"),
    "panel": ("park_panel", "put a word on the digits while the daemon is not running"),
    "stick": ("stick", "handle a USB stick; an installed table runs this by itself"),
}


class _Harmless(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return harmless(super().format(record))


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    to_terminal = logging.StreamHandler()
    to_terminal.setFormatter(_Harmless("%(levelname)s: %(message)s"))
    logging.basicConfig(handlers=[to_terminal])
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A card may hold what the terminal cannot show.
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = list(sys.argv[1:] if argv is None else argv)
    try:
        args = _parser(asked_for=arguments[:1]).parse_args(arguments)
        exit_code: int = args.run(args)
    except (BadInput, Unavailable) as error:
        print(f"pi-controller: {error}", file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Stop Python's last flush from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        print(f"pi-controller: {harmless(str(error))}", file=sys.stderr)
        return 1
    return exit_code


def _parser(asked_for: list[str]) -> argparse.ArgumentParser:
    # At each new option, argparse would import shutil and measure the terminal. Only help needs it.
    unmeasured = partial(argparse.HelpFormatter, width=80)
    parser = argparse.ArgumentParser(
        prog="pi-controller", description="A Raspberry Pi games table.", formatter_class=unmeasured
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    # The others are needed only to list them, in the help or an error.
    for name in COMMANDS.keys() & asked_for or COMMANDS:
        module_name, purpose = COMMANDS[name]
        command = commands.add_parser(
            name, help=purpose, description=purpose, allow_abbrev=False, formatter_class=unmeasured
        )
        if name in asked_for:
            module = importlib.import_module(f"pi_controller.cli.{module_name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    for each in parser, *commands.choices.values():
        each.formatter_class = argparse.HelpFormatter
    return parser
