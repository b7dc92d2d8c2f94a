"""Files that people keep cards in but we cannot read, and how to make one that we can."""

from pathlib import Path

_COPY_OUT = "Copy the cards into a spreadsheet with the headings answer and layout, and save that."
_SLIDES = "Export each page as a picture, and name each picture after its answer."
_CURES = {
    ".numbers": "is a Numbers file. In Numbers, choose File, Export To, Excel.",
    ".gsheet": "is only a link to Google Sheets. There, choose File, Download, Microsoft Excel.",
    ".pdf": f"is a PDF. {_SLIDES} Or type the cards in a spreadsheet.",
    **dict.fromkeys(
        (".xlsb", ".xltx", ".xlt", ".fods", ".ots", ".et"),
        "is a kind of workbook that we cannot read. Open it, and save it as .xlsx or CSV.",
    ),
    **dict.fromkeys(
        (".docx", ".doc", ".odt", ".pages", ".rtf", ".gdoc"), f"is a document. {_COPY_OUT}"
    ),
    **dict.fromkeys((".pptx", ".ppt", ".odp", ".key", ".gslides"), f"is a presentation. {_SLIDES}"),
    **dict.fromkeys(
        (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz"),
        "is a packed folder. Unpack it, and use the files that are in it.",
    ),
}


def cure_for(path: Path) -> str | None:
    """What to say after the file's name, or None if it is of no kind that may hold cards."""
    return _CURES.get(path.suffix.lower())
