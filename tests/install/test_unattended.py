"""From files that were copied to the boot drive to an installed table, with nobody logged in."""

import shutil

import pytest

from pi_controller.settings import load_settings
from pi_controller.stick.messages import FROM_STICKS
from tests.install.scratch import CMDLINE, SAVE, SETTINGS, files_under
from tests.install.test_workshop import needs_e2fsprogs
from tests.install.unattended import Archive, UnattendedPi, project_files

pytestmark = pytest.mark.skipif(not shutil.which("unzip"), reason="needs unzip")

ZIP = "pi-controller-main.zip"
KEPT = "opt/pi-controller/current/project"
FILES = project_files()
NEEDED = {name: data for name, data in FILES.items() if not name.startswith("tests/")}
TEXTEDIT = rb"""{\rtf1\ansi\ansicpg1252\cocoartf2761
\cocoatextscaling0\cocoaplatform0{\fonttbl\f0\fswiss\fcharset0 Helvetica;}
{\colortbl;\red255\green255\blue255;}
{\*\expandedcolortbl;;}
\paperw11900\paperh16840\margl1440\margr1440\vieww11520\viewh8400\viewkind0
\pard\tx566\tx1133\pardirnatural\partightenfactor0

\f0\fs24 \cf0 Morning\
Read\'96only}"""
WORDPAD = (
    rb"{\rtf1\ansi\deff0{\fonttbl{\f0\fnil\fcharset0 Calibri;}}"
    b"\r\n{\\*\\generator Riched20 10.0}\\viewkind4\\uc1 \r\n"
    b"\\pard\\f0\\fs22\\lang9 morning\\par\r\nread-only\\par\r\n}\r\n\0"
)


@pytest.fixture
def archive():
    with Archive() as archive:
        yield archive
        archive.shutdown()


@pytest.fixture
def card(pi, tmp_path, archive):
    return UnattendedPi(tmp_path / "new", archive)


@pytest.fixture
def table(card):
    """It has been installed by the stand-in for setup.sh."""
    card.copy_zip(ZIP, FILES)
    card.start()
    (card.root / "options").unlink()
    return card


def test_a_new_card_installs_the_chosen_build_and_a_newer_project_upgrades_it(card):
    files = project_files(real=True)
    card.copy_folder("games", {name: data.replace(b"\n", b"\r\n") for name, data in files.items()})
    card.write("boot/firmware/build.txt", "morning")
    card.write("boot/firmware/user-data", "Imager's")
    told = card.start()
    assert card.restarted
    assert not card.running
    assert card.says("installed, as the morning build")
    assert "installing system packages\nbuilding the Python environment\n" in told
    assert load_settings(card.root / SETTINGS).wiring.display == "TM1637"
    assert {"pi-controller.service", "pi-controller-installer.service"} <= {
        *card.read("etc/enabled").split()
    }
    assert card.has("etc/cloud/cloud-init.disabled")
    assert card.read("boot/firmware/user-data") == "Imager's"

    assert (card.start(), card.calls) == ("", [])

    settings = card.read(SETTINGS).replace("p1 = 5", "p1 = 4")
    card.write(SETTINGS, settings)
    card.write(SAVE, "a game")
    card.copy_zip(ZIP, files | {"systemd/conf/modules.conf": b"newer"})
    card.start()
    assert card.restarted
    assert card.read("etc/modules-load.d/pi-controller.conf") == "newer"
    assert (card.read(SETTINGS), card.read(SAVE)) == (settings, "a game")


@needs_e2fsprogs
def test_a_read_only_table_is_made_writable_for_an_upgrade_and_then_read_only_again(card):
    read_only = f"overlayroot=tmpfs:recurse=0 {CMDLINE}"
    card.copy_zip(ZIP, project_files(real=True))
    card.write("boot/firmware/build.txt", "read-only")
    card.start()
    assert card.read("boot/firmware/cmdline.txt") == read_only

    card.write("proc/mounts", "overlayroot / overlay rw 0 0\n")
    card.copy_zip(ZIP, project_files(real=True))
    card.start()
    assert card.restarted
    assert card.read("boot/firmware/cmdline.txt") == CMDLINE

    card.write("proc/mounts", "/dev/mmcblk0p2 / ext4 rw 0 0\n")
    card.start()
    assert card.read("boot/firmware/cmdline.txt") == read_only
    assert str((card.root / "opt/pi-controller/current").readlink()) == "b"


