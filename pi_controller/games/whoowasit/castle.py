"""The castle as data: its rooms, suspects and levels, and an owner's changes to them.

Each level, room and food is a recorded word, so a castle file can rearrange them but cannot add
to them.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, Final, Literal, TypeAlias, get_args

from msgspec import Meta, Struct

from pi_controller.core.controls import ROOMS, Room
from pi_controller.core.errors import BadInput
from pi_controller.core.structs import replace
from pi_controller.core.toml import convert, parse_toml, read_our_toml
from pi_controller.games.whoowasit.suspects import (
    OPPOSITES,
    OwnTrait,
    Suspect,
    longest_chain,
    opposite_of,
    suspect_faults,
    trait_of,
)

Level: TypeAlias = Literal["easy", "medium", "hard"]
LEVELS: Final[tuple[Level, ...]] = get_args(Level)

Food: TypeAlias = Literal[
    "apple", "bread", "carrot", "cheese", "cherries", "grapes", "mushrooms", "nuts", "pear"
]

# A deal draws on these even if nobody has them, so a seed deals in any castle what it always has.
_FIRST_TRAITS = ("woman", "tall", "hat", "cape", "glasses", "dark_shoes")
# As many badges as a figure has room for.
_MOST_OWN_TRAITS = 4

NURSERY: Final = "nursery"
PANTRY_ROOM: Final = "kitchen"
ANVIL_ROOM: Final = "blacksmith"

Pair: TypeAlias = tuple[str, ...]
_RoomPair: TypeAlias = Annotated[tuple[Room, ...], Meta(min_length=2, max_length=2)]
_Likelihood: TypeAlias = Annotated[float, Meta(ge=0, le=1)]


class Tuning(Struct, frozen=True):
    """One level. castle.toml explains each number."""

    shut: tuple[Room, ...]
    turn_minutes: Annotated[int, Meta(ge=1, le=10)]
    clues: Annotated[int, Meta(ge=1, le=len(OPPOSITES))]
    open_key_chance: _Likelihood
    ghost_chance: _Likelihood
    fairy_chance: _Likelihood
    wizard_chance: _Likelihood
    wizard_minutes: Annotated[int, Meta(ge=1, le=30)]
    magic_luck: _Likelihood

    @property
    def rooms(self) -> tuple[str, ...]:
        """The rooms that take part."""
        return tuple(room for room in ROOMS if room not in self.shut)


class Castle(Struct, frozen=True, omit_defaults=True):
    format: Literal[1]
    doorways: tuple[_RoomPair, ...]
    doors: Annotated[tuple[_RoomPair, ...], Meta(max_length=4)]
    ghost_loop: Annotated[tuple[Room, ...], Meta(min_length=2)]
    magic: tuple[Room, ...]
    foods: tuple[Food, ...]
    suspects: tuple[Suspect, ...]
    easy: Tuning
    medium: Tuning
    hard: Tuning
    own_traits: Annotated[tuple[OwnTrait, ...], Meta(max_length=_MOST_OWN_TRAITS)] = ()

    @property
    def traits(self) -> tuple[str, ...]:
        """Those that somebody has."""
        worn = {trait for suspect in self.suspects for trait in suspect.traits}
        return tuple(t for t in (*OPPOSITES, *(own.name for own in self.own_traits)) if t in worn)

    @property
    def has_made_up_suspects(self) -> bool:
        return not all(suspect.is_ours for suspect in self.suspects)

    def looks(self, suspect: Suspect) -> tuple[str, ...]:
        """Every true clue about this suspect, such as "hat" or "no_cape"."""
        traits = dict.fromkeys((*_FIRST_TRAITS, *self.traits))
        return tuple(trait if suspect.has(trait) else opposite_of(trait) for trait in traits)

    def own_trait(self, look: str) -> OwnTrait | None:
        return next((trait for trait in self.own_traits if trait.name == trait_of(look)), None)

    def suspect(self, name: str) -> Suspect:
        return next(suspect for suspect in self.suspects if suspect.name == name)

    def owner_of(self, room: str) -> Suspect:
        """The suspect whose chest is there."""
        return next(suspect for suspect in self.suspects if suspect.room == room)

    def tuning(self, level: Level) -> Tuning:
        return {"easy": self.easy, "medium": self.medium, "hard": self.hard}[level]

    def suspects_on(self, level: Level) -> tuple[Suspect, ...]:
        shut = self.tuning(level).shut
        return tuple(suspect for suspect in self.suspects if suspect.room not in shut)

    def doors_on(self, level: Level) -> tuple[Pair, ...]:
        """The doors that can be opened."""
        shut = set(self.tuning(level).shut)
        return tuple(door for door in self.doors if shut.isdisjoint(door))

    def after_ghost(self, room: str) -> str:
        return self.ghost_loop[(self.ghost_loop.index(room) + 1) % len(self.ghost_loop)]

    def distances(
        self, start: str, open_doors: Iterable[Pair] = (), avoid: Collection[str | None] = ()
    ) -> dict[str, int]:
        """How many steps it takes to each room that can be walked to, nearest first."""
        ways: dict[str, list[str]] = {room: [] for room in ROOMS}
        for one, other in (*self.doorways, *open_doors):
            ways[one].append(other)
            ways[other].append(one)
        steps = {start: 0}
        queue = [start]
        for room in queue:
            for beyond in ways[room]:
                if beyond not in steps and beyond not in avoid:
                    steps[beyond] = steps[room] + 1
                    queue.append(beyond)
        return steps


STANDARD_CASTLE = Path(__file__).with_name("castle.toml")
SIZE_LIMIT = 32 * 1024


def load_castle(path: Path | None = None) -> Castle:
    """The standard castle, with whatever the owner's file at `path` changes."""
    if path is None:
        return read_our_toml(STANDARD_CASTLE, Castle)
    ours, theirs = parse_toml(STANDARD_CASTLE), parse_toml(path, SIZE_LIMIT)
    if not theirs:
        raise BadInput(f"{path}: is empty. Give the keys to change, or name no castle file.")
    written = convert(_overlay(ours, theirs), Castle, path)
    castle = replace(
        written,
        suspects=tuple(suspect.tidied() for suspect in written.suspects),
        own_traits=tuple(trait.tidied() for trait in written.own_traits),
    )
    if fault := next(faults(castle), None):
        raise BadInput(f"{path}: {fault}")
    return castle


