"""Reads every card's QR code off the smallest screen."""

import sys

from pi_controller.art.geometry import Box
from pi_controller.art.widgets import GROUND
from pi_controller.core.structs import replace
from pi_controller.screen.canvas import Canvas
from pi_controller.screen.stage import Stage
from tests.screen.moments import DEFAULTS, SIZES, moments, with_public
from tests.screen.reading import pixels_of, scan

LONGEST_ANSWER = "A long answer of eighty letters, which is the most that a card of your own holds"


def main():
    size, stage, canvas = SIZES[0], Stage(DEFAULTS), Canvas(SIZES[0])
    cards = stage.screens["whatzit"].cards
    cards[9999] = replace(cards[1], number=9999, answer=LONGEST_ANSWER)
    missed = []
    for card in cards.values():
        status = with_public(moments()["the code"], card=card.number)
        canvas.show(stage.frame(status, Box(0, 0, *size), 0), GROUND)
        # As a phone is pointed at the code, and not at the board.
        if scan(pixels_of(canvas.surface.subsurface(520, 0, 280, 240))) != card.answer:
            missed.append(card.number)
    print(f"{len(cards) - len(missed)} of {len(cards)} read; missed: {missed}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
