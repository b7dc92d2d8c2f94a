"""Measures the daemon beside the Mission Pinball Framework and a bare script. It needs Linux.

    python -m tests.benchmark [PART ...]

It prints the figures in docs/measurements.md, and exits 1 if a target is missed.
"""

import argparse
import asyncio
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import tomlkit

from pi_controller.core.controls import LONGEST_DELAY
from pi_controller.games.registry import GAMES
from pi_controller.settings import load_settings
from tests.benchmark import counted, frames, keystrokes, phoning, waits
from tests.benchmark.contenders import (
    CHECKOUT,
    MPF_VERSION,
    Contender,
    Peer,
    Service,
    environment_with,
)
from tests.benchmark.fullest import LIMIT_MIB, LIMIT_WITH_PHONES_MIB, fullest_table, play_a_round
from tests.devices import bus_time

HOME = CHECKOUT / "build/benchmark"
# A plain install, as on a kiosk: pygame would load numpy into both if the tests' copy were there.
PLAIN, PEER = HOME / "plain", HOME / "mpf"
# With a teacher's and a camera's extras: this checkout, and the release that the limits start from.
FULL, EARLIER, EARLIER_COMMIT = HOME / "full", HOME / "earlier", "692c660"
ROUNDS = 10


def floor():
    return Contender(PLAIN / "bin/python", "-m", "tests.benchmark.floor")


def ours(setup):
    return Contender(PLAIN / "bin/python", "-m", "tests.benchmark.ours", setup, "{folder}")


def p95(values):
    return statistics.quantiles(values, n=20)[18]


def p99(values):
    return statistics.quantiles(values, n=100)[98]


def row(measure, figure, unit, limit=None, *, peer=None, bare=None):
    def cell(value):
        return "" if value is None else f"{value:.3g} {unit}".strip()

    met = limit is None or figure <= limit
    target = "" if limit is None else f"at most {cell(limit)}" + ("" if met else ": **missed**")
    print(f"| {measure} | {cell(figure)} | {cell(peer)} | {cell(bare)} | {target} |", flush=True)
    return met


@contextmanager
def a_core_kept_busy():
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as hog:
        try:
            yield
        finally:
            hog.kill()


def lamps():
    """Times 1,000 presses in ten interleaved rounds, until the write reaches the mock.

    There is no debounce. The p99 is mostly the wait for an idle core to wake.
    """
    with ExitStack() as running:
        contenders = ours("quiet"), ours("usb"), Peer(PEER), floor(), Peer(PEER, "no_logs")
        all_quiet = [running.enter_context(contender) for contender in contenders]
        times = [[] for _ in all_quiet]
        for _ in range(ROUNDS):
            for contender, taken in zip(all_quiet, times, strict=True):
                taken += contender.ask("press", 100)
    for name, figure in (("median", statistics.median), ("p99", p99)):
        mine, usb, peer, bare, silent = map(figure, times)
        yield row(f"Edge to lamp, {name}", mine, "ms", peer / 2, peer=peer, bare=bare)
        limit = silent / 2 if name == "median" else None
        yield row("The same, with MPF's logs turned off", mine, "ms", limit, peer=silent)
        yield row("The same from a USB key", usb, "ms", limit, peer=silent)
    with ours("busy") as busy:
        time.sleep(3)
        under_load = p99(busy.ask("press", 1000))
    yield row(
        "The same while saving, speaking and drawing, p99", under_load, "ms", max(2, 2 * mine)
    )


def sound():
    """Times presses with 5 ms of debounce, to the first 512-sample buffer with the effect."""
    with ours("sound") as table:
        yield row("Edge to first sample over music, p99", p99(table.ask("press", 500)), "ms", 20)


def builds(folder):
    """Those with no screen or camera, each on the default sound card, as a PC has not theirs."""
    for path in sorted(CHECKOUT.glob("hardware/settings/*.toml")):
        settings = tomlkit.parse(path.read_text("utf-8"))
        if not settings.keys() & {"screen", "camera"}:
            del settings["sound"]["card"]
            (folder / path.name).write_text(tomlkit.dumps(settings), "utf-8")
            yield folder / path.name


def median_starts(starts):
    """The seconds that each takes to be ready: by the clock, and of the processor's time."""
    taken = {name: [] for name in starts}
    for _ in range(1 + 3 * ROUNDS):
        # Shuffled, so that none of them always starts in the wake of the same other.
        for name in random.sample(list(starts), len(starts)):
            with starts[name]() as contender:
                taken[name].append((contender.ready_seconds, contender.ready_cpu_seconds))
    # The first round fills the caches.
    clock, cpu = {}, {}
    for name, (_, *times) in taken.items():
        clock[name], cpu[name] = map(statistics.median, zip(*times, strict=True))
    return clock, cpu


