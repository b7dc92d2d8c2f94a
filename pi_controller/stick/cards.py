"""The owner's cards that a table has now."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pi_controller.core.errors import BadInput
from pi_controller.core.lines import Lines, say
from pi_controller.core.toml import convert, parse_toml
from pi_controller.games.registry import share_of
from pi_controller.games.whatzit.cards import Card, CardSettings, own
from pi_controller.games.whatzit.cards.own.numbers import Entry, entry_of, recognised
from pi_controller.games.whatzit.settings import Sections
from pi_controller.settings import Settings
from pi_controller.stick.changes import Changes


def card_settings(settings: Settings) -> CardSettings:
    return share_of(settings, Sections).cards


def own_cards(settings: Settings) -> list[Card]:
    """None, if the table cannot read them either."""
    with suppress(BadInput):
        return [each.card for each in own.read_files(card_settings(settings).files)]
    return []


def listing(cards: Iterable[Card]) -> list[str]:
    return [listed_as(card) for card in sorted(cards, key=lambda card: card.number)]


def record_numbers(settings: Settings) -> None:
    """Raises `BadInput` if they cannot be written."""
    own.record_numbers(card_settings(settings))


def ledgers_to_write(settings: Settings) -> dict[Path, bytes]:
    return own.ledgers_to_write(own.read_files(card_settings(settings).files))


def take_back_question(changes: Changes) -> Lines:
    """It says how many cards would go."""

    def cards_in(file: Path) -> list[Card]:
        with suppress(BadInput):
            return own_cards(convert(parse_toml(file), Settings, changes.config))
        return []

    earlier = map(entry_of, cards_in(changes.before))
    lost = recognised(cards_in(changes.config), earlier).count(0)
    return *[say("stick.cards_removed", count=lost)] * bool(lost), say("stick.really_take_back")


def listed_as(card: Card | Entry) -> str:
    return f"{card.number}  {card.answer}"
