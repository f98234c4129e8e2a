"""Who may move, which moves they may make, and why any other is refused."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from domain.cards import RANKS, WILD, Card, fits, spoken
from domain.game.state import BuildingPile, Game, Status
from domain.moves import (
    DISCARDS,
    DISCARDS_FROM,
    FACE_UP,
    HAND,
    PARTNER_DISCARDS,
    PARTNER_PLACES,
    PARTNER_STOCK,
    PASS,
    PLAYS_FROM,
    STOCK,
    STOCK_PLACES,
    Discard,
    Move,
    Pass,
    Place,
    Play,
    Source,
)
from domain.refusals import (
    GameNotFinishedError,
    GameNotStartedError,
    GameOverError,
    IllegalMoveError,
    NotYourTurnError,
)


def check_not_over(game: Game) -> None:
    if game.is_over:
        raise GameOverError(f"The game is {game.status}.")


def check_playing(game: Game) -> None:
    check_not_over(game)
    if game.status is Status.WAITING:
        raise GameNotStartedError("The game is still waiting for players.")


def check_finished(game: Game) -> None:
    if game.status is not Status.FINISHED:
        raise GameNotFinishedError(
            f"This needs a game that has finished, and this one is {game.status}."
        )


def check_turn(game: Game, seat: int) -> None:
    if game.to_move != seat:
        check_playing(game)
        raise NotYourTurnError(f"It is seat {game.to_move}'s turn, and you are seat {seat}.")


def legal_moves(game: Game, seat: int) -> list[Move]:
    """Every move that `check_move` accepts, once each: the plays, then the ways to end the turn."""
    rules, hand = game.rules, game.seats[seat].hand
    moves: list[Move] = list(_plays(game, seat))
    if moves and rules.must_play:
        return moves
    for card in dict.fromkeys(hand):
        moves += DISCARDS_FROM[HAND[card]][: rules.discard_piles]
    return moves if hand else [*moves, PASS]


def check_move(game: Game, seat: int, move: Move) -> Card | None:
    """The card that the move puts down, or None for a pass. Raises IllegalMoveError."""
    if isinstance(move, Play):
        return _check_play(game, seat, move)
    card = _check_pass(game, seat) if isinstance(move, Pass) else _check_discard(game, seat, move)
    if game.rules.must_play and (plays := _plays(game, seat)):
        raise IllegalMoveError(f"You must play while you can, and {plays[0]} is still possible.")
    return card


def _plays(game: Game, seat: int) -> list[Play]:
    piles_taking = _piles_taking(game.building)
    return [
        PLAYS_FROM[source][number]
        for source, card in _cards_in_reach(game, seat).items()
        if card in piles_taking
        for number in piles_taking[card]
    ]


@lru_cache(maxsize=256)  # A discard leaves them as they were.
def _piles_taking(building: tuple[BuildingPile, ...]) -> Mapping[Card, Sequence[int]]:
    piles: dict[Card, list[int]] = {WILD: list(range(len(building)))}
    for number, pile in enumerate(building):
        piles.setdefault(RANKS[pile.height], []).append(number)
    return piles


def _cards_in_reach(game: Game, seat: int) -> dict[Source, Card]:
    mine = game.seats[seat]
    cards = {STOCK: mine.stock[-1]} if mine.stock else {}
    for card in mine.hand:
        cards[HAND[card]] = card
    piles = zip(FACE_UP if mine.face_up else DISCARDS, mine.face_up or mine.discards, strict=False)
    for source, pile in piles:
        if pile:
            cards[source] = pile[-1]
    if game.rules.teams:
        partner = game.seats[game.partner(seat)]
        theirs = (
            (PARTNER_STOCK, partner.stock),
            *zip(PARTNER_DISCARDS, partner.discards, strict=False),
        )
        cards |= {source: pile[-1] for source, pile in theirs if pile}
    return cards


def _check_play(game: Game, seat: int, play: Play) -> Card:
    card = _card_at(game, seat, play.source)
    _check_pile_exists("building pile", play.pile, len(game.building))
    height = game.building[play.pile].height
    if not fits(card, height):
        raise IllegalMoveError(
            f"Building pile {play.pile} needs {spoken(RANKS[height])}, not {spoken(card)}."
        )
    return card


def _check_discard(game: Game, seat: int, discard: Discard) -> Card:
    _check_pile_exists("discard pile", discard.pile, game.rules.discard_piles)
    if discard.source.place is not Place.HAND:
        raise IllegalMoveError("Only a card from your hand can be discarded.")
    return _card_at(game, seat, discard.source)


def _check_pass(game: Game, seat: int) -> Card | None:
    if game.seats[seat].hand:
        raise IllegalMoveError("You have cards in hand, so end your turn by discarding one.")
    return None


def _card_at(game: Game, seat: int, source: Source) -> Card:
    if source.card in game.seats[seat].hand:
        return source.card
    if card := _cards_in_reach(game, seat).get(source):
        return card
    rules = game.rules
    if source.card:
        lacking = f"You do not have {spoken(source.card)} in your hand."
        raise IllegalMoveError(lacking if rules.hand_size else "This game has no hands.")
    if source.place in PARTNER_PLACES and not rules.teams:
        raise IllegalMoveError("You have no partner in this game.")
    whose = "Your partner's" if source.place in PARTNER_PLACES else "Your"
    if source.place in STOCK_PLACES:
        raise IllegalMoveError(f"{whose} stock is empty.")
    kind, count = (
        ("face-up stack", rules.face_up_stacks)
        if source.place is Place.FACE_UP
        else ("discard pile", rules.discard_piles)
    )
    _check_pile_exists(kind, source.pile, count)
    raise IllegalMoveError(f"{whose} {kind} {source.pile} is empty.")


def _check_pile_exists(kind: str, pile: int, count: int) -> None:
    if count == 0:
        raise IllegalMoveError(f"This game has no {kind}s.")
    if pile >= count:
        raise IllegalMoveError(f"There is no {kind} {pile}: the last one is {count - 1}.")
