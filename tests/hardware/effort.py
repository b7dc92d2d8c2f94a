"""How much wire and work a build takes, counted from its wiring. Nobody has timed it."""

from collections import Counter
from collections.abc import Iterable
from math import ceil

from hardware.makers import morning
from hardware.makers.full_table import sheets
from hardware.makers.kit import Cut, cuts_by_sheet
from hardware.makers.wires import Joint, Wire
from pi_controller.devices.wiring import Wiring

# Assumed, for a pair of beginners, with finding, cutting and stripping the wire.
MINUTES = {
    Joint.SPADE: 0.5,
    Joint.SOCKET: 0.5,
    Joint.LEVER: 0.5,
    Joint.SCREW: 1.5,
    Joint.SOLDER: 3,
    Joint.REMOVAL: 5,
}
# With a pair of scissors each. Square pieces lie edge to edge, so they share their cuts.
CUT_MINUTES = {Cut.ROUND: 0.25, Cut.SQUARE: 0.125, Cut.SNIP: 0.1}
# For the pawns and the castle.
FOLDING_MINUTES = 3
CHECK_MINUTES, BUTTON_MINUTES, BOARDS_MINUTES, CLOSING_MINUTES = 5, 2, 20, 15
SPADE_LEAD, CHAIN, JUMPER, PLAIN = "spade leads", "chains", "jumper leads", "plain wires"

_START, _SAFETY_MINUTES, _BREAK_MINUTES, _BREAK_AFTER = 8 * 60 + 45, 10, 15, 2

Stages = dict[int, list[Wire]]


def morning_stages() -> Stages:
    return _by_stage((step.stage, step.wires) for step in morning.steps())


def table_stages() -> Stages:
    return _by_stage((int(sheet.name[0]), sheet.wires) for sheet in sheets(Wiring()))


def all_wires(stages: Stages) -> list[Wire]:
    return [wire for wires in stages.values() for wire in wires]


def joints(wires: list[Wire]) -> Counter[Joint]:
    """A chain has a spade for each lead of its buttons."""
    found = Counter(end.joint for wire in wires for end in (wire.left, wire.right) if end.joint)
    for wire in wires:
        if _is_a_chain(wire):
            leads = [each for each in wires if each.right.part == wire.right.part and each != wire]
            found[Joint.SPADE] += len(leads) - 1
        if wire.through:
            found[wire.through.joint] += 2
    boards = {wire.right.part for wire in wires}
    found[Joint.REMOVAL] = sum(len(board.unsolder) for board in boards)
    return +found


def leads(wires: list[Wire]) -> dict[str, Counter[str]]:
    """What must be bought, by kind and then by colour. Some parts bring their own wires."""
    bought: dict[str, Counter[str]] = {
        kind: Counter() for kind in (SPADE_LEAD, CHAIN, JUMPER, PLAIN)
    }
    for wire in wires:
        ends = wire.left.joint, wire.right.joint
        if all(ends):
            spade = CHAIN if _is_a_chain(wire) else SPADE_LEAD
            kind = spade if Joint.SPADE in ends else JUMPER if Joint.SOCKET in ends else PLAIN
            bought[kind][wire.colour] += 1
    return bought


def minutes(wires: list[Wire]) -> int:
    """To wire a stage and check it."""
    work = sum(MINUTES[joint] * count for joint, count in joints(wires).items())
    return _in_fives(work + CHECK_MINUTES)


def morning_plan() -> str:
    """The timetable that the workshop guide must hold."""
    jobs = [
        ("Safety", "", _SAFETY_MINUTES),
        ("Cut out the kit", "", _cutting()),
        ("Fit the parts", "", _fitting(morning.WIRING)),
    ]
    for stage, wires in morning_stages().items():
        title = f"Stage {stage}: {morning.STAGES[stage]}"
        jobs.append((title, str(joints(wires).total()), minutes(wires)))
        if stage == _BREAK_AFTER:
            jobs.append(("Break", "", _BREAK_MINUTES))
    jobs += [("Close the box", "", CLOSING_MINUTES), ("Play", "", 0)]
    rows, clock = ["| start | what | connections |", "|--:|---|--:|"], _START
    for title, count, length in jobs:
        rows.append(f"| {clock // 60}:{clock % 60:02} | {title} | {count} |".replace("  ", " "))
        clock += length
    return "\n".join(rows)


def table_plan() -> str:
    """The counts and times that the full table's guide must hold."""
    stages = table_stages()
    counts = [joints(wires).total() for wires in stages.values()]
    times = [minutes(wires) for wires in stages.values()]
    rest = _fitting(Wiring()) + CLOSING_MINUTES
    rows = (
        ("stage", *stages, "fitting", "all"),
        ("connections", *counts, "", sum(counts)),
        ("minutes", *times, rest, sum(times) + rest),
    )
    head, *body = (f"| {' | '.join(map(str, row))} |".replace("  ", " ") for row in rows)
    return "\n".join([head, "|---|" + "--:|" * (len(stages) + 2), *body])


def _by_stage(groups: Iterable[tuple[int, list[Wire]]]) -> Stages:
    stages: Stages = {}
    for stage, wires in groups:
        stages.setdefault(stage, []).extend(wires)
    return stages


def _is_a_chain(wire: Wire) -> bool:
    return wire.right.label.startswith("every ")


def _cutting() -> int:
    cuts = sum(cuts_by_sheet().values(), Counter[Cut]())
    return _in_fives(sum(CUT_MINUTES[cut] * count for cut, count in cuts.items()) + FOLDING_MINUTES)


def _fitting(wiring: Wiring) -> int:
    return _in_fives(BUTTON_MINUTES * len(wiring.fitted_buttons) + BOARDS_MINUTES)


def _in_fives(length: float) -> int:
    return 5 * ceil(length / 5)