def start():
    """The median of 30 starts of `run --mock`, until systemd is told and the mixer runs."""
    with tempfile.TemporaryDirectory() as folder:
        tables = {"the menu": ()} | {game: ("--game", game) for game in GAMES}
        tables |= {path.name: ("--config", path) for path in builds(Path(folder))}
        starts = {name: partial(Service, PLAIN, *options) for name, options in tables.items()}
        clock, cpu = median_starts(starts | {"peer": partial(Peer, PEER), "bare": floor})
        for measure, seconds in (("Start to ready", clock), ("Processor time to ready", cpu)):
            peer, bare = seconds["peer"], seconds["bare"]
            limit = min(1.5 * bare, peer)
            for name in tables:
                yield row(f"{measure}: {name}", seconds[name], "s", limit, peer=peer, bare=bare)
        with Service(PLAIN, "--config", counted.write_many_cards(Path(folder))) as table:
            many = table.ready_cpu_seconds
    yield row("The same with ten times the cards", many, "s", 10 * cpu["the menu"])


def idle():
    """The resident size, and the voluntary context switches. Nearly all are the mixer's."""
    with ExitStack() as running, tempfile.NamedTemporaryFile("w", suffix=".toml") as sleepy:
        print("[table]\nstandby_minutes = 0.1", file=sleepy, flush=True)
        # With the watchdog as the installed service has it.
        contenders = [
            Service(PLAIN, "--game", "whoowasit", WATCHDOG_USEC="30000000"),
            Peer(PEER),
            floor(),
            Service(PLAIN, "--config", sleepy.name, WATCHDOG_USEC="30000000"),
        ]
        contenders = [running.enter_context(contender) for contender in contenders]
        time.sleep(25)
        before = [contender.wake_ups() for contender in contenders]
        time.sleep(20)
        after = [contender.wake_ups() for contender in contenders]
        mine, peer, bare, _ = (contender.memory_mib() for contender in contenders)
    yield row("Memory, with music playing", mine, "MiB", 1.4 * bare, peer=peer, bare=bare)
    mine, peer, bare, standby = ((end - at) / 20 for at, end in zip(before, after, strict=True))
    yield row("Wake-ups, awake and idle", mine, "/s", bare + 15, peer=peer, bare=bare)
    yield row("Wake-ups in standby", standby, "/s", 2)


def screen():
    for game in GAMES:
        times = frames.frame_ms(game)
        yield row(f"The first frame after a move in {game}, p95", p95(times["move"]), "ms", 10)
        yield row("The worst frame of any kind", max(map(max, times.values())), "ms", 50)
        yield row("A frame of animation, p95", p95(times["animation"]), "ms", 3)


def whole():
    """Not in the plain install, which lacks the camera's extra."""
    with fullest_table(rounds=1) as table:
        play_a_round(table)
        own, one, other = table.peaks_mib()
    yield row("Memory of the daemon, screen and camera", own + one + other, "MiB", LIMIT_MIB)
    with fullest_table(rounds=1, phones=True) as table:
        own, one, other, third = asyncio.run(phoning.with_six_seated(table, play_a_round))
    total = own + one + other + third
    yield row("The same with the server and six phones", total, "MiB", LIMIT_WITH_PHONES_MIB)


def phones():
    for count in 2, 6:
        with ours("phones") as table:
            times = asyncio.run(phoning.tap_ms(table, count, taps=100))
        for when, taken in zip(("outside a race", "in a race"), times, strict=True):
            name = f"A tap to the other phones, of {count}, {when}"
            yield row(f"{name}, median", statistics.median(taken), "ms")
            yield row("The same, p95", p95(taken), "ms", 50)
    with ours("flood") as table:
        taken, rate = asyncio.run(phoning.press_ms_in_a_flood(table, presses=1000))
    name = f"Edge to lamp under load and {rate:,.0f} taps a second"
    yield row(f"{name}, median", statistics.median(taken), "ms")
    yield row("The same, p99", p99(taken), "ms", 2)


