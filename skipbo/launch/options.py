"""Flags with their SKIPBO_* variables, and how settings travel to a child process.

To add a setting, add a field to `Settings` and an option of the same name to `SETTINGS_OPTIONS`.
"""

import os
import re
from collections.abc import Callable, Mapping
from typing import Any

import click

from skipbo.launch.errors import LaunchError

Function = Callable[..., Any]


def variable(name: str) -> str:
    return f"SKIPBO_{name.upper()}"


def option(flag: str, name: str = "", **details: Any) -> Callable[[Function], Function]:
    """A click option that a SKIPBO_* variable can set too."""
    name = name or flag.removeprefix("--").replace("-", "_")
    return click.option(
        flag, name, envvar=variable(name), show_envvar=True, show_default=True, **details
    )


def _origins(_: click.Context, __: click.Parameter, values: list[str]) -> tuple[str, ...]:
    return tuple(_origin(word) for value in values for word in value.replace(",", " ").split())


def _origin(text: str) -> str:
    """Spell it as a browser's Origin header does, or it would silently match nothing."""
    origin = text.lower().removesuffix("/")
    if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[a-z0-9_.:\[\]-]+", origin):
        raise LaunchError(f"--cors-origin {text} is not an origin such as https://example.org.")
    return origin


SETTINGS_OPTIONS = (
    option("--redis-url", metavar="URL", help="The games' Redis: redis://, rediss:// or unix://."),
    option("--queue-url", metavar="URL", help="The job queue's Redis, if it is another."),
    option(
        "--cors-origin",
        "cors_origins",
        multiple=True,
        callback=_origins,
        metavar="ORIGIN",
        help="A site whose pages may call the API. Repeat it for more.",
    ),
)


def settings_options(command: Function) -> Function:
    """Give a command one keyword argument for each field of `Settings`."""
    for add_option in reversed(SETTINGS_OPTIONS):
        command = add_option(command)
    return command


def environment_with(settings: Mapping[str, Any]) -> dict[str, str]:
    """A child's environment. Unlike its arguments, other users cannot read a password there."""
    environment = dict(os.environ)
    for name, value in settings.items():
        if value is None:
            environment.pop(variable(name), None)
        else:
            words = value if isinstance(value, tuple) else (value,)
            environment[variable(name)] = " ".join(map(str, words))
    return environment


def settings_from_environment() -> dict[str, Any]:
    """Read back what `environment_with` wrote."""
    command = click.command("settings")(settings_options(lambda: None))
    return command.make_context(None, []).params
