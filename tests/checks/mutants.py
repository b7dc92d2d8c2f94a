"""Breaks the rules on purpose, one at a time, and expects the tests to notice each break.

    python -m tests.checks.mutants [GAME ...] [--only WORDS]

tests/GAME/mutants.toml lists the breaks. `file` starts at the top of the project, and `old` must
occur in it exactly once:

    [[mutant]]
    rule = "The highest roll starts"
    file = "pi_controller/games/whatzit/rules/seating.py"
    old = "max(rolled.values())"
    new = "min(rolled.values())"

The work is done in a temporary copy, so the checkout is never touched.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from msgspec import Struct

from pi_controller.core.errors import BadInput
from pi_controller.core.toml import read_toml

ROOT = Path(__file__).parents[2]
GAMES = sorted(path.parent.name for path in ROOT.glob("tests/*/mutants.toml"))
SECONDS_LIMIT = 300


class Mutant(Struct, frozen=True):
    rule: str
    file: str
    old: str
    new: str


class Listing(Struct, frozen=True):
    mutant: tuple[Mutant, ...]


def listed(game: str) -> tuple[Mutant, ...]:
    """Raises `BadInput` for a break that no longer fits the code."""
    path = ROOT / "tests" / game / "mutants.toml"
    mutants = read_toml(path, Listing).mutant
    for mutant in mutants:
        source = ROOT / mutant.file
        found = source.read_text("utf-8").count(mutant.old) if source.is_file() else 0
        if found != 1:
            raise BadInput(
                f"{path}: {mutant.rule}: `old` is in {mutant.file} {found} times, not 1."
            )
    return mutants


@contextmanager
def project_copy() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        # All of it, since tests also read the docs and the builds' settings.
        not_source = shutil.ignore_patterns(".*", "build", "__pycache__")
        shutil.copytree(ROOT, copy, ignore=not_source, dirs_exist_ok=True)
        yield copy


@contextmanager
def applied(mutant: Mutant, copy: Path) -> Iterator[None]:
    path = copy / mutant.file
    sound = path.read_text("utf-8")
    _rewrite(path, sound.replace(mutant.old, mutant.new))
    try:
        yield
    finally:
        _rewrite(path, sound)


def _rewrite(path: Path, text: str) -> None:
    path.write_text(text, "utf-8")
    # Python trusts its compiled copy of a file that keeps its size within the same second.
    for compiled in path.parent.glob(f"__pycache__/{path.stem}.*"):
        compiled.unlink()


def run_tests(game: str, copy: Path) -> subprocess.CompletedProcess[str]:
    flags = ["-x", "-q", "--tb=no", "-rfE", "-p", "no:cacheprovider"]
    return subprocess.run(
        [sys.executable, "-m", "pytest", *flags, f"tests/{game}"],
        cwd=copy,
        env=os.environ | {"PYTHONPATH": str(copy)},
        capture_output=True,
        text=True,
        timeout=SECONDS_LIMIT,
    )


def is_caught(game: str, mutant: Mutant, copy: Path) -> bool:
    """Only a failed test counts. A break that stops the code from loading proves nothing."""
    try:
        with applied(mutant, copy):
            result = run_tests(game, copy)
    except subprocess.TimeoutExpired:
        print(f"MISSED  {mutant.rule}: no test failed before one hung", flush=True)
        return False
    failed = [row for row in result.stdout.splitlines() if row.startswith("FAILED ")]
    caught = result.returncode == pytest.ExitCode.TESTS_FAILED and bool(failed)
    if caught:
        print(f"caught  {mutant.rule}: {failed[0].split()[1].partition('::')[2]}", flush=True)
    else:
        print(f"MISSED  {mutant.rule}: {result.stdout.strip().splitlines()[-1]}", flush=True)
    return caught


def check(game: str, words: str) -> bool:
    mutants = [mutant for mutant in listed(game) if words.lower() in mutant.rule.lower()]
    with project_copy() as copy:
        if (unbroken := run_tests(game, copy)).returncode:
            print(f"The tests of {game} fail with nothing broken:\n{unbroken.stdout}")
            return False
        caught = sum(is_caught(game, mutant, copy) for mutant in mutants)
    print(f"{game}: the tests caught {caught} of {len(mutants)} broken rules.")
    return caught == len(mutants) > 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"default: {' '.join(GAMES)}")
    parser.add_argument("--only", default="", metavar="WORDS", help="rules that hold these words")
    args = parser.parse_args()
    try:
        passed = [check(game, args.only) for game in args.games or GAMES]
    except BadInput as error:
        print(error, file=sys.stderr)
        return 2
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
