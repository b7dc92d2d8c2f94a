import pytest

from pi_controller.core.structs import replace
from pi_controller.daemon.storage import StateFolder
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.interface import Choose, Wait
from pi_controller.games.whatzit.bots import Bots, Skill
from pi_controller.games.whatzit.cards import CardSettings, load_cards
from pi_controller.games.whatzit.cards.decks import for_juniors
from pi_controller.games.whatzit.settings import CardStyle
from pi_controller.games.whatzit.track import load_track
from tests.table.tables import press
from tests.whatzit.play import REPLACE, Table, cards, cards_for_all_ages, own_cards


def three_players(deck=None, **more):
    return Table(deck, **more).start("p1", "p2", "p3")


def test_a_card_goes_to_the_back_of_its_own_deck(table):
    regular, wicked = table.draw(20), table.draw(10, white=5)
    assert (sorted(regular), sorted(wicked)) == (list(range(1, 21)), list(range(101, 111)))
    assert (table.draw(20), table.draw(10, white=5)) == (regular, wicked)


def test_the_seed_shuffles_the_decks():
    orders = {tuple(three_players(seed=seed).draw(5)) for seed in (1, 1, 2, 3)}
    assert len(orders) == 3


def test_the_order_carries_over_to_the_next_game(table):
    order = three_players().draw(20)
    table.draw(7)
    table.new_game(seed=99)
    assert table.start("p2", "p3", "p4").draw(13) == order[7:]


def test_cards_keep_their_order_when_others_come_and_go(table):
    order = three_players().draw(20)
    table.draw(5)
    gone = {order[4], order[5], order[9]}
    table.restart(cards(regular=set(range(1, 31)) - gone))
    later = table.draw(27)
    assert len(set(later)) == 27
    assert [card for card in later if card <= 20] == [
        card for card in order[5:] + order[:5] if card not in gone
    ]


def test_a_called_card_that_has_gone_is_replaced_before_the_timer_starts(table):
    table.roll(1, "all")
    gone = table.card
    table.restart(cards(regular=set(range(1, 21)) - {gone}))
    table.press("yes")
    assert (table.said, table.waiting) == (["card_gone"], "reveal")
    assert table.card != gone


def test_a_shown_card_that_has_gone_is_played_to_its_end(table):
    table.show(1, "all")
    table.restart(deck=[])
    table.solve("p2")
    assert table.said[:3] == ["right", "read_answer", "advance p2 1"]


def test_an_empty_deck_borrows_from_the_other():
    table = three_players(cards(wicked=()))
    table.show(5, "solo")
    assert (table.deck, table.card <= 20) == ("wicked", True)


def test_a_tie_over_a_decks_only_card_borrows_from_the_other():
    table = three_players(cards(regular=[1]))
    table.show(1, "all")
    table.press("p1", "p2", "magic")
    assert table.card > 100


def test_a_card_that_comes_straight_round_again_is_a_secret_again():
    table = three_players(cards(regular=[1], wicked=()))
    table.pass_turn()
    table.roll(1, "all")
    assert (table.card, table.told) == (1, None)


@pytest.mark.parametrize("setup", [{"cards": CardStyle.LOOSE}, {"deck": []}])
def test_with_loose_cards_only_the_deck_is_named_and_no_answer_told(setup):
    table = three_players(**setup)
    table.roll(5, "all")
    assert (table.card, table.view.digits, table.prompt[1]) == (None, "", "draw_card p3 wicked")
    table.press("yes")
    assert table.sheet.private == ""
    table.solve("p2")
    assert table.said[:3] == ["right", "read_and_return", "advance p2 5"]


def test_the_menu_changes_cards_at_once_until_the_puzzle_shows(table):
    table.roll(1, "all")
    called = table.card
    table.choose_cards("loose")
    assert table.card is None
    table.choose_cards("book")
    table.press("yes")
    table.choose_cards("loose")
    assert table.card == called
    table.run_out_of_time()
    assert table.pass_turn() is None


def test_an_unknown_choice_is_refused(table):
    table.refusal(Choose("cards", "scrolls"))
    table.refusal(Choose("level", "book"))


def test_cards_that_were_replaced_undone_or_tied_over_count_as_played(table):
    seen = []
    for presses in (REPLACE, "yes"), ("undo",):
        if table.waiting == "roll":
            table.roll(1, "all")
        seen.append(table.card)
        table.press(*presses)
    table.show(1, "duel", against="p4")
    seen.append(table.card)
    table.press("p1", "p4", "magic")
    seen.append(table.card)
    table.reseat("skip")
    assert table.draw(20)[16:] == seen


