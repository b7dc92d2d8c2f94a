"""The game as text, for a terminal."""

from collections.abc import Iterable, Iterator

from pi_controller.core.controls import ANIMALS, ROOMS
from pi_controller.core.labels import Labels
from pi_controller.games.interface import Sheet
from pi_controller.games.whoowasit.names import written_look, written_name
from pi_controller.games.whoowasit.public import NAME, WhoowasitPublic
from pi_controller.games.whoowasit.suspects import Suspect


def sheet(public: WhoowasitPublic, labels: Labels) -> Sheet:
    level = labels.word("whoowasit.level", public.level).lower()
    way = labels("console.guided" if public.guided else "console.classic")
    outcome = labels(f"console.{public.outcome}") if public.outcome else ""
    title = f"{labels.title(NAME)}  {public.clock}  {level}, {way}  {outcome}".rstrip()
    if public.waiting == "join":
        players = _listed((labels.button(each).lower() for each in public.players), labels)
        return Sheet(f"{title}\n{labels('console.players', players=players)}")
    return Sheet("\n".join([title, *_castle(public, labels), *_what_is_known(public, labels)]))


def _castle(public: WhoowasitPublic, labels: Labels) -> Iterator[str]:
    headings = "", *(labels(f"console.{each}") for each in ("room", "leads_to", "animal", "here"))
    in_play = public.castle.tuning(public.level).rooms
    rows = [headings, *(_row(public, room, labels) for room in in_play)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield from ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    yield f"* {labels('console.within_reach')}   (3) {labels('console.behind_a_door')}"


def _what_is_known(public: WhoowasitPublic, labels: Labels) -> Iterator[str]:
    def foods(place: str, held: Iterable[str]) -> str:
        return labels(f"console.{place}", foods=_listed((_food(f, labels) for f in held), labels))

    keys = labels("console.keys", keys=public.keys)
    clues = (written_look(clue, public.castle, labels).lower() for clue in public.clues)
    suspects = (
        f"{_name(each, labels)} ({labels.button(each.room).lower()})"
        for each in public.among(public.face_up)
    )
    yield "   ".join((foods("cat", public.cat), foods("pantry", public.pantry), keys))
    yield labels("console.clues", clues=_listed(clues, labels))
    yield labels("console.suspects", suspects=_listed(suspects, labels))


def _row(public: WhoowasitPublic, room: str, labels: Labels) -> tuple[str, ...]:
    return (
        f"{'*' if room in public.reachable else ' '}{_number(room):>2}",
        labels.button(room).lower(),
        _ways_out(public, room),
        _animal(public, room, labels),
        _contents(public, room, labels),
    )


def _ways_out(public: WhoowasitPublic, room: str) -> str:
    open_ways = (*public.castle.doorways, *public.open_doors)
    beyond = {
        _number(other): way in open_ways
        for way in (*open_ways, *public.castle.doors_on(public.level))
        for other in way
        if room in way and other != room
    }
    return " ".join(str(n) if is_open else f"({n})" for n, is_open in sorted(beyond.items()))


def _animal(public: WhoowasitPublic, room: str, labels: Labels) -> str:
    animal = ANIMALS[room]
    if room in public.wishes:
        return labels("console.wants", animal=animal, food=_food(public.wishes[room], labels))
    return (
        labels("console.fed", animal=animal)
        if room in public.fed
        else labels.word("console.voice", animal)
    )


def _contents(public: WhoowasitPublic, room: str, labels: Labels) -> str:
    marks = {
        **{labels.button(player).upper(): at == room for player, at in public.pieces.items()},
        labels.word("console.voice", "ghost").upper(): room == public.ghost,
        labels("console.magic"): room in public.castle.magic,
        labels("console.hidden_key"): room in public.key_hints,
        **{
            labels("console.hidden_food", food=_food(food, labels)): at == room
            for food, at in public.food_hints.items()
        },
        labels("console.empty" if room in public.emptied else "console.searched"): room
        in public.searched,
    }
    return ", ".join(mark for mark, applies in marks.items() if applies)


def _name(suspect: Suspect, labels: Labels) -> str:
    return written_name(suspect, labels).lower() if suspect.is_ours else suspect.name


def _food(food: str, labels: Labels) -> str:
    return labels.word("whoowasit.piece", food).lower()


def _number(room: str) -> int:
    return ROOMS.index(room) + 1


def _listed(words: Iterable[str], labels: Labels) -> str:
    return ", ".join(words) or labels("console.none")
