"""Why the service could not start."""

import click


class LaunchError(click.ClickException):
    """A fault that the person at the terminal can mend, shown as one printable line."""

    def __init__(self, message: str) -> None:
        super().__init__("".join(c if c.isprintable() else repr(c)[1:-1] for c in message))
