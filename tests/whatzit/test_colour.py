"""Leaving out the puzzles that need colour."""

from pi_controller.core.controls import button_for
from pi_controller.core.structs import replace
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.interface import Choose
from pi_controller.games.whatzit.settings import CardSettings
from pi_controller.settings import Settings
from tests.table.tables import heard, press
from tests.whatzit.play import Table, cards

ODD_ONES_NEED_IT = [replace(card, needs_colour=card.number % 2 == 1) for card in cards()]


def colours_in(table):
    return {card % 2 == 1 for card in table.draw(20)}


def test_the_menu_leaves_them_out_and_brings_them_back_whatever_the_setting():
    table = Table(ODD_ONES_NEED_IT, colour=False).start("p1")
    assert colours_in(table) == {False}
    table.send(Choose("colour", "on"))
    assert colours_in(table) == {False, True}
    table.send(Choose("colour", "off"))
    assert colours_in(table) == {False}


def test_a_card_that_is_called_but_not_shown_gives_way():
    table = Table(ODD_ONES_NEED_IT).start("p1")
    table.roll(1, "all")
    for _ in ODD_ONES_NEED_IT:
        if table.card % 2 == 0:
            table.press("speak", "yes")
    assert table.card % 2 == 1
    table.send(Choose("colour", "off"))
    assert table.card % 2 == 0


def test_a_game_under_way_follows_a_change_of_the_setting():
    table = Table(ODD_ONES_NEED_IT).start("p1")
    table.restart(ODD_ONES_NEED_IT, colour=False)
    assert colours_in(table) == {False}


def test_cards_that_all_need_colour_are_better_than_none():
    table = Table([replace(card, needs_colour=True) for card in cards()]).start("p1")
    table.send(Choose("colour", "off"))
    assert None not in table.draw(3)


def test_the_choice_is_on_the_page_of_the_cards():
    table = VirtualTable(Settings(cards=CardSettings(colour=False)), game="whatzit")
    press(table, "menu", button_for(5))
    assert table.daemon.status.scene.in_force == (button_for(1), button_for(5))
    table.press(button_for(4))
    assert "You have chosen: We play the puzzles that need colour." in heard(table)
