"""What Whatzit? prints, and its rules on one page."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import TypeAlias

from pi_controller.art.buttons import ringed_button
from pi_controller.art.drawing import Drawing
from pi_controller.art.icons import icon
from pi_controller.art.paper.cutouts import (
    board_pages,
    half_sheet_boards,
    one_sheet_board,
    two_sided,
)
from pi_controller.art.paper.leaflet import Column, Step
from pi_controller.art.paper.sheets import Document, Page, PrintJob, page_count
from pi_controller.art.pdf import prepare
from pi_controller.art.players import pawn
from pi_controller.core import progress
from pi_controller.core.dice import Die
from pi_controller.core.errors import BadInput, warn
from pi_controller.core.labels import Labels
from pi_controller.core.structs import replace
from pi_controller.games.plain.art.faces import die_face
from pi_controller.games.plain.kit import Kit, Way, documents_of, guide, pressed_for
from pi_controller.games.whatzit.art.board import track_board
from pi_controller.games.whatzit.art.faces import face_marks
from pi_controller.games.whatzit.art.poster import poster
from pi_controller.games.whatzit.art.rebus.proof import warn_of_lacking_signs
from pi_controller.games.whatzit.cards import Card, CardSettings, load_cards
from pi_controller.games.whatzit.cards.decks import for_juniors, short_book
from pi_controller.games.whatzit.cards.own import record_numbers
from pi_controller.games.whatzit.cards.own.numbers import LEDGER
from pi_controller.games.whatzit.dice import BLACK, WHITE
from pi_controller.games.whatzit.kit import books
from pi_controller.games.whatzit.kit.cards import card_back, card_front
from pi_controller.games.whatzit.kit.compact import compact_book
from pi_controller.games.whatzit.kit.pieces import piece_pages
from pi_controller.games.whatzit.public import NAME
from pi_controller.games.whatzit.settings import CardStyle, Judge, Sections, WhatzitSettings
from pi_controller.games.whatzit.track import QUICK_TRACKS, load_track

_Maker: TypeAlias = Callable[[Sequence[Card], PrintJob], list[Page]]

_MATCH_THE_KIT = "So that the table calls only these puzzles, set colour = false under [cards]."
_KEEP_THE_LEDGER = (
    f"Printing notes your cards' numbers in {LEDGER}, beside them. Copy that file with the cards, "
    "so that the table calls them by the same numbers."
)
_ON_THE_TABLE = ("guide", "board", "pieces")
# The ways of playing, from the simplest. Each has a picture, and the parts that it needs.
_WAYS = {
    "screen": ("thinking-face", ()),
    "short": ("light-bulb", (*_ON_THE_TABLE, "short", "short_answers")),
    "large": ("eyes", (*_ON_THE_TABLE, "short_large", "short_answers")),
    "books": ("books", (*_ON_THE_TABLE, "puzzles", "answers")),
    "cards": ("scissors", (*_ON_THE_TABLE, "cards")),
}


def kit(sections: Sections, job: PrintJob) -> Kit:
    labels = job.labels
    cards = load_cards(replace(sections.cards, colour=sections.cards.colour and job.colour))
    board = track_board(load_track(sections.whatzit.track), labels)
    quick = _quick_boards(labels)
    documents = documents_of(
        NAME,
        job,
        guide=[partial(_guide_page, sections.whatzit, job)],
        board=board_pages(board, labels.title(NAME), job),
        quick=[partial(one_sheet_board, each, name, job) for name, each in quick.items()],
        pieces=piece_pages(job),
    ) | _card_documents(cards, job, cache(partial(note_numbers, sections.cards)))
    ways = {
        name: Way(labels(f"whatzit.way_{name}"), [documents[part] for part in parts])
        for name, (_, parts) in _WAYS.items()
    }
    advice = advice_for(sections.cards, job)
    contents = _contents(documents, ways, labels)
    book = replace(documents["short"], pages=compact_book(short_book(cards), job))
    boards = replace(documents["board"], pages=_few_boards(board, quick, job))
    compact = [documents["guide"], boards, book]
    return Kit(list(documents.values()), contents, advice, list(ways.values()), compact)


def advice_for(settings: CardSettings, job: PrintJob) -> str:
    """What the owner must do for the table to agree with the paper."""
    advice = [_MATCH_THE_KIT] if settings.colour and not job.colour else []
    advice += [_KEEP_THE_LEDGER] if settings.files else []
    return "\n".join(advice)


def _card_documents(
    cards: Sequence[Card], job: PrintJob, once_checked: Callable[[], None]
) -> dict[str, Document]:
    short = short_book(cards)
    for_all = [card for card in cards if not card.junior_only]
    makers: dict[str, tuple[_Maker, Sequence[Card]]] = {
        "short": (books.short_puzzle_book, short),
        "short_answers": (books.short_answer_book, short),
        "short_large": (partial(books.large_book, style=CardStyle.SHORT), short),
        "puzzles": (books.puzzle_book, for_all),
        "answers": (books.answer_book, for_all),
        "cards": (loose_cards, for_all),
        "junior": (books.junior_book, for_juniors(cards)),
        "large": (books.large_book, cards),
    }
    pages = {part: make(its, job) for part, (make, its) in makers.items() if its}

    checked: set[int] = set()

    def check(part: str) -> None:
        check_cards([card for card in makers[part][1] if card.number not in checked])
        checked.update(card.number for card in makers[part][1])
        once_checked()

    return {
        part: replace(document, check=partial(check, part))
        for part, document in documents_of(NAME, job, **pages).items()
    }


def loose_cards(cards: Sequence[Card], job: PrintJob) -> list[Page]:
    by_deck = sorted(cards, key=lambda card: (card.deck, card.number))
    front, back = partial(card_front, labels=job.labels), partial(card_back, labels=job.labels)
    return two_sided(by_deck, front, back, books.puzzle_grid(job.paper), job)


def _quick_boards(labels: Labels) -> dict[str, Drawing]:
    """By name, from the longest track."""
    return {
        labels("whatzit.quick_for", fewest=most - 1, most=most): track_board(track, labels)
        for most, track in QUICK_TRACKS.items()
    }


def _few_boards(board: Drawing, quick: Mapping[str, Drawing], job: PrintJob) -> list[Page]:
    (name, longest), *shorter = quick.items()
    return [
        partial(one_sheet_board, board, job.labels("whatzit.full_board"), job),
        partial(one_sheet_board, longest, name, job),
        partial(half_sheet_boards, dict(shorter), job),
    ]


def _contents(documents: Mapping[str, Document], ways: Mapping[str, Way], labels: Labels) -> Column:
    files = {part: document.file for part, document in documents.items()}
    parts = [
        Step(icon("scroll"), files["guide"], labels("kit.about_guide")),
        Step(icon("trophy"), files["board"], labels("whatzit.about_board")),
        Step(icon("hourglass"), files["quick"], labels("whatzit.about_quick")),
        Step(pawn("p1"), files["pieces"], labels("whatzit.about_pieces")),
    ]
    if "junior" in files:
        parts.append(Step(icon("teddy-bear"), files["junior"], labels("whatzit.about_junior")))
    choices = [
        Step(
            icon(_WAYS[name][0]),
            labels("kit.way", way=way.title, pages=page_count(way.documents)),
            labels(f"whatzit.way_{name}_how", **files),
        )
        for name, way in ways.items()
    ]
    return {labels("whatzit.ways"): choices, labels("kit.for_game", game=labels.title(NAME)): parts}


def check_cards(cards: Sequence[Card]) -> None:
    """Finds what would print badly, before any paper is spent on it."""
    for card in progress.counted("Preparing card", cards):
        if card.picture:
            try:
                prepare(card.picture)
            except BadInput as error:
                raise BadInput(f"card {card.number}: {error}") from error
        warn_of_lacking_signs(card)


def note_numbers(settings: CardSettings) -> None:
    try:
        record_numbers(settings)
    except BadInput as error:
        warn(str(error))


def _guide_page(settings: WhatzitSettings, job: PrintJob) -> Drawing:
    if settings.judge is Judge.PLAYERS or not (settings.judge or job.build.has("pieces")):
        job = replace(job, build=replace(job.build, without=job.build.without | {"moderator"}))

    def die(which: Die, face: str) -> Drawing:
        return die_face(which, face, job.labels, face_marks)

    moderated = {"tie": pressed_for("magic", job), "few": icon("eyes")}
    left = {
        "ready": {
            "join": ringed_button("p1"),
            "junior": icon("teddy-bear"),
            "first": die(WHITE, "6"),
        },
        "turn": {
            "roll": pawn("p4"),
            "land": icon("imp"),
            "show": icon("hourglass"),
            "buzz": ringed_button("yes"),
            "solved": icon("light-bulb"),
        },
        "any_time": {
            "lost": pressed_for("repeat", job),
        },
    }
    right = {
        "who": {
            "solo": die(BLACK, "solo"),
            "all": die(BLACK, "all"),
            "duel": die(BLACK, "duel"),
            **(moderated if job.build.has("moderator") else {}),
        },
        "ahead": {
            "shortcuts": icon("rocket"),
            "winning": icon("trophy"),
        },
        "slip": {
            "undo": pressed_for("undo", job),
        },
    }
    look = poster(job.labels.title(NAME))
    return guide(NAME, look, (left, right), job, seconds=f"{settings.timer_seconds:g}")
