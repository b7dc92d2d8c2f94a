"""The server's decisions, with no socket and on a virtual clock."""

import heapq
import itertools
import random

import msgspec
import pytest

from pi_controller.core.clock import VirtualClock
from pi_controller.core.controls import BUZZERS, LONGEST_DELAY
from pi_controller.phones import switchboard
from pi_controller.phones.messages import (
    AllPresent,
    CallTheRoll,
    Goodbye,
    Guess,
    Hello,
    Page,
    Ping,
    Pong,
    SeatGuess,
    SeatTap,
    Serving,
    Show,
    Sit,
    Start,
    Tap,
    View,
    Words,
)
from pi_controller.phones.seats import KEPT_SECONDS
from pi_controller.phones.switchboard import BEAT_SECONDS, Switchboard

CODE = "abcdefghjk"
WORDS = Words("en", {seat: seat.upper() for seat in BUZZERS})
PAGES = {seat: Page("", (), None, f"for {seat} alone", ()) for seat in BUZZERS}


class Room:
    """A server, and the air between it and its phones."""

    def __init__(self, holders=None):
        self.clock, self.reports = VirtualClock(), []
        self._on_its_way, self._order = [], itertools.count()
        start = Start(CODE, holders or {}, WORDS)
        self.board = Switchboard(start, 8642, self.reports.append, self.clock)
        self.board.serve_at("192.0.2.7")
        self.show()
        self._beat()

    def show(self, playing=(), is_open=True, is_mid_game=False, confidants=()):
        self.board.obey(Show(PAGES, playing, is_open, is_mid_game, confidants))

    def at(self, time, deed):
        heapq.heappush(self._on_its_way, (time, next(self._order), deed))

    def wait(self, seconds=0.0):
        until = self.clock.now + seconds
        while self._on_its_way[0][0] <= until:
            self.clock.now, _, deed = heapq.heappop(self._on_its_way)
            deed()
        self.clock.now = until

    def reported(self, kind):
        return [each for each in self.reports if isinstance(each, kind)]

    @property
    def states(self):
        return {seat: each.state for seat, each in self.reported(Serving)[-1].holders.items()}

    def _beat(self):
        self.board.beat()
        self.at(self.clock.now + BEAT_SECONDS, self._beat)


class Phone:
    def __init__(self, room, token=1, seat=None, code=CODE, delay=lambda: 0, skew=1000.0):
        self.room, self.delay, self.skew = room, delay, skew
        self.heard, self.is_deaf = [], False
        self._last_arrival = {"up": 0, "down": 0}
        self.caller = room.board.answer(lambda m: self._travel("down", lambda: self._hear(m)))
        if code is not None:
            self.say(Hello(code, f"{token:032x}"))
        if seat:
            self.say(Sit(seat, "Jo"))

    @property
    def now(self):
        return self.room.clock.now + self.skew

    @property
    def view(self):
        return next((each for each in reversed(self.heard) if isinstance(each, View)), None)

    @property
    def goodbye(self):
        return self.heard[-1].reason if isinstance(self.heard[-1], Goodbye) else None

    def say(self, message):
        self.send(message if isinstance(message, str) else msgspec.json.encode(message).decode())
        self.room.wait()

    def send(self, text):
        self._travel("up", lambda: self.room.board.hear(self.caller, text))

    def leave(self):
        self.room.board.hang_up(self.caller)
        self.room.wait()

    def _travel(self, way, deed):
        """Messages keep their order."""
        arrival = max(self._last_arrival[way], self.room.clock.now + self.delay())
        self._last_arrival[way] = arrival
        self.room.at(arrival, deed)

    def _hear(self, message):
        self.heard.append(message)
        if isinstance(message, Ping) and not self.is_deaf:
            self.send(msgspec.json.encode(Pong(message.number, self.now)).decode())


@pytest.fixture
def room():
    return Room()


@pytest.mark.parametrize("code", ["", "abcdefghjm", CODE[:-1]])
def test_without_the_code_a_phone_sees_nothing_and_takes_no_seat(room, code):
    phone = Phone(room, seat="p1", code=code)
    assert (phone.heard, room.states) == ([WORDS, Goodbye("scan_again")], {})


