"""setup.sh on a machine that is no Pi."""

import os
import shutil
from pathlib import Path

import pytest

from tests.install.scratch import CHECKOUT, files_under, put, run_script

pytestmark = pytest.mark.skipif(
    os.name != "posix" or Path("/etc/rpi-issue").exists() or Path("/proc/device-tree").exists(),
    reason="on a Pi, setup.sh would install the kiosk",
)

# It makes environments whose programs only say how they were called.
PYTHON = r"""#!/bin/sh
case "$1 $2" in
    "-c "*) ;;
    "-m venv") mkdir -p "$3/bin"; cp "$0" "$3/bin/python"; cp "$0" "$3/bin/pi-controller" ;;
    "-m pip") echo "pip $* in $PWD" >&2; exit "${PIP_EXIT:-0}" ;;
    *) printf '%s|' "${0##*/}" "$@"; exit 3 ;;
esac
"""


class Pc:
    def __init__(self, folder):
        self.folder = folder
        self.checkout = folder / "my games/pi-controller [copy]"
        shutil.copytree(CHECKOUT / "systemd", self.checkout / "systemd")
        for name in ("setup.sh", "pyproject.toml"):
            shutil.copy(CHECKOUT / name, self.checkout)
        self.tool("python3", PYTHON)
        self.tool("uname", "#!/bin/sh\necho Linux")
        for name in ("sudo", "apt-get", "systemctl"):
            self.tool(name, '#!/bin/sh\ntouch "$0.was-run"; exit 1')

    def tool(self, name, script):
        put(self.folder / "tools" / name, script, 0o755)

    def setup(self, *options, **environment):
        path = f"{self.folder / 'tools'}:{os.environ['PATH']}"
        usual = {"PATH": path, "HOME": str(self.folder), "DISPLAY": "", "WAYLAND_DISPLAY": ""}
        return run_script(self.checkout / "setup.sh", *options, **usual | environment)


@pytest.fixture
def pc(tmp_path):
    return Pc(tmp_path)


def test_a_release_that_was_unpacked_over_another_is_refused(pc):
    put(pc.checkout / "pi_controller/drivers/chip/__init__.py", "")
    assert pc.setup().returncode == 0
    put(pc.checkout / "pi_controller/drivers/chip.py", "")
    done = pc.setup("--play")
    assert (done.returncode, "into an empty folder" in done.stderr) == (2, True)


def test_it_installs_from_the_checkout_into_venv_and_touches_nothing_else(pc):
    before = files_under(pc.folder)
    done = pc.setup()
    assert done.returncode == 0
    assert f"-e . in {pc.checkout}\n" in done.stderr
    changed = {path for path, _ in before.items() ^ files_under(pc.folder).items()}
    assert {path.split("/")[2] for path in changed} == {".venv"}


@pytest.mark.parametrize(
    ("display", "command"),
    [({"DISPLAY": ":0"}, "play"), ({"WAYLAND_DISPLAY": "w-0"}, "play"), ({}, "console|--save")],
)
def test_play_opens_a_window_if_there_is_a_display(pc, display, command):
    done = pc.setup("--play", "--config", "my table.toml", **display)
    assert done.stdout == f"pi-controller|{command}|--config|my table.toml|"


@pytest.mark.parametrize("options", [[], ["--window"]])
def test_the_console_is_not_asked_for_a_window(pc, options):
    assert pc.setup("--play", *options).stdout == "pi-controller|console|--save|"


def test_a_mac_always_has_a_display(pc):
    pc.tool("uname", "#!/bin/sh\necho Darwin")
    assert pc.setup("--play").stdout == "pi-controller|play|"


def test_test_adds_its_extra_and_hands_over_to_pytest(pc):
    pc.setup()
    done = pc.setup("--test", "-k", "a or b")
    assert f"-e .[test] in {pc.checkout}\n" in done.stderr
    assert (done.stdout, done.returncode) == ("python|-m|pytest|-k|a or b|", 3)


def test_pip_is_asked_again_only_after_a_failure_a_change_or_a_move(pc):
    def asks_pip(*options, **environment):
        return "pip install" in pc.setup(*options, **environment).stderr

    assert asks_pip("--test", PIP_EXIT="1")
    assert asks_pip("--test")
    assert not asks_pip("--test")
    assert not asks_pip("--play")
    put(pc.checkout / "pyproject.toml", "# a new dependency")
    assert asks_pip("--play")
    pc.checkout = pc.checkout.rename(pc.folder / "moved")
    assert asks_pip("--play")


@pytest.mark.parametrize("old_python", ["exit 127", "case $2 in *import*) exit 1; esac"])
def test_venv_is_made_afresh_when_its_python_has_gone_or_become_another_version(pc, old_python):
    pc.setup()
    put(pc.checkout / ".venv/bin/python", f"#!/bin/sh\n{old_python}", 0o755)
    assert pc.setup(PIP_EXIT="1").returncode == 1
    assert "pip install" in pc.setup().stderr


def test_a_venv_that_its_owner_made_is_not_emptied(pc):
    put(pc.checkout / ".venv/their-package", "")
    assert pc.setup().returncode == 0
    assert (pc.checkout / ".venv/their-package").exists()


def test_a_failure_of_pip_stops_it_with_a_message(pc):
    done = pc.setup("--play", PIP_EXIT="1")
    assert (done.returncode, done.stdout) == (1, "")
    assert "stopped while installing pi-controller" in done.stderr


def test_a_python_that_is_too_old_is_named(pc):
    for name in ("python", "python3", *(f"python3.{minor}" for minor in range(11, 16))):
        pc.tool(name, "#!/bin/sh\nexit 1")
    assert "needs Python 3.11 or newer" in pc.setup().stderr


@pytest.mark.parametrize(("option", "code"), [("--dry-run", 0), ("--help", 0), ("--uninstall", 2)])
def test_other_options_change_nothing(pc, option, code):
    before = files_under(pc.folder)
    assert pc.setup(option).returncode == code
    assert files_under(pc.folder) == before
