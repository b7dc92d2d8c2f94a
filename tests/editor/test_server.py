"""The editor answers only its own page, and only about the files that it was given."""

import json
import signal
import subprocess
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest
import soundfile
from websockets import InvalidStatus

from pi_controller.cli.main import main
from tests.commands.program import COMMAND, NO_DEVICES
from tests.editor.running import ask, editor_for, look, request
from tests.sound.takes import RATE, from_a_phone, hummed, in_a_room
from tests.stick.box import picture, sheet


def wait_for(editor, holds):
    for _ in range(1200):
        if holds(state := ask(editor.address, "poll")["state"]):
            return state
        time.sleep(0.1)
    raise AssertionError(state)


@pytest.fixture
def editor(tmp_path):
    (tmp_path / "class.csv").write_text(sheet("Purple pelican", "Green gannet"))
    with editor_for(tmp_path / "class.csv", synthesiser=lambda *_: (hummed(), RATE)) as running:
        yield running


def test_it_wants_its_secret_its_host_and_its_origin(editor):
    address = editor.address
    top = address.rsplit("/", 2)[0]
    assert editor.listener.getsockname()[0] == "127.0.0.1"
    assert request(address, "")[0] == 200
    assert request(f"{top}/", "")[0] == request(f"{top}/guess/", "poll", {})[0] == 404
    assert request(address, "", Host="example.org")[0] == 403
    assert request(address, "delete", {"number": 1001}, Origin="http://example.org")[0] == 403
    assert request(address, "delete?number=1001")[0] == 404
    assert request(address, "delete", {"number": "all"})[0] == 400
    for elsewhere in (f"{top}/guess/",), (address, "http://example.org"):
        with pytest.raises(InvalidStatus):
            look(*elsewhere, card={"number": 1001})
    assert "<= 1200" in look(address, card={"number": 1001}, width=10**5)["refusal"]
    assert len(ask(editor.address, "poll")["state"]["cards"]) == 2


def test_the_page_can_name_no_file_or_folder_of_its_own(editor, tmp_path):
    (private := tmp_path / "private.png").write_bytes(picture("private"))
    card = {"number": 1003, "answer": "Mine", "picture": str(private)}
    options = {"only_own": True, "remove_others": False}
    for name, body in (
        (f"thumbnail?{urlencode({'picture': private})}", None),
        ("edit", {"before": {"number": 1003}, "after": card}),
        ("turn", {"picture": "private.png"}),
        ("fill", {"destination": str(tmp_path), "options": options}),
    ):
        assert request(editor.address, name, body)[0] == 422, name
    assert "on none of these cards" in look(editor.address, card=card)["refusal"]
    brought = ask(editor.address, "bring?name=../more.csv", f"answer,picture\nMine,{private}\n")
    assert brought["state"]["cards"][2]["picture"] == ""
    written = {"class-edited.toml", "card-numbers.json"}
    assert {path.name for path in tmp_path.iterdir()} == {"class.csv", "private.png", *written}


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("photograph?name=cat.jpg", "cat.jpg: is not a picture that we can read"),
        ("bring?name=cards.docx", "cards.docx: is a document"),
        ("record?number=1001&column=answer&text=One", "That recording is damaged"),
    ],
)
def test_a_bad_file_is_refused_by_the_name_that_its_owner_knows(editor, name, said):
    status, reply = request(editor.address, name, b"nonsense")
    assert (status, reply.decode()[: len(said)]) == (422, said)


def test_a_tab_that_is_closed_during_an_upload_leaves_no_traceback(tmp_path, caplog):
    with editor_for(tmp_path / "friday.toml") as editor:
        url = urlsplit(editor.address)
        with closing(HTTPConnection(url.netloc)) as tab:
            headers = {"Origin": f"http://{url.netloc}", "Content-Length": "99"}
            tab.request("POST", f"{url.path}photograph?name=cat.jpg", b"half", headers)
        ask(editor.address, "poll")
    assert caplog.text == ""


def test_a_take_is_trimmed_and_the_synthetic_voice_makes_only_the_rest(editor, tmp_path):
    take = from_a_phone("webm", "libopus", in_a_room(0.5))
    ask(editor.address, "record?number=1001&column=answer&text=Purple+pelican", take)
    clips = tmp_path / "class-edited files/sounds/clips/host"
    mine = (clips / "purple-pelican.ogg").read_bytes()
    assert 0.5 < soundfile.info(clips / "purple-pelican.ogg").duration < 0.9
    assert ask(editor.address, "packing")["result"]["unspoken"] == 1

    ask(editor.address, "synthesise")
    assert wait_for(editor, lambda state: not state["clips_to_make"])["notices"] == []
    assert ask(editor.address, "packing")["result"]["unspoken"] == 0
    assert (clips / "purple-pelican.ogg").read_bytes() == mine
    assert request(editor.address, "clip?column=answer&text=green+gannet!")[1][:4] == b"RIFF"


def test_play_opens_the_real_game_and_says_why_if_that_fails(editor, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none such")
    ask(editor.address, "play")
    # The command looks for a display only once it has checked the settings and the cards.
    (notice,) = wait_for(editor, lambda state: state["notices"])["notices"]
    assert "The game has stopped" in notice
    assert "display" in notice


def test_the_command_prints_its_address_and_stops_at_ctrl_c(tmp_path):
    command = [*COMMAND, "cards", "--edit", "--no-browser"]
    home = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=NO_DEVICES | home) as run:
        try:
            status, reply = request(run.stdout.readline().split()[-1], "poll", {})
        finally:
            run.send_signal(signal.SIGINT)
    assert (status, run.returncode) == (200, 0)
    assert json.loads(reply)["state"]["folder"] == str(tmp_path / "Documents/Whatzit cards")


def test_a_file_that_cannot_be_read_is_named_before_any_page_opens(tmp_path, capsys):
    (tmp_path / "cards.docx").touch()
    assert main(["cards", "--edit", str(tmp_path / "cards.docx")]) == 2
    assert "is a document" in capsys.readouterr().err