def test_a_phone_is_sent_only_its_own_page_and_no_token(room):
    red, blue, onlooker = Phone(room, 1, "p1"), Phone(room, 0xB1E, "p4"), Phone(room, 3)
    assert (red.view.page, blue.view.page, onlooker.view.page) == (PAGES["p1"], PAGES["p4"], None)
    assert "for p4" not in repr(red.heard + onlooker.heard)
    assert "b1e" not in repr(red.heard)


def test_a_move_counts_for_the_seat_that_the_phone_holds(room):
    red, onlooker = Phone(room, 1, "p1"), Phone(room, 2)
    for phone in red, onlooker:
        phone.say(Tap("p2", 7, phone.now))
        phone.say(Guess("ha", 8, phone.now))
    assert room.reported(SeatTap | SeatGuess) == [
        SeatTap("p1", "p2", 7, 0),
        SeatGuess("p1", "ha", 8, 0),
    ]


def test_a_colour_that_another_phone_has_is_refused(room):
    Phone(room, 1, "p1")
    second = Phone(room, 2, "p1")
    assert (second.view.seat, second.view.colours[0].state) == (None, "taken")


def test_a_phone_that_slept_gets_its_seat_back_in_mid_game_and_nobody_else_does(room):
    red = Phone(room, 1, "p1")
    room.show(playing=("p1", "p2"), is_open=False)
    red.leave()
    assert room.states == {"p1": "asleep"}
    assert [Phone(room, 2, seat).view.seat for seat in ("p1", "p2", "p3")] == [None, None, "p3"]
    assert Phone(room, 1).view.page == PAGES["p1"]


def test_while_the_code_shows_another_phone_may_take_over_a_seat(room):
    Phone(room, 1, "p1").leave()
    room.show(playing=("p1",))
    borrowed = Phone(room, 2)
    assert borrowed.view.colours[0].state == "played"
    borrowed.say(Sit("p1", ""))
    assert (borrowed.view.seat, Phone(room, 1).view.seat) == ("p1", None)


@pytest.mark.parametrize("is_in_the_menu", [False, True])
@pytest.mark.parametrize("seat", ["p2", "p5"], ids=["played on buttons", "free"])
def test_a_player_cannot_change_seats_in_mid_game(room, seat, is_in_the_menu):
    red = Phone(room, 1, "p1")
    room.show(playing=("p1", "p2"), is_open=is_in_the_menu, is_mid_game=True)
    red.say(Sit(seat, ""))
    assert (red.view.seat, red.view.may_move) == ("p1", False)


@pytest.mark.parametrize("has_a_phone", [False, True])
def test_no_other_phone_can_take_a_seat_while_it_is_sent_an_answer(room, has_a_phone):
    if has_a_phone:
        Phone(room, 1, "p4").leave()
    room.show(playing=("p1", "p4"), is_mid_game=True, confidants=("p4",))
    spare = Phone(room, 2, "p4")
    assert (spare.view.page, spare.view.colours[3].state) == (None, "confided")
    room.show(playing=("p1", "p4"), is_mid_game=True)
    spare.say(Sit("p4", ""))
    assert spare.view.seat == "p4"


def test_a_new_socket_replaces_the_same_phones_old_one(room):
    old, new = Phone(room, 1, "p1"), Phone(room, 1)
    assert (old.goodbye, new.view.seat, room.states) == ("elsewhere", "p1", {"p1": "awake"})


def test_a_phone_that_falls_silent_sleeps_and_much_later_has_left_but_may_return(room):
    Phone(room, 1, "p1").is_deaf = True
    room.wait(switchboard.SILENT_SECONDS + 1)
    assert room.states == {"p1": "asleep"}
    room.wait(KEPT_SECONDS)
    assert room.states == {"p1": "left"}
    assert Phone(room, 1).view.seat == "p1"


def test_a_new_server_knows_the_last_ones_phones(room):
    Phone(room, 1, "p1")
    again = Room(room.reported(Serving)[-1].holders)
    assert again.states == {"p1": "asleep"}
    assert Phone(again, 1).view.seat == "p1"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[" * 1000,
        '{"type": "Sit", "seat": "p7", "name": ""}',
        '{"type": "Sit", "seat": "p1", "name": "thirteen long"}',
        '{"type": "Tap", "button": "yes", "question": 0, "at": 0, "seat": "p2"}',
        '{"type": "Tap", "button": "yes", "question": 0, "at": 1e999}',
        '{"type": "Guess", "text": "\\ud800", "question": 0, "at": 0}',
        f'{{"type": "Guess", "text": "{"a" * 121}", "question": 0, "at": 0}}',
        f'{{"type": "Hello", "code": "{CODE}", "token": "{2:032x}"}}',
    ],
)
def test_a_phone_that_sends_nonsense_is_cut_off(room, text):
    red = Phone(room, 1, "p1")
    red.say(text)
    assert (red.goodbye, room.reported(SeatTap | SeatGuess)) == ("connecting", [])


