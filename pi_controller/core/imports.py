"""Putting off the parts of a library that are imported with it and never used."""

import sys
import threading
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any


def defer_package(name: str) -> None:
    """Puts off running a package's `__init__` until something asks for a name that it defines.

    Its modules can be imported meanwhile, which `importlib.util.LazyLoader` does not allow.
    """
    spec = None if name in sys.modules else find_spec(name)
    if spec is None or spec.loader is None:
        return
    module, loader = module_from_spec(spec), spec.loader

    def finish(wanted: str) -> Any:
        del vars(module)["__getattr__"]
        loader.exec_module(module)
        return getattr(module, wanted)

    vars(module)["__getattr__"] = finish
    sys.modules[name] = module


def defer_module(name: str, *functions: str) -> None:
    """Stands in for a module until any thread uses it. `functions` may be imported meanwhile."""
    if name in sys.modules or find_spec(name) is None:
        return
    stand_in, lock = ModuleType(name), threading.Lock()

    def from_the_real_one(wanted: str) -> Any:
        if wanted.startswith("__"):  # The import system asks these of any module.
            raise AttributeError(wanted)
        with lock:
            if sys.modules.get(name) is stand_in:
                del sys.modules[name]
        return getattr(import_module(name), wanted)

    def when_called(function: str) -> Callable[..., Any]:
        return lambda *args, **keywords: from_the_real_one(function)(*args, **keywords)

    vars(stand_in).update({f: when_called(f) for f in functions}, __getattr__=from_the_real_one)
    sys.modules[name] = stand_in
    parent, _, child = name.rpartition(".")
    if parent:
        setattr(sys.modules[parent], child, stand_in)
