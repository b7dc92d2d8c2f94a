"""Recordings as people make them, with a hum for the voice."""

import io

import av
import numpy as np
import soundfile

RATE = 48000


def hummed(seconds=0.5, level=0.1):
    t = np.arange(round(seconds * RATE)) / RATE
    return level * sum(np.sin(2 * np.pi * 200 * n * t) / n for n in range(1, 9))


def in_a_room(seconds=0.5):
    """Quiet, with a second of hiss at each end, and the taps that start and stop it."""
    sound = np.pad(hummed(seconds, 0.008), RATE)
    sound += np.random.default_rng(1).normal(0, 0.0003, len(sound))
    for at in (RATE // 10, -RATE // 10):
        sound[at : at + 200] += 0.05 * np.sin(np.arange(200))
    return sound


def hum(container="wav", codec=None, sound=None, rate=RATE):
    file = io.BytesIO()
    soundfile.write(file, hummed() if sound is None else sound, rate, codec, format=container)
    return file.getvalue()


def from_a_phone(container, codec, sound):
    file = io.BytesIO()
    frame = av.AudioFrame.from_ndarray(sound[None].astype(np.float32), "flt", "mono")
    frame.sample_rate, frame.pts = RATE, 0
    with av.open(file, "w", container) as output:
        stream = output.add_stream(codec, RATE, layout="mono")
        output.mux([*stream.encode(frame), *stream.encode()])
    return file.getvalue()


def with_a_latin_title(wav):
    """As an older Windows recorder writes it."""
    chunks = wav[8:12] + b"LIST\x12\0\0\0INFOINAM\x06\0\0\0Zo\xeb!\0\0" + wav[12:]
    return b"RIFF" + len(chunks).to_bytes(4, "little") + chunks


def after_a_tag(take):
    """An ID3 tag of 16 KiB, as a cover picture makes it."""
    return b"ID3\3\0\0\0\1\0\0" + bytes(2**14) + take


def format_last(take, sound_chunk, order):
    at = take.index(sound_chunk)
    body = take[8:12] + take[at:] + take[12:at]
    return take[:4] + len(body).to_bytes(4, order) + body
