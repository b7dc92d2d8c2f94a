"""Reports to systemd over the socket named in NOTIFY_SOCKET, as sd_notify(3) describes."""

import logging
import os
import socket

from pi_controller.core.clock import NEVER

log = logging.getLogger(__name__)


def notify(message: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    if address.startswith("@"):
        address = "\0" + address[1:]
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(), address)
    except OSError as error:
        log.warning("cannot tell systemd %s: %s", message, error)


class Watchdog:
    """Fed by the deciding loop itself, so that a frozen loop is noticed."""

    def __init__(self, now: float) -> None:
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        limit = int(microseconds) / 1e6 if microseconds.isdecimal() else 0
        self._interval = limit / 3 or NEVER
        self.deadline = now + self._interval

    def poll(self, now: float) -> None:
        if now >= self.deadline:
            notify("WATCHDOG=1")
            self.deadline = now + self._interval
