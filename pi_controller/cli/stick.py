"""`pi-controller stick`: what systemd runs, as root, when a USB stick is plugged in."""

import argparse
import os
from pathlib import Path

from pi_controller.core.errors import Unavailable
from pi_controller.stick.changes import Changes
from pi_controller.stick.machine import ThisPi
from pi_controller.stick.visit import Visit

TAKE_BACK, RECOVER, NUMBER_CARDS = "take-back", "recover", "number-cards"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "job",
        help=f"a partition in /dev, such as sda1 or sda1.TAG; {TAKE_BACK}, for the last change; "
        f"{RECOVER}, after a power cut in mid-change; "
        f"or {NUMBER_CARDS}, to record the numbers of the cards beside the settings",
    )
    parser.add_argument("--config", type=Path, required=True, metavar="FILE", help="the settings")
    parser.add_argument("--state-dir", type=Path, required=True, metavar="DIR", help="the saves")


def run(args: argparse.Namespace) -> int:
    if "RUNTIME_DIRECTORY" not in os.environ:
        raise Unavailable("An installed table runs this by itself. Plug the stick into one.")
    import fcntl  # Windows lacks it, and must still get the message above.

    # One job at a time. Ending lets go of the lock.
    lock = os.open(os.environ["RUNTIME_DIRECTORY"], os.O_RDONLY)
    try:
        # The table's start waits for `recover`, and a job that holds the lock may wait for that.
        fcntl.flock(lock, fcntl.LOCK_EX | (fcntl.LOCK_NB if args.job == RECOVER else 0))
    except BlockingIOError:
        return 0
    pi = ThisPi(Path("/dev", args.job.partition(".")[0]))
    visit = Visit(pi, args.config, args.state_dir)
    if args.job == RECOVER:
        Changes(args.config).recover()
    elif args.job == TAKE_BACK:
        visit.take_back()
    elif args.job == NUMBER_CARDS:
        visit.number_the_cards()
    elif not pi.is_someone_elses():
        visit.handle_the_stick()
    return 0