def faults(castle: Castle) -> Iterator[str]:
    """Why a game in this castle could not be won.

    Each check relies on those before it, so only the first fault is to be trusted.
    """
    yield from _repeats(castle)
    yield from _missing(castle)
    yield from suspect_faults(castle.suspects, castle.own_traits)
    for level in LEVELS:
        yield from _bad_plan(castle, level)
        yield from _too_few_clues(castle, level)


def _overlay(ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    changed = {key.lower() for key in theirs}
    merged = {key: value for key, value in ours.items() if key not in changed}
    for key, value in theirs.items():
        section = ours.get(key.lower())
        both_sections = isinstance(section, dict) and isinstance(value, dict)
        merged[key] = _overlay(ours[key.lower()], value) if both_sections else value
    return merged


def _repeats(castle: Castle) -> Iterator[str]:
    ways = (*castle.doorways, *castle.doors)
    for one, other in ways:
        if one == other:
            yield f"doorways or doors: {one} leads to itself. Name two different rooms."
    lists: dict[str, Iterable[str]] = {
        "doorways and doors": (" to ".join(sorted(way)) for way in ways),
        "ghost_loop": castle.ghost_loop,
        "magic": castle.magic,
        "foods": castle.foods,
        "suspects": (suspect.room for suspect in castle.suspects),
    }
    for key, words in lists.items():
        for word, count in Counter(words).items():
            if count > 1:
                yield f"{key}: {word} is given {count} times. Keep one."


def _missing(castle: Castle) -> Iterator[str]:
    with_chests = {suspect.room for suspect in castle.suspects}
    for room in ROOMS:
        if room not in with_chests:
            yield f"suspects: nobody has a chest in {room}. Give each room one suspect."
    if len(castle.foods) < len(ROOMS) - 1:
        yield f"foods: {len(ROOMS) - 1} animals are hungry. List a food for each."
    if ANVIL_ROOM not in castle.magic:
        yield f"magic: the anvil is missing. Add {ANVIL_ROOM}."


def _bad_plan(castle: Castle, level: Level) -> Iterator[str]:
    tuning = castle.tuning(level)
    if PANTRY_ROOM not in castle.distances(NURSERY):
        yield f"doorways: the pantry is cut off. Join {PANTRY_ROOM} to {NURSERY} by open doorways."
    for room in (NURSERY, PANTRY_ROOM, ANVIL_ROOM):
        if room in tuning.shut:
            yield f"{level}.shut: every game needs {room}. Take it off this list."
    within_reach = castle.distances(NURSERY, castle.doors_on(level))
    for room in ROOMS:
        if room in tuning.shut and room in within_reach:
            yield f"{level}.shut: {room} has an open doorway. Give it a door, or take it off."
        if room not in tuning.shut and room not in within_reach:
            yield f"on {level} there is no way into {room}. Add one to doorways or doors."


def _too_few_clues(castle: Castle, level: Level) -> Iterator[str]:
    suspects, budget = castle.suspects_on(level), clue_budget(castle, level)
    has_spare_animals = budget < _animals_for_clues(castle, level)
    other_fix = f", or raise {level}.clues" if has_spare_animals else ""
    for thief in suspects:
        if not longest_chain(castle.looks(thief), [s for s in suspects if s != thief], budget):
            yield (
                f"on {level} the animals have {budget} clues to give, too few to single out "
                f"{thief.name}. Give that suspect a trait that few others have{other_fix}."
            )


def clue_budget(castle: Castle, level: Level) -> int:
    """The most clues that a deal can hold."""
    return min(castle.tuning(level).clues, _animals_for_clues(castle, level))


def _animals_for_clues(castle: Castle, level: Level) -> int:
    """Each animal gives one gift, and some gifts must open doors or tell where a key is."""
    tuning = castle.tuning(level)
    eaters = set(tuning.rooms) - {NURSERY}
    wings = {frozenset(castle.distances(room)) for room in tuning.rooms}
    doors_needed, key_hints = len(wings) - 1, 1
    return len(eaters) - doors_needed - key_hints
