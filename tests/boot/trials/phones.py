"""Phones are turned on and off on the installed service.

The machine has no network card. The phone is a program in the guest, at the far end of a made-up
cable, and it gets the address as a player does: from the code on the screen.

The menu must open one port, to the local network alone, and close it again. The server can read no
save, setting or device, and the buttons play on when it hangs or is killed.
"""

import re
from pathlib import Path

import numpy as np

from pi_controller.core.controls import button_for
from pi_controller.phones.server import PORT
from tests.boot.card import SETTINGS
from tests.boot.kiosk import DAEMON, SAVE, WHATZIT, Kiosk
from tests.boot.machine import Miss, require
from tests.boot.trials.screen import SETTLING_SECONDS, screenshot, signal_the_screen
from tests.boot.trials.upkeep import uninstalls
from tests.phones import bare_phone
from tests.screen.reading import scan

THE_SWITCH = "menu", button_for(4), button_for(7)
# The first is a home's network. The second is not local, and is reserved for examples.
NETWORKS = {"home": "192.168.4", "afar": "203.0.113"}
SERVERS = "grep -lsa 'phones[.]server' /proc/[0-9]*/cmdline | cut -d / -f 3"
TAPS = "/run/taps"
LISTENING = "0A"
HARMLESS_DEVICES = {"full", "null", "ptmx", "pts/ptmx", "random", "tty", "urandom", "zero"}


def on_and_off(kiosk: Kiosk):
    card = kiosk.machine.card
    card.copy_in(Path(bare_phone.__file__), "")
    # The twin's clock is not the guest's, so no timer may run out.
    card.write(SETTINGS, card.read(SETTINGS) + "[whatzit]\ntimer_seconds = 3600\n")
    kiosk.read_the_settings()
    yield from (f"read-only: {finding}" for finding in _an_evening(kiosk))
    kiosk.machine.pull_the_plug()
    card.make_writable()
    yield from (f"writable: {finding}" for finding in _an_evening(kiosk))
    yield _takes_a_typed_guess(kiosk)
    kiosk.start_afresh()
    kiosk.play(WHATZIT, *THE_SWITCH)
    _require_on(kiosk)
    yield f"with phones on, {uninstalls(kiosk)}"
    _require_off(kiosk)


def _an_evening(kiosk: Kiosk):
    machine = kiosk.machine
    kiosk.switch_on()
    # Emulated drawing is slow, so the screen runs only while it is being read.
    signal_the_screen(kiosk, "STOP")
    _join_the_networks(kiosk)
    sandbox = _daemons_sandbox(kiosk)
    _require_off(kiosk)
    yield "at first no port is open and no server runs"

    kiosk.play(WHATZIT, *THE_SWITCH)
    _require_on(kiosk)
    yield f"the menu opens port {PORT} alone, to the local network alone, and wakes the Wi-Fi"
    yield _confines_the_server(kiosk)
    address = _scan_the_screen(kiosk)
    kiosk.play("yes")
    _sit_down(kiosk, address)
    _tap(kiosk, "p2", "Yellow is in")
    require(_daemons_sandbox(kiosk) == sandbox, "the daemon's sandbox has changed")
    yield "a phone joins by the screen's code, and the daemon still has no network"
    yield _outlasts_its_server(kiosk)
    kiosk.play(*THE_SWITCH)
    _require_off(kiosk)
    yield "the menu closes the port, ends the server, and lets the Wi-Fi doze"

    kiosk.play(*THE_SWITCH)
    _require_on_after_a_power_cut(kiosk)
    require((later := _scan_the_screen(kiosk)) != address, "the old code is still in use")
    _sit_down(kiosk, later)
    yield "after a power cut phones are on, with a new code, though the network comes late"

    log = machine.shell("journalctl --boot")
    require(later.partition("#")[2] not in log, "the code is in the log")
    require("Traceback" not in log, "the log has a traceback")
    signal_the_screen(kiosk, "CONT")
    machine.shell("systemctl stop pi-controller")
    _require_off(kiosk)
    yield "the server ends with the daemon, and its code is not in the log"