def test_drumming_is_thinned_and_a_flood_is_cut_off(room):
    red = Phone(room, 1, "p1")
    room.wait(5)
    for _ in range(50):
        red.say(Tap("p1", 0, red.now))
    assert (len(room.reported(SeatTap)), red.goodbye) == (2 * switchboard.MOVES_A_SECOND, None)
    for _ in range(2 * switchboard.MESSAGES_A_SECOND):
        red.say(Tap("p1", 0, red.now))
    assert red.goodbye == "connecting"


def test_a_crowd_is_turned_away_but_a_player_still_gets_back_in(room):
    Phone(room, 99, "p1").leave()
    crowd = [Phone(room, token) for token in range(switchboard.MOST_PHONES + 1)]
    assert [each.goodbye for each in crowd[-2:]] == [None, "full"]
    assert Phone(room, 99).view.seat == "p1"


def test_sockets_that_never_give_the_code_are_limited_and_soon_closed(room):
    idlers = [Phone(room, code=None) for _ in range(switchboard.MOST_SOCKETS + 1)]
    room.wait()
    assert [each.goodbye for each in idlers[-2:]] == [None, "full"]
    room.wait(switchboard.SILENT_SECONDS + 1)
    assert all(each.goodbye for each in idlers)


def test_the_roll_is_complete_only_after_all_that_was_on_its_way(room):
    Phone(room, 1, "p1")
    slow = Phone(room, 2, "p2", delay=lambda: 0.05)
    Phone(room, 3).is_deaf = True
    room.wait(2)
    room.reports.clear()
    slow.say(Tap("p2", 0, slow.now))
    room.board.obey(CallTheRoll(12.5))
    room.wait(0.101)
    assert room.reports == [SeatTap("p2", "p2", 0, pytest.approx(0.05)), AllPresent(12.5)]


@pytest.mark.parametrize(("claimed", "taken"), [(1, [LONGEST_DELAY]), (-60, [0]), (3, [])])
def test_a_lie_about_the_time_gains_no_more_than_the_cap(room, claimed, taken):
    red = Phone(room, 1, "p1")
    red.say(Tap("p1", 0, red.now - claimed))
    assert [each.age for each in room.reported(SeatTap)] == taken


def test_a_clock_that_stopped_in_sleep_is_measured_again(room):
    red = Phone(room, 1, "p1")
    red.skew -= 600
    room.wait(BEAT_SECONDS)
    red.say(Tap("p1", 0, red.now - 0.04))
    assert room.reported(SeatTap)[0].age == pytest.approx(0.04)


@pytest.mark.parametrize("step", [0.016, 0.1])
def test_a_clock_that_moves_in_steps_does_not_get_its_phone_cut_off(room, step):
    class Coarse(Phone):
        now = property(lambda _: 1000 + room.clock.now // step * step)

    red = Coarse(room, 1, delay=lambda: 0.001)
    room.wait(10)
    assert red.goodbye is None
    assert sum(isinstance(each, Ping) for each in red.heard) < 40


@pytest.mark.parametrize("seed", range(3))
def test_over_slow_and_uneven_links_a_tap_is_dated_within_15_ms(room, seed):
    """So two that are 30 ms apart come out in order."""
    luck = random.Random(seed)
    phone = Phone(room, 1, "p1", delay=lambda: luck.uniform(0.005, 0.12), skew=luck.random() * 1e6)
    room.wait(10)
    errors = []
    room.board._report = lambda tap: errors.append(room.clock.now - tap.age - made_at)
    for _ in range(100):
        made_at = room.clock.now
        phone.say(Tap("p1", 0, phone.now))
        room.wait(0.7)
    assert len(errors) == 100
    assert max(map(abs, errors)) < 0.015
