"""Reads records from a file of cards: a workbook, CSV however it was saved, or TOML."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, pairwise
from pathlib import Path

from pi_controller.core.errors import BadInput, warn
from pi_controller.core.files import read_text
from pi_controller.core.toml import suggest, toml_in, with_backslashes
from pi_controller.games.whatzit.cards.own.commas import SEPARATORS, Commas, Row, row_as_typed
from pi_controller.games.whatzit.cards.own.headings import (
    COLUMNS,
    Headings,
    column_name,
    has_an_answer_column,
    is_meant_as_headings,
    is_row_of_headings,
    meaning,
)
from pi_controller.games.whatzit.cards.own.record import SIZE_LIMIT, Record
from pi_controller.games.whatzit.cards.own.workbooks import Spoilt, read_sheets

_TITLE_ROWS = 20
# A fence or a rule comes along with a table that is copied from a page of Markdown.
_BLANK = re.compile("|```|-{3,}")
_COLUMN_LIMIT = 1024
_NO_HEADINGS = "there is no row of headings. Start with one, such as: answer,layout"
_QUOTE_THE_CELL = (
    'Put a cell that has quotes in quotes itself, and double its own: """Zzz"" over BED".'
)
# Each may cost a reading of all that follows it.
_MOST_BROKEN = 200
# The later ones find headings with a mistake, so that it can be named.
_TESTS = (is_row_of_headings, is_meant_as_headings, has_an_answer_column)
_TOML_HEADER = re.compile(r"""\s*\[\[\s*["']?card["']?\s*\]\]""", re.IGNORECASE)
_TOML_CONTENT = re.compile(r"\s*[^\s#]")
_TOML_PAIR = re.compile(r"(?m)^[ \t]*(\w+)[ \t]*[=:](.*)")


def read_csv(path: Path) -> Iterator[Record]:
    lines = io.StringIO(read_text(path, SIZE_LIMIT)).readlines()
    found = next((each for test in _TESTS for each in _headings_in(lines, test)), None)
    if found is None:
        raise BadInput(f"{path}, line 1: {_NO_HEADINGS}")
    start, end, separator, names = found
    headings = Headings(f"{path}, line {start + 1}", names)
    rows = list(_csv_rows(path, lines, end, separator))
    commas = Commas(separator, headings, rows)
    for row in rows:
        cells = row.cells if row.fault else commas.cells_meant(row)
        yield from _record(headings, row.source, cells, row.fault or commas.fault_in(cells))


def read_workbook(path: Path) -> Iterator[Record]:
    """Every sheet that has our headings, in order."""
    sheets = read_sheets(path)
    starts = {name: _first(is_row_of_headings, rows) for name, rows in sheets.items()}
    has_cards = any(start is not None for start in starts.values())
    for name, rows in sheets.items():
        place = f"{path}, sheet {name}" if len(sheets) > 1 else str(path)
        named = [(f"{place}, row {number}", row) for number, row in rows]
        if (start := starts[name]) is not None:
            headings = Headings(*named[start])
            for source, row in named[start + 1 :]:
                yield from _record(headings, source, row, _spoilt(headings.cells(row)))
        elif has_cards:
            warn(f"{place}: is skipped, as it has no headings answer and layout or picture.")
        else:
            for start in (_first(test, rows) for test in _TESTS[1:]):
                if start is not None:
                    Headings(*named[start])  # Raises, and names the column that is lacking.
    if not has_cards:
        raise BadInput(f"{path}, row 1: {_NO_HEADINGS}")


def read_toml(path: Path) -> Iterator[Record]:
    """Each card is one [[card]] table."""
    text = read_text(path, SIZE_LIMIT)
    lines = text.split("\n")
    # tomli keeps no line numbers, so count the headers.
    headers = [at for at, line in enumerate(lines) if _TOML_HEADER.match(line)]
    starts = [f"{path}, line {at + 1}" for at in headers]
    try:
        document = toml_in(text)
    except BadInput as error:
        yield from _tables_apart(starts, lines, headers, BadInput(f"{path}: {error}"))
        return
    for position, (key, tables) in enumerate(document.items()):
        if position or key.lower() != "card" or not _are_tables(tables, len(starts)):
            line = next((n for n, text in enumerate(lines, 1) if key in text.split("#")[0]), 1)
            raise BadInput(
                f"{path}, line {line}: {key[:40]} does not belong here. "
                "Start each card with a line that says [[card]]."
            )
        yield from map(_from_table, starts, tables)


def _first(
    test: Callable[[Sequence[str]], bool], rows: Sequence[tuple[int, Sequence[str]]]
) -> int | None:
    return next((at for at, (_, row) in enumerate(rows[:_TITLE_ROWS]) if test(row)), None)


