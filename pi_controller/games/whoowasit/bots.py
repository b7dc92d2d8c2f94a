"""A team of bots that plays on public knowledge alone."""

import random
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from pi_controller.core.controls import BUZZERS, ROOMS
from pi_controller.games.interface import Press, Public, Roll
from pi_controller.games.whoowasit.castle import ANVIL_ROOM, NURSERY, PANTRY_ROOM
from pi_controller.games.whoowasit.dice import CASTLE
from pi_controller.games.whoowasit.public import WhoowasitPublic
from pi_controller.games.whoowasit.rules.pantry import PLACES_ON_THE_CAT


class Worth(IntEnum):
    """How much the team wants to do each kind of job."""

    RING = 1000
    KEY_NEEDED_NOW = 100
    FEEDING = 60
    HINTED_FOOD = 50
    EXCHANGE = 40
    FIRST_SEARCH = 36
    FURTHER_SEARCH = 26
    NEW_WISH = 24
    KEY_FOR_LATER = 22
    REFILL = 20
    # For each food on the cat that an animal not yet asked might want.
    LUCKY_WISH = 8


class Job(NamedTuple):
    """Something useful to do: the room to go to, and the action to press there."""

    worth: float
    room: str
    action: str


_EXCHANGE = Job(Worth.EXCHANGE, PANTRY_ROOM, "search")
# What a job keeps of its worth if it waits a turn, and for each room that it lies away.
_NEXT_TURN = 0.4
_EACH_STEP = 0.75
# A food found with the cat full must be fetched from the pantry.
_WITH_THE_CAT_FULL = 0.75


class CarefulTeam:
    """Weighs every job, looks a turn ahead, and uses the pantry. It never guesses a chest."""

    def __init__(self, seed: int, players: int = 3) -> None:
        self._random = random.Random(seed)
        self._seats = BUZZERS[:players]
        self._room, self._action = "", "search"

    def move(self, public: Public) -> Press | Roll:
        assert isinstance(public, WhoowasitPublic)
        opens_turn = public.waiting == ("roll" if public.guided else "room")
        if opens_turn and self.wants_the_pantry(public):
            return Press("feed")
        match public.waiting:
            case "join":
                absent = [seat for seat in self._seats if seat not in public.players]
                return Press(absent[0] if len(public.players) < len(self._seats) else "yes")
            case "roll":
                return Roll(CASTLE.name, self._random.choice(CASTLE.sides))
            case "room":
                self._room, self._action = self.plan(public)
                return Press(self._room)
            case "action":
                return Press(self._action if public.room == self._room else self._make_do(public))
            case "pantry":
                return Press(_useful_exchange(public) or "no")
        return Press("feed" if public.waiting == "feed" else "chest")

    def _make_do(self, public: WhoowasitPublic) -> str:
        """A person has changed the room, where the action that was planned may be impossible."""
        here = (job for job in self.ideas(public) if job.room == public.room)
        return max(here, default=Job(0, "", "search")).action

    def wants_the_pantry(self, public: WhoowasitPublic) -> bool:
        return public.pantry_within_reach and bool(wanted_from_the_pantry(public))

    def ideas(self, public: WhoowasitPublic) -> Iterator[Job]:
        return jobs(public)

    def plan(self, public: WhoowasitPublic) -> tuple[str, str]:
        """The room to go to, and the action to press there."""
        ideas = list(self.ideas(public))
        # An exchange takes no turn, so it adds to whatever else is done in the kitchen.
        errands = [_EXCHANGE] if wanted_from_the_pantry(public) else []
        plans = []
        for room in legal_rooms(public):
            idle = Job(0, room, "speak" if room == NURSERY else "search")
            now = max((job for job in ideas if job.room == room), default=idle)
            later = [job for job in ideas + errands if (job.room, job.action) != (room, now.action)]
            worth = now.worth + sum(errand.worth for errand in errands if errand.room == room)
            worth += _outlook(public, room, later) + self._random.random()
            plans.append(now._replace(worth=worth))
        best = max(plans)
        return best.room, best.action


def _outlook(public: WhoowasitPublic, room: str, later: list[Job]) -> float:
    """How well this room places the piece for its next turn."""
    steps = public.castle.distances(room, public.open_doors)
    return _NEXT_TURN * max((job.worth * _EACH_STEP ** steps[job.room] for job in later), default=0)


def legal_rooms(public: WhoowasitPublic) -> list[str]:
    """Classic play would take a room behind a shut door on trust, but a bot does not cheat."""
    return [room for room in open_rooms(public) if room in public.reachable]


def _useful_exchange(public: WhoowasitPublic) -> str | None:
    wanted = wanted_from_the_pantry(public)
    return next((button for button, food in public.exchanges.items() if food in wanted), None)


def open_rooms(public: WhoowasitPublic) -> list[str]:
    walkable = public.castle.distances(NURSERY, public.open_doors)
    return [room for room in ROOMS if room in walkable]


def jobs(public: WhoowasitPublic) -> Iterator[Job]:
    rooms, chests = open_rooms(public), list(public.suspects.values())
    # Until a key has been found or hinted at, the anvil is sure to hold one.
    key_rooms = [room for room in public.key_hints or [ANVIL_ROOM] if room in rooms]
    if not public.keys:
        worth = Worth.KEY_NEEDED_NOW if len(chests) <= 2 else Worth.KEY_FOR_LATER
        for room in key_rooms:
            yield Job(worth, room, "magic" if room == ANVIL_ROOM else "search")
    solved = len(chests) == 1 and chests[0] in rooms
    if solved and public.keys:
        yield Job(Worth.RING, chests[0], "chest")
    elif not (solved and key_rooms):
        yield from _chores(public, rooms)


def wanted_from_the_pantry(public: WhoowasitPublic) -> set[str]:
    """Wished-for foods that are worth an exchange. The kitchen's animal needs none."""
    rooms = set(open_rooms(public)) - {PANTRY_ROOM}
    wanted = {food for room, food in public.wishes.items() if room in rooms}
    return set() if wanted.issuperset(public.cat) else wanted.intersection(public.pantry)


def _chores(public: WhoowasitPublic, rooms: list[str]) -> Iterator[Job]:
    unclaimed = [food for food in public.cat if food not in public.wishes.values()]
    cat_is_full = not public.young_child and len(public.cat) >= PLACES_ON_THE_CAT
    in_play = public.wishes if public.quick else public.castle.tuning(public.level).rooms
    hungry = [room for room in in_play if room not in (NURSERY, *public.fed)]
    more_to_find = len(hungry) > len(public.cat) + len(public.pantry)
    for room in rooms:
        if more_to_find and room not in public.emptied:
            worth = _promise(public, room) * (_WITH_THE_CAT_FULL if cat_is_full else 1)
            yield Job(worth, room, "search")
        wish = public.wishes.get(room)
        if wish in public.cat or (wish in public.pantry and room == PANTRY_ROOM):
            yield Job(Worth.FEEDING, room, "speak")
        elif wish is None and room in hungry:
            yield Job(Worth.NEW_WISH + Worth.LUCKY_WISH * len(unclaimed), room, "speak")
    if public.pantry and not cat_is_full:
        yield Job(Worth.REFILL, PANTRY_ROOM, "search")


def _promise(public: WhoowasitPublic, room: str) -> Worth:
    if room in public.food_hints.values():
        return Worth.HINTED_FOOD
    return Worth.FURTHER_SEARCH if room in public.searched else Worth.FIRST_SEARCH
