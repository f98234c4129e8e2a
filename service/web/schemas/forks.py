"""Asking for a fork."""

from typing import Any

from marshmallow import post_load

from service.app.games import records as handlers
from service.web.schemas.base import MAX_VERSION, Choice, about, optional, seat_number, whole
from service.web.schemas.games import NewTable


class NewFork(NewTable):
    at = whole(1, MAX_VERSION, **about("The version to play on from."))
    hidden_cards = Choice(["same", "reshuffled"], load_default="same")
    keep_hand = seat_number(
        **optional("The seat whose hand a reshuffle leaves alone. The default is the one to move.")
    )

    @post_load
    def _to_new_fork(self, data: dict[str, Any], **_: Any) -> handlers.NewFork:
        return handlers.NewFork(**data)
