"""How a user's bot fails."""


class BotFailedError(Exception):
    """A user's function gave no legal move. The message says what it did instead."""
