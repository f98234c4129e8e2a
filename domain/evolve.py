"""A game's state is the replay of its events."""

from collections.abc import Sequence

from domain.events import Created, Event
from domain.game import BuildingPile, Game, Seat
from domain.table import Table


def replay(events: Sequence[Event], game: Game | None = None) -> Game:
    """The game after these events: all of its events, or those that follow `game`."""
    table = Table(game or _empty_table(events[0]))
    for event in events:
        table.apply(event)
    return table.game()


def evolve(game: Game | None, event: Event) -> Game:
    """The game after one more event. Before `Created` there is no game."""
    return replay([event], game)


def _empty_table(event: Event) -> Game:
    if not isinstance(event, Created):
        raise ValueError("A game's first event is its creation.")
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
