"""Runs the real command in a process of its own."""

import json
import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "pi_controller"]
NO_DEVICES = os.environ | {"SDL_AUDIODRIVER": "dummy", "SDL_VIDEODRIVER": "dummy"}


def pi_controller(*arguments, typed=b"", **environment):
    data = typed if isinstance(typed, bytes) else typed.encode()
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=data,
        capture_output=True,
        env=NO_DEVICES | environment,
        timeout=120,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def console(*arguments, typed=b"", **environment):
    done = pi_controller("console", "--json", *arguments, typed=typed, **environment)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]
