"""What can be done with a finished game: export it, import it, and fork it."""

from dataclasses import dataclass
from typing import Any, TypedDict

from domain.game.commands import Fork, Import
from domain.game.records import Record, record_document, record_of
from domain.ids import Mint, hash_token
from service.app.games.creation import CreatedGame, NewTable, seat_players, start_game
from service.app.games.queries import check_version, finished_game
from service.backend import Backend


@dataclass(frozen=True, kw_only=True)
class NewFork(NewTable):
    at: int
    hidden_cards: str = "same"
    keep_hand: int | None = None


class ImportedGame(TypedDict):
    id: str
    host_token: str


def export_record(backend: Backend, game_id: str) -> dict[str, Any]:
    finished_game(backend, game_id)
    return record_document(record_of(backend.games.events(game_id)))


def import_record(backend: Backend, record: Record, mint: Mint) -> ImportedGame:
    game_id, host_token = mint.id("game"), mint.token("host")
    backend.games.execute(game_id, Import(game_id, record, hash_token(host_token)))
    return {"id": game_id, "host_token": host_token}


def fork(backend: Backend, game_id: str, wanted: NewFork, mint: Mint) -> CreatedGame:
    original = finished_game(backend, game_id)
    check_version(original, wanted.at)
    seating = seat_players(backend, wanted, mint)
    command = Fork(
        history=backend.games.events(game_id, until=wanted.at),
        setup=seating.setup(original.rules),
        players=seating.players,
        reshuffle=wanted.hidden_cards == "reshuffled",
        keep_hand=wanted.keep_hand,
    )
    return seating.answer(start_game(backend, command))
