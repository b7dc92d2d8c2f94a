"""TOML files that people edit, read into typed structs, with errors that name file and key."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec
import tomli
from msgspec import inspect

from pi_controller.core.errors import BadInput, without_controls
from pi_controller.core.file_names import exists, find_file, folded, is_on_windows_drive
from pi_controller.core.files import read_text
from pi_controller.core.toml_slips import TYPOGRAPHY, forgiving_loads

T = TypeVar("T")

# Room for our longest script, in an alphabet of three bytes a letter.
SIZE_LIMIT = 512 * 1024
NESTING_LIMIT = 16

_KEY_AND_DOT = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_DEEP_KEY = rf"(?m)(?:^|[{{,])[ \t\[]*+(?:{_KEY_AND_DOT}){{{NESTING_LIMIT}}}"
_ESCAPES = str.maketrans({"\b": r"\b", "\t": r"\t", "\n": r"\n", "\f": r"\f", "\r": r"\r"})
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# A number in quotes. "1.000" could be one or a thousand, so it is not taken.
_NUMERAL = r" *-?[0-9]{1,9}(\.[0-9]{1,2})? *"
_PLAIN_TYPES: dict[type, type] = {inspect.IntType: int, inspect.StrType: str}
_PLAIN_WORDS = {
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text in quotes",
    "`bool`": "true or false",
    "`array`": "a list in [brackets]",
    "`object`": "a [section]",
    "Object missing required field": "needs the key",
}
_type_info: Callable[[type], inspect.Type] = cache(inspect.type_info)


class _UnknownKey(Exception):
    """Its arguments are its dotted place, its name, and the keys that its section has."""


def read_toml(path: Path, shape: type[T], limit: int = SIZE_LIMIT) -> T:
    return convert(parse_toml(path, limit), shape, path)


def read_our_toml(path: Path, shape: type[T]) -> T:
    """A file that we ship has no slips to forgive, and start-up need not look for any."""
    return msgspec.convert(tomli.loads(path.read_text("utf-8")), shape)


def parse_toml(path: Path, limit: int = SIZE_LIMIT) -> dict[str, Any]:
    text = read_text(path, limit)
    try:
        return toml_in(text)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error


def toml_in(text: str) -> dict[str, Any]:
    too_deep = BadInput(f"nests more than {NESTING_LIMIT} levels deep. Flatten it.")
    # tomli takes quadratic time over a long dotted key, so look before parsing.
    if re.search(_DEEP_KEY, text.translate(TYPOGRAPHY)):
        raise too_deep
    try:
        document = forgiving_loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise BadInput(f"is not valid TOML: {error}") from error
    if _nests_deeper(document, NESTING_LIMIT):
        raise too_deep
    if key := _key_of_huge_number(document, ""):
        raise BadInput(f"{key[:80]} is too large a number. Mend it.")
    return document


def convert(raw: object, shape: type[T], path: Path) -> T:
    """Keys and fixed words may be in any letter case. A relative `Path` starts beside the file."""

    def to_path(_: type, value: object) -> Path:
        if not isinstance(value, str) or not value or "\0" in value:
            raise ValueError("Expected a file name in quotes")
        return _named_file(path.absolute().parent, value)

    typed = partial(msgspec.convert, type=shape, dec_hook=to_path)
    try:
        tidy = _tidy(raw, _type_info(shape), "")
        return cast(T, typed(tidy))
    except msgspec.ValidationError as error:
        message = _with_entry_named(str(error), tidy, typed)
        raise BadInput(f"{path}: {_in_plain_words(message)}") from error
    except _UnknownKey as error:
        place, name, known = error.args
        fix = _where_it_belongs(name, _type_info(shape)) or suggest(name, known)
        raise BadInput(f"{path}: unknown key {place}. {fix}") from error
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error


def with_backslashes(file_name: str) -> str:
    r"""TOML reads "cards\new.csv" as two lines, but no file's name holds a line break."""
    return file_name.translate(_ESCAPES)


def suggest(word: str, known: Iterable[str]) -> str:
    """The fix for a word that is not among the known ones."""
    choices = list(known)
    if close := get_close_matches(word[:80], choices, n=1):
        return f"Did you mean {close[0]}?"
    return f"Use one of: {', '.join(choices)}."


def _named_file(folder: Path, written: str) -> Path:
    name = with_backslashes(written)
    if name.startswith("~"):
        try:
            name = str(Path(name.replace("\\", "/")).expanduser())
        except RuntimeError as error:
            raise ValueError("Expected a home folder that exists") from error
    found = find_file(folder, name)
    if is_on_windows_drive(name) and not exists(found):
        raise ValueError(
            f"that is on a Windows PC's drive. Copy {found.name} beside this file, "
            f'and write "{found.name}"'
        )
    return found


def _key_of_huge_number(value: object, key: str) -> str | None:
    """TOML's numbers have 64 bits, but tomli allows ones that Python refuses to print."""
    if isinstance(value, int):
        return key if value.bit_length() > 64 else None
    if isinstance(value, dict):
        return next(filter(None, map(_key_of_huge_number, value.values(), map(repr, value))), None)
    items = value if isinstance(value, list) else ()
    return next(filter(None, (_key_of_huge_number(item, key) for item in items)), None)


