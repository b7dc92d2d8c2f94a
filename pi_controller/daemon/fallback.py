"""The service never stays dead over its settings: it falls back on the last that worked."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pi_controller.core.errors import BadInput, Unavailable
from pi_controller.core.files import read_text, write_durably
from pi_controller.core.structs import replace
from pi_controller.core.toml import convert, parse_toml
from pi_controller.settings import SIZE_LIMIT, Settings, load_settings

log = logging.getLogger(__name__)

T = TypeVar("T")

LAST_GOOD_FILE = "settings-last-good.toml"
PROBLEM_FILE = "settings-problem.txt"


def start_somehow(config: Path, state: Path, start: Callable[[Settings], T]) -> tuple[T, bool]:
    """Returns what `start` made, and whether it had to fall back.

    Settings count as good only once they have started, as a typo can pass every other check.
    """
    notes = config.parent / f"{config.stem}-problem.txt", state / PROBLEM_FILE
    try:
        started = start(load_settings(config))
    except Exception as error:  # Foreseen or not, the fault may lie in the settings.
        foreseen = isinstance(error, BadInput | Unavailable)
        cause = str(error) if foreseen else f"{config}: cannot be used ({error!r})."
        log.warning("%s", cause, exc_info=not foreseen)
        for note in notes:
            _write_if_new(
                note, f"{cause}\n\nUntil that is mended, the table plays with what it can.\n"
            )
        for settings in earlier_settings(config, state):
            with suppress(Exception):
                return start(settings), True
        raise
    for note in notes:
        with suppress(OSError):
            note.unlink()
    with suppress(BadInput):
        _write_if_new(state / LAST_GOOD_FILE, read_text(config, SIZE_LIMIT))
    return started, False


def best_settings(config: Path, state: Path) -> Settings:
    """For programs beside the daemon. A mistake in the settings is the daemon's to report."""
    try:
        return load_settings(config)
    except BadInput:
        return next(earlier_settings(config, state))


def earlier_settings(config: Path, state: Path) -> Iterator[Settings]:
    """Best first. The last good ones may name the very file of cards that is now broken."""
    with suppress(Exception):
        last_good = convert(parse_toml(state / LAST_GOOD_FILE), Settings, config)
        yield last_good
        yield _without_files(last_good)
    with suppress(Exception):
        yield _without_files(convert(usable_sections(config), Settings, config))
    yield Settings()


def usable_sections(config: Path) -> dict[str, object]:
    """On a first start, a mistake in one section must not cost the wiring or the sound card."""
    sections = parse_toml(config, SIZE_LIMIT)
    kept: dict[str, object] = {}
    # Of two sections that disagree, the wiring stays.
    for name, section in sorted(sections.items(), key=lambda item: item[0].lower() != "wiring"):
        with suppress(BadInput):
            convert(kept | {name: section}, Settings, config)
            kept[name] = section
    return kept


def _without_files(settings: Settings) -> Settings:
    return replace(settings.without_own_content(), sound=replace(settings.sound, folder=None))


def _write_if_new(path: Path, text: str) -> None:
    """Spares the card a write at each boot. A place that cannot be written is passed over."""
    data = text.encode(errors="replace")
    with suppress(OSError):
        if not path.exists() or path.read_bytes() != data:
            write_durably(path, data)
