"""Ten tables by noon: clones, the offline bundle and the read-only system."""

import os
import re
import shutil
import subprocess

import pytest

from tests.install.scratch import CMDLINE, SAVE, SETTINGS, files_under, put, run_script

CMDLINE_TXT = "boot/firmware/cmdline.txt"
IMAGE = "boot/firmware/pi-controller/saves.img"
DEBUGFS = shutil.which("debugfs", path=f"{os.defpath}:/usr/sbin:/sbin")
needs_e2fsprogs = pytest.mark.skipif(not DEBUGFS, reason="needs e2fsprogs")


def host_key_after_a_boot(pi):
    keygen = '#!/bin/sh\necho new >"$3etc/ssh/ssh_host_ed25519_key"'
    put(pi.tools / "ssh-keygen", keygen, 0o755)
    hook = pi.root / "opt/pi-controller/current/hooks/renew-ssh-keys"
    done = run_script(hook, pi.root, PATH=f"{pi.tools}:{os.environ['PATH']}")
    assert done.returncode == 0, done.stderr
    return pi.read("etc/ssh/ssh_host_ed25519_key").strip()


def test_a_clone_gets_ssh_keys_of_its_own_once_and_the_first_pi_keeps_its_own(installed):
    assert host_key_after_a_boot(installed) == "the first Pi's"
    installed.write("proc/cpuinfo", "Serial\t\t: 10000000c0ffee02\n")
    assert host_key_after_a_boot(installed) == "new"
    installed.write("etc/ssh/ssh_host_ed25519_key", "the second Pi's")
    assert host_key_after_a_boot(installed) == "the second Pi's"


def test_an_image_that_was_set_up_while_mounted_gets_new_keys_in_any_pi(pi):
    (pi.root / "run/systemd/system").rmdir()
    pi.succeed()
    assert host_key_after_a_boot(pi) == "new"


def test_a_bundle_alone_installs_the_same_kiosk_with_no_network(pi, bundle, first_install):
    assert pi.setup(NO_NETWORK="1").returncode == 1
    assert "Add --offline" in pi.setup(script=bundle / "setup.sh").stderr
    pi.succeed("--offline", script=bundle / "setup.sh", NO_NETWORK="1")
    assert pi.files() == first_install.files()


def test_a_bundles_settings_may_be_edited_and_go_to_each_fresh_card(pi, bundle):
    put(bundle / "settings/settings.toml", "[whatzit]\ntimer_seconds = 45\n")
    pi.succeed("--offline", bundle, NO_NETWORK="1")
    assert "timer_seconds = 45" in pi.read(SETTINGS)


def test_a_bundles_puzzles_arrive_at_the_next_try_if_their_copy_was_cut_short(pi, bundle):
    put(bundle / "settings/cards/class.csv", "the class's")
    cut_short = f"""#!/bin/sh
        {shutil.which("cp")} "$@"
        [ ! -e "$CARDS" ] || {{ rm -r "$CARDS"; exit 1; }}"""
    put(pi.tools / "cp", cut_short, 0o755)
    cards = (pi.root / SETTINGS).with_name("cards")
    assert pi.setup("--offline", bundle, CARDS=str(cards)).returncode == 1
    pi.succeed("--offline", bundle)
    assert files_under(cards) == {"class.csv": b"the class's"}


def test_a_mistake_in_a_bundles_settings_is_mended_in_the_bundle(pi, bundle):
    settings = bundle / "settings/settings.toml"
    put(settings, "[whatzit]\ntimer_secs = 45\n")
    told = pi.setup("--offline", bundle).stderr
    put(settings, "[whatzit]\ntimer_seconds = 45\n")
    pi.succeed("--offline", bundle)
    assert pi.read(SETTINGS) == settings.read_text()
    assert "unknown key whatzit.timer_secs" in told
    assert f"mend {settings}," in told


def test_a_dry_run_from_a_bundle_changes_nothing(pi, bundle):
    before = pi.files()
    pi.succeed("--dry-run", "--offline", bundle)
    assert pi.files() == before


def test_a_bundle_says_why_it_takes_no_build(pi, bundle):
    done = pi.setup("--offline", "--build", "morning", script=bundle / "setup.sh")
    assert (done.returncode, "brings its own settings" in done.stderr) == (2, True), done.stderr


def test_a_bundle_holds_packages_that_must_be_upgraded_together(bundle):
    assert "Filename: ./python3-sibling.deb" in (bundle / "debs/Packages").read_text()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda _, bundle: put(bundle / "wheels/msgspec.whl", "torn"), "is damaged"),
        (lambda _, bundle: (bundle / "debs/python3-lgpio.deb").unlink(), "is damaged"),
        (lambda _, bundle: shutil.rmtree(bundle), "is not a bundle"),
        (lambda _, bundle: put(bundle / "systemd/new.service", ""), "another version"),
        (lambda pi, _: pi.write("var/lib/dpkg/arch", "armhf"), "this Pi is bookworm armhf"),
    ],
)
def test_the_wrong_bundle_is_refused_before_anything_is_touched(pi, bundle, spoil, cause):
    spoil(pi, bundle)
    before = pi.files()
    done = pi.setup("--offline", bundle)
    assert done.returncode == 2
    assert cause in done.stderr
    assert pi.files() == before


def test_a_bundle_is_not_made_over_other_files(pi, tmp_path):
    put(tmp_path / "stick/holiday.jpg", "")
    assert "is not empty" in pi.setup("--bundle", tmp_path / "stick").stderr
    assert list(files_under(tmp_path / "stick")) == ["holiday.jpg"]


