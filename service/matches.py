"""Matches. Their games are ordinary games, which share one set of tokens."""

from dataclasses import dataclass, replace
from typing import Any, TypedDict

from domain.game import Game, Status
from domain.match_views import MatchView, match_event_view, match_view
from domain.matches import MAX_GAMES, TARGET_POINTS, Match, MatchCreated, MatchEvent, score_game
from domain.refusals import GameNotFinishedError
from domain.seating import Setup
from domain.seeds import next_seed
from service.backend import Backend
from service.callers import Caller, check_member, viewer_of
from service.clock import now
from service.errors import NotFoundError
from service.games.creating import NewGame, deal_again, first_event, seat_players, start_game
from service.games.rematches import sequel_id
from service.tokens import Mint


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
    dealt = first_event(wanted, seating, match_id)
    created = MatchCreated(
        1, now(), match_id, seating.game_id, wanted.target_points, wanted.max_games
    )
    # The match comes first, so that it is there when its game finishes.
    match = backend.matches.create(match_id, [created])
    game = start_game(backend, seating.game_id, [dealt])
    return {
        "id": match_id,
        "tokens": seating.tokens,
        "host_token": seating.host_token,
        "match": match_view(match, game, None),
    }


def look_at_match(backend: Backend, match_id: str, caller: Caller) -> MatchView:
    match, game = settle(backend, match_id)
    return match_view(match, game, viewer_of(game, caller))


def match_events(backend: Backend, match_id: str, after: int) -> dict[str, Any]:
    match, _ = settle(backend, match_id)
    events = backend.matches.events(match_id, after, until=match.version)
    return {"events": [match_event_view(event) for event in events], "version": match.version}


def settle(backend: Backend, match_id: str) -> tuple[Match, Game]:
    """The match and its latest game, once any result has been entered and the next game dealt.

    A worker does this when a game finishes, and so does whoever looks first. It can be repeated,
    or cut short anywhere.
    """

    def decide(match: Match) -> list[MatchEvent]:
        game = backend.games.load(match.game_ids[-1])
        if match.winners is not None or game.result is None:
            return []
        scored = score_game(match, game.result, next_game_id(game.setup), now())
        if next_id := scored.next_game_id:
            dealt = deal_again(game, next_id, next_seed(game.setup.seed), match_id)
            start_game(backend, next_id, [dealt])
        return [scored]

    while True:
        match = backend.matches.update(match_id, decide)
        game = backend.games.load(match.game_ids[-1])
        if match.winners is not None or game.status is not Status.FINISHED:
            return match, game


def offer_rematch(backend: Backend, match_id: str, caller: Caller) -> MatchView:
    """Another match on the same terms. As with a game, there is one, and old tokens work in it."""
    match, game = _finished_match(backend, match_id, caller)
    new_id, game_id = sequel_id(game.setup, "rematch"), sequel_id(game.setup, "rematch game")
    created = replace(match.created, at=now(), match_id=new_id, first_game_id=game_id)
    rematch = backend.matches.create(new_id, [created])
    dealt = deal_again(game, game_id, seed=None, match_id=new_id)
    return match_view(rematch, start_game(backend, game_id, [dealt]), viewer_of(game, caller))


def find_rematch(backend: Backend, match_id: str, caller: Caller, wait: float) -> MatchView:
    _, game = _finished_match(backend, match_id, caller)
    game_id = sequel_id(game.setup, "rematch game")
    channels = [backend.games.key(game_id)]
    if not backend.wakeups.poll(channels, lambda: backend.games.find(game_id), bool, wait):
        raise NotFoundError("Nobody has asked for a rematch yet.")
    return look_at_match(backend, sequel_id(game.setup, "rematch"), caller)


def next_game_id(setup: Setup) -> str:
    return sequel_id(setup, "next game")


def _finished_match(backend: Backend, match_id: str, caller: Caller) -> tuple[Match, Game]:
    match, game = settle(backend, match_id)
    check_member(game, caller)
    if match.winners is None:
        raise GameNotFinishedError("Only a match that has finished can have a rematch.")
    return match, game
