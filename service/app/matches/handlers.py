"""Creating a match."""

from dataclasses import dataclass
from typing import TypedDict

from domain.game.commands import Create
from domain.game.lobby import check_seating
from domain.game.state import Game
from domain.ids import Mint
from domain.match.commands import MAX_GAMES, TARGET_POINTS, CreateMatch
from domain.match.state import Match
from domain.match.views import MatchView, match_view
from service.app.games.creation import NewGame, new_game, seat_players, start_game
from service.backend import Backend


@dataclass(frozen=True, kw_only=True)
class NewMatch(NewGame):
    target_points: int = TARGET_POINTS
    max_games: int = MAX_GAMES


class CreatedMatch(TypedDict):
    id: str
    tokens: list[str | None]
    host_token: str
    match: MatchView


def create_match(backend: Backend, wanted: NewMatch, mint: Mint) -> CreatedMatch:
    match_id, seating = mint.id("match"), seat_players(backend, wanted, mint)
    command = CreateMatch(match_id, seating.game_id, wanted.target_points, wanted.max_games)
    match, game = start_match(backend, command, new_game(wanted, seating, match_id))
    return {
        "id": match_id,
        "tokens": seating.tokens,
        "host_token": seating.host_token,
        "match": match_view(match, game, None),
    }


def start_match(backend: Backend, command: CreateMatch, first_game: Create) -> tuple[Match, Game]:
    """Both as they were at the start, for a repeat too."""
    check_seating(first_game.players)  # A refusal must leave no match behind.
    # The match comes first, so that it is there when its game finishes.
    match, _ = backend.matches.execute(command.id, command)
    return Match(match.created), start_game(backend, first_game)
