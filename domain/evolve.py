"""Applying events to a game. Nothing here checks a rule, so old games replay under newer rules."""

from collections.abc import Iterable
from functools import reduce
from typing import TypeVar, assert_never

from domain.cards import Card, Cards, low_to_high
from domain.effects import (
    Dealt,
    Drew,
    Effect,
    GameEnded,
    PileCompleted,
    Reshuffle,
    Reshuffled,
    StockTurned,
    TurnBegan,
)
from domain.events import Created, Event, Moved, Resigned
from domain.game import BuildingPile, Game, Seat, Status, Turn
from domain.moves import STOCK_PLACES, Pass, Place, Play, Source

_T = TypeVar("_T")
_NOBODY: frozenset[int] = frozenset()


def replay(events: Iterable[Event]) -> Game:
    game = reduce(evolve, events, None)
    if game is None:
        raise ValueError("A game has at least one event.")
    return game


def evolve(game: Game | None, event: Event) -> Game:
    """The game after an event and its effects. Before `Created` there is no game."""
    if isinstance(event, Created):
        game = _created(event)
    elif game is None:
        raise ValueError("A game's first event is its creation.")
    elif isinstance(event, Moved):
        game = _moved(game, event)
    else:
        game = _changed(game, event)._replace(version=event.version, updated_at=event.at)
    for effect in event.effects:
        game = apply_effect(game, effect)
    return game


def apply_effect(game: Game, effect: Effect) -> Game:
    match effect:
        case TurnBegan():
            turn = Turn(effect.seat, effect.deadline)
            return game._replace(turn=turn, idle_seats=game.idle_seats | {effect.seat})
        case Drew():
            return _drew(game, effect)
        case StockTurned():
            return game
        case PileCompleted():
            return game._replace(
                completed=game.completed + game.building[effect.pile].cards,
                building=_put(game.building, effect.pile, BuildingPile()),
            )
        case Reshuffled(source=Reshuffle.COMPLETED):
            return game._replace(draw=effect.order[::-1], completed=())
        case Reshuffled():
            tops = tuple(pile._replace(cards=pile.cards[-1:]) for pile in game.building)
            return game._replace(draw=effect.order[::-1], building=tops)
        case Dealt():
            return _dealt(game, effect.stock_size)
        case GameEnded():
            return game._replace(status=Status.FINISHED, turn=None, result=effect.result)
        case _:
            assert_never(effect)


def _created(event: Created) -> Game:
    rules = event.setup.rules
    seat = Seat(discards=((),) * rules.discard_piles, face_up=((),) * rules.face_up_stacks)
    return Game(
        setup=event.setup,
        players=event.players,
        seats=(seat,) * len(event.players),
        building=(BuildingPile(),) * rules.building_piles,
        created_at=event.at,
        updated_at=event.at,
    )


def _changed(game: Game, event: Resigned) -> Game:
    side = game.side(event.seat)
    return game._replace(
        seats=tuple(
            seat._replace(resigned=True) if number in side else seat
            for number, seat in enumerate(game.seats)
        )
    )


def _moved(game: Game, event: Moved) -> Game:
    move, card = event.move, event.card
    seats, building, idle_seats = game.seats, game.building, game.idle_seats
    if card and not isinstance(move, Pass):
        owner = game.owner(event.seat, move.source)
        seat = _take(seats[owner], move.source, card)
        if isinstance(move, Play):
            height, cards = building[move.pile]
            building = _put(building, move.pile, BuildingPile(height + 1, (*cards, card)))
        else:
            seat = seat._replace(discards=_cover(seat.discards, move.pile, card))
        seats, idle_seats = _put(seats, owner, seat), _NOBODY
    return game._replace(
        version=event.version,
        updated_at=event.at,
        move_count=game.move_count + 1,
        seats=seats,
        building=building,
        idle_seats=idle_seats,
    )


def _take(seat: Seat, source: Source, card: Card) -> Seat:
    if source.card:
        index = seat.hand.index(card)
        return seat._replace(hand=seat.hand[:index] + seat.hand[index + 1 :])
    if source.place in STOCK_PLACES:
        return seat._replace(stock=seat.stock[:-1])
    if source.place is Place.FACE_UP:
        return seat._replace(face_up=_uncover(seat.face_up, source.pile))
    return seat._replace(discards=_uncover(seat.discards, source.pile))


def _dealt(game: Game, stock_size: int) -> Game:
    deck = game.setup.deck
    seats = tuple(
        seat._replace(stock=deck[number * stock_size : (number + 1) * stock_size][::-1])
        for number, seat in enumerate(game.seats)
    )
    draw = deck[len(seats) * stock_size :][::-1]
    return game._replace(status=Status.PLAYING, seats=seats, draw=draw)


def _drew(game: Game, drew: Drew) -> Game:
    assert game.turn
    seat, drawn = game.seats[drew.seat], game.turn.cards_drawn
    if seat.face_up:
        # A reshuffle can split a deal in two, so go on from the next stack.
        for stack, card in enumerate(drew.cards, start=drawn):
            seat = seat._replace(face_up=_cover(seat.face_up, stack, card))
    else:
        seat = seat._replace(hand=low_to_high(seat.hand + drew.cards))
    return game._replace(
        seats=_put(game.seats, drew.seat, seat),
        draw=game.draw[: -len(drew.cards)],
        turn=Turn(game.turn.seat, game.turn.deadline, drawn + len(drew.cards)),
        idle_seats=_NOBODY,
    )


def _cover(piles: tuple[Cards, ...], pile: int, card: Card) -> tuple[Cards, ...]:
    return _put(piles, pile, (*piles[pile], card))


def _uncover(piles: tuple[Cards, ...], pile: int) -> tuple[Cards, ...]:
    return _put(piles, pile, piles[pile][:-1])


def _put(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