@needs_e2fsprogs
def test_the_read_only_overlay_does_not_swallow_the_saves(installed):
    installed.write(SAVE, "a game")
    # As raspi-config writes it.
    installed.write(CMDLINE_TXT, f"overlayroot=tmpfs {CMDLINE}")
    installed.succeed("--read-only")
    assert installed.read(CMDLINE_TXT) == f"overlayroot=tmpfs:recurse=0 {CMDLINE}"
    assert "overlayroot" in installed.packages
    assert "auto_initramfs=1" in installed.read("boot/firmware/config.txt")
    look = [DEBUGFS, "-R", "cat table.json", installed.root / IMAGE]
    assert subprocess.run(look, capture_output=True).stdout == b"a game"


@needs_e2fsprogs
def test_read_only_on_a_mounted_card_leaves_the_initramfs_settings_as_they_were(installed):
    before = files_under(installed.root / "etc/initramfs-tools")
    installed.succeed("--read-only")
    assert files_under(installed.root / "etc/initramfs-tools") == before


@needs_e2fsprogs
def test_a_read_only_system_keeps_no_swap_file_or_journal_in_its_memory(installed):
    swap = "etc/rpi/swap.conf.d/90-pi-controller.conf"
    assert not installed.has(swap)
    installed.succeed("--read-only")
    assert "Mechanism=zram" in installed.read(swap).splitlines()
    word = installed.read(CMDLINE_TXT).split()[0]
    for unit in ("dphys-swapfile", "systemd-journal-flush", "systemd-remount-fs"):
        addition = installed.read(f"etc/systemd/system/{unit}.service.d/pi-controller.conf")
        assert f"ConditionKernelCommandLine=!{word}" in addition.splitlines()
    installed.succeed("--uninstall")
    assert not installed.has(swap)


@needs_e2fsprogs
@pytest.mark.parametrize(
    "first_boot",
    [
        "resize\n",
        "quiet init=/usr/lib/raspberrypi-sys-mods/firstboot\r\n",
        "systemd.run=/boot/firstrun.sh systemd.run_success_action=reboot",
    ],
)
def test_a_card_that_has_never_booted_is_read_only_once_its_first_boot_is_over(pi, first_boot):
    pi.write(CMDLINE_TXT, f"{CMDLINE.strip()} {first_boot}")
    pi.succeed("--read-only")
    word, *others = pi.read(CMDLINE_TXT).split()
    assert others == f"{CMDLINE} {first_boot}".split()
    unit = pi.read("etc/systemd/system/pi-controller-read-only.service")
    assert f"ConditionKernelCommandLine={word}" in unit.splitlines()

    pi.write(CMDLINE_TXT, f"{word} {CMDLINE}")
    hook = pi.root / "opt/pi-controller/current/hooks/turn-read-only"
    run_script(hook, pi.root, PATH=f"{pi.tools}:{os.environ['PATH']}")
    assert pi.read(CMDLINE_TXT) == f"overlayroot=tmpfs:recurse=0 {CMDLINE}"


@needs_e2fsprogs
@pytest.mark.parametrize("option", ["--writable", "--uninstall"])
def test_a_card_need_not_be_read_only_after_its_first_boot_after_all(installed, option):
    fresh = f"{CMDLINE.strip()} resize\n"
    installed.write(CMDLINE_TXT, fresh)
    installed.succeed("--read-only")
    installed.succeed(option)
    assert installed.read(CMDLINE_TXT) == fresh


def test_a_disk_for_the_saves_that_cannot_be_made_takes_no_room_on_the_boot_partition(installed):
    assert installed.setup("--read-only", FAILING="mkfs.ext4").returncode == 1
    assert not list((installed.root / IMAGE).parent.glob("saves.img*"))


def test_saves_that_are_on_the_boot_partition_already_are_left_alone(installed, bundle):
    installed.write(IMAGE, "a later game")
    installed.succeed("--read-only", "--offline", bundle, NO_NETWORK="1")
    installed.succeed("--uninstall")
    assert installed.read(IMAGE) == "a later game"
    assert installed.read(CMDLINE_TXT) == CMDLINE


def test_a_read_only_system_refuses_changes_that_would_vanish_until_made_writable(installed):
    installed.write(CMDLINE_TXT, f"overlayroot=tmpfs:recurse=0 {CMDLINE}")
    installed.write("proc/mounts", "overlayroot / overlay rw,lowerdir=/media/root-ro 0 0\n")
    for options in ((), ("--uninstall",)):
        assert "Run setup.sh --writable" in installed.setup(*options).stderr
    installed.succeed("--writable")
    assert installed.read(CMDLINE_TXT) == CMDLINE


def test_a_power_cut_while_the_initramfs_is_copied_leaves_a_card_that_starts(pi):
    def is_loaded():
        return re.findall("auto_initramfs=(.)", pi.read("boot/firmware/config.txt"))[-1] == "1"

    pi.write("boot/firmware/config.txt", "auto_initramfs=1\n")
    pi.succeed("--build", "morning")
    assert pi.setup("--read-only", CUT_IN_INITRAMFS="1").returncode == 1
    assert pi.read("boot/firmware/initramfs8") == "torn\n"
    assert not is_loaded()
    assert "max98357a" in pi.read("boot/firmware/config.txt")

    pi.succeed()
    assert pi.read("boot/firmware/initramfs8") == "whole\n"
    assert is_loaded()
