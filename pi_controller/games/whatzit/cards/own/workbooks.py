"""The text in the cells of an .xlsx, .xls or .ods workbook, as its owner typed it.

Each kind has its library, imported when it is needed. python-calamine reads all three, but gives
0.5 for 50% and 7 for 007, and a few bytes of .ods can make it abort the process.
"""

import io
import re
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeAlias
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pi_controller.core.errors import BadInput
from pi_controller.core.files import read_bytes

SIZE_LIMIT = 32 * 2**20
# Of its text and styles. Pictures in it are not unpacked.
UNPACKED_LIMIT = 8 * 2**20
# "A million more rows like this" costs a workbook only a few bytes, so cells are counted too.
FILLED_LIMIT = 100_000

_EMPTY_LIMIT = 10_000_000
_LONGEST_CELL = 2000
_ODS_CONTENT = "content.xml"
_ODS_MANIFEST = (
    b'<m:manifest xmlns:m="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0">'
    b'<m:file-entry m:full-path="content.xml"/></m:manifest>'
)
_XLS_MARK = b"\xd0\xcf\x11\xe0"
# A "Strict Open XML" workbook differs only in these names, for all that we read of it.
_STRICT = re.compile(rb"purl\.oclc\.org/ooxml/(\w+)/")
_USUAL = rb"schemas.openxmlformats.org/\1/2006/"
# How Excel writes a control character, such as half of a Windows line end.
_ESCAPED = re.compile("_x(00[01][0-9A-F])_")
_PLAIN_NUMBER = re.compile(r"(?i)general|@|[#,]*0(\.0+)?")

Rows: TypeAlias = list[tuple[int, list[str]]]
# A sheet's name, and each row with how many times it stands.
_Sheet: TypeAlias = tuple[str, Iterable[tuple[list[str], int]]]


class Spoilt(str):
    """Stands for a cell from which what was typed cannot be had, and says what it is now."""


_DATE = Spoilt("a date or a time")


def read_sheets(path: Path) -> dict[str, Rows]:
    """The numbered rows that hold anything, of each sheet that is not hidden or empty."""
    data = read_bytes(path, SIZE_LIMIT)
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl lists the features that it skips.
            return _filled(_sheets(data))
    except BadInput as error:
        raise BadInput(
            f"{path}: {error} Copy the cards to a new one, or save it as CSV."
        ) from error
    except Exception as error:  # A damaged workbook makes its readers raise almost anything.
        raise BadInput(
            f"{path}: is not a whole workbook, or has a password. Open it, and save it as CSV."
        ) from error


def _sheets(data: bytes) -> Iterator[_Sheet]:
    if data.startswith(_XLS_MARK):
        return _xls_sheets(data)
    parts = _unpack(data)
    return _ods_sheets(parts[_ODS_CONTENT]) if _ODS_CONTENT in parts else _xlsx_sheets(parts)


def _unpack(data: bytes) -> dict[str, bytes]:
    parts, room = {}, UNPACKED_LIMIT
    with ZipFile(io.BytesIO(data)) as archive:
        for member in archive.infolist():
            is_usual = member.compress_type in (ZIP_STORED, ZIP_DEFLATED)
            if is_usual and member.filename.endswith((".xml", ".rels")):
                with archive.open(member) as file:
                    parts[member.filename.replace("\\", "/")] = part = file.read(room + 1)
                room -= len(part)
                if room < 0:
                    raise BadInput(f"unpacks to over the limit of {UNPACKED_LIMIT // 2**20} MiB.")
                if b"<!ENTITY" in part.replace(b"\0", b""):
                    raise BadInput("defines XML entities, which could unpack to any size.")
    return parts


def _packed(parts: dict[str, bytes]) -> io.BytesIO:
    """A library is given only what has been measured."""
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file


def _filled(sheets: Iterable[_Sheet]) -> dict[str, Rows]:
    found: dict[str, Rows] = {}
    seen = filled = 0
    for name, rows in sheets:
        number = 1
        for row, times in rows:
            seen += len(row) + 1
            while row and not row[-1].strip():
                row.pop()
            filled += len(row) * times
            if seen > _EMPTY_LIMIT or filled > FILLED_LIMIT:
                raise BadInput(f"is over the limit of {FILLED_LIMIT:,} cells.")
            if row:
                found.setdefault(name, []).extend((number + n, row) for n in range(times))
            number += times
    return found


