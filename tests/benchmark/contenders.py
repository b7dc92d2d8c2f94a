"""Starts each contender in a process of its own, and reads its costs from /proc."""

import ctypes
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
MPF_VERSION = "0.81.0"
ENVIRONMENT = os.environ | {
    "SDL_AUDIODRIVER": "dummy",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONPATH": str(CHECKOUT),
}


def environment_with(place, *requirements):
    if not place.exists():
        subprocess.run([sys.executable, "-m", "venv", place], check=True)
    subprocess.run([place / "bin/pip", "install", "-q", *requirements], check=True)
    return place


class Contender:
    errors = None

    def __init__(self, *command, **environment):
        self._folder = tempfile.TemporaryDirectory()
        self.folder = Path(self._folder.name)
        self.prepare()
        command = [str(word).format(folder=self.folder) for word in command]
        started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            cwd=self.folder,
            env=ENVIRONMENT | environment | {"NOTIFY_SOCKET": str(self.folder / "notify")},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.errors,
            text=True,
        )
        self.await_ready()
        self.ready_seconds = time.perf_counter() - started
        self.ready_cpu_seconds = self.cpu_seconds()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._folder.cleanup()

    def prepare(self):
        pass

    def await_ready(self):
        self._read("READY")

    def ask(self, job, count):
        print(job, count, file=self.process.stdin, flush=True)
        return json.loads(self._read("RESULT"))

    def cpu_seconds(self):
        """Of all its threads, living or ended."""
        clock = ctypes.c_int()
        if error := ctypes.CDLL(None).clock_getcpuclockid(self.process.pid, ctypes.byref(clock)):
            raise OSError(error, os.strerror(error))
        return time.clock_gettime(clock.value)

    def memory_mib(self):
        return _mib(self.process.pid, "VmRSS")

    def children(self):
        lists = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return [pid for each in lists for pid in each.read_text().split()]

    def peaks_mib(self):
        """Its own, and each of its children's."""
        return [_mib(pid, "VmHWM") for pid in (self.process.pid, *self.children())]

    def wake_ups(self):
        statuses = Path(f"/proc/{self.process.pid}/task").glob("*/status")
        pattern = r"\nvoluntary_ctxt_switches:\s*(\d+)"
        return sum(int(re.search(pattern, status.read_text())[1]) for status in statuses)

    def _read(self, word):
        for line in self.process.stdout:
            if line.startswith(word):
                return line.removeprefix(word)
        raise RuntimeError(f"{self.process.args} ended before it said {word}")


def _mib(pid, measure):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{measure}:\s*(\d+)", status)[1]) / 1024


class Peer(Contender):
    errors = subprocess.DEVNULL

    def __init__(self, environment, config="config"):
        machine = _machine(environment)
        super().__init__(environment / "bin/mpf", "game", machine, "-t", "-b", "-c", config)


def _machine(environment):
    """MPF writes logs and a cache of its config, so it gets a copy that lasts between starts."""
    machine = environment / "machine"
    shutil.copytree(Path(__file__).with_name("mpf_machine"), machine, dirs_exist_ok=True)
    return machine


class Service(Contender):
    """The installed command. It is ready once it has told systemd so and its mixer is running."""

    def __init__(self, environment, *arguments, **variables):
        program = environment / "bin/pi-controller"
        super().__init__(
            program, "run", "--mock", "--state-dir", "{folder}/state", *arguments, **variables
        )

    def prepare(self):
        self._systemd = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._systemd.bind(str(self.folder / "notify"))
        self._systemd.settimeout(30)

    def await_ready(self):
        self._systemd.recv(100)
        threads = Path(f"/proc/{self.process.pid}/task")
        while not any("SDLAudio" in name.read_text() for name in threads.glob("*/comm")):
            time.sleep(0.001)