def _nests_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_deeper(item, levels - 1) for item in inner)


def _tidy(raw: object, shape: inspect.Type, key: str) -> object:
    """Checks what msgspec would report without the key or the choices, and folds letter case."""
    match raw, shape:
        case _, inspect.Metadata():
            return _tidy(raw, shape.type, key)
        case _, inspect.UnionType():
            return _tidy_union(raw, shape, key)
        case dict(), inspect.StructType():
            return _tidy_section(raw, {f.encode_name: f.type for f in shape.fields}, key)
        case dict(), inspect.DictType():
            return {
                _tidy(name, shape.key_type, key): _tidy_entry(item, shape, f"{key}.{name}")
                for name, item in raw.items()
            }
        case list(), inspect.CollectionType():
            return [_tidy(item, shape.item_type, f"{key}[{i}]") for i, item in enumerate(raw)]
    return _tidy_value(raw, shape, key)


def _tidy_value(raw: object, shape: inspect.Type, key: str) -> object:
    match raw, shape:
        case _, inspect.LiteralType():
            return _one_of(raw, shape.values, key)
        case _, inspect.EnumType():
            return _one_of(raw, [member.value for member in shape.cls], key)
        case str(), inspect.BoolType():
            return _TRUTHS.get(raw.strip().lower(), raw)
        case str(), inspect.IntType() | inspect.FloatType() if re.fullmatch(_NUMERAL, raw):
            return float(raw) if "." in raw else int(raw)
        case str(), inspect.StrType():
            return without_controls(raw)
        case str(), inspect.CollectionType(item_type=inspect.CustomType()):
            return [raw]  # One file's name, where there may be several.
    return raw


def _tidy_entry(raw: object, table: inspect.DictType, key: str) -> object:
    """msgspec does not say which key of a table holds a bad value, so plain ones are tried here."""
    shape = table.value_type
    members = shape.types if isinstance(shape, inspect.UnionType) else (shape,)
    wanted = [_PLAIN_TYPES.get(type(member)) for member in members]
    tidy = _tidy(raw, shape, key)
    if all(wanted) and type(tidy) not in wanted:
        words = " or ".join(_PLAIN_WORDS[f"`{each.__name__}`"] for each in wanted if each)
        raise BadInput(f"{key.lstrip('.')}: expected {words}.")
    return tidy


def _tidy_union(raw: object, shape: inspect.UnionType, key: str) -> object:
    takes_text = any(isinstance(member, inspect.StrType) for member in shape.types)
    for member in shape.types:
        if takes_text and isinstance(member, inspect.IntType | inspect.FloatType):
            continue
        if not isinstance(member, inspect.LiteralType) or isinstance(raw, str):
            raw = _tidy(raw, member, key)
    return raw


def _tidy_section(raw: dict[str, object], fields: dict[str, inspect.Type], key: str) -> object:
    section: dict[str, object] = {}
    for written, value in raw.items():
        name = written.lower()
        place = f"{key}.{written}".lstrip(".")
        if name not in fields:
            raise _UnknownKey(place, name, fields)
        if name in section:
            raise BadInput(f"{place} is given twice. Keep one.")
        section[name] = _tidy(value, fields[name], place)
    return section


def _where_it_belongs(key: str, document: inspect.Type) -> str | None:
    """A key that is added at the end of a file lands in whichever section is last."""
    homes = []
    for field in document.fields if isinstance(document, inspect.StructType) else ():
        if isinstance(field.type, inspect.StructType):
            if key in field.type.cls.__struct_encode_fields__:
                homes.append(f"[{field.encode_name}]")
        elif field.encode_name == key and not isinstance(field.type, inspect.DictType):
            return f"{key} belongs above the first [section]."
    return f"{key} belongs under {' or '.join(homes)}." if homes else None


def _one_of(raw: object, allowed: Iterable[object], key: str) -> object:
    choices = {str(value).lower(): value for value in allowed}
    word = folded(str(raw))
    if word not in choices:
        raise BadInput(f"{key} cannot be {raw!r}. {suggest(word, choices)}")
    return choices[word]


def _with_entry_named(message: str, document: Any, typed: Callable[[object], object]) -> str:
    """msgspec says voices[...] for voices.host, so each entry is tried alone."""
    if table := re.search(r"`\$\.(\w+)\[\.\.\.\]", message):
        for name, entry in document[table[1]].items():
            try:
                typed({table[1]: {name: entry}})
            except msgspec.ValidationError as error:
                if str(error) == message:
                    return message.replace("[...]", f".{name[:80]}", 1)
    return message


def _in_plain_words(message: str) -> str:
    cause, _, place = message.partition(" - at `$")
    cause = cause.replace(" | null", "")
    for jargon, plain in _PLAIN_WORDS.items():
        cause = cause.replace(jargon, plain)
    key = place.strip(".`")
    cause = cause[0].lower() + cause[1:].rstrip(".")
    return f"{key}: {cause}." if key else f"{cause}."
