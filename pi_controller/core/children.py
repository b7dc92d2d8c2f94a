"""Starts the processes that work for the daemon."""

import os
from collections.abc import Sequence
from subprocess import PIPE, Popen


def start_child(command: Sequence[str]) -> "Popen[bytes]":
    # In a session of its own, so that Ctrl-C comes to us alone.
    # With a copy of the environment, which the sound thread may be changing just now.
    return Popen(command, stdin=PIPE, stdout=PIPE, start_new_session=True, env=dict(os.environ))
