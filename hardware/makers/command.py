"""The command line of `python -m hardware.makers` and `python -m docs.makers`."""

import argparse
from collections.abc import Callable


def run_makers(about: str, *makers: Callable[[], None]) -> None:
    """`make_kit` is asked for as "kit". The first line of `about` heads the help."""
    named = {each.__name__.removeprefix("make_"): each for each in makers}
    parser = argparse.ArgumentParser(description=about.splitlines()[0])
    parser.add_argument("only", nargs="?", choices=named, help="by default, all of them")
    only = parser.parse_args().only
    for make in [named[only]] if only else makers:
        make()
