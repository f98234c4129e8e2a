"""Keeping our `domain`, `service` and `workers` apart from a user's packages of those names.

`python -m skipbo.own_packages MODULE` runs one of our modules, whatever PYTHONPATH holds.
"""

import builtins
import runpy
import sys
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from typing import Any

NAMES = ("domain", "service", "workers")
HOME = Path(__file__).parents[1].resolve()


class _OursFirst:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return _our_spec(name) if name in NAMES else None


@cache
def claim() -> None:
    """For a process of skipbo's own, where the names are ours whatever PYTHONPATH says."""
    sys.meta_path.insert(0, _OursFirst())


@cache
def share() -> None:
    """For a user's process. Each name goes to whoever imports it first, and the other is told why.

    A finder could not do this, since none is asked about a module that is already loaded.
    """
    theirs = {name: place for name in NAMES if (place := _place_of(name)) != HOME / name}
    plain_import = builtins.__import__

    def careful_import(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        package = name.partition(".")[0]
        # Only C code, such as pickle's, passes a list. It wants whichever is loaded.
        if package in theirs and globals and not level and not isinstance(fromlist, list):
            importer = Path(globals.get("__file__") or "").parent.resolve()
            is_ours = any(importer.is_relative_to(HOME / each) for each in (*NAMES, "skipbo"))
            if package not in sys.modules:
                if is_ours:
                    _load_ours(package)
            elif is_ours != (_place_of(package) == HOME / package):
                raise ImportError(
                    f"skipbo needs its own package named {package} here, and one process cannot "
                    f"also have yours. Rename {theirs[package]}."
                )
        return plain_import(name, globals, locals, fromlist, level)

    if theirs:
        builtins.__import__ = careful_import


def _our_spec(name: str) -> ModuleSpec | None:
    return PathFinder.find_spec(name, [str(HOME)])


def _load_ours(name: str) -> None:
    spec = _our_spec(name)
    assert spec
    assert spec.loader
    spec.loader.exec_module(sys.modules.setdefault(name, module_from_spec(spec)))


def _place_of(name: str) -> Path:
    """The folder or file that `import name` gives."""
    spec = find_spec(name)
    if spec is None:
        return HOME / name
    places = [*(spec.submodule_search_locations or ()), spec.origin or name]
    return Path(places[0]).resolve()


if __name__ == "__main__":
    claim()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