@pytest.mark.parametrize("keeps_the_project", [True, False])
def test_a_pi_whose_table_was_uninstalled_is_left_alone_by_vendor_data(card, keeps_the_project):
    card.copy_zip(ZIP, project_files(real=True))
    card.start()
    if not keeps_the_project:
        shutil.rmtree(card.boot / "already-installed")
    card.succeed("--uninstall")
    assert not card.has("etc/cloud/cloud-init.disabled")
    before = card.files()
    assert (card.start(), card.calls) == ("", [])
    assert card.files() == before


def test_build_txt_alone_changes_an_installed_table(table):
    table.write("boot/firmware/cmdline.txt", f"overlayroot=tmpfs:recurse=0 {CMDLINE}")
    table.write("proc/mounts", "overlayroot / overlay rw 0 0\n")
    table.write("boot/firmware/build.txt", "table, writable")
    table.start()
    table.write("proc/mounts", "")
    table.start()
    assert table.options == ["--writable", "--no-start --build table", "--writable"]


def from_a_mac(files):
    litter = {"/._".join(f"./{name}".rsplit("/", 1)): b"\0\5\26\7" for name in files}
    return files | litter | {".DS_Store": b""}


@pytest.mark.parametrize(
    "copy",
    [
        lambda card: card.copy_zip(ZIP, FILES),
        lambda card: card.copy_zip("Mine/Games (1).ZIP", FILES, top=""),
        lambda card: card.copy_zip(
            ZIP, {name.replace("/", "\\"): data for name, data in FILES.items()}, top="a\\"
        ),
        lambda card: card.copy_folder("pi-controller-main/pi-controller-main", FILES),
        lambda card: card.copy_folder("Spiele für [alle] $x", from_a_mac(FILES)),
        lambda card: card.copy_folder("pi-controller", FILES),
        lambda card: card.copy_folder("pi-controller/pi-controller", FILES),
        lambda card: card.copy_folder(".", FILES),
    ],
)
def test_the_project_is_found_however_it_was_copied_and_is_installed_once(card, copy):
    card.write(SETTINGS, "the owner's")
    card.write(f"boot/firmware/._{ZIP}", "a Mac's")
    card.copy_zip("photographs.zip", {"cat.jpg": b""})
    copy(card)
    card.start()
    card.start()
    assert card.options == ["--no-start"]
    assert files_under(card.root / KEPT) == NEEDED
    assert card.read(SETTINGS) == "the owner's"
    assert card.has("boot/firmware/photographs.zip")
    assert card.has("boot/firmware/config.txt")


def test_of_two_projects_the_newer_is_installed_and_both_are_put_away(card):
    card.copy_zip("a.zip", FILES, year=2025)
    card.copy_zip("b.zip", FILES | {"README.md": b"newer"})
    card.copy_zip("c/a.zip", FILES, year=2024)
    card.start()
    assert card.read(f"{KEPT}/README.md") == "newer"
    assert len(files_under(card.boot / "already-installed")) == 3


@pytest.mark.parametrize("place", [".Trashes/501", "$RECYCLE.BIN", f"pi-controller/{FROM_STICKS}"])
def test_a_project_that_was_deleted_or_came_on_a_stick_is_not_run(table, place):
    table.copy_folder(f"{place}/project", FILES)
    table.start()
    assert table.calls == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("build.txt", b"morning\nread-only\n"),
        ("Build.TXT", b"\xef\xbb\xbf Morning \r\n\r\nREAD ONLY\r\n"),
        ("build.txt.txt", "morning, readonly".encode("utf-16")),
        ("build", b"# For the workshop, not the table\rbuild = \x93morning\x94\rread_only"),
        ("build.txt", "./setup.sh \N{EM DASH}build morning.toml --read-only".encode()),
        ("build.txt.rtf", TEXTEDIT),
        ("build.rtf", WORDPAD),
        ("project/build.txt", b"morning and read-only."),
    ],
)
def test_the_choice_is_read_as_people_type_and_save_it(card, name, text):
    card.copy_folder("project", FILES)
    card.copy_folder(".", {name: text, "._build.txt": b"\0"})
    card.start()
    assert card.options == ["--no-start --build morning --read-only"]


def test_a_build_with_a_number_may_be_typed_with_a_space(card):
    card.copy_zip(ZIP, FILES)
    card.write("boot/firmware/build.txt", "Stage 2")
    card.start()
    assert card.options == ["--no-start --build stage-2"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("mornign", 'says "mornign", which is not a build. It may name one build: morning, '),
        ("morning\nread-only = no", 'says "no"'),
        ("morning usb", "both morning and usb in build.txt"),
        ("\r\n", "build.txt is empty"),
        ("PK\3\4\0\0", "is not plain text"),
    ],
)
def test_a_wrong_choice_installs_nothing_and_is_explained_until_it_is_mended(card, text, cause):
    card.copy_zip(ZIP, FILES)
    card.write("boot/firmware/build.txt", text)
    card.start()
    assert card.says(cause)
    assert (card.options, card.restarted) == ([], False)


