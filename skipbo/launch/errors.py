"""Why the service could not start."""


class LaunchError(Exception):
    """A fault that the person at the terminal can mend. Its text is one printable line."""

    def __init__(self, message: str) -> None:
        super().__init__("".join(c if c.isprintable() else repr(c)[1:-1] for c in message))
