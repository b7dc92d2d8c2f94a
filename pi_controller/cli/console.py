"""`pi-controller console`: the table as text."""

import argparse
import io
import sys
from collections.abc import Iterator
from contextlib import closing

from pi_controller.cli.options import (
    add_table_options,
    lasting_storage,
    passing_storage,
    record_card_numbers,
)
from pi_controller.console.commands import read_lines
from pi_controller.console.people import talk
from pi_controller.console.programs import answer_in_json
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.settings import load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_options(parser, state_help="save here and resume from here (default: keep nothing)")
    parser.add_argument("--save", action="store_true", help="save in your user's state folder")
    parser.add_argument("--json", action="store_true", help="answer each line with a line of JSON")


def run(args: argparse.Namespace) -> int:
    settings = load_settings(args.config)
    storage = (lasting_storage if args.save else passing_storage)(args.state_dir)
    with closing(VirtualTable(settings, game=args.game, seed=args.seed, storage=storage)) as table:
        if args.state_dir or args.save:
            record_card_numbers(settings)
        answers = answer_in_json(table, _input()) if args.json else talk(table, _input())
        for answer in answers:
            print(answer, flush=True)
            if not args.json and sys.stdin and sys.stdin.isatty():
                print("> ", end="", flush=True)
    return 0


def _input() -> Iterator[str]:
    """A generator, so that nothing is read until the first answer has been printed."""
    if sys.stdin:
        yield from read_lines(io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False)))
