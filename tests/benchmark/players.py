"""Bots that play each game in turn in real time, and leave some of their throws to the camera."""

import random
import time
from collections import Counter

from pi_controller.core.controls import button_for
from pi_controller.games.interface import Press
from pi_controller.games.registry import GAMES
from tests.benchmark.load import post

MOVE_SECONDS = 0.3
MOVE_LIMIT = 1000
THROW_SECONDS = 10
# The film always shows the same faces, so the bots roll the other dice themselves.
THROWN_IN_THE_TRAY = 0.3


class Players:
    def __init__(self, daemon):
        self._daemon = daemon
        self._luck = random.Random(1)
        self._bots = {name: game.bot(1) for name, game in daemon.table.session.games.items()}

    def play_a_game(self):
        """Counts what happened, and opens the next game."""
        counts = Counter()
        for _ in range(MOVE_LIMIT):
            time.sleep(MOVE_SECONDS)
            scene = self._daemon.status.scene
            if scene.public.waiting == "over":
                self._open_the_game_after(scene.public.game)
                return counts + Counter([f"games of {scene.public.game}"])
            if scene.dice and self._luck.random() < THROWN_IN_THE_TRAY:
                counts["throws read" if self._is_read(scene.public) else "throws missed"] += 1
            else:
                post(self._daemon, self._move(scene.public))
        return counts + Counter(["games stuck"])

    def _move(self, public):
        # A bot would sit and think about each card.
        if public.waiting == "guess":
            return Press(self._luck.choice(public.guessers))
        if public.waiting == "verdict":
            return Press(self._luck.choice(("yes", "yes", "no")))
        return self._bots[public.game].move(public)

    def _is_read(self, before):
        until = time.monotonic() + THROW_SECONDS
        while self._daemon.status.scene.public == before and time.monotonic() < until:
            time.sleep(0.05)
        return self._daemon.status.scene.public != before

    def _open_the_game_after(self, ended):
        following = 1 + (list(GAMES).index(ended) + 1) % len(GAMES)
        for button in "menu", button_for(3), button_for(following):
            post(self._daemon, Press(button))