def test_a_junior_gets_no_card_that_an_adult_has_had_while_there_is_another():
    table = Table(cards_for_all_ages()).start("p1")
    adults = table.draw(20)
    table.new_game()
    table.start("p1").reseat("junior", "p1")
    juniors = table.draw(9)
    assert set(juniors[:5]) == {577, 578, 579, 101, next(card for card in adults if card <= 4)}
    assert juniors[4:8] == [card for card in adults if card <= 4]


def test_an_adult_leaves_the_cards_that_suit_juniors_till_last():
    table, adults = Table(cards_for_all_ages()).start("p1", "p2"), []
    table.reseat("junior", "p2")
    for _ in range(20):
        adults += table.draw(1)
        table.reseat("skip")
    assert sorted(adults[16:]) == [1, 2, 3, 4]


@pytest.mark.parametrize("junior", [False, True])
def test_the_owners_new_cards_come_first_and_then_take_their_turn(junior):
    ours = [replace(card, junior=True) for card in cards(wicked=())]
    own = [replace(card, junior=True) for card in own_cards(range(1001, 1004))]
    table = Table(ours, junior=junior).start("p1")
    before = table.draw(5)
    table.restart(ours + own)
    after = table.draw(24)
    assert sorted(after[:3]) == [1001, 1002, 1003]
    assert after[18:] == [*before, after[0]]


@pytest.mark.parametrize("style", [CardStyle.BOOK, CardStyle.SHORT])
def test_a_deck_that_the_owner_has_replaced_is_dealt_to_juniors_too(style):
    wicked = [card for card in cards_for_all_ages() if card.deck == "wicked"]
    table = Table(own_cards([1001, 1002]) + wicked, junior=True, cards=style).start("p1")
    assert sorted(table.draw(2)) == [1001, 1002]
    assert sorted(table.draw(2, white=5)) == [101, 579]


def test_a_replaced_deck_does_not_borrow_our_cards_for_a_junior():
    wicked = [card for card in cards_for_all_ages() if card.deck == "wicked"]
    assert Table(own_cards([1001]) + wicked, junior=True).start("p1").draw(3) == [1001] * 3


def test_an_owners_card_beside_ours_is_for_juniors_only_if_it_is_marked_so():
    assert max(card.number for card in for_juniors(cards_for_all_ages() + own_cards([1001]))) == 579


def cards_of_a_game(table, bots):
    called = []
    while table.waiting != "over":
        move, before = bots.next_move(table.view.public), table.waiting
        if move is None:
            table.run_out_of_time()
        elif not isinstance(move, Wait):
            table.send(move)
        if table.waiting == "reveal" and before != "reveal":
            called.append((table.card, table.junior))
    return called


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("skill", [Skill(), Skill(0.35, 0.15)], ids=["average", "weak"])
def test_two_adults_and_two_juniors_play_six_games_and_no_card_comes_twice(skill, seed):
    ours, seats, called = load_cards(CardSettings()), ("p1", "p2", "p3", "p4"), []
    table = Table(ours, load_track(), seed)
    for game in range(6):
        table.start(*seats).reseat("junior", "p2")
        table.reseat("junior", "p4")
        called += cards_of_a_game(table, Bots(seed * 6 + game, seats, skill))
        table.restart(ours, load_track())
        table.new_game()
    assert len({card for card, _ in called}) == len(called) > 200
    assert {card for card, junior in called if junior} <= {c.number for c in ours if c.junior}
    assert max(card for card, junior in called if not junior) < 577


def test_no_card_comes_twice_in_six_evenings_on_one_state_folder(tmp_path):
    seats, called = ("p1", "p2", "p3", "p4"), []
    for evening in range(6):
        table = VirtualTable(game="whatzit", seed=evening, storage=StateFolder(tmp_path))
        press(table, *seats, "menu", "dungeon", "armory", "p2", "p4", "menu", "yes")
        assert table.public.juniors == ("p2", "p4")
        bots = Bots(evening, seats)
        while table.public.waiting != "over":
            called += [table.public.card] * (table.public.waiting == "reveal")
            table.do(table.ask(bots))
        table.close()
    assert len(set(called)) == len(called) > 200
