from pi_controller.art.palette import GREEN, WHITE
from pi_controller.games.plain.art.poster import Poster


def poster(title: str) -> Poster:
    return Poster(title, (WHITE,), GREEN, ("snake", "trophy", "snake"))
