"""What a game prints, and the parts that any game's kit can use."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from msgspec import Struct

from pi_controller.art.drawing import Drawing
from pi_controller.art.paper.leaflet import Column, Step, leaflet
from pi_controller.art.paper.sheets import Document, Page, PrintJob
from pi_controller.games.plain.art.poster import Poster

# Under the name of each title, the name and picture of each step.
Outline: TypeAlias = Mapping[str, Mapping[str, Drawing]]


class Way(Struct, frozen=True):
    """A way of playing, and all that must be printed for it."""

    title: str
    documents: Sequence[Document] = ()


class Kit(Struct, frozen=True):
    documents: Sequence[Document] = ()
    # What the first sheet says about them.
    contents: Column = {}
    # For the person who ran the command.
    advice: str = ""
    # From the simplest. A game that gives none is played with all of its documents.
    ways: Sequence[Way] = ()

    @property
    def simplest(self) -> Way | None:
        """Of the ways that use paper."""
        return next((way for way in self.ways if way.documents), None)


def kit(sections: Struct, job: PrintJob) -> Kit:
    """A game need print nothing. Raises `BadInput` for whatever would print badly."""
    return Kit()


def documents_of(game: str, job: PrintJob, **parts: Sequence[Page]) -> dict[str, Document]:
    """Each is titled by the game's label `document`."""
    return {
        part: Document(
            f"{game}-{part.replace('_', '-')}", job.labels(f"{game}.document", document=part), pages
        )
        for part, pages in parts.items()
    }


def guide(
    game: str, poster: Poster, columns: Sequence[Outline], job: PrintJob, **values: str | int
) -> Drawing:
    """The rules on one page, in the words of the game's labels that begin with "guide_"."""

    def steps(pictures: Mapping[str, Drawing]) -> list[Step]:
        return [
            Step.labelled(picture, job.labels, f"{game}.guide_{name}", **values)
            for name, picture in pictures.items()
        ]

    written = [
        {job.labels(f"{game}.guide_{title}"): steps(pictures) for title, pictures in column.items()}
        for column in columns
    ]
    return leaflet(job, poster.logo, poster.colour, job.labels(f"{game}.guide_aim"), written)
