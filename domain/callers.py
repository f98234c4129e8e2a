"""Who is asking."""

from typing import NamedTuple


class Caller(NamedTuple):
    """The bearer of a game's token; or a registered player or an operator, whose key is checked."""

    token_hash: str | None = None
    player: str | None = None
    is_operator: bool = False


ANYONE = Caller()
OPERATOR = Caller(is_operator=True)