def _xlsx_sheets(parts: dict[str, bytes]) -> Iterator[_Sheet]:
    from openpyxl import load_workbook

    file = _packed({name: _STRICT.sub(_USUAL, part) for name, part in parts.items()})
    for sheet in load_workbook(file, read_only=True, data_only=True, keep_links=False):
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Some programs state them wrongly.
            yield sheet.title, ((list(map(_xlsx_text, row)), 1) for row in sheet.rows)


def _xlsx_text(cell: Any) -> str:
    if cell.value is None:
        return ""
    if cell.data_type == "e":
        return Spoilt(f"the error {cell.value}")
    if cell.data_type == "d":
        return _DATE
    if cell.data_type != "n":
        return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), str(cell.value)[:_LONGEST_CELL])
    return _number_text(cell.value, cell.number_format)


def _number_text(value: float, shown_as: str) -> str:
    if shown_as.endswith("%"):
        return f"{value * 100:.12g}%"
    if re.fullmatch("0+", shown_as[:20]):
        return f"{value:0{len(shown_as[:20])}.15g}"
    is_plain = _PLAIN_NUMBER.fullmatch(shown_as)
    return f"{value:.15g}" if is_plain else Spoilt("a number with a format")


def _xls_sheets(data: bytes) -> Iterator[_Sheet]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )

    def text(cell: Any) -> str:
        match cell.ctype:
            case xlrd.XL_CELL_ERROR:
                return Spoilt(f"the error {xlrd.error_text_from_code[cell.value]}")
            case xlrd.XL_CELL_DATE:
                return _DATE
            case xlrd.XL_CELL_BOOLEAN:
                return str(bool(cell.value))
            case xlrd.XL_CELL_NUMBER:
                style = book.format_map[book.xf_list[cell.xf_index].format_key]
                return _number_text(cell.value, style.format_str)
        return str(cell.value)[:_LONGEST_CELL]

    for sheet in book.sheets():
        if not sheet.visibility:
            yield sheet.name, ((list(map(text, row)), 1) for row in sheet.get_rows())


def _ods_sheets(content: bytes) -> Iterator[_Sheet]:
    from odf import opendocument, style, table

    # odfpy would print a damaged file and return half of it, and make any number of spaces.
    expat.ParserCreate(namespace_separator=" ").Parse(content, True)
    content = re.sub(rb"""(:c\s*=\s*["'])[^"']{3,}""", rb"\g<1>20", content)
    parts = {"mimetype": b"", "META-INF/manifest.xml": _ODS_MANIFEST, _ODS_CONTENT: content}
    document = opendocument.load(_packed(parts))
    hidden = {
        properties.parentNode.getAttribute("name")
        for properties in document.automaticstyles.getElementsByType(style.TableProperties)
        if properties.getAttribute("display") == "false"
    }
    for sheet in document.body.getElementsByType(table.Table):
        if sheet.getAttribute("stylename") not in hidden:
            rows = sheet.getElementsByType(table.TableRow)
            name = (sheet.getAttribute("name") or "")[:80]
            yield name, ((_ods_row(row), _times(row, "numberrowsrepeated")) for row in rows)


def _ods_row(cells: Any) -> list[str]:
    row: list[str] = []
    column = 0
    for cell in _children(cells, "table-cell", "covered-table-cell"):
        times = _times(cell, "numbercolumnsrepeated")
        if text := _ods_text(cell):
            if column + times > FILLED_LIMIT:
                raise BadInput(f"is over the limit of {FILLED_LIMIT:,} cells.")
            row += [""] * (column - len(row)) + [text] * times
        column += times
    return row


def _ods_text(cell: Any) -> str:
    """A cell carries the text that is shown for it."""
    from odf.teletype import extractText

    text = "\n".join(map(extractText, _children(cell, "p")))[:_LONGEST_CELL]
    if cell.getAttribute("valuetype") == "date":
        return _DATE
    if cell.getAttribute("formula") and text.startswith(("#", "Err:")):
        return Spoilt(f"the error {text[:20]}")
    return text


def _children(element: Any, *tags: str) -> list[Any]:
    return [child for child in element.childNodes if child.tagName.split(":")[-1] in tags]


def _times(element: Any, attribute: str) -> int:
    return max(1, int(element.getAttribute(attribute) or 1))
