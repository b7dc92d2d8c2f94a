"""The processor time of the kiosk's frames, as it shows whole games that bots play.

Between frames the screen gets only the time that a machine `SLOWER` times as slow would have.
"""

import os
import time
from collections import defaultdict, deque
from itertools import pairwise

import pygame

from pi_controller.art.motion import FRAME_SECONDS
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.interface import Press
from pi_controller.screen.fullscreen import FullScreen
from pi_controller.screen.kiosk import keep_small
from pi_controller.settings import Settings

SIZE = 1280, 720
SLOWER = 10
SECONDS_A_MOVE = 3


def statuses(game, seed):
    """Each with its time, from the question of which game to play until after the end."""
    table = VirtualTable(seed=seed)
    news = deque([(0, table.daemon.status)])
    table.daemon.watchers.append(lambda status: news.append((table.clock.now, status)))
    bot = table.daemon.table.session.games[game].bot(seed)
    buttons = {name: button for button, name in table.daemon.status.scene.games.items()}
    while not table.public or table.public.waiting != "over":
        table.wait(SECONDS_A_MOVE)
        table.do(table.ask(bot) if table.public else Press(buttons[game]))
        while news:
            yield news.popleft()
    table.wait(30)
    yield from news


def frame_ms(game, seed=1):
    """The times of the first frames after a `move`, after `other` news, and of `animation`."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    keep_small()
    (_, first), *seen = statuses(game, seed)
    screen, times, public = FullScreen(Settings(), advice=""), defaultdict(list), None
    pygame.display.set_mode(SIZE)
    screen.show(first, 0)
    _draw_ahead(screen, seen[0][0])
    for (now, status), (until, _) in pairwise(seen):
        kind, public = "other" if status.scene.public == public else "move", status.scene.public
        while kind != "animation" or (screen.moving and now < until):
            started = time.process_time()
            screen.show(status, now)
            times[kind].append(1000 * (spent := time.process_time() - started))
            kind, now = "animation", now + SLOWER * spent + FRAME_SECONDS
        if now < until:
            _draw_ahead(screen, until - now)
    return times


def _draw_ahead(screen, seconds):
    stop_at = time.process_time() + seconds / SLOWER
    screen.draw_ahead(interrupted=lambda: time.process_time() > stop_at)
