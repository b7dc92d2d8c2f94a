"""The table's settings as plain values, to compare and to write back with their comments."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import tomlkit
from tomlkit.exceptions import TOMLKitError

from pi_controller.core.errors import BadInput
from pi_controller.core.files import read_text
from pi_controller.core.toml import convert, parse_toml
from pi_controller.daemon.fallback import LAST_GOOD_FILE, usable_sections
from pi_controller.settings import SIZE_LIMIT, Settings

# Settings as TOML gives them, but with keys in small letters.
Sections: TypeAlias = dict[str, Any]


class Key(NamedTuple):
    section: str
    name: str

    def __str__(self) -> str:
        return f"{self.section}.{self.name}"


def present_settings(config: Path, state: Path) -> tuple[Sections, str, str | None]:
    """With their text, and the file's mistake if it has one. They then are what the daemon uses."""
    mistake = None
    for file in config, state / LAST_GOOD_FILE:
        try:
            sections = parse_toml(file, SIZE_LIMIT)
            convert(sections, Settings, config)
            return lowered(sections), read_text(file, SIZE_LIMIT), mistake
        except BadInput as error:
            mistake = mistake or str(error)
    with suppress(BadInput):
        return lowered(usable_sections(config)), "", mistake
    return {}, "", mistake


def rewritten(text: str, sections: Sections) -> str:
    """The text with these values, and its comments kept unless it has slips that we forgive."""
    with suppress(TOMLKitError):
        document = tomlkit.parse(text)
        _update(document, sections)
        if lowered(tomlkit.parse(new_text := document.as_string()).unwrap()) == sections:
            return new_text
    return tomlkit.dumps(sections)


def differences(old: Sections, new: Sections) -> Iterator[str]:
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(inner := old.get(key, {}), dict):
            yield from (f"{key}.{each}" for each in differences(inner, value))
        elif value != old.get(key):
            yield key


def merged(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: merged(old.get(key), value) for key, value in new.items()}
    return new


def with_value(sections: Sections, key: Key, value: object) -> Sections:
    """What is no section is left as it is, to be reported."""
    section = sections.get(key.section, {})
    is_a_section = isinstance(section, dict)
    return sections | {key.section: section | {key.name: value}} if is_a_section else sections


def listed(sections: Sections, key: Key) -> list[Any]:
    """One name may stand for a list of them."""
    table = sections.get(key.section)
    value = table.get(key.name, []) if isinstance(table, dict) else []
    return value if isinstance(value, list) else [value]


def lowered(table: Sections) -> Sections:
    """Raises `BadInput` where one key would hide another."""
    small: Sections = {}
    for key, value in table.items():
        if key.lower() in small:
            raise BadInput(f"settings.toml: {key} is given twice. Keep one.")
        small[key.lower()] = lowered(value) if isinstance(value, dict) else value
    return small


def _update(table: Any, values: Sections) -> None:
    written = {key.lower(): key for key in table}
    for name, value in values.items():
        key = written.get(name, name)
        if isinstance(value, dict) and isinstance(table.get(key), dict):
            _update(table[key], value)
        elif table.get(key) != value:
            table[key] = value
