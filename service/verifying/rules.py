"""Deciding each stored event afresh. A replay alone checks no rule."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, assert_never

from domain.cards import Cards, Shuffle
from domain.commands import Cancel, Command, Join, MakeMove, Resign, Return
from domain.decide import create, decide
from domain.effects import Reshuffled
from domain.events import Cancelled, Created, Event, Joined, Moved, Resigned, Returned
from domain.game import Game
from domain.matches import GameScored, Match, MatchEvent, score_game
from service.store.games import GAMES
from service.store.matches import MATCHES
from service.verifying.reading import DamageError, Stream


def check_rules(stream: Stream) -> None:
    """Raises DamageError at the first event that the rules would not have made."""
    if stream.kind is GAMES:
        _check_name(stream, stream.state.setup.id)
        _decide_each(stream, _game_event)
    elif stream.kind is MATCHES:
        _check_name(stream, stream.state.created.match_id)
        _decide_each(stream, _match_event)


def _check_name(stream: Stream, own_id: str) -> None:
    if own_id != stream.id:
        raise DamageError(f"it holds another {stream.kind.name}'s events")


def _decide_each(stream: Stream, decide_again: Callable[[Any, Any], object]) -> None:
    state = None
    for event in stream.events:
        try:
            decided = decide_again(state, event)
        except Exception as error:
            fault = f"version {event.version} breaks the rules ({type(error).__name__})"
            raise DamageError(fault) from None
        if decided != event:
            raise DamageError(f"version {event.version} is not what the rules make of its command")
        state = stream.kind.replay([event], state)


def _game_event(game: Game | None, event: Event) -> Event | None:
    """Decided at the event's own time, which for a fork or an import is when it was copied."""
    if isinstance(event, Created):
        return None if game else create(event.setup, event.players, event.at)
    assert game
    orders = [effect.order for effect in event.effects if isinstance(effect, Reshuffled)]
    return decide(game, _command(event), event.at, _recorded(orders))


def _command(event: Joined | Moved | Resigned | Returned | Cancelled) -> Command:
    match event:
        case Moved():
            return MakeMove(event.seat, event.move, event.stand_in)
        case Joined():
            return Join(event.player, event.seat)
        case Resigned():
            return Resign(event.seat, event.forfeit)
        case Returned():
            return Return(event.seat)
        case Cancelled():
            return Cancel()
        case _:
            assert_never(event)


def _recorded(orders: Sequence[Cards]) -> Shuffle:
    """Gives back the recorded orders, but only those that hold the very cards to be shuffled."""
    unused = iter(orders)

    def shuffle(cards: Cards) -> Cards:
        order = next(unused, ())
        return order if Counter(order) == Counter(cards) else cards

    return shuffle


def _match_event(match: Match | None, event: MatchEvent) -> MatchEvent | None:
    if not isinstance(event, GameScored):
        return None if match else event
    if match is None or match.winners is not None:
        return None
    return score_game(match, event.result, event.next_game_id or "", event.at)
