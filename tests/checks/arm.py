"""Checks that all which setup.sh asks for can be had on 32 and 64 bit Arm, on both releases.

    python -m tests.checks.arm

It needs apt, Debian's keyring and a network. Nothing is installed, and no Arm code is run.

For 32-bit Arm, PyPI lacks several wheels. There, setup.sh takes pygame and Pillow from apt. It
takes msgspec, cffi, gpiod and pillow-heif from piwheels, or else compiles them.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.boot import mirror
from tests.install.scratch import SETTINGS, ScratchPi

# Each release's Python, and the minor version of its glibc.
RELEASES = {"bookworm": ("3.11", 36), "trixie": ("3.13", 41)}
MACHINES = {"arm64": "aarch64", "armhf": "armv7l"}
# PyPI has only the source of these. odfpy is plain Python, and needs no compiler.
FROM_SOURCE = {"arm64": ("odfpy",), "armhf": ("odfpy", "cffi", "gpiod", "msgspec", "pillow-heif")}
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
ONLY_IN_THE_PI_ARCHIVE = {"python3-lgpio", "python3-picamera2"}
EVERYTHING = '[wiring]\npin_library = "RPi.GPIO"\n[table]\nrolls = "camera"\n'


def call(*command):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"MISS  {command}\n{done.stdout[-2000:]}{done.stderr}")
    return done.stdout


def asked_for(folder, release, architecture):
    """By running the real setup.sh, so that this check has no list of its own."""
    pi = ScratchPi(folder, release, architecture)
    pi.write(SETTINGS, EVERYTHING)
    pi.succeed("--read-only")
    wheels = pi.read("opt/pi-controller/current/installed").splitlines()
    return set(pi.packages) - ONLY_IN_THE_PI_ARCHIVE, set(wheels) - {"pi-controller"}


def resolve_packages(folder, url, release, architecture, packages):
    for part in ("lists/partial", "none"):
        (folder / part).mkdir(parents=True)
    (folder / "status").touch()
    source = f"deb [signed-by={KEYRING}] {url} {release} main\n"
    (folder / "sources.list").write_text(source)
    settings = {
        "APT::Architecture": architecture,
        "APT::Architectures": architecture,
        "Acquire::Languages": "none",
        "Dir::Cache": folder,
        "Dir::Etc::SourceList": folder / "sources.list",
        "Dir::Etc::SourceParts": folder / "none",
        "Dir::State::Lists": folder / "lists",
        "Dir::State::Status": folder / "status",
    }
    apt = ["apt-get", *(f"--option={key}={value}" for key, value in settings.items())]
    call(*apt, "update", "--error-on=any")
    plan = call(*apt, "install", "--simulate", "--no-install-recommends", *packages)
    return sum(line.startswith("Inst ") for line in plan.splitlines())


def resolve_wheels(folder, release, architecture, wanted):
    python, glibc = RELEASES[release]
    tags = [f"manylinux_2_{minor}_{MACHINES[architecture]}" for minor in range(17, glibc + 1)]
    pip = [sys.executable, "-m", "pip", "download", "--dest", folder, "--python-version", python]
    pip += [f"--platform={tag}" for tag in tags]
    sources = FROM_SOURCE[architecture]
    # For another machine, pip follows dependencies only through wheels, and miniaudio needs cffi.
    alone = {name for name in wanted | {"cffi"} if name.startswith((*sources, "miniaudio", "cffi"))}
    call(*pip, "--only-binary=:all:", *(wanted - alone))
    call(*pip, "--no-deps", f"--no-binary={','.join(sources)}", *alone)
    return len(list(folder.glob("*.whl"))), [path.name for path in folder.glob("*.tar.gz")]


def main():
    parser = argparse.ArgumentParser("python -m tests.checks.arm")
    mirror.add_option(parser)
    url = mirror.choose(parser.parse_args().mirror)
    for release in RELEASES:
        for architecture in MACHINES:
            with tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch)
                packages, wanted = asked_for(folder / "pi", release, architecture)
                debs = resolve_packages(folder / "apt", url, release, architecture, packages)
                wheels, sources = resolve_wheels(folder / "pip", release, architecture, wanted)
            compiled = "".join(f", {name} to build" for name in sources)
            print(f"ok    {release} {architecture}: {debs} packages, {wheels} wheels{compiled}")
    print(f"Not checked, since Debian lacks them: {', '.join(sorted(ONLY_IN_THE_PI_ARCHIVE))}")


if __name__ == "__main__":
    main()
