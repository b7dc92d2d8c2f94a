"""Each module that the daemon imports before it is ready keeps a Pi waiting."""

import gc
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pi_controller.core.imports import defer_module, defer_package
from pi_controller.daemon.loader import Loader
from tests.commands.program import NO_DEVICES

ROOT = Path(__file__).parents[2]
NEEDED = Path(__file__).with_name("start_up_modules.txt")

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the service is for Linux")


def imported(tmp_path, *options):
    listed = tmp_path / "modules.txt"
    command = sys.executable, "-m", "tests.daemon.start_up", listed, "--state-dir", tmp_path
    subprocess.run([*command, *options], cwd=ROOT, env=NO_DEVICES, check=True, timeout=120)
    return set(listed.read_text().splitlines())


def test_only_the_listed_modules_are_imported(tmp_path):
    advice = f"Import it on use or in the Loader. If it is needed to start, add it to {NEEDED}."
    assert imported(tmp_path) == set(NEEDED.read_text().splitlines()), advice


def test_a_part_that_is_absent_loads_none_of_its_workings(tmp_path):
    settings = tmp_path / "settings.toml"
    settings.write_text('[wiring]\nabsent = ["usb", "cradle", "digits", "lamps", "expander"]')
    modules = imported(tmp_path, "--config", settings)
    assert [name for name in modules if name.endswith((".chip", ".polling", "usb.buttons"))] == []


@pytest.fixture
def library(tmp_path, monkeypatch):
    folder = tmp_path / "library"
    folder.mkdir()
    (folder / "__init__.py").write_text("from library import heavy, light\nANSWER = heavy.ANSWER")
    (folder / "light.py").write_text("")
    (folder / "heavy.py").write_text("ANSWER = 42\ndef times(n, *, plus): return n * ANSWER + plus")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    for name in ("library", "library.light", "library.heavy"):
        sys.modules.pop(name, None)


def test_a_deferred_package_gives_one_module_alone_and_the_rest_when_asked(library):
    defer_package("library")
    import library.light

    assert "library.heavy" not in sys.modules
    assert library.ANSWER == 42
    assert not hasattr(library, "missing")


def test_a_function_of_a_deferred_module_runs_that_module_when_it_is_called(library):
    defer_package("library")
    defer_module("library.heavy", "times")
    import library.heavy
    from library.heavy import times

    assert "ANSWER" not in vars(library.heavy)
    assert [times(2, plus=1), times(1, plus=0)] == [85, 42]
    assert library.heavy.times.__name__ == "times"


def test_threads_that_use_a_deferred_module_at_once_all_get_the_whole_of_it(library, tmp_path):
    (tmp_path / "library/heavy.py").write_text("sum(n for n in range(10**6))\nANSWER = 42")
    defer_package("library")
    defer_module("library.heavy")
    heavy = sys.modules["library.heavy"]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda _: heavy.ANSWER, range(4))) == [42] * 4


def test_the_loader_never_searches_what_start_up_made_for_garbage():
    made_at_start_up, searched, loaded = [], [], threading.Event()

    def job():
        searched.extend(each for each in gc.get_objects() if each is made_at_start_up)

    Loader([job], loaded.set).start()
    assert loaded.wait(60)
    gc.unfreeze()
    assert searched == []


def test_deferring_leaves_a_package_that_is_imported_or_missing_as_it_is(library):
    import library

    defer_package("library")
    defer_package("no_such_library")
    defer_module("no_such_library", "times")
    assert sys.modules["library"] is library
    assert "no_such_library" not in sys.modules
