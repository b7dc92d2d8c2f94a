"""Runs the wiring test on the real panel, with its words printed instead of spoken."""

from collections.abc import Callable
from queue import SimpleQueue

from pi_controller.core.events import Edge, Event, Pressed
from pi_controller.core.lines import Line, Lines
from pi_controller.devices.panel import Panel
from pi_controller.devices.ports.hardware import Hardware
from pi_controller.devices.wiring import Wiring
from pi_controller.devices.wiring_test.walk import WiringTest
from pi_controller.doctor.findings import Finding, fault, ok, skipped
from pi_controller.doctor.host import Host

_GLANCE_SECONDS = 0.02


def run_wiring_test(
    wiring: Wiring, host: Host, hardware: Hardware, tell: Callable[[Line], None]
) -> list[Finding]:
    test = WiringTest(wiring)
    inbox: SimpleQueue[Edge | Event] = SimpleQueue()
    panel = Panel(wiring, hardware, host.clock, inbox.put)
    try:
        said = test.start(host.clock())
        while not test.done:
            for line in said:
                tell(line)
            panel.show(test.lamps, test.digits, host.clock())
            host.wait(min(_GLANCE_SECONDS, max(0, panel.deadline - host.clock())), test.question)
            said = _step(test, panel, inbox, host.clock())
    finally:
        panel.close()
    if test.stopped:
        return [skipped("walk", "It was stopped before the end.")]
    counts = f"{len(wiring.fitted_buttons)} buttons and {len(wiring.fitted_lamps)} lamps"
    faults = [fault("walk", each.problem, each.fix, each.setting) for each in test.mistakes]
    return faults or [ok("walk", f"All is where it should be, with {counts}.")]


def _step(test: WiringTest, panel: Panel, inbox: SimpleQueue[Edge | Event], now: float) -> Lines:
    while not inbox.empty():
        if isinstance(edge := inbox.get(), Edge):
            panel.feed(edge)
    said: Lines = ()
    for event in panel.poll(now):
        if isinstance(event, Pressed) and not test.done:
            said += test.press(event.button, event.at)
    return said + test.poll(now)
