"""The units and their scripts, by systemd's and shellcheck's own judgement where they have one."""

import os
import shlex
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

from pi_controller.cli.main import main
from pi_controller.daemon.fallback import LAST_GOOD_FILE, PROBLEM_FILE
from pi_controller.devices.wiring_test.walk import REPORT_FILE
from pi_controller.phones.launch import SERVER, SOCKET
from pi_controller.phones.network import LOCAL_NETWORKS
from pi_controller.stick.changes import UNFINISHED_FILE
from pi_controller.stick.machine import DOCTORS_FINDINGS
from pi_controller.stick.messages import (
    FROM_STICKS,
    NUMBER_CARDS_FILE,
    RUNTIME_FOLDER,
    TAKE_BACK_FILE,
)
from tests.install.scratch import CHECKOUT, files_under, put, run_script

SYSTEMD = CHECKOUT / "systemd"
UNITS = sorted(SYSTEMD.glob("*.service"))


def tool(name):
    found = shutil.which(name, path=f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    return found or pytest.skip(f"needs {name}")


def read_unit(path=SYSTEMD / "pi-controller.service"):
    settings = defaultdict(list)
    for line in path.read_text().replace("\\\n", "").splitlines():
        if "=" in line and not line.startswith("#"):
            key, value = line.split("=", 1)
            settings[key].append(value)
    return settings


def test_every_script_passes_shellcheck():
    scripts = ["setup.sh", *SYSTEMD.glob("hooks/*"), *CHECKOUT.glob("tests/boot/**/*.sh")]
    command = [tool("shellcheck"), "--external-sources", "--check-sourced", *scripts]
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.skipif(
    not (Path("/run/systemd").is_dir() or os.access("/run", os.W_OK)),
    reason="systemd-analyze needs /run/systemd, or the right to make it",
)
@pytest.mark.parametrize("unit", UNITS, ids=lambda unit: unit.name)
def test_systemd_understands_the_unit_and_rates_its_exposure_at_most_3(unit):
    # apt needs all of root's rights.
    most = 100 if unit.name == "pi-controller-installer.service" else 30
    command = [tool("systemd-analyze"), "security", "--offline=true", f"--threshold={most}", unit]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-200:] + done.stderr
    assert unit.name not in done.stderr


def test_the_service_is_watched_restarts_for_ever_and_waits_for_no_network():
    unit = read_unit()
    assert (unit["Type"], unit["Restart"]) == (["notify"], ["always"])
    assert unit["StartLimitIntervalSec"] == ["0"]
    assert 0 < int(*unit["WatchdogSec"]) <= 30
    assert "network" not in " ".join(unit["After"] + unit["Wants"] + unit["Requires"])


def test_the_saves_disk_starts_early_and_is_still_unmounted_between_the_daemon_and_the_card():
    saves = read_unit(SYSTEMD / "pi-controller-saves.service")
    assert {"local-fs.target", "systemd-modules-load.service"} <= set(saves["After"][0].split())
    assert saves["Conflicts"] == saves["Before"] == ["shutdown.target"]
    assert "pi-controller-saves.service" in read_unit()["After"][0].split()


def test_new_ssh_keys_wait_for_the_game_and_ssh_waits_for_them():
    keys = read_unit(SYSTEMD / "pi-controller-keys.service")
    assert "pi-controller.service" in keys["After"]
    assert keys["Before"] == ["ssh.service"]


def test_sound_goes_straight_to_alsa_since_a_service_has_no_session():
    unit = read_unit()
    assert "SDL_AUDIODRIVER=alsa" in unit["Environment"]
    assert "audio" in unit["SupplementaryGroups"][0].split()
    assert "char-alsa rw" in unit["DeviceAllow"]


def test_a_late_sound_card_is_not_locked_out():
    assert "snd" in (SYSTEMD / "conf/modules.conf").read_text().splitlines()
    assert not read_unit()["ProcSubset"]


def test_lgpio_gets_a_working_directory_that_it_can_write():
    unit = read_unit()
    assert unit["WorkingDirectory"] == [f"/run/{unit['RuntimeDirectory'][0]}"]


def test_every_group_that_a_unit_joins_is_made():
    made = (SYSTEMD / "conf/sysusers.conf").read_text().splitlines()
    joined = " ".join(groups for unit in UNITS for groups in read_unit(unit)["SupplementaryGroups"])
    groups = {line.split()[1] for line in made if not line.startswith("#")}
    assert set(joined.split()) <= groups


def test_the_doctor_may_open_all_that_the_daemon_may_and_has_no_more_privilege():
    daemon, doctor = read_unit(), read_unit(SYSTEMD / "pi-controller-doctor.service")
    assert set(daemon["DeviceAllow"]) <= set(doctor["DeviceAllow"])
    for key in "User", "SupplementaryGroups", "CapabilityBoundingSet", "ReadWritePaths":
        assert doctor[key] == daemon[key]


