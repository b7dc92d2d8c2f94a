"""Holds the guides' counts and times to the wiring data."""

import re

from hardware.makers.files import HARDWARE
from hardware.makers.wires import Joint
from tests.hardware import effort

WORKSHOP = (HARDWARE / "workshop.md").read_text("utf-8")


def test_a_chain_counts_once_for_each_of_its_spades():
    # Six buzzers have two spades each. Their six leads and one chain each end in a screw.
    assert effort.joints(effort.morning_stages()[3]) == {Joint.SPADE: 12, Joint.SCREW: 7}


def test_the_workshop_gives_the_timetable_that_the_wires_make_and_it_ends_by_noon():
    assert effort.morning_plan() in WORKSHOP, effort.morning_plan()
    assert int(re.search(r"(\d+):\d\d \| Play", WORKSHOP)[1]) < 12


def test_the_full_table_gives_the_counts_that_the_wires_make():
    guide = (HARDWARE / "full-table.md").read_text("utf-8")
    assert effort.table_plan() in guide, effort.table_plan()


def test_the_workshop_states_every_assumption():
    stated = re.findall(r"\| (.+) \| ([\d.]+) \|", WORKSHOP.split("| Job | Minutes |")[1])
    assert {job: float(minutes) for job, minutes in stated} == {
        **{joint.value: minutes for joint, minutes in effort.MINUTES.items()},
        **{cut.value: minutes for cut, minutes in effort.CUT_MINUTES.items()},
        "folding the pawns and joining the castle": effort.FOLDING_MINUTES,
        "a stage's check": effort.CHECK_MINUTES,
        "fitting a button": effort.BUTTON_MINUTES,
        "fitting the boards": effort.BOARDS_MINUTES,
        "closing the box": effort.CLOSING_MINUTES,
    }
