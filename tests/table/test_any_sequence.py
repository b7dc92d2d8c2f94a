"""Whatever is pressed, rolled or waited out, the whole table keeps its promises."""

import random

import pytest

from pi_controller.core.controls import BUZZERS, DICE, LAMPS, button_for
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.interface import Press, Roll, Wait
from pi_controller.games.whatzit.settings import Judge, Length, WhatzitSettings
from pi_controller.settings import Settings
from pi_controller.table.scene import Mode
from pi_controller.table.settings import TableSettings
from tests.table.tables import play_to_the_end, press, restart

GAMES = "whatzit", "whoowasit"
TABLES = (
    Settings(),
    Settings(table=TableSettings(kiosk=True)),
    Settings(whatzit=WhatzitSettings(judge=Judge.PLAYERS, junior=True)),
    Settings(whatzit=WhatzitSettings(length=Length.QUICK), table=TableSettings(say_choices=True)),
)


def any_move(table, dice):
    luck = dice.random()
    if luck < 0.55 and (lit := table.mock.lit()):
        return Press(dice.choice(lit))
    if luck < 0.85:
        return Press(dice.choice(LAMPS))
    if luck < 0.95:
        die = dice.choice(list(DICE))
        return Roll(die, dice.choice(DICE[die]))
    return Wait(dice.choice([1, 12, 35, 310]))


def change_a_seat(table, dice):
    juniors = [button_for(2)] * dice.randrange(2)
    press(table, "menu", button_for(10), *juniors, dice.choice(BUZZERS), "menu")


def put_aside_and_come_back(table):
    known = table.public
    here = GAMES.index(known.game)
    press(table, "menu", button_for(3), button_for(2 - here))
    assert table.public.game != known.game
    table.press("yes" if table.public_data["menu"] else "p6")
    press(table, "menu", button_for(3), button_for(1 + here), "yes")
    assert table.public == known


@pytest.mark.parametrize("seed", range(8))
def test_no_sequence_breaks_the_table_or_its_save(seed, caplog):
    dice = random.Random(seed)
    table = VirtualTable(TABLES[seed // 2], game=GAMES[seed % 2], seed=seed)
    for count in range(200):
        table.do(any_move(table, dice))
        scene = table.daemon.status.scene
        if scene.mode in (Mode.PLAY, Mode.MENU):
            assert scene.prompt
            assert table.mock.lit()
        if count % 25 == 10 and scene.mode is Mode.PLAY:
            change_a_seat(table, dice)
        if count % 50 == 49 and table.public and table.public.waiting != "over":
            known = table.public
            table = restart(table, known.game)
            assert table.public == known
            if known.waiting != "join":
                put_aside_and_come_back(table)
    assert not caplog.records
    assert play_to_the_end(restart(table, "whoowasit")).public.outcome
