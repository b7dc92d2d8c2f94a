"""The two ways in which the daemon gets a server. Either ends as soon as the daemon hangs up."""

import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import IO, Final, TypeAlias

from msgspec import Struct

from pi_controller.core.children import start_child

SERVER: Final = (sys.executable, "-m", "pi_controller.phones.server")
# From systemd/pi-controller-phones.socket.
SOCKET: Final = "/run/pi-controller-phones.socket"


class Channel(Struct, frozen=True):
    reports: IO[bytes]
    orders: IO[bytes]
    # It never waits, and it ends any read or write that does.
    hang_up: Callable[[], None]


Launch: TypeAlias = Callable[[], AbstractContextManager[Channel]]


@contextmanager
def as_a_child() -> Iterator[Channel]:
    with start_child(SERVER) as server:
        assert server.stdin
        assert server.stdout
        try:
            yield Channel(server.stdout, server.stdin, server.kill)
        finally:
            server.kill()


@contextmanager
def by_systemd() -> Iterator[Channel]:
    """A child of the service would have no network. systemd starts one for whoever connects."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(SOCKET)
        with connection.makefile("rb") as reports, connection.makefile("wb") as orders:
            yield Channel(reports, orders, partial(connection.shutdown, socket.SHUT_RDWR))
