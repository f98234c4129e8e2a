"""Deleting games: at their host's or the operator's word, or when their retention is over."""

from contextlib import suppress
from dataclasses import replace

from domain.game import Game, Status
from domain.matches import Match
from domain.seating import Setup
from service.backend import Backend
from service.callers import Caller, check_host
from service.clock import now
from service.errors import NotFoundError, UnreadableStreamError
from service.matches import next_game_id
from service.reviews import review_key
from service.store.due import DUE
from service.store.games import ACTIVITY, last_active, public_index
from service.store.keys import SHARDS, index_key

_DAY_MS = 24 * 60 * 60 * 1000
_EXPIRIES_PER_SHARD = 20


def delete_game(backend: Backend, game_id: str, caller: Caller) -> None:
    """A match's game takes the whole match with it. Only the operator can delete a damaged one."""
    try:
        game = backend.games.load(game_id)
    except UnreadableStreamError:
        if not caller.is_operator:
            raise
        _erase_unread(backend, game_id)
        return
    check_host(game, caller)
    if game.setup.match_id:
        _delete_rest_of_match(backend, game.setup.match_id, game.setup)
    _erase_for_good(backend, game_id)  # Last, so that a retry can still be let in.


def _delete_rest_of_match(backend: Backend, match_id: str, setup: Setup) -> None:
    """It may be dealing games meanwhile. The latest goes after it, as it cannot do without that."""
    latest_id = setup.id

    def erase_earlier_games(match: Match) -> bool:
        nonlocal latest_id
        *earlier_ids, latest_id = match.game_ids
        for game_id in set(earlier_ids) - {setup.id}:
            _erase_for_good(backend, game_id)
        return True

    with suppress(NotFoundError):
        backend.matches.delete(match_id, erase_earlier_games)
    backend.matches.bury(match_id)
    for game_id in {latest_id, next_game_id(replace(setup, id=latest_id))} - {setup.id}:
        _erase_for_good(backend, game_id)


def _erase_for_good(backend: Backend, game_id: str) -> None:
    """A rematch's id and a retried request's can be derived again, and would be dealt again."""
    while not backend.games.bury(game_id):
        with suppress(NotFoundError):
            _erase(backend, game_id)


def expire_games(backend: Backend) -> int:
    """Delete some of the games that have been idle for the retention, and say how many."""
    if backend.settings.retention_days is None:
        return 0
    cutoff = now() - round(backend.settings.retention_days * _DAY_MS)
    pipeline = backend.redis.pipeline(transaction=False)
    for shard in SHARDS:
        pipeline.zrangebyscore(index_key(ACTIVITY, shard), "-inf", cutoff, 0, _EXPIRIES_PER_SHARD)
    expired = [game_id for found in pipeline.execute() for game_id in found]
    for game_id in expired:
        try:
            _erase(backend, game_id, idle_since=cutoff)
        except (NotFoundError, UnreadableStreamError):
            _erase_unread(backend, game_id)
    return len(expired)


def _erase(backend: Backend, game_id: str, idle_since: int | None = None) -> None:
    def prepare(game: Game) -> bool:
        if idle_since is not None and last_active(game) > idle_since:
            return False
        backend.redis.delete(review_key(game_id))
        # A match cannot be shown without its latest game.
        match = backend.matches.find(game.setup.match_id or "")
        if match and match.game_ids[-1] == game_id:
            backend.matches.delete(match.created.match_id)
        return True

    backend.games.delete(game_id, prepare)


def _erase_unread(backend: Backend, game_id: str) -> None:
    backend.redis.delete(backend.games.key(game_id), review_key(game_id))
    for index in (DUE, *map(public_index, Status), ACTIVITY):
        backend.redis.zrem(index_key(index, game_id[0]), game_id)