def _join_the_networks(kiosk: Kiosk):
    machine = kiosk.machine
    machine.shell("modprobe mac80211_hwsim radios=1; iw dev wlan0 set power_save on")
    for name, network in NETWORKS.items():
        machine.shell(
            f"ip netns add {name}; ip link add {name} type veth peer cable netns {name}\n"
            f"ip address add {network}.2/24 dev {name}; ip link set {name} up\n"
            f"ip -n {name} address add {network}.3/24 dev cable; ip -n {name} link set cable up"
        )


def _open_ports(kiosk: Kiosk):
    tables = kiosk.machine.shell("grep -v local_address /proc/net/tcp* /proc/net/udp* || :")
    sockets = re.findall(r"(tcp|udp)6?: *\d+: \w+:(\w+) \S+ (\w+)", tables)
    return [int(port, 16) for kind, port, state in sockets if kind == "udp" or state == LISTENING]


def _can_connect(kiosk: Kiosk, network):
    knock = f"timeout 3 bash -c ': </dev/tcp/{NETWORKS[network]}.2/{PORT}'"
    code, _ = kiosk.machine.ask("shell", f"ip netns exec {network} {knock}")
    return code == 0


def _await_dozing(kiosk: Kiosk, state):
    kiosk.await_truth(f"iw dev wlan0 get power_save | grep -q ': {state}'")


def _require_off(kiosk: Kiosk):
    units = "systemctl list-units --quiet 'pi-controller-phones@*' 'pi-controller-wifi*'"
    kiosk.await_truth(f'[ -z "$({SERVERS}; {units})" ]', seconds=10)
    require(not (ports := _open_ports(kiosk)), f"these ports are open: {ports}")
    require(not _can_connect(kiosk, "home"), "a phone can connect")
    _await_dozing(kiosk, "on")


def _require_on(kiosk: Kiosk):
    kiosk.await_truth(f"grep -q ':{PORT:04X} 0*:0000 {LISTENING}' /proc/net/tcp")
    require((ports := _open_ports(kiosk)) == [PORT], f"these ports are open: {ports}")
    require(_can_connect(kiosk, "home"), "a phone cannot connect")
    require(not _can_connect(kiosk, "afar"), "an address that is not local can connect")
    _await_dozing(kiosk, "off")


def _require_on_after_a_power_cut(kiosk: Kiosk):
    kiosk.machine.pull_the_plug()
    kiosk.switch_on()
    kiosk.machine.await_line("Started pi-controller-wifi")
    kiosk.machine.ask("sleep", 5)
    _join_the_networks(kiosk)
    _require_on(kiosk)


def _daemons_sandbox(kiosk: Kiosk):
    facts = kiosk.machine.shell(
        f"cd /proc/{DAEMON}; pwd; readlink ns/net; grep -E '^(Cap|Seccomp|NoNew|[UG]id)' status\n"
        "echo adapters $(grep -o '^ *[a-z0-9]*:' net/dev) sockets $(grep -c : net/tcp)"
    )
    require(facts.endswith("adapters lo: sockets 0"), f"the daemon has a network:\n{facts}")
    return facts


def _confines_the_server(kiosk: Kiosk):
    server, daemon = (kiosk.machine.shell(f"echo {each}") for each in (f"$({SERVERS})", DAEMON))
    status = kiosk.machine.shell(f"cat /proc/{server}/status")
    for fact in "CapBnd:\t" + "0" * 16, "NoNewPrivs:\t1", "Seccomp:\t2":
        require(fact in status, f"the server's process shows no {fact!r}")
    users = kiosk.machine.shell(f"stat -c %u /proc/1 /proc/{daemon} /proc/{server}").split()
    require(len(set(users)) == 3, f"root, the daemon and the server are the users {users}")
    # What the daemon finds shows that the search works.
    found = _within_reach_of(kiosk, daemon)
    require({SAVE, f"/boot/firmware/{SETTINGS}", "/dev/i2c-1"} <= found, f"the daemon has {found}")
    found = _within_reach_of(kiosk, server) - {f"/dev/{name}" for name in HARMLESS_DEVICES}
    require(not found, f"the server can read {found}")
    return "the server is a user of its own, which can read no save, setting or device"


