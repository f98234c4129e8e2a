"""Finding, joining and starting games with other people."""

from typing import Any

from flask import Blueprint, Response

from service.app import rematches
from service.app.games import lists, lobby
from service.web import guards
from service.web.exchange import backend, caller, idempotency_key_claimed, reply, request_mint
from service.web.operations import Operation
from service.web.schemas.base import Nothing
from service.web.schemas.events import WaitQuery
from service.web.schemas.games import Filling, GamePage, Joining, ListQuery, Rematch, TakenSeat
from service.web.schemas.views import View

blueprint = Blueprint("lobby", __name__, url_prefix="/v1/games")


@blueprint.get("")
@Operation({200: GamePage}, query=ListQuery(), cost=50)
def list_games(**query: Any) -> Response:
    """List public games."""
    return reply(lists.list_games(backend(), **query))


@blueprint.post("/<id>/join")
@Operation(
    {200: TakenSeat}, body=Joining(), idempotent=True, cost=50, errors=("game_full", "game_over")
)
def join_game(id: str, body: dict[str, Any]) -> Response:
    """Take an open seat.

    The last join deals the cards.
    """
    with request_mint() as mint:
        return reply(lobby.join(backend(), id, mint, **body))


@blueprint.post("/<id>/fill")
@Operation({200: View}, body=Filling(), token="required", errors=("game_over",))
def fill_game(id: str, body: dict[str, Any]) -> Response:
    """Fill every open seat with a bot, as the host."""
    return reply(lobby.fill(backend(), id, caller(), **body))


@blueprint.post("/<id>/cancel")
@Operation({200: View}, body=Nothing(), token="required", errors=("game_started", "game_over"))
def cancel_game(id: str, body: object) -> Response:
    """Cancel a game before its deal, as the host."""
    return reply(lobby.cancel(backend(), id, caller()))


@blueprint.post("/<id>/rematch")
@Operation(
    {201: Rematch},
    body=Nothing(),
    token="required",
    idempotent=True,
    cost=500,
    errors=("game_not_finished", "bots_unavailable"),
)
def offer_rematch(id: str, body: object) -> Response:
    """Deal a rematch.

    It has the same seats and tokens, and the next seat starts. A game has one rematch, so every
    seat that asks gets the same one, as it was dealt.
    """
    guards.require_room_for_work()
    with idempotency_key_claimed():
        rematch = rematches.offer_rematch(backend(), id, caller())
    return reply(rematch, 201, Location=f"/v1/games/{rematch['id']}")


@blueprint.get("/<id>/rematch")
@Operation({200: Rematch}, query=WaitQuery(), token="required")
def find_rematch(id: str, wait: float) -> Response:
    """Find a game's rematch."""
    return reply(rematches.find_rematch(backend(), id, caller(), wait))
