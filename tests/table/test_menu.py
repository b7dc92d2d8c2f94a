import pytest

from pi_controller.core.controls import button_for
from pi_controller.core.lines import say
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.devices.wiring import Part, Wiring
from pi_controller.settings import Settings
from pi_controller.table.settings import RollSource, TableSettings
from tests.sound.card import NotingCard
from tests.sound.wordings import wordings
from tests.table.tables import (
    heard,
    press,
    restart,
    whatzit_guessing,
    whoowasit_at_first_turn,
)


def choose(table, *numbers):
    press(table, "menu", *map(button_for, numbers))


def test_the_menu_reads_out_a_number_for_each_lamp_that_it_lights():
    table = whoowasit_at_first_turn()
    table.press("menu")
    assert heard(table).count("Number") == len(set(table.mock.lit()) - {"menu"})


def test_a_roll_during_the_wiring_test_does_not_have_the_menu_read_out():
    table = whoowasit_at_first_turn()
    choose(table, 8)
    table.hear()
    table.roll("castle", "2")
    assert len(table.hear()) == 1


@pytest.mark.parametrize("way_out", ["menu", "no", "undo"])
def test_leaving_the_menu_changes_nothing_and_says_whose_turn_it_is(way_out):
    table = whoowasit_at_first_turn()
    before = table.public_data
    table.press("menu")
    table.hear()
    table.press(way_out)
    assert table.public_data == before
    assert "Red" in heard(table)


def test_the_menu_stops_the_timer_and_takes_no_buzz():
    table = whatzit_guessing()
    table.wait(9.5)
    table.press("menu")
    table.wait(100)
    press(table, "p2", "menu")
    assert (table.public.waiting, table.mock.display()) == ("guess", "20")


def test_the_menu_says_where_the_game_stands():
    table = whatzit_guessing()
    table.press("menu")
    table.hear()
    table.press("nursery")
    assert "Red" in heard(table)


def test_the_volume_changes_at_once_and_survives_a_restart():
    table = VirtualTable(output=NotingCard())
    usual = table.output.gain
    choose(table, 2, 1)
    assert table.output.gain < usual
    assert VirtualTable(storage=table.storage, output=NotingCard()).output.gain == table.output.gain


def test_another_game_must_be_confirmed():
    table = whoowasit_at_first_turn()
    choose(table, 3)
    table.press("no")
    assert table.public_data["waiting"] == "roll"
    choose(table, 3)
    # "Play another game" here would hide that Yes ends this one.
    assert table.daemon.status.scene.entries["yes"] == say("table.go_ahead")
    table.press("yes")
    assert table.public_data["game"] is None


def test_a_game_that_was_given_up_does_not_come_back():
    table = whoowasit_at_first_turn()
    choose(table, 3)
    table.press("yes")
    assert restart(table, "whoowasit").public_data["waiting"] == "join"


def test_a_level_chosen_before_play_applies_at_once():
    table = VirtualTable(game="whoowasit")
    choose(table, 5, 3)
    assert table.public.level == "hard"


def test_a_level_chosen_in_mid_game_waits_for_the_next_even_over_a_restart():
    table = whoowasit_at_first_turn()
    choose(table, 5, 2)
    assert table.public.level == "easy"
    table = restart(table, "whoowasit")
    choose(table, 3)
    press(table, "yes", "armory")
    assert table.public.level == "medium"


def test_young_child_mode_and_classic_play_are_in_the_menu():
    table = VirtualTable(game="whoowasit")
    choose(table, 6, 2)
    choose(table, 7, 2)
    assert (table.public.young_child, table.public.guided) == (True, False)


def test_a_reader_that_was_chosen_and_then_taken_out_is_forgotten():
    table = VirtualTable()
    choose(table, 4, 3)
    assert table.daemon.table.session.chosen.rolls is RollSource.CRADLE
    smaller = Settings(wiring=Wiring(absent=(Part.CRADLE,)))
    table = restart(table, settings=smaller)
    assert table.daemon.table.session.chosen.rolls is RollSource.CONTROLLER


def test_the_choice_of_dice_survives_a_restart_until_the_setting_is_changed():
    table = VirtualTable()
    choose(table, 4, 2)
    assert restart(table).daemon.table.session.chosen.rolls is RollSource.KEYED
    changed = Settings(table=TableSettings(rolls=RollSource.CRADLE))
    assert restart(table, settings=changed).daemon.table.session.chosen.rolls is RollSource.CRADLE


@pytest.mark.parametrize("game", ["whatzit", "whoowasit"])
@pytest.mark.parametrize("number", range(1, 8))
def test_every_page_can_be_spoken(game, number):
    table = VirtualTable(game=game)
    choose(table, number)
    assert all(wordings(line)[0].text for line in table.daemon.status.scene.prompt)
