"""Measures the talk: how long prompts last in bots' games, and how each voice moves.

A line's pitch span runs from its 10th to its 90th percentile.
"""

import random
import sys
from functools import cache
from statistics import median

import soundfile

from pi_controller.games.registry import GAMES
from pi_controller.sound.folder import SHIPPED
from pi_controller.studio.recorder import shipped_order
from tests.sound import games
from tests.sound.measures import median_pitch, pitch_span

GAMES_PLAYED = 5
PROMPT_LIMIT_SECONDS = 3
CLIPS_A_VOICE = 200
LINE_WORDS = 4
LEAST_HOST_SEMITONES = 7


def prompts_are_short(game):
    seconds = cache(games.seconds)
    asked = [games.prompts(r) for seed in range(GAMES_PLAYED) for r in games.replies(game, seed)]
    single = median(seconds(prompt) for prompts in asked for prompt in prompts)
    together = median(sum(map(seconds, prompts)) for prompts in asked if prompts)
    print(f"{game}: median prompt {single:.2f} s; all prompts after one move {together:.2f} s")
    return single < PROMPT_LIMIT_SECONDS


def host_is_lively():
    order = shipped_order()
    spans = {}
    print(f"\n{'voice':14}{'model':13}pitch    span  letters a second")
    for voice, part in order.cast.voices.items():
        lines = [p for p in order.phrases if p.voice == voice and len(p.text.split()) >= LINE_WORDS]
        spoken = random.Random(0).sample(lines, min(CLIPS_A_VOICE, len(lines)))
        clips = [soundfile.read(phrase.path_in(SHIPPED)) for phrase in spoken]
        pitch = median(median_pitch(*clip) for clip in clips)
        spans[voice] = median(pitch_span(*clip) for clip in clips)
        seconds = sum(len(sound) / rate for sound, rate in clips)
        pace = sum(len(phrase.text) for phrase in spoken) / seconds
        print(f"{voice:14}{part.model:13}{pitch:3.0f} Hz {spans[voice]:6.1f}  {pace:.1f}")
    return spans["host"] >= LEAST_HOST_SEMITONES


if __name__ == "__main__":
    sys.exit(0 if all([*map(prompts_are_short, GAMES), host_is_lively()]) else 1)