def _within_reach_of(kiosk: Kiosk, process):
    """The saves, settings and devices that it can read, wherever they are mounted."""
    status = kiosk.machine.shell(f"cat /proc/{process}/status")
    user, group, groups = re.findall(r"\n(?:Uid|Gid|Groups):\t([\d ]*)", status)
    become = f"setpriv --reuid {user} --regid {group} --groups {','.join([group, *groups.split()])}"
    passed_over = r"\( -name proc -o -name sys -o -name usr -o -name opt \) -prune"
    wanted = r"\( -type b,c -o -name 'table.json*' -o -name '*settings*.toml' -o -name saves.img \)"
    find = f"find / {passed_over} -o {wanted} -readable -print 2>/dev/null || :"
    return set(kiosk.machine.shell(f"nsenter --mount --target {process} {become} {find}").split())


def _scan_the_screen(kiosk: Kiosk):
    signal_the_screen(kiosk, "CONT")
    for _ in range(SETTLING_SECONDS):
        kiosk.machine.ask("sleep", 1)
        (seen := screenshot(kiosk)).save(kiosk.machine.card.folder / "code.png")
        if address := scan(np.asarray(seen)):
            due = f"http://{NETWORKS['home']}.2:{PORT}/#"
            require(address.startswith(due), f"the screen's code is for {address}")
            signal_the_screen(kiosk, "STOP")
            return address
    raise Miss("the screen shows no code: see code.png")


def _sit_down(kiosk: Kiosk, address):
    phone = f"/opt/pi-controller/current/bin/python /boot/firmware/bare_phone.py '{address}' p2"
    start = f"mkfifo {TAPS}; setsid ip netns exec home systemd-cat {phone} <>{TAPS} &>/dev/null &"
    kiosk.expect("seated at p2", kiosk.machine.shell, start)


def _tap(kiosk: Kiosk, button, words):
    kiosk.twin.press(button)
    kiosk.expect(words, kiosk.machine.shell, f"echo {button} >{TAPS}")


def _outlasts_its_server(kiosk: Kiosk):
    machine = kiosk.machine
    machine.shell(f"kill -STOP $({SERVERS})")
    kiosk.play("p1")
    since = len(machine.lines)
    machine.shell(f"kill -KILL $({SERVERS})")
    kiosk.play("p3")
    machine.await_line("seated at p2", since)
    _require_on(kiosk)
    _tap(kiosk, "yes", "[Rr]oll")
    require(kiosk.saved_game == kiosk.game, "the saved game differs")
    return "buttons play on when the server hangs or is killed, and the phone gets its seat back"


def _takes_a_typed_guess(kiosk: Kiosk):
    """On a German keyboard, Y and Z have changed places."""
    machine = kiosk.machine
    machine.shell("echo XKBLAYOUT=de >/etc/default/keyboard")
    since = len(machine.lines)
    machine.shell(f"rm {SAVE}*; systemctl start pi-controller")
    kiosk.await_start(since)
    signal_the_screen(kiosk, "STOP")
    kiosk.play(WHATZIT, "p1", "p2", "yes")
    while (public := kiosk.twin.public).waiting != "guess":
        kiosk.play(kiosk.next_step_in_whatzit())
    kiosk.play(public.turn)

    def type_in(text):
        for key in *text, "ret":
            machine.type("spc" if key == " " else key)

    type_in(" layz")
    kiosk.await_truth(f"grep -q '\"lazy\"' {SAVE}")
    answer = kiosk.twin.daemon.table.session.playing.game._decks.find(public.card).answer
    keys = " ".join(re.findall("[a-z0-9]+", answer.lower().replace("'", "")))
    kiosk.expect("has typed the answer", type_in, keys.translate(str.maketrans("yz", "zy")))
    signal_the_screen(kiosk, "CONT")
    return "guesses are typed by the system's keyboard layout, and judged"
