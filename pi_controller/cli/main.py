"""Finds the command that was asked for. Only its module is imported, as some are very large."""

import argparse
import gc
import importlib
import io
import logging
import os
import sys
from collections.abc import Sequence

from pi_controller.core.errors import BadInput, Unavailable, harmless

COMMANDS = {
    "play": "play on this computer, with its whole screen as the television",
    "sim": "play the whole table in a window, with its buttons, lamps and dice",
    "console": "play the table as text, in a terminal or from a script",
    "demo": "watch bots play a whole game",
    "run": "run the daemon on a Pi, or with --mock on any machine",
    "doctor": "check the wiring and say what to fix",
    "print": "write the boards, cards and books as PDF",
    "cards": "list and check the puzzle cards",
    "record": "record the spoken lines and your own cards' answers",
    "read-dice": "read dice in photographs, to aim and try the camera",
    "panel": "put a word on the digits while the daemon is not running",
    "stick": "handle a USB stick; an installed table runs this by itself",
}


class _Harmless(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return harmless(super().format(record))


class _Version(argparse.Action):
    """argparse's own needs the version beforehand, and looking it up would slow every start."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(parser.prog, version(parser.prog))
        parser.exit()


def main(argv: Sequence[str] | None = None) -> int:
    # Importing makes little garbage, and searching for it every 700 objects slows a start by 6%.
    gc.set_threshold(50_000)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    to_terminal = logging.StreamHandler()
    to_terminal.setFormatter(_Harmless("%(levelname)s: %(message)s"))
    logging.basicConfig(handlers=[to_terminal])
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A card may hold what the terminal cannot show.
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = list(sys.argv[1:] if argv is None else argv)
    try:
        args = _parser(asked_for=arguments[0] if arguments else "").parse_args(arguments)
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


def _parser(asked_for: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("pi-controller", description="A Raspberry Pi games table.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    # The others are needed only to list them.
    for name in [asked_for] if asked_for in COMMANDS else COMMANDS:
        purpose = COMMANDS[name]
        command = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        if name == asked_for:
            module = importlib.import_module(f"pi_controller.cli.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
