"""A virtual table with the real link and the real server, on loopback."""

import asyncio
import socket
import threading
import time
from contextlib import contextmanager
from functools import partial

from pi_controller.phones.launch import Channel
from pi_controller.phones.link import PhoneLink
from pi_controller.phones.server import Server
from tests.browser import TABLE_ADDRESS
from tests.phones.hands import PhoneTable

PATIENCE_SECONDS = 30


class OnLoopback:
    """Starts each server on a thread, and on the same port."""

    def __init__(self):
        self.port = 0
        self.line = None

    @contextmanager
    def __call__(self):
        ours, theirs = socket.socketpair()
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]

        def serve():
            with theirs, listener, theirs.makefile("rb") as orders:
                reports = theirs.makefile("wb", buffering=0)
                asyncio.run(Server(orders, reports, listener, lambda: [TABLE_ADDRESS]).run())

        server = threading.Thread(target=serve, daemon=True)
        server.start()
        try:
            with ours, ours.makefile("rb") as reports, ours.makefile("wb") as orders:
                self.line = Channel(reports, orders, partial(ours.shutdown, socket.SHUT_RDWR))
                yield self.line
        finally:
            server.join()


class ServedTable(PhoneTable):
    def __init__(self, settings=None, launch=None, **parts):
        super().__init__(settings, **parts)
        self.launch, self.addresses = launch or OnLoopback(), []
        self.link = PhoneLink(self.daemon, self.settings, self.launch, self.addresses.append)

    @property
    def phones(self):
        return self.daemon.status.scene.phones

    def until(self, is_so, what=""):
        """Real time passes for the server and the phones. The table's own clock only creeps."""
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        while not (found := is_so()):
            assert time.monotonic() < give_up_at, f"waited in vain {what}: {self.public_data}"
            time.sleep(0.005)
            self.wait(0.001)
        return found

    def close(self):
        self.link.close()
        super().close()
