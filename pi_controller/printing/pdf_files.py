"""Writes documents as PDF files. Importing this needs the `print` extra."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from pi_controller.art.drawing import Drawing, texts
from pi_controller.art.font import UNKNOWN, missing
from pi_controller.art.paper.low_ink import with_low_ink
from pi_controller.art.paper.sheets import POINTS_PER_MM, Document, PrintJob, page_count
from pi_controller.art.pdf import write_pdf
from pi_controller.core import progress
from pi_controller.core.errors import BadInput, warn
from pi_controller.core.files import durable_file


def write_documents(documents: Sequence[Document], job: PrintJob, folder: Path) -> list[Path]:
    """Files of the same names are replaced, each whole or not at all."""
    for document in documents:
        document.check()
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / document.file for document in documents]
    lacking: dict[str, str] = {}
    count = progress.counted("Drawing page", range(page_count(documents)))

    def drawn(document: Document) -> Iterator[Drawing]:
        for number, page in enumerate(document.pages, 1):
            next(count)
            drawing = page()
            for text in texts(drawing):
                for sign in missing(text.text, text.face):
                    lacking.setdefault(sign, f"{document.file}, page {number}: {text.text!r}")
            yield with_low_ink(drawing) if job.low_ink else drawing
        progress.doing(f"Writing {document.file}")

    for document, path in zip(documents, paths, strict=True):
        with _writing(path), durable_file(path) as file:
            write_pdf(file, drawn(document), document.title, POINTS_PER_MM)
    for sign, place in lacking.items():
        warn(
            f"{place}: the font has no {sign}, so {UNKNOWN} is printed instead. Use other letters."
        )
    return paths


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(
            f"{path}: cannot be written ({error.strerror}). Close it if it is open, "
            "or give --out a folder that you can write to, with room to spare."
        ) from error