def phone_races():
    with ours("phones") as table:
        results = asyncio.run(phoning.pairs_in_order(table, pairs=200))
    for rival, in_order in results.items():
        name = f"A phone and a {rival} 30 ms apart out of order, of {len(in_order)}"
        yield row(name, in_order.count(False), "", len(in_order) // 100)
    with ours("phones") as table:
        gain = asyncio.run(phoning.liars_gain_ms(table))
    yield row("Gained by a phone that lies about its clock", gain, "ms", 1000 * LONGEST_DELAY)


def race():
    with ours("race") as table, a_core_kept_busy():
        time.sleep(3)
        in_order = [result for _ in range(100) for result in table.ask("race", 100)]
    yield row(f"Buzzes 1 ms apart out of order, of {len(in_order):,}", in_order.count(False), "", 0)


def timer():
    with ours("timer") as table, a_core_kept_busy():
        late, skipped = zip(*table.ask("timer", 3), strict=True)
    yield row("A 30 s timer's error, worst of 3", max(map(abs, late)), "ms", 20)
    yield row("Seconds skipped on the digits", sum(skipped), "", 0)


def counts():
    """The bus runs at 100 kHz."""
    yield row("Bus time from a buzzer to its lamp", counted.bus_ms_for_a_press("p1"), "ms")
    yield row("Bus time from a room button to its lamp", counted.bus_ms_for_a_press("hall"), "ms")
    wait, share = bus_time.longest_wait_for_a_lamp(presses=3000), bus_time.animation_share()
    yield row("A press's longest wait for its lamp, with all lamps pulsing", 1000 * wait, "ms", 5)
    yield row("Bus in use, with all lamps pulsing and the cradle watching", 100 * share, "%", 30)
    for game in ("whatzit", "whoowasit"):
        writes, size = counted.card_writes(game)
        yield row(f"Written in a game of {game}, in {writes} saves", size / 1e6, "MB")
    usual = counted.cpu_ms_a_turn()
    yield row("Processor time for a turn of Whatzit?, mocks included", usual, "ms")
    yield row("The same after 500 turns", counted.cpu_ms_a_turn(after_turns=500), "ms", 1.5 * usual)
    with tempfile.TemporaryDirectory() as folder:
        many = counted.cpu_ms_a_turn(load_settings(counted.write_many_cards(Path(folder))))
    yield row("The same with ten times the cards", many, "ms", 1.5 * usual)


def editor():
    for count in 20, 999:
        times, spent = keystrokes.keystroke_ms(count)
        measure = f"Key to picture in the editor, {count} cards, p95 of {len(times)}"
        yield row(measure, p95(times), "ms", 100)
        yield row("Processor time for a key, in the editor and the browser", spent, "ms")


def commands():
    """The quickest of three runs, in turns with the earlier release. A limit is a share of that."""
    own, few, many = ("--config", "own.toml"), waits.with_cards(100), waits.with_cards(999)
    kit, check = ("print", "--out", "kit"), ("record", "--check")
    doctor, ten = ("doctor", "--mock", "--no-walk"), waits.photographs(10)
    jobs = {
        "`cards`, 100 rows": (("cards", "class.csv"), few, None),
        "`cards`, 999 rows": (("cards", "class.csv"), many, 0.5 / 1.4),
        "The whole print kit": (kit, {}, 3 / 5.9),
        "The same with 100 more cards": ((*kit, *own), few, None),
        "The same with 999 more cards": ((*kit, *own), many, 6 / 14.4),
        "`record --check`": (check, {}, 1 / 3.7),
        "The same with 100 cards to record": ((*check, *own), few, None),
        "The same with 999 cards to record": ((*check, *own), many, None),
        "`read-dice`, a photograph": (("read-dice", "0.jpg"), ten, None),
        "`read-dice`, ten photographs": (("read-dice", *ten), ten, None),
        "`doctor --mock`": (doctor, {}, None),
        "The same with 999 cards": ((*doctor, *own), many, None),
    }
    for name, (arguments, files, share) in jobs.items():
        timed = partial(waits.command_seconds, arguments=arguments, files=files)
        now, earlier = map(
            min, zip(*((timed(FULL), timed(EARLIER)) for _ in range(3)), strict=True)
        )
        yield row(name, now, "s", share and share * earlier)
        yield row(f"The same at {EARLIER_COMMIT}", earlier, "s")


def first_sights():
    for count in 0, 100, 999:
        files = waits.with_cards(count) if count else {}
        for command in "play", "sim":
            seconds = min(waits.window_seconds(FULL, command, files) for _ in range(3))
            yield row(f"The first picture of `{command}`, {count} own cards", seconds, "s")
        if count:
            seconds = min(waits.editor_seconds(FULL, files) for _ in range(3))
            yield row(f"The editor's start, {count} cards", seconds, "s")
            yield row(f"Taking in a stick, {count} cards", waits.stick_seconds(count), "s")
    yield row("Changing the language in mid-game", 1000 * waits.language_seconds(), "ms")


def install_what_is_needed(chosen):
    if chosen & {"commands", "first_sights"}:
        environment_with(FULL, "--editable", f"{CHECKOUT}[camera,print]")
    if "commands" in chosen:
        source = f"git+file://localhost{CHECKOUT}@{EARLIER_COMMIT}"
        environment_with(EARLIER, f"pi-controller[camera,print,recordings] @ {source}")
    if chosen - {"editor", "commands", "first_sights"}:
        environment_with(PLAIN, "--editable", CHECKOUT)
        environment_with(PEER, f"mpf=={MPF_VERSION}")


def main():
    every_part = lamps, sound, start, idle, screen, whole, race, timer, counts, editor
    every_part += phones, phone_races, commands, first_sights
    parts = {part.__name__: part for part in every_part}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=" ".join(parts))
    chosen = parser.parse_args().parts or parts
    if unknown := set(chosen) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    install_what_is_needed(set(chosen))
    print("| Measure | pi-controller | MPF | Bare script | Target |\n|---|---|---|---|---|")
    results = [met for name in chosen for met in parts[name]()]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
