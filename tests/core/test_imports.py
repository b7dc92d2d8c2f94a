import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from pi_controller.core.imports import defer_module, defer_package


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


def test_deferring_leaves_a_package_that_is_imported_or_missing_as_it_is(library):
    import library

    defer_package("library")
    defer_package("no_such_library")
    defer_module("no_such_library", "times")
    assert sys.modules["library"] is library
    assert "no_such_library" not in sys.modules