def test_a_card_with_no_project_says_so_and_installs_once_it_has_one(card):
    card.start()
    assert card.says("the project is missing")
    assert card.calls == ["systemctl stop userconfig.service", "chvt 12"]
    card.copy_zip(ZIP, FILES)
    card.start()
    card.start()
    assert card.options == ["--no-start"]


@pytest.mark.parametrize(
    "spoil", [lambda data: data[:-100], lambda data: data.replace(b"OggS", b"torn")]
)
def test_a_damaged_zip_is_named_and_the_table_plays_as_before(table, spoil):
    table.copy_zip(ZIP, FILES)
    (table.boot / ZIP).write_bytes(spoil((table.boot / ZIP).read_bytes()))
    table.start()
    assert table.says(f"{ZIP} is damaged. Copy the project again")
    assert table.calls[-2:] == ["chvt 1", "systemctl start --no-block pi-controller.service"]
    assert table.options == []


def test_a_folder_that_was_not_copied_to_its_end_is_refused(table):
    table.copy_folder("games", {name: FILES[name] for name in FILES if "audio" not in name})
    table.start()
    assert table.says("it has no audio")


@pytest.mark.parametrize("trouble", [{"refusals": 1000}, {"page": "<h1>Please log in</h1>"}])
def test_with_no_internet_a_new_card_says_so(card, archive, trouble):
    vars(archive).update(trouble)
    card.copy_zip(ZIP, FILES)
    card.start()
    assert card.says("cannot reach the internet")
    assert card.options == []


def test_a_new_card_goes_on_when_the_network_comes(card, archive):
    archive.refusals = 50
    card.copy_zip(ZIP, FILES)
    card.start()
    assert card.says("is installed")


def test_with_no_internet_a_table_plays_as_before_and_upgrades_at_a_later_start(table, archive):
    archive.refusals = 1000
    table.copy_zip(ZIP, FILES)
    table.start()
    assert table.says("cannot reach the internet")
    assert table.calls[-1] == "systemctl start --no-block pi-controller.service"
    archive.refusals = 0
    table.start()
    assert table.options == ["--no-start"]


@pytest.mark.parametrize(
    ("answer", "calls"),
    [
        ({"date": "Fri, 01 Jan 2100 00:00:00 GMT"}, ["date --set=@4102444800"]),
        # A day later, since apt refuses a signature from the future.
        ({"page": "Date: Thu, 31 Dec 2099 00:00:00 UTC\n"}, ["date --set=@4102444800"]),
        ({}, []),
    ],
)
def test_a_clock_that_is_behind_the_archives_is_put_forward_but_never_back(
    card, archive, answer, calls
):
    vars(archive).update(answer)
    card.copy_zip(ZIP, FILES)
    card.start()
    assert [call for call in card.calls if call.startswith("date")] == calls


@pytest.mark.parametrize(("code", "is_tried_again"), [(1, True), (2, False)])
def test_a_failure_is_reported_and_tried_again_unless_it_is_a_refusal(card, code, is_tried_again):
    script = f'echo >>"${{1#--root=}}/options"; echo "E: No space left"; exit {code}'
    card.copy_zip(ZIP, FILES | {"setup.sh": script.encode()})
    card.start()
    assert card.says("E: No space left")
    assert (len(card.options) > 1) == is_tried_again
    assert card.has(f"boot/firmware/{ZIP}")


@pytest.mark.parametrize("is_given", [False, True])
def test_the_dialog_that_asks_for_a_user_is_stopped_unless_a_file_answers_it(card, is_given):
    card.copy_zip(ZIP, FILES)
    if is_given:
        card.write("boot/firmware/userconf.txt", "maker:hash")
    card.start()
    assert ("systemctl stop userconfig.service" in card.calls) != is_given


def test_cloud_init_begins_again_if_the_power_was_cut_in_its_first_start_but_only_once(card):
    card.copy_zip(ZIP, FILES)
    card.write("var/lib/cloud/pi-controller-starts", "started\n")
    card.start()
    assert card.calls[-2:] == ["cloud-init clean", "systemctl reboot"]
    assert card.options == []
    card.start()
    assert "cloud-init clean" not in card.calls
    assert card.options == ["--no-start"]
