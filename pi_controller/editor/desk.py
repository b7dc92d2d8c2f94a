"""All that the page can ask for. Each method takes what the page sent, and gives its reply."""

import base64
import os
import re
import tempfile
import webbrowser
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from pi_controller.art.paper.sheets import Paper
from pi_controller.core.errors import BadInput, noting_warnings
from pi_controller.core.file_names import exists
from pi_controller.core.structs import replace
from pi_controller.editor import advice, card_file, pictures, voices
from pi_controller.editor.card_set import CardSet, Step
from pi_controller.editor.drives import Drive
from pi_controller.editor.game_window import GameWindow
from pi_controller.editor.sketch import Fault, Number, Sketch, card_with, faults_in
from pi_controller.editor.sticks import Options, Stick
from pi_controller.editor.voices import Spoken, Voices
from pi_controller.games.whatzit.cards import Card, CardSettings, load_every_card
from pi_controller.games.whatzit.cards.own import CARD_LIMIT
from pi_controller.games.whatzit.cards.own.picture_folder import likely_answer
from pi_controller.games.whatzit.settings import Sections
from pi_controller.language import languages_for
from pi_controller.printing.cards import FORMS, card_file_documents
from pi_controller.printing.job import job_for
from pi_controller.printing.pdf_files import write_documents
from pi_controller.settings import Settings
from pi_controller.studio.recorder import Synthesiser

# The page numbers a new card at once, and may make several before it hears from us again.
_SPARE_NUMBERS = 20
_CAPITALS = "Words to draw go in capitals. They will be changed when you move on."


class State(Struct, frozen=True):
    file: str
    folder: str
    source: str | None
    is_written: bool
    cards: list[Sketch]
    unfinished: list[int]
    free: list[int]
    undo: str | None
    redo: str | None
    notices: list[str]
    clips_to_make: int


class Done(Struct, frozen=True):
    """What to tell the teacher, and the card to show."""

    news: str = ""
    number: int | None = None


class Look(Struct, frozen=True):
    # As an address that holds the picture itself, so that it needs no second request.
    picture: str | None
    faults: list[Fault]
    tip: Fault | None
    # The picture is then of the layout with the capitals that the tip offers.
    needs_capitals: bool
    is_ready: bool
    # Who says each column's words, if anyone does.
    voices: dict[Spoken, Literal["own", "table"]]


class Photograph(Struct, frozen=True):
    picture: str
    answer: str = ""


class Printed(Struct, frozen=True):
    address: str
    pages: int


class Destination(Struct, frozen=True):
    path: str
    name: str
    is_a_stick: bool
    is_fat: bool


class Packing(Struct, frozen=True):
    destinations: list[Destination]
    unspoken: int
    can_synthesise: bool


class Filled(Struct, frozen=True):
    """If there are `moves`, nothing was written: those cards need those numbers first."""

    moves: dict[int, int]
    folder: str = ""
    cautions: list[str] = []


