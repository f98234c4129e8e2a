"""Lua scripts that write all or nothing. `prelude.lua` says how."""

from importlib.resources import files

from redis import Redis
from redis.commands.core import Script

_PRELUDE = files(__package__).joinpath("prelude.lua").read_text()


def script(redis: Redis, body: str, *, when_full: bool = False) -> Script:
    """A Redis that is full or read-only refuses all of it, unless it may run `when_full`.

    The body has no `redis` of its own, so that it cannot write past the plan.
    """
    return redis.register_script(
        f"#!lua{' flags=allow-oom' if when_full else ''}\n{_PRELUDE}\n"
        f"local answer = (function(redis)\n{body}\nend)()\n"
        "for _, command in ipairs(plan) do redis.call(unpack(command)) end\n"
        "return answer"
    )
