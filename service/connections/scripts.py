"""Lua scripts that write all or nothing. `prelude.lua` says how."""

from collections.abc import Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Any, Protocol

from redis import Redis
from redis.exceptions import NoScriptError

_PRELUDE = files(__package__).joinpath("prelude.lua").read_text()


class Script(Protocol):
    def __call__(self, keys: Sequence[str], args: Sequence[Any] = ()) -> Any: ...


def script(redis: Redis, body: str, *, when_full: bool = False, saved: bool = True) -> Script:
    """A Redis that is full or read-only refuses all of it, unless it may run `when_full`.

    The body has no `redis` of its own, so that it cannot write past the plan. What is not `saved`
    goes to the replicas but not to the disk, so it costs no fsync, and a restart may forget it.
    """
    keeping = "" if saved else "redis.set_repl(redis.REPL_REPLICA)\n"
    source = (
        f"#!lua{' flags=allow-oom' if when_full else ''}\n{_PRELUDE}\n"
        f"local answer = (function(redis)\n{body}\nend)()\n"
        f"{keeping}for _, command in ipairs(plan) do redis.call(unpack(command)) end\n"
        "return answer"
    )
    digest = sha1(source.encode(), usedforsecurity=False).hexdigest()

    def run(keys: Sequence[str], args: Sequence[Any] = ()) -> Any:
        try:
            return redis.evalsha(digest, len(keys), *keys, *args)
        except NoScriptError:
            return redis.eval(source, len(keys), *keys, *args)  # Which also loads it.

    return run