def test_the_phones_server_waits_where_the_daemon_calls_and_lets_in_only_local_networks():
    socket = read_unit(SYSTEMD / "pi-controller-phones.socket")
    assert (socket["ListenStream"], socket["SocketGroup"]) == ([SOCKET], read_unit()["User"])
    server = read_unit(SYSTEMD / "pi-controller-phones@.service")
    assert server["ExecStart"][0].endswith(" ".join(SERVER[1:]))
    assert server["IPAddressDeny"] == ["any"]
    assert server["IPAddressAllow"][0].split() == ["localhost", *map(str, LOCAL_NETWORKS)]


def test_all_that_the_units_run_is_installed_and_takes_their_options(installed, capsys):
    commands = [
        shlex.split(line.lstrip("-+"))
        for unit in UNITS
        for key, lines in read_unit(unit).items()
        for line in lines
        if key.startswith("Exec") and line.lstrip("-+").startswith("/opt/")
    ]
    assert commands
    for program, *options in commands:
        assert installed.has(program.lstrip("/"))
        if options and program.endswith("/pi-controller"):
            with pytest.raises(SystemExit):
                main([*options, "--the-end"])
            assert capsys.readouterr().err.endswith("unrecognized arguments: --the-end\n")


def test_the_installers_unit_runs_what_is_installed_and_only_after_the_game_has_started(installed):
    unit = read_unit(SYSTEMD / "pi-controller-installer.service")
    *_, program, _ = unit["ExecStart"][0].split()
    assert installed.has(f"{program[1:]}/__main__.py")
    assert unit["After"] == ["pi-controller.service"]


def test_the_units_look_for_the_daemons_files_by_their_real_names():
    assert f"from_the_daemon {PROBLEM_FILE}" in (SYSTEMD / "hooks/copy-notes").read_text()
    panel = read_unit(SYSTEMD / "pi-controller-panel.service")
    assert f"/var/lib/pi-controller/{LAST_GOOD_FILE}" in panel["ExecStop"][0]
    assert f"from_the_daemon {REPORT_FILE}" in (SYSTEMD / "hooks/copy-notes").read_text()
    note = f"/etc/pi-controller/{FROM_STICKS}/{UNFINISHED_FILE}"
    for file, key, value in (
        ("pi-controller-take-back.path", "PathExists", RUNTIME_FOLDER / TAKE_BACK_FILE),
        ("pi-controller-numbers.path", "PathChanged", RUNTIME_FOLDER / NUMBER_CARDS_FILE),
        ("pi-controller-doctor.service", "StandardOutput", f"append:{DOCTORS_FINDINGS}"),
        ("conf/recover.conf", "ConditionPathExists", note),
    ):
        assert read_unit(SYSTEMD / file)[key] == [str(value)]


def test_the_wiring_report_and_the_last_errors_reach_the_boot_partition(tmp_path):
    boot, journal = tmp_path / "etc/pi-controller", tmp_path / "journal"
    boot.mkdir(parents=True)
    put(tmp_path / "var/lib/pi-controller" / REPORT_FILE, "Move the wire of p1.\n")
    put(tmp_path / "bin/setpriv", '#!/bin/sh\nshift 5\nexec "$@"', 0o755)
    put(tmp_path / "bin/journalctl", f'#!/bin/sh\ncat "{journal}"', 0o755)
    put(tmp_path / "bin/sync", f'#!/bin/sh\necho >>"{tmp_path}/writes"', 0o755)
    speech = "Dec 25 12:00:00 pi-controller[7]: host: Welcome!\n"
    error = "Dec 25 12:00:01 pi-controller[7]: WARNING: Lost the digits\n"
    # The last is a later boot, with nothing wrong.
    for log in speech + error, speech + error + speech, speech:
        journal.write_text(log)
        path = f"{tmp_path / 'bin'}:{os.environ['PATH']}"
        assert run_script(SYSTEMD / "hooks/copy-notes", tmp_path, PATH=path).returncode == 0
        assert files_under(boot) == {
            REPORT_FILE: b"Move the wire of p1.\n",
            "last-errors.txt": error.encode(),
        }
    assert (tmp_path / "writes").read_text() == "\n\n"


@pytest.mark.parametrize("asked", [True, False])
def test_the_pi_is_shut_down_only_when_the_daemon_has_asked(tmp_path, asked):
    put(tmp_path / "systemctl", '#!/bin/sh\necho "$@"', 0o755)
    if asked:
        put(tmp_path / "power-off", "")
    (tmp_path / "bash").symlink_to(tool("bash"))
    hook = SYSTEMD / "hooks/power-off-if-asked"
    # Nothing else is on this PATH, so the real systemctl cannot be reached.
    done = run_script(hook, PATH=str(tmp_path), RUNTIME_DIRECTORY=str(tmp_path))
    assert done.returncode == 0
    assert done.stdout.endswith("poweroff.target\n") is asked
