"""All that handling a stick asks of the system. It runs in pi-controller-stick@.service."""

import errno
import logging
import os
import pwd
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, Final, NoReturn, Protocol, TypeVar

import msgspec

from pi_controller.devices.serial_number import serial_number
from pi_controller.stick import messages
from pi_controller.stick.messages import Answer, Request

log = logging.getLogger(__name__)

T = TypeVar("T")

USER: Final = "pi-controller"
SERVICE: Final = "pi-controller.service"
DOCTOR: Final = "pi-controller-doctor.service"
DOCTORS_FINDINGS: Final = Path("/run/pi-controller-stick/doctor.json")

# Neither can hold a link, a device or an owner. A Pi reads FAT's names as ASCII unless told.
_FILE_SYSTEMS = {"vfat": ",utf8", "exfat": ""}
_START_SECONDS = 60
# Long enough to read a year of photographs from a slow stick.
_CHECK_SECONDS = 1800
# Long enough to say that a stick has been found, or to ask for a moment.
_SPEECH_SECONDS = 4
_LOG_LINES = 5000


class Machine(Protocol):
    @property
    def name(self) -> str:
        """Differs between tables, even if their cards are clones."""

    def mounted(self, *, writable: bool) -> AbstractContextManager[Path]:
        """The stick. Raises `OSError`."""

    def unprivileged(self, job: Callable[[], T], shape: Any) -> T:
        """Does a job with only the daemon's rights. Raises `OSError` if it dies."""

    def send(self, request: Request) -> Answer | None:
        """None if the daemon cannot be reached."""

    def restart_the_table(self) -> None: ...

    def examine(self, *, stop_the_table: bool) -> bytes:
        """What `pi-controller doctor --json` prints."""

    def log(self) -> bytes: ...


class ThisPi:
    def __init__(self, device: Path) -> None:
        self._device = device
        self._identity: bytes | None = None
        self._quiet_at = 0.0
        self._seconds_to_wait = _START_SECONDS

    @property
    def name(self) -> str:
        host, serial = socket.gethostname(), serial_number()
        return f"{host}-{serial[-8:]}" if serial else host

    def is_someone_elses(self) -> bool:
        """The disk is mounted already, or the owner has stopped the table to work on it."""
        try:
            os.close(os.open(self._device, os.O_RDONLY | os.O_EXCL))
        except OSError as error:
            if error.errno == errno.EBUSY:
                return True
        state = _run("systemctl", "show", "--property=ActiveState,Job", SERVICE).split()
        return set(state) - {b"Job="} == {b"ActiveState=inactive"}

    @contextmanager
    def mounted(self, *, writable: bool) -> Iterator[Path]:
        # The next stick may get the same name, but the kernel gives it another DISKSEQ.
        identity = Path("/sys/class/block", self._device.name, "uevent").read_bytes()
        if self._identity not in (None, identity):
            raise OSError("another stick has taken its place")
        self._identity = identity
        # The unit has its own view of the mounts, so they go with it however it ends.
        place = Path(tempfile.mkdtemp())
        self._mount(place, f"{'rw' if writable else 'ro'},nodev,nosuid,noexec,noatime,umask=022")
        try:
            yield place
        finally:
            _run("umount", "-i", "--lazy", place)

    def unprivileged(self, job: Callable[[], T], shape: Any) -> T:
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            _do_as_the_daemon(job, writing)
        os.close(writing)
        with os.fdopen(reading, "rb") as pipe:
            result = pipe.read()
        if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
            raise OSError(f"the check ended with code {status}")
        # Not a pickle, which could make root run anything.
        decoded: T = msgspec.msgpack.decode(result, type=shape)
        return decoded

    def send(self, request: Request) -> Answer | None:
        """Waits for a daemon that is starting, but only once for one that never does."""
        give_up_at = time.monotonic() + self._seconds_to_wait
        while True:
            with suppress(OSError, msgspec.DecodeError):
                answer = _exchange(request)
                if request.lines:
                    self._quiet_at = time.monotonic() + _SPEECH_SECONDS
                return answer
            if time.monotonic() >= give_up_at:
                self._seconds_to_wait = 0
                return None
            time.sleep(0.5)

    def restart_the_table(self) -> None:
        self._let_it_finish_speaking()
        self._seconds_to_wait = _START_SECONDS
        with suppress(OSError):
            _run("systemctl", "restart", SERVICE)

    def examine(self, *, stop_the_table: bool) -> bytes:
        """The doctor's unit starts the table again, so that it comes back even if we are killed."""
        DOCTORS_FINDINGS.unlink(missing_ok=True)
        if stop_the_table:
            self._let_it_finish_speaking()
            _run("systemctl", "stop", SERVICE)
        try:
            _run("systemctl", "start", DOCTOR)
        finally:
            _run("systemctl", "start", "--no-block", SERVICE)
        return DOCTORS_FINDINGS.read_bytes()

    def log(self) -> bytes:
        return _run("journalctl", "--no-pager", f"--lines={_LOG_LINES}", "--unit=pi-controller*")

    def _mount(self, place: Path, options: str) -> None:
        causes = []
        for kind, more in _FILE_SYSTEMS.items():
            try:
                _run("mount", "-i", "-t", kind, "-o", options + more, self._device, place)
            except OSError as error:
                causes.append(str(error))
            else:
                return
        raise OSError(f"it is gone, or is neither FAT nor exFAT: {' '.join(causes)}")

    def _let_it_finish_speaking(self) -> None:
        time.sleep(max(0, self._quiet_at - time.monotonic()))


def _run(*command: str | Path) -> bytes:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        raise OSError(done.stderr.decode(errors="replace").strip().partition("\n")[0])
    return done.stdout


def _exchange(request: Request) -> Answer:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(2 * messages.PATIENCE_SECONDS)
        connection.connect(str(messages.RUNTIME_FOLDER / messages.SOCKET))
        connection.sendall(msgspec.json.encode(request) + b"\n")
        with connection.makefile("rb") as file:
            return msgspec.json.decode(file.readline(messages.SIZE_LIMIT), type=Answer)


def _do_as_the_daemon(job: Callable[[], object], pipe: int) -> NoReturn:
    """In a child, which must never return into its parent's work."""
    try:
        user = pwd.getpwnam(USER)
        os.setgroups([])
        os.setgid(user.pw_gid)
        os.setuid(user.pw_uid)
        signal.alarm(_CHECK_SECONDS)
        with os.fdopen(pipe, "wb") as file:
            file.write(msgspec.msgpack.encode(job()))
        os._exit(0)
    except BaseException:
        log.exception("A check of the stick has failed.")
    finally:
        os._exit(1)
