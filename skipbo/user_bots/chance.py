"""Making the chance in a bot's process follow from a seed, whichever deals it has played before."""

import gc
import random
import sys
import traceback
from collections import Counter
from collections.abc import Callable
from functools import partial, wraps
from hashlib import sha256
from importlib.machinery import ModuleSpec, PathFinder
from types import MethodType, ModuleType
from typing import Any

_KEPT_FOR_EACH_LINE = 8
"""A line that makes more generators than this in a deal is making them to throw away."""

_plain_seed = random.Random.seed


def _seed_numba(helpers: Any, seed: int) -> None:
    """Compiled code has generators of its own. The public way to seed them would compile more."""
    for state in (helpers.rnd_get_py_state_ptr(), helpers.rnd_get_np_state_ptr()):
        helpers.rnd_seed(state, seed)


_LIBRARIES: dict[str, Callable[[Any, int], object]] = {
    "numpy.random": lambda module, seed: module.seed(seed),
    "torch": lambda module, seed: module.manual_seed(seed),
    "numba._helperlib": _seed_numba,
}


class Chance:
    """It takes over as it is made. A library is seeded when the bot imports it, and not before."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._libraries: dict[str, ModuleType] = {}
        self._made: Counter[str] = Counter()
        self._kept: dict[str, list[Any]] = {}
        self._shared = random.seed.__self__  # type: ignore[attr-defined]

        def seed_random(generator: Any, a: Any = None, version: int = 2) -> None:
            if a is None:
                self._keep(name := self._next_name(), generator)
                a = self._derived(name)
            _plain_seed(generator, a, version)

        random.Random.seed = seed_random  # type: ignore[method-assign, assignment]
        random.seed = MethodType(seed_random, self._shared)
        sys.meta_path.insert(0, self)
        self.reseed(seed)

    def keep_generators(self) -> None:
        """Those that a bot made as it loaded last from deal to deal, so each deal must set them."""
        kinds: tuple[type, ...] = (random.Random,)
        if numpy := self._libraries.get("numpy.random"):
            kinds += (numpy.BitGenerator,)
        self._kept.clear()
        for each in gc.get_objects():
            if issubclass(type(each), kinds) and not isinstance(each, random.SystemRandom):
                # Named by its state, since the order of this list may differ between processes.
                state = str(each.getstate() if isinstance(each, random.Random) else each.state)
                self._kept.setdefault(sha256(state.encode()).hexdigest(), []).append(each)

    def reseed(self, seed: int) -> None:
        self._seed = seed
        self._made.clear()
        for name, generators in self._kept.items():
            for generator in generators:
                self._set(generator, name)
        _plain_seed(self._shared, seed)
        for name, module in self._libraries.items():
            _LIBRARIES[name](module, self._derived(name) % 2**32)

    def find_spec(self, name: str, path: Any, *_: object) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in _LIBRARIES else None
        if spec and spec.loader:
            run = partial(self._import, name, spec.loader.exec_module)
            spec.loader.exec_module = run  # type: ignore[method-assign]
        return spec

    def _import(self, name: str, run: Callable[[ModuleType], None], module: Any) -> None:
        run(module)
        self._libraries[name] = module
        _LIBRARIES[name](module, self._derived(name) % 2**32)
        if name == "numpy.random":
            self._take_over_numpy(module)

    def _take_over_numpy(self, numpy: Any) -> None:
        plain = numpy.default_rng

        @wraps(plain)
        def default_rng(seed: Any = None) -> Any:
            if seed is not None:
                return plain(seed)
            name = self._next_name()
            generator = plain(self._derived(name))
            self._keep(name, generator.bit_generator)
            return generator

        numpy.default_rng = default_rng
        # Where every other generator that is given no seed gets one.
        numpy.bit_generator.randbits = lambda _: self._derived(self._next_name())

    def _keep(self, name: str, generator: Any) -> None:
        """One that is made on first use, and kept, must go as if this deal had made it."""
        if int(name.rpartition(":")[2]) <= _KEPT_FOR_EACH_LINE:
            self._kept[name] = [generator]

    def _next_name(self) -> str:
        """The line that wants a generator, and how many it has had in this deal."""
        line = next(
            f"{frame.f_code.co_qualname}:{number}"
            for frame, number in traceback.walk_stack(sys._getframe())  # noqa: SLF001
            if frame.f_globals.get("__name__") not in (__name__, "random")
        )
        self._made[line] += 1
        return f"{line}:{self._made[line]}"

    def _set(self, generator: Any, name: str) -> None:
        if isinstance(generator, random.Random):
            _plain_seed(generator, self._derived(name))
        else:
            generator.state = type(generator)(self._derived(name)).state

    def _derived(self, name: str) -> int:
        return int.from_bytes(sha256(f"{self._seed}:{name}".encode()).digest()[:16])
