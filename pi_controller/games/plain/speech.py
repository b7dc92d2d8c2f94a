"""What `record` must know of a game, beyond its script."""

from collections.abc import Sequence

from msgspec import Struct


def spoken_texts(sections: Struct) -> Sequence[str]:
    """All that its lines may put in a `{name:text}` slot."""
    return ()
