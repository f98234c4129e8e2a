"""Loading a user's function, named as `path.py:function` or `module:function`. One a process."""

import hashlib
import importlib
import inspect
import sys
import traceback
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

from skipbo import own_packages
from skipbo.user_bots import Bot


class UnusableError(Exception):
    """The spec does not name a function that can be called with a view."""


class Source:
    """Where the function is. As a finder of modules, it puts the bot's neighbours first."""

    def __init__(self, spec: str) -> None:
        self._spec = spec
        self._place, _, self._function = spec.rpartition(":")
        is_file = self._place.lower().endswith(".py")
        words = [self._function, *([] if is_file else self._place.split("."))]
        if not all(word.isidentifier() for word in words):
            raise UnusableError(
                f"Name a bot as FILE.py:FUNCTION, such as my_bot.py:choose, as MODULE:FUNCTION "
                f'or as "cmd:COMMAND", not {spec}.'
            )
        self._file = Path(self._place).expanduser().resolve() if is_file else None
        if self._file and not self._file.is_file():
            raise UnusableError(f"There is no file {self._place}.")
        self._folder = self._file.parent if self._file else Path.cwd()

    def load(self) -> Bot:
        sys.argv = [self._place]
        sys.path.append(str(self._folder))
        sys.meta_path.insert(0, self)
        try:
            module = _run(self._file) if self._file else importlib.import_module(self._place)
        except BaseException as error:
            raise UnusableError(f"{self._place} failed to load: {self.describe(error)}") from None
        bot: Bot | None = getattr(module, self._function, None)
        if not callable(bot):
            raise UnusableError(
                f"{self._place} has no function {self._function}. {_functions_of(module)}"
            )
        if inspect.iscoroutinefunction(bot) or not _takes_one_argument(bot):
            raise UnusableError(f"{self._spec} must be a plain function of one argument, the view.")
        return bot

    def describe(self, error: BaseException) -> str:
        """An exception from a user's code, with the last line of theirs that it passed through."""
        places = [
            f" ({file.name}, line {frame.lineno})"
            for frame in traceback.extract_tb(error.__traceback__)
            if self._is_users(file := Path(frame.filename))
        ]
        return f"{type(error).__name__}: {error}".removesuffix(": ") + "".join(places[-1:])

    def find_spec(self, name: str, path: object, *_: object) -> ModuleSpec | None:
        """As `python bot.py` would find it, except that a bot in torch.py can import torch."""
        is_itself = self._file is not None and name == self._file.stem
        if path or is_itself or name == "skipbo" or name in sys.stdlib_module_names:
            return None
        if name not in own_packages.NAMES:
            spec = PathFinder.find_spec(name, [str(self._folder)])
            return spec if spec and spec.loader else None
        # Ours would win over a folder that has no __init__.py, wherever that is on the path.
        others = [entry for entry in sys.path if Path(entry).resolve() != own_packages.HOME]
        spec = PathFinder.find_spec(name, [str(self._folder), *others])
        if spec is None or spec.loader:
            return spec
        folders = spec.submodule_search_locations = list(spec.submodule_search_locations or ())
        return spec if any(any(Path(folder).rglob("*.py")) for folder in folders) else None

    def _is_users(self, file: Path) -> bool:
        """An environment, or skipbo itself, may be inside the bot's folder."""
        ours = (own_packages.HOME / name for name in ("skipbo", *own_packages.NAMES))
        is_library = "site-packages" in file.parts or any(map(file.is_relative_to, ours))
        return file.is_relative_to(self._folder) and not is_library


def _run(path: Path) -> ModuleType:
    # A name of its own, so that a bot in random.py replaces nothing. Users' pickles may hold it.
    name = f"skipbo_bot_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    # As a package, so that `from . import strategy` works too.
    module.__package__, module.__path__ = name, [str(path.parent)]
    # Not through the bytecode cache, which misses an edit made within the same second.
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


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