def _headings_in(
    lines: list[str], test: Callable[[Sequence[str]], bool]
) -> Iterator[tuple[int, int, str, list[str]]]:
    """The lines that the headings start on and end before, their separator, and themselves.

    Each line gets a fresh start, since a title may leave a quote open.
    """
    for start in range(min(len(lines), _TITLE_ROWS)):
        for separator in SEPARATORS:
            rest = islice(lines, start, None)
            reader = csv.reader(rest, delimiter=separator, skipinitialspace=True)
            with suppress(csv.Error):
                if test(row := next(reader)[:_COLUMN_LIMIT]):
                    yield start, start + reader.line_num, separator, row


def _csv_rows(path: Path, lines: list[str], start: int, separator: str) -> Iterator[Row]:
    """A line whose quotes are wrong is a row with a fault, and the next line starts afresh."""
    faults = 0
    while start < len(lines):
        source, rest = f"{path}, line {start + 1}", (lines[at] for at in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, end = next(reader), start + reader.line_num
            yield row_as_typed(source, cells, "".join(lines[start:end]))
        except csv.Error as error:
            fault = f"is not valid CSV ({error}). {_QUOTE_THE_CELL}"
            if (faults := faults + 1) > _MOST_BROKEN:
                raise BadInput(f"{source}: {fault}") from error
            cells, end = lines[start].rstrip("\n").split(separator), start + 1
            yield Row(source, cells, cells, fault)
        start = end


def _record(headings: Headings, source: str, row: Sequence[str], fault: str) -> Iterator[Record]:
    """None, if the row is not meant as a card."""
    is_blank = all(_BLANK.fullmatch(cell.strip()) for cell in row)
    if is_blank or list(map(column_name, row)) == headings.names:
        return
    cells = headings.cells(row)
    if fault or cells.keys() - {"number", "deck", "colour", "junior"}:
        _check_deck(source, headings, row)
        yield Record(source, cells, fault, headings.optional)
    elif not "".join(row).strip().isdecimal():  # Rows are often numbered ahead of use.
        warn(f"{source}: is skipped, as it has no answer, layout or picture.")


def _spoilt(cells: dict[str, str]) -> str:
    for name, cell in cells.items():
        if isinstance(cell, Spoilt):
            return (
                f"the spreadsheet has made the {name} into {cell}. "
                "Format the cell as text, and type it again."
            )
    return ""


def _check_deck(source: str, headings: Headings, row: Sequence[str]) -> None:
    """What a column holds shows that it was meant for the deck, even if it is called Desk."""
    if "deck" in headings.places:
        return
    for place, (name, cell) in enumerate(zip(headings.names, row, strict=False)):
        if cell.strip().lower() == "wicked" and place not in headings.places.values():
            warn(f"{source.rpartition(',')[0]}: the column {name} is skipped. Did you mean deck?")


def _are_tables(value: object, count: int) -> bool:
    return isinstance(value, list) and [type(item) for item in value] == [dict] * count


def _tables_apart(
    sources: Sequence[str], lines: Sequence[str], headers: Sequence[int], fault: BadInput
) -> Iterator[Record]:
    """From a file that is not valid as a whole. Raises its `fault` if that lies in no one card."""
    if not headers or any(map(_TOML_CONTENT.match, lines[: headers[0]])):
        raise fault
    is_placed = False
    for source, span in zip(sources, pairwise([*headers, len(lines)]), strict=True):
        record = _table_by_itself(source, lines, *span)
        is_placed |= bool(record.fault)
        yield record
    if not is_placed:
        raise fault


def _table_by_itself(source: str, lines: Sequence[str], start: int, end: int) -> Record:
    """What does not parse is kept as it was typed."""
    text = "\n".join(lines[start + 1 : end]) + "\n"
    try:
        return _from_table(source, toml_in(text))
    except BadInput as error:
        typed = {found[1]: found[2].strip().strip('"') for found in _TOML_PAIR.finditer(text)}
        fault = re.sub(r"(?<=line )[0-9]+", lambda n: str(int(n[0]) + start + 1), str(error))
        return Record(source, _from_table(source, typed).cells, fault)


def _from_table(source: str, table: Mapping[str, object]) -> Record:
    cells: dict[str, str] = {}
    faults = []
    for key, value in table.items():
        name = meaning(column_name(key))
        if name is None:
            faults.append(f"unknown key {key[:40]}. {suggest(column_name(key), COLUMNS)}")
        elif name in cells:
            faults.append(f"{name} is given twice. Keep one.")
        else:
            items = value if name == "accept" and isinstance(value, list) else [value]
            if not all(isinstance(item, str | int) for item in items):
                faults.append(f"{name} is not plain text. Put it in quotes.")
            text = ";".join(map(str, items))
            cells[name] = with_backslashes(text.rstrip()) if name == "picture" else text
    return Record(source, cells, next(iter(faults), ""))
