"""Runs a daemon in real time, and tells whether anything that is measured keeps growing."""

import threading

from pi_controller.daemon.loop import Stop

SAMPLES = 20


def samples_of(daemon, minutes, play_for, measure):
    loop = threading.Thread(target=daemon.serve, daemon=True)
    loop.start()
    samples = []
    for _ in range(SAMPLES):
        play_for(60 * minutes / SAMPLES)
        assert loop.is_alive(), "the daemon died"
        samples.append(measure())
    daemon.inbox.put(Stop())
    loop.join(15)
    assert not loop.is_alive(), "the daemon is stuck"
    return samples


def stays_flat(samples, slack):
    """`slack` is how much higher each may peak in the last quarter than in the second."""
    print("Peaks in the second and last quarters:")
    quarter, flat = len(samples) // 4, True
    for name, allowed in slack.items():
        early = max(sample[name] for sample in samples[quarter : 2 * quarter])
        late = max(sample[name] for sample in samples[-quarter:])
        grew = late > early + allowed
        flat &= not grew
        print(f"  {name}: {early:.4g}, then {late:.4g}{' GREW' if grew else ''}", flush=True)
    return flat
