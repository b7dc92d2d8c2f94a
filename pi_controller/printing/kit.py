"""Gathers every game's kit and the table's own, and picks the documents that are asked for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate

from msgspec import Struct

from pi_controller.art.buttons import ringed_button
from pi_controller.art.drawing import Drawing, Item
from pi_controller.art.font import Face
from pi_controller.art.geometry import Box
from pi_controller.art.icons import icon
from pi_controller.art.lettering import label
from pi_controller.art.palette import CREAM, GOLD, INK, lighter
from pi_controller.art.paper.leaflet import Column, Step, leaflet
from pi_controller.art.paper.sheets import Document, PrintJob, page_count
from pi_controller.core import progress
from pi_controller.core.errors import BadInput
from pi_controller.core.labels import Labels
from pi_controller.core.structs import replace
from pi_controller.core.toml import suggest
from pi_controller.games.plain.art.faces import die_face
from pi_controller.games.plain.kit import Kit, Way
from pi_controller.games.plain.kit import kit as plain_kit
from pi_controller.games.registry import GAMES, GameSettings, all_dice
from pi_controller.printing import stickers

SIMPLEST, WORKSHOP = "simplest", "workshop"


class WholeKit(Struct, frozen=True):
    documents: Sequence[Document]
    games: Mapping[str, Kit]
    # All that a table with no screen needs, to play each game in its simplest way.
    simplest: Sequence[Document]


def whole_kit(settings: GameSettings, job: PrintJob) -> WholeKit:
    """It begins with a sheet that lists the rest."""
    games = {name: _game_kit(name, settings, job) for name in GAMES}
    table = _table_kit(games.values(), job)
    kits = (*games.values(), table)
    contents = {title: steps for each in kits for title, steps in each.contents.items()}
    first = Document("start-here", job.labels("kit.contents"), [partial(_contents, contents, job)])
    documents = [document for each in (table, *games.values()) for document in each.documents]
    simplest = [document for each in kits if each.simplest for document in each.simplest.documents]
    return WholeKit([first, *documents], games, simplest)


def chosen(kit: WholeKit, names: Sequence[str]) -> list[Document]:
    """In the kit's own order, and all of them if none is named."""
    if not names:
        return list(kit.documents)
    known = _by_name(kit)
    wanted = {document.name for name in names for document in _named(name, known)}
    return [document for document in kit.documents if document.name in wanted]


def summary(kit: WholeKit, written: Sequence[Document], labels: Labels) -> Iterator[str]:
    """For the person who ran the command, about the games that they printed."""
    for name, game in kit.games.items():
        if any(document in written for document in game.documents):
            yield from ("", f"Pages for each way to play {labels.title(name)}")
            for way in game.ways:
                note = " (simplest with no screen)" * (way is game.simplest)
                yield f"{page_count(way.documents):5}  {way.title}{note}"
                if way.documents:
                    yield f"{'':9}{' '.join(document.name for document in way.documents)}"
            yield from filter(None, [game.advice])
    yield from ("", "Pages for every game, with the buttons' pictures")
    for name, kind in (SIMPLEST, "at full size"), (WORKSHOP, "smaller, with less to cut"):
        yield f"{page_count(chosen(kit, [name])):5}  --only {name} ({kind})"


def _game_kit(name: str, settings: GameSettings, job: PrintJob) -> Kit:
    progress.doing(f"Laying out {job.labels.title(name)}")
    folder = GAMES[name]
    made = folder.part(plain_kit)(folder.sections(settings), job)
    return replace(made, ways=made.ways or [Way(job.labels("kit.on_paper"), made.documents)])


def _table_kit(games: Iterable[Kit], job: PrintJob) -> Kit:
    labels, die = job.labels, next(iter(all_dice().values()))
    buttons = Document("buttons", labels("kit.buttons"), stickers.button_pages(job))
    dice = Document("dice", labels("kit.dice"), stickers.dice_pages(job))
    workshop = _workshop(games, job)
    steps = [
        Step(icon("scissors"), workshop.file, labels("kit.about_workshop")),
        Step(ringed_button("tower"), buttons.file, labels("kit.about_buttons")),
        Step(die_face(die, die.sides[-1], labels), dice.file, labels("kit.about_dice")),
    ]
    title = labels("kit.for_the_table")
    return Kit([workshop, buttons, dice], {title: steps}, ways=[Way(title, [buttons])])


def _workshop(games: Iterable[Kit], job: PrintJob) -> Document:
    """Every game in one file, on the fewest sheets."""
    parts = [
        part
        for game in games
        for part in game.compact or (game.simplest.documents if game.simplest else ())
    ]

    def check() -> None:
        for part in parts:
            part.check()

    pages = [page for part in parts for page in part.pages]
    first = partial(stickers.caps_and_pawns, job)
    return Document(WORKSHOP, job.labels("kit.workshop"), [first, *pages], check)


def _contents(contents: Column, job: PrintJob) -> Drawing:
    def title(box: Box) -> Item:
        return label(job.labels("kit.contents"), box.inset(3, 6), CREAM, Face.TITLE, rim=INK)

    how = job.labels("kit.contents_how")
    return leaflet(job, title, lighter(GOLD, 0.45), how, _in_two(contents))


def _in_two(contents: Column) -> list[Column]:
    """Splits between two titles, as near as it can to the middle."""
    sections = list(contents.items())
    steps_before = [0, *accumulate(map(len, contents.values()))]
    at = min(range(len(sections)), key=lambda n: abs(2 * steps_before[n] - steps_before[-1]))
    return [dict(half) for half in (sections[:at], sections[at:]) if half]


def _by_name(kit: WholeKit) -> dict[str, Sequence[Document]]:
    items = {document.name: [document] for document in kit.documents}
    games = {name: game.documents for name, game in kit.games.items()}
    return {SIMPLEST: kit.simplest, **games, **items}


def _named(written: str, known: dict[str, Sequence[Document]]) -> Sequence[Document]:
    """A name may be typed as it is seen: with a title's question mark, or as "dice.pdf"."""
    name = written.strip().lower().removesuffix(".pdf").rstrip("?")
    if name not in known:
        # "board" is likelier to mean a game's board than to be a slip of the finger.
        whole = [each for each in known if each.partition("-")[2] == name != ""]
        fix = f"Did you mean {' or '.join(whole)}?" if whole else suggest(name, known)
        raise BadInput(f"--only {written}: no game or item has that name. {fix}")
    if not known[name]:
        raise BadInput(f"--only {written}: that game has nothing to print. Name another.")
    return known[name]
