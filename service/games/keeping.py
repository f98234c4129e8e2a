"""What can be done with a finished game: export it, import it, and fork it."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, TypedDict

from domain.events import Event
from domain.evolve import replay
from domain.forks import with_hidden_cards_reshuffled
from domain.game import Game, Status
from domain.records import Record, imported_events, perform, record_document, record_of
from domain.refusals import GameNotFinishedError, InvalidInputError
from service.backend import Backend
from service.clock import now
from service.games.commands import shuffle_for
from service.games.creating import CreatedGame, NewTable, seat_players, start_game
from service.games.looking import check_version
from service.tokens import Mint, hash_token

_EVENTS_BETWEEN_PAUSES = 50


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
    events = _in_turns(imported_events(record, game_id, now(), hash_token(host_token)))
    backend.games.create(game_id, events)
    return {"id": game_id, "host_token": host_token}


def fork(backend: Backend, game_id: str, wanted: NewFork, mint: Mint) -> CreatedGame:
    """A new game that replays another's moves up to a version, and then is live."""
    check_version(finished_game(backend, game_id), wanted.at)
    history = backend.games.events(game_id, until=wanted.at)
    then = replay(history)
    _check_fork(then, wanted)
    kept_hands = _kept_hands(then, wanted)
    if kept_hands is None:
        record = record_of(history)
    else:
        record = with_hidden_cards_reshuffled(history, kept_hands, shuffle_for(None, 0))
    seating = seat_players(backend, wanted, mint)
    setup = seating.setup(
        record.rules,
        record.deck,
        arranged=kept_hands is None or _keeps_an_opponents_hand(then, wanted, kept_hands),
        forked_at=1 + len(record.moves) + len(record.resignations),
    )
    # Turns missed in the old game should not make anyone in the new one away.
    steps = perform(replace(record, players=seating.players, stand_ins=()), setup, now())
    return seating.answer(start_game(backend, setup.id, _in_turns(event for event, _ in steps)))


def finished_game(backend: Backend, game_id: str) -> Game:
    game = backend.games.load(game_id)
    if game.status is not Status.FINISHED:
        raise GameNotFinishedError(
            f"This needs a game that has finished, and this one is {game.status}."
        )
    return game


def _check_fork(then: Game, wanted: NewFork) -> None:
    seat_count = len(then.seats)
    if then.status is not Status.PLAYING:
        raise InvalidInputError("at", f"At version {then.version} the game was {then.status}.")
    if len(wanted.seats) != seat_count or any(player.is_open for player in wanted.seats):
        raise InvalidInputError("seats", f"This fork needs {seat_count} seats, none of them open.")
    if (wanted.keep_hand or 0) >= seat_count:
        raise InvalidInputError("keep_hand", f"This game's seats are 0 to {seat_count - 1}.")


def _kept_hands(then: Game, wanted: NewFork) -> list[int] | None:
    """The seats whose hands a reshuffle leaves alone, or None for no reshuffle."""
    if wanted.hidden_cards == "same":
        return None
    if then.rules.must_play and then.rules.hand_size:
        # With other cards in hand, an earlier discard might not have been allowed.
        return list(range(len(then.seats)))
    assert then.turn
    return [then.turn.seat if wanted.keep_hand is None else wanted.keep_hand]


def _keeps_an_opponents_hand(then: Game, wanted: NewFork, kept_hands: list[int]) -> bool:
    """The creator is taken to play a kept hand, unless a bot has that seat or there are several."""
    players = [wanted.seats[seat] for seat in kept_hands if then.seats[seat].hand]
    return len(players) > 1 or any(player.bot or player.registered for player in players)


def _in_turns(events: Iterable[Event]) -> list[Event]:
    """Collect a long replay, letting the process's other requests run meanwhile."""
    collected = []
    for event in events:
        collected.append(event)
        if event.version % _EVENTS_BETWEEN_PAUSES == 0:
            time.sleep(1e-6)  # gevent polls its sockets only for a sleep above zero.
    return collected
