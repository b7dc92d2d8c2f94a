"""The slow check that breaks the rules is seldom run, so its lists are kept fresh here."""

import pytest

from tests.checks.mutants import GAMES, listed


@pytest.mark.parametrize("game", GAMES)
def test_every_listed_break_still_fits_the_code(game):
    assert listed(game)