class Desk:
    def __init__(
        self,
        cards: CardSet,
        settings: Settings,
        scratch: Path,
        drives: Callable[[], Iterable[Drive]],
        synthesiser: Synthesiser | None,
    ) -> None:
        self.cards = cards
        self.printed = scratch / "printed"
        self.printed.mkdir()
        self._settings, self._scratch, self._drives = settings, scratch, drives
        languages = languages_for(settings)
        self._voices = Voices(
            cards.annex / "sounds", synthesiser, languages.folders(languages.usual)
        )
        self._window = GameWindow(settings.table.language)
        self._for_the_table = cards.annex / "for the table"
        # The page may show only these, so it cannot be made to read any other picture on the disk.
        self._pictures = {""}

    def close(self) -> None:
        self._window.close()

    def state(self) -> State:
        cards = self.cards
        cards.notices += filter(None, [self._window.failure()])
        sketches = list(cards.sketches.values())
        self._pictures.update(each.picture for each in sketches)
        return State(
            cards.file.name,
            str(cards.folder),
            cards.source.name if cards.source else None,
            exists(cards.file),
            sketches,
            [each.number for each in sketches if not cards.card(each)],
            cards.free_numbers(min(_SPARE_NUMBERS, max(0, CARD_LIMIT - len(sketches)))),
            cards.past[-1].what if cards.past else None,
            cards.future[-1].what if cards.future else None,
            [self._shortened(notice) for notice in dict.fromkeys(cards.notices)],
            self._voices.to_make,
        )

    # Writing

    def edit(self, before: Sketch, after: Sketch) -> Done:
        self._photograph(after.picture)
        return Done(number=self.cards.edit(before, after))

    def in_capitals(self, layout: str) -> str:
        return advice.in_capitals(layout)

    def delete(self, number: Number) -> Done:
        self.cards.delete(number)
        return Done(f"Card {number} is deleted.")

    def renumber(self, moves: dict[Number, Number]) -> Done:
        self.cards.renumber(moves)
        return Done()

    def undo(self) -> Done:
        return _told("Undid", self.cards.undo())

    def redo(self) -> Done:
        return _told("Redid", self.cards.redo())

    def dismiss(self) -> Done:
        self.cards.notices.clear()
        return Done()

    def bring(self, data: bytes, name: str) -> Done:
        """A card file that was dropped on the page, which comes without its pictures."""
        with self._as_file(data, name) as file, noting_warnings() as warnings:
            sketches = card_file.read_any(file, file.parent)
        added = self.cards.bring(replace(each, picture="") for each in sketches)
        self.cards.notices += (each.replace(f"{file.parent}{os.sep}", "") for each in warnings)
        if any(each.picture for each in sketches):
            self.cards.notices.append(f"{name} names pictures. Drop each of them on its card.")
        news = f"{len(added)} of the {len(sketches)} cards in {name} were new, and are added."
        return Done(news, min(added, default=None))

    # Pictures

    def look(self, card: Sketch, width: pictures.Width = pictures.LARGE[0]) -> Look:
        meant, address = replace(card, layout=advice.in_capitals(card.layout)), None
        puzzle = self._photograph(card.picture) if card.picture else meant.layout
        with suppress(BadInput):
            picture = pictures.picture_of(card.number, puzzle, (width, width * 2 // 3))
            address = f"data:{picture.media_type};base64,{base64.b64encode(picture.data).decode()}"
        faults = [
            replace(fault, message=self._shortened(fault.message))
            for fault in faults_in(meant, self.cards.folder)
        ]
        if any(fault.column == "layout" for fault in faults):
            tip = None
        elif meant != card:
            tip = Fault("layout", _CAPITALS, 0, len(card.layout), (meant.layout,))
        else:
            tip = advice.tip_for(card.layout)
        is_ready = self.cards.check(card) is not None
        return Look(address, faults, tip, meant != card, is_ready, dict(self._speakers(card)))

    def thumbnail(self, number: int = 1, layout: str = "", picture: str = "") -> pictures.Picture:
        puzzle = self._photograph(picture) if picture else layout
        return pictures.picture_of(number, puzzle, pictures.SMALL)

    def photograph(self, data: bytes, name: str) -> Photograph:
        with self._as_file(data, name) as file:
            return Photograph(self._keep(file), likely_answer(file))

    def turn(self, picture: str) -> Photograph:
        return Photograph(self._keep(pictures.turn(self._photograph(picture), self._scratch)))

    # Speaking

    def record(self, data: bytes, number: Number, column: Spoken, text: str) -> Done:
        phrase = voices.phrase_for(column, text)
        (take := self._scratch / "take").write_bytes(data)
        clip = {self._voices.path(phrase): voices.clip_from(take, phrase)}
        self.cards.put_files(f"recording card {number}'s {column}", number, clip)
        return Done()

    def erase(self, number: Number, column: Spoken, text: str) -> Done:
        clip = {self._voices.path(voices.phrase_for(column, text)): None}
        self.cards.put_files(f"deleting a recording from card {number}", number, clip)
        return Done("The recording is deleted.")

    def clip(self, column: Spoken, text: str) -> bytes:
        if not (clip := self._voices.heard(voices.phrase_for(column, text))):
            raise BadInput("Those words have no recording yet.")
        return voices.as_wav(clip)

    def synthesise(self) -> Done:
        self._voices.make_the_rest(self.cards.ready(), self.cards.notices.append)
        return Done()

    # Trying

    def judge(self, card: Sketch, guess: str) -> bool:
        """With what is sound of the card, so that it can be tried before it is finished."""
        # As at the table, its library is loaded at the first guess.
        from pi_controller.games.whatzit.judging import Umpire

        answers = {"answer": card.answer, "accept": card.accept}
        tries = card_with(answers | {"layout": card.layout}), card_with(answers)
        if not (tried := next((each for each in tries if isinstance(each, Card)), None)):
            raise BadInput("Give the card an answer first.")
        others = self.cards.finished_cards()
        return Umpire([*load_every_card(CardSettings()), *others]).is_right(guess, tried)

    def play(self) -> Done:
        place = Path(tempfile.mkdtemp(dir=self._scratch))
        self._window.open(self.cards.as_settings(), self._voices.folder, place)
        return Done("The game is opening in a window of its own.")

    # Printing, and taking to the table

    def print(self, form: str, paper: Paper, low_ink: bool) -> Printed:
        if form not in FORMS:
            raise BadInput(f"Choose one of: {', '.join(FORMS)}.")
        table = Settings(**asdict(Sections(cards=self.cards.as_settings())))
        job = job_for(self._settings, paper, low_ink=low_ink)
        (document,) = card_file_documents(self.cards.file, [form], job, table)
        # Windows cannot replace a file that a viewer has open.
        (path,) = write_documents([document], job, Path(tempfile.mkdtemp(dir=self.printed)))
        return Printed(path.relative_to(self.printed).as_posix(), len(document.pages))

    def packing(self) -> Packing:
        sticks = (Destination(str(d.path), d.name, True, d.is_fat) for d in self._drives())
        folder = Destination(str(self._for_the_table), "A folder on this computer", False, True)
        unspoken = len(self._voices.unspoken(self.cards.finished_cards()))
        return Packing([*sticks, folder], unspoken, bool(self._voices.synthesiser))

    def fill(self, destination: str, options: Options) -> Filled:
        places = [self._for_the_table, *(each.path for each in self._drives() if each.is_fat)]
        if not (top := next((each for each in places if str(each) == destination), None)):
            raise BadInput("That stick is no longer there. Plug it in again.")
        stick = Stick(top, self.cards.file.name, self.cards.ready())
        if moves := stick.moves(options, self.cards.sketches, self.cards.numbers_used()):
            return Filled(moves)
        stick.fill(self._voices, options)
        return Filled({}, str(stick.folder), stick.cautions())

    def show_folder(self) -> Done:
        webbrowser.open(self._for_the_table.as_uri())
        return Done()

    def _speakers(self, card: Sketch) -> Iterator[tuple[Spoken, Literal["own", "table"]]]:
        for column in voices.LINES:
            with suppress(BadInput):
                text = getattr(card, column)
                if text and self._voices.heard(phrase := voices.phrase_for(column, text)):
                    yield column, "own" if self._voices.recorded(phrase) else "table"

    def _photograph(self, name: str) -> Path:
        if name not in self._pictures:
            raise BadInput("That picture is on none of these cards. Drop it on the page.")
        return self.cards.folder / name

    def _keep(self, photograph: Path) -> str:
        path = pictures.keep_photograph(photograph, self.cards.annex / "pictures")
        self._pictures.add(name := path.relative_to(self.cards.folder).as_posix())
        return name

    def _shortened(self, message: str) -> str:
        return message.replace(f"{self.cards.folder}{os.sep}", "")

    @contextmanager
    def _as_file(self, data: bytes, name: str) -> Iterator[Path]:
        """Our readers take a file, and name it in what they raise."""
        harmless_name = re.sub(r'[<>:"/\\|?*\0-\x1f]', " ", name)[-100:].strip(". ") or "file"
        with tempfile.TemporaryDirectory(dir=self._scratch) as folder:
            (file := Path(folder, harmless_name)).write_bytes(data)
            try:
                yield file
            except BadInput as error:
                raise BadInput(str(error).replace(f"{folder}{os.sep}", "")) from error


def _told(verb: str, step: Step | None) -> Done:
    return Done(f"{verb} {step.what}.", step.number) if step else Done()
