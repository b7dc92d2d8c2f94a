"""The daemon and its server: real processes and sockets, and servers that misbehave."""

import mimetypes
import socket
import threading
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

import ifaddr
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from pi_controller.art.drawing import texts
from pi_controller.core.controls import BUTTONS, ROOMS
from pi_controller.core.structs import replace
from pi_controller.phones import network
from pi_controller.phones.launch import Channel, as_a_child
from pi_controller.phones.messages import LONGEST_MESSAGE, LONGEST_REPORT
from pi_controller.phones.pictures import picture_of
from tests.browser import TABLE_ADDRESS
from tests.phones.hands import with_phones
from tests.phones.served import ServedTable
from tests.table.tables import press

ON_OR_OFF = "menu", ROOMS[3], ROOMS[6]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def fetch(port, path, **headers):
    with closing(HTTPConnection("127.0.0.1", port)) as server:
        server.request("GET", path, headers=headers)
        response = server.getresponse()
        return response.status, response.read()


@pytest.fixture(scope="module")
def port():
    with closing(ServedTable()) as table:
        table.until(lambda: table.addresses)
        yield table.launch.port


def test_the_port_is_open_only_while_phones_are_on_and_the_code_is_new_each_time():
    off = replace(with_phones(), table=replace(with_phones().table, phones=False))
    threads = threading.active_count()
    with closing(ServedTable(off, as_a_child)) as table:
        assert threading.active_count() == threads
        for count in 1, 2:
            press(table, *ON_OR_OFF, "yes")
            table.until(lambda count=count: len(table.addresses) == count)
            port = urlsplit(table.addresses[-1]).port
            assert fetch(port, "/")[0] == 200
            press(table, *ON_OR_OFF)
            table.until(lambda port=port: not is_listening(port))
    assert len({urlsplit(each).fragment for each in table.addresses}) == 2


@pytest.mark.parametrize(("is_public", "codes"), [(True, 2), (False, 1)])
def test_a_public_table_changes_its_code_when_its_visitors_have_gone(is_public, codes):
    starts = []

    @contextmanager
    def note_the_start():
        with speaking(b"") as (line, theirs):
            threading.Thread(target=lambda: starts.append(theirs.recv(40)), daemon=True).start()
            yield line

    with closing(ServedTable(with_phones({"kiosk": is_public}), note_the_start)) as table:
        table.until(lambda: starts)
        first = table.link._opening
        table.wait(600)
        table.until(lambda: len(set(starts)) == codes)
        assert (table.link._opening is not first) == is_public


@contextmanager
def speaking(words):
    """A server that says this, and reads nothing."""
    ours, theirs = socket.socketpair()
    with ours, theirs, ours.makefile("rb") as reports, ours.makefile("wb") as orders:

        def speak():
            with suppress(OSError):
                theirs.sendall(words)

        threading.Thread(target=speak, daemon=True).start()
        yield Channel(reports, orders, partial(ours.shutdown, socket.SHUT_RDWR)), theirs


@pytest.mark.parametrize(
    "words",
    [
        b"\x80\x04pickle\n",
        b"[" * 10 * LONGEST_REPORT,
        b'{"seat": ' + b"[" * LONGEST_REPORT,
        b'{"type": "SeatGuess", "text": "\xff"}\n',
        b'{"type": "SeatTap", "seat": "p1", "button": "yes", "question": 0, "age": 5}\n',
        b'{"type": "Serving", "host": "<b>", "port": 1, "holders": {}, "has_been_reached": true}\n',
    ],
)
def test_a_server_that_talks_nonsense_is_replaced_and_buttons_play_on(words, caplog):
    @contextmanager
    def launch():
        with speaking(words) as (line, _):
            yield line

    with closing(ServedTable(launch=launch, game="whatzit")) as table:
        table.until(lambda: "The phones' server stopped" in caplog.text)
        table.press("p1")
        assert (table.public.positions, table.addresses) == ({"p1": 0}, [])


def test_a_server_cannot_press_what_no_phone_is_offered():
    tap = '{"type": "SeatTap", "seat": "p1", "button": "%s", "question": 0, "age": 0}\n'
    end = '{"type": "Serving", "host": "", "port": 1, "holders": {}, "has_been_reached": true}\n'

    @contextmanager
    def launch():
        with speaking(("".join(tap % each for each in BUTTONS) + end).encode()) as (line, _):
            yield line

    with closing(ServedTable(launch=launch, game="whatzit")) as table:
        table.hear()
        table.until(lambda: table.phones.has_been_reached)
        assert (table.hear(), table.public.positions) == ([], {})


def test_only_the_page_and_its_pictures_are_served(port):
    assert fetch(port, "/", Host=f"{TABLE_ADDRESS}:{port}")[0] == 200
    assert fetch(port, "/", Host=f"table.example:{port}")[0] == 403
    assert fetch(port, "/pictures/3.svg?of=apple")[1].startswith(b"<svg")
    for path in "/../server.py", "/%2e%2e/server.py", "/pictures/11.svg", "/pictures/x.svg?of=..":
        assert fetch(port, path)[0] == 404


def test_scripts_are_served_as_scripts_whatever_the_windows_registry_says():
    mimetypes.add_type("text/plain", ".js")
    with closing(ServedTable()) as table:
        table.until(lambda: table.addresses)
        with closing(HTTPConnection("127.0.0.1", table.launch.port)) as server:
            server.request("HEAD", "/main.js")
            assert server.getresponse().headers.get_content_type() == "text/javascript"


@pytest.mark.parametrize(
    ("name", "subject", "number"),
    [("2", "whoowasit", "2"), ("1", "grapes", "1"), ("hall", "", "8")],
)
def test_a_picture_shows_the_number_by_which_the_voice_asks_for_it(name, subject, number):
    assert [each.text for each in texts(picture_of(name, subject))] == [number]


def test_another_sites_page_gets_no_socket(port):
    with pytest.raises(InvalidStatus):
        connect(f"ws://127.0.0.1:{port}/socket", origin="http://other.example", proxy=None)


@pytest.mark.parametrize("message", ["a" * (LONGEST_MESSAGE + 1), b"bytes"])
def test_a_message_that_is_too_long_or_not_text_ends_the_socket(port, message):
    address = f"127.0.0.1:{port}"
    with connect(f"ws://{address}/socket", origin=f"http://{address}", proxy=None) as phone:
        phone.send(message)
        with pytest.raises(ConnectionClosed):
            [phone.recv(timeout=3) for _ in range(3)]


@pytest.mark.parametrize(
    ("address", "is_local"),
    [("192.168.1.9", True), ("10.2.3.4", True), ("127.0.0.1", True), ("203.0.113.5", False)],
)
def test_only_the_local_network_is_served(address, is_local):
    assert network.is_local(address) is is_local


@pytest.mark.parametrize(
    ("addresses", "best"),
    [
        (["127.0.0.1/8", "172.17.0.1/16", "192.168.56.1/24", "10.20.4.77/16"], "10.20.4.77"),
        (["10.8.0.6/32", "169.254.3.3/16", "172.20.10.2/28"], "172.20.10.2"),
        (["10.42.0.1/24"], "10.42.0.1"),
        (["127.0.0.1/8", "203.0.113.5/24"], None),
    ],
)
def test_the_code_holds_the_address_that_a_phone_can_reach(monkeypatch, addresses, best):
    ips = [ifaddr.IP(each.split("/")[0], int(each.split("/")[1]), "") for each in addresses]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", ips)])
    assert next(iter(network.own_addresses()), None) == best
