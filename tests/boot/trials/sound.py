"""Speech is recorded from a card like the Pi's HDMI socket, and compared with its clip."""

import base64
import gzip
import re

import numpy as np
import soundfile

from tests.boot.card import SETTINGS
from tests.boot.kiosk import DAEMON, WHATZIT, Kiosk
from tests.boot.machine import require

RECORDING = "/run/television/frames"
# Another line in the same voice scores under 0.3, and a gap or a wrong rate spoils it too.
LEAST_LIKENESS = 0.9
# Longer than two buffers of 512 samples.
STALL_SECONDS = 0.03


def through_hdmi(kiosk: Kiosk):
    machine = kiosk.machine
    machine.card.write(SETTINGS, '[sound]\ncard = "hdmi"\n')
    kiosk.switch_on()
    agreed = _agreed(kiosk)
    require("IEC958_SUBFRAME_LE" in agreed, f"the card was opened with\n{agreed}")
    rate = int(re.search(r"rate: (\d+)", agreed)[1])

    # By then the greeting has ended, and the next line has no effect ringing under it.
    kiosk.play(WHATZIT)
    machine.ask("sleep", 10)
    machine.shell(f": >{RECORDING}")
    kiosk.play("repeat")
    clip = _samples(kiosk.said[-1].clips[0], rate)
    spoken = sum(soundfile.info(each).duration for line in kiosk.said for each in line.clips)
    machine.ask("sleep", spoken + 2)
    heard = _left_channel(_recording(machine))
    soundfile.write(machine.card.folder / "heard.wav", heard, rate)

    likeness = _likeness(heard, clip)
    require(likeness >= LEAST_LIKENESS, f"heard.wav is only {likeness:.2f} like the clip")
    yield f"speech comes out of a card that takes only IEC958 frames, {likeness:.2f} like its clip"

    # A busy host stalls the guest too, so the lack of underruns cannot be asked for.
    since = len(machine.lines)
    machine.shell(f"pid={DAEMON}; kill -STOP $pid; sleep {STALL_SECONDS}; kill -CONT $pid")
    machine.await_line("underrun", since)
    kiosk.restart(meanwhile=f"echo 'buffer = 2048' >>/boot/firmware/{SETTINGS}")
    for frames, opened in (1024, agreed), (4096, _agreed(kiosk)):
        require(f"buffer_size: {frames}" in opened, f"the card was opened with\n{opened}")
    yield "an underrun is in the journal, and the card holds two of the settings' buffers"


def _agreed(kiosk: Kiosk):
    kiosk.await_truth("grep -qs RUNNING /proc/asound/vc4hdmi/pcm0p/sub0/status")
    return kiosk.machine.shell("cat /proc/asound/vc4hdmi/pcm0p/sub0/hw_params")


def _samples(clip, rate):
    samples, its_rate = soundfile.read(clip, always_2d=True)
    times = np.arange(0, len(samples), its_rate / rate)
    return np.interp(times, np.arange(len(samples)), samples[:, 0])


def _recording(machine):
    """In pieces, since QEMU's console drops what does not fit into the host's socket."""
    machine.shell(f"gzip -1 <{RECORDING} 2>/dev/null | base64 | split --bytes 16k - /run/piece.")
    pieces = (machine.shell(f"cat {name}") for name in machine.shell("ls /run/piece.*").split())
    return gzip.decompress(base64.b64decode("".join(pieces)))


def _left_channel(recording):
    """A subframe holds its sample in bits 4 to 27."""
    subframes = np.frombuffer(recording, "<i4")
    return (subframes[::2] << 4 >> 8) / 2**23


def _likeness(heard, clip):
    """Their correlation, where the clip fits best."""
    size = len(heard) + len(clip)
    fits = np.fft.irfft(np.fft.rfft(heard, size) * np.fft.rfft(clip, size).conj(), size)
    start = int(fits[: len(heard)].argmax())
    loudness = np.linalg.norm(heard[start : start + len(clip)]) * np.linalg.norm(clip)
    return fits[start] / loudness if loudness else 0.0
