"""Starts `run --mock`, and lists what it has imported once it is ready and its mixer is open.

That is each module of ours, each that ours import by name, and any library that should have been
put off but has run.

python -m tests.daemon.start_up LIST_FILE [OPTIONS OF RUN]
"""

import builtins
import os
import sys
import time
from pathlib import Path

OURS = "pi_controller"
PUT_OFF = ("gpiozero", "pygame", "importlib.metadata", "inspect", "statistics", "colorzero")
PUT_OFF += ("importlib_metadata", "shutil", "socket")


def main(list_file, *options):
    named, real_import = set(), builtins.__import__

    def noting(name, importer=None, *rest, **more):
        # An empty list of names is how Python's own C code asks for a module.
        if importer and importer.get("__name__", "").startswith(OURS) and rest[1:2] != ([],):
            named.add(name)
        return real_import(name, importer, *rest, **more)

    def report(message):
        really_notify(message)
        while not any("SDLAudio" in name for name in thread_names()):
            time.sleep(0.01)
        ours = {name for name in sys.modules if name.startswith(OURS)}
        whole = {f"all of {name}" for name in PUT_OFF if has_run(name)}
        Path(list_file).write_text("".join(f"{name}\n" for name in sorted(ours | named | whole)))
        os._exit(0)

    # A plain install lacks it. msgspec takes it if it is there, and it imports `inspect`.
    sys.modules["typing_extensions"] = None
    builtins.__import__ = noting
    from pi_controller.cli import run
    from pi_controller.cli.main import main

    os.environ["NOTIFY_SOCKET"] = f"{list_file}.nobody"
    really_notify, run.notify = run.notify, report
    main(["run", "--mock", *options])


def has_run(name):
    return name in sys.modules and "__getattr__" not in vars(sys.modules[name])


def thread_names():
    return [path.read_text() for path in Path("/proc/self/task").glob("*/comm")]


if __name__ == "__main__":
    main(*sys.argv[1:])
