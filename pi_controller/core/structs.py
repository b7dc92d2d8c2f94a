"""Changed copies of the structs, tuples and dicts of a state, which is never changed in place."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeVar

# mypy checks the fields in a call of `dataclasses.replace`, and takes a struct for a dataclass. It
# does not check msgspec's own `replace`, which is the one that works on a struct. So mypy is shown
# the first, and Python runs the second.
if TYPE_CHECKING:
    from dataclasses import replace
else:
    from msgspec.structs import replace  # noqa: TID251

__all__ = ["including", "replace", "without", "without_entry"]

T = TypeVar("T")


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    return tuple(other for other in items if other != item)


def without_entry(things: Mapping[str, T], key: str) -> dict[str, T]:
    return {other: thing for other, thing in things.items() if other != key}


def including(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    return items if item in items else (*items, item)
