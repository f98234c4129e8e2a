"""Loading a user's own bot, which is a function in a file, named as `path.py:function`."""

import hashlib
import importlib
import inspect
import pkgutil
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from skipbo.errors import CommandError

Bot = Callable[[Any], str]
"""From a seat's view to a move."""

_OUR_PACKAGES = ("domain", "service", "workers", "skipbo")
_bot_folders: list[str] = []


class BotLoadError(CommandError):
    """The spec does not name a function that can be called with a view."""


def load_bot(spec: str) -> Bot:
    """Run the file, once a process, and return its function. Raises BotLoadError."""
    file, _, name = spec.rpartition(":")
    if not file.lower().endswith(".py") or not name.isidentifier():
        raise BotLoadError(f"Name a bot as FILE.py:FUNCTION, such as my_bot.py:choose, not {spec}.")
    path = Path(file).expanduser().resolve()
    if not path.is_file():
        raise BotLoadError(f"There is no file {file}.")
    try:
        module = _run(path)
    except (Exception, SystemExit) as error:
        raise BotLoadError(f"{file} failed to load: {describe_failure(error)}") from error
    bot: Bot | None = getattr(module, name, None)
    if not callable(bot):
        raise BotLoadError(f"{file} has no function {name}. {_functions_of(module)}")
    if inspect.iscoroutinefunction(bot) or not _takes_one_argument(bot):
        raise BotLoadError(f"{spec} must be a plain function of one argument, the view.")
    return bot


def describe_failure(error: BaseException) -> str:
    """An exception from a user's code, with the last line of theirs that it passed through."""
    places = [
        f" ({Path(frame.filename).name}, line {frame.lineno})"
        for frame in traceback.extract_tb(error.__traceback__)
        if str(Path(frame.filename).parent) in _bot_folders
    ]
    return f"{type(error).__name__}: {error}".removesuffix(": ") + "".join(places[-1:])


def _run(path: Path) -> ModuleType:
    # A name of its own, so that a bot in random.py replaces nothing.
    name = f"skipbo_bot_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    if name in sys.modules:
        return sys.modules[name]
    _allow_imports_from(str(path.parent))
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    try:
        # Not through the bytecode cache, which misses an edit made within the same second.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except BaseException:
        del sys.modules[name]
        raise
    return module


def _allow_imports_from(folder: str) -> None:
    """A bot's neighbours come after all that is installed, and before another bot's."""
    for package in _OUR_PACKAGES:
        importlib.import_module(package)
    for neighbour in pkgutil.iter_modules([folder]):
        if neighbour.name not in _OUR_PACKAGES and _is_another_bots(neighbour.name, folder):
            for name in [name for name in sys.modules if name.split(".")[0] == neighbour.name]:
                del sys.modules[name]
    earlier = [place for place, entry in enumerate(sys.path) if entry in _bot_folders]
    sys.path.insert(min(earlier, default=len(sys.path)), folder)
    _bot_folders.append(folder)
    importlib.invalidate_caches()


def _is_another_bots(name: str, folder: str) -> bool:
    """Two versions of a bot, in two folders, must each get their own `strategy.py`."""
    file = getattr(sys.modules.get(name), "__file__", None)
    if file is None:
        return False
    home = str(Path(file).parents[1 if Path(file).stem == "__init__" else 0])
    return home != folder and home in _bot_folders


def _takes_one_argument(bot: Bot) -> bool:
    try:
        inspect.signature(bot).bind(None)
    except TypeError:
        return False
    except ValueError:  # A compiled function may not tell its signature.
        pass
    return True


def _functions_of(module: ModuleType) -> str:
    names = [
        name
        for name, value in vars(module).items()
        if inspect.isfunction(value) and value.__module__ == module.__name__
    ]
    return f"It has {', '.join(names) or 'none'}."
