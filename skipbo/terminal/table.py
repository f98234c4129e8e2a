"""Drawing a view. Everything is `Text`, so nothing in a name is ever read as markup."""

from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

from skipbo.client.shapes import BuildingPile, Seat, View
from skipbo.terminal.narration import outcome, seat_names
from skipbo.terminal.text import printable

_WILD = "W"
_RANK_STYLES = ("bold bright_white on blue", "bold black on green", "bold bright_white on red")
_WILD_STYLE = "bold black on bright_yellow"


def draw_table(view: View, *, compact: bool = False) -> list[Text]:
    """Its lines. A compact table puts all of a seat's piles on one."""
    names = seat_names(view)
    piles = (_labelled(f"b{number}", _top(pile)) for number, pile in enumerate(view["building"]))
    counts = f"draw pile {view['draw_count']}   completed {view['completed_count']}"
    lines = [Text("  ") + _spaced([*piles, Text(counts, "dim")])]
    for number, seat in enumerate(view["seats"]):
        rows = list(_piles(seat, most=3 if compact else 16))
        if not compact:
            lines.append(Text())
        lines.append(_seat_line(seat, number, names[number], is_to_move=view["turn"] == number))
        lines += [Text("    ") + row for row in ([_spaced(rows, 1)] if compact else rows)]
    if view["result"]:
        lines += [Text(), Text(outcome(view["result"], names), "bold")]
    return lines


def _seat_line(seat: Seat, number: int, name: str, *, is_to_move: bool) -> Text:
    title = Text(f"{'>' if is_to_move else ' '} {number} ")
    title.append(name, "bold reverse" if is_to_move else "bold")
    title.truncate(20, overflow="ellipsis", pad=True)
    top = _cards([seat["stock_top"]] if seat["stock_top"] else [])
    parts = [title, _labelled("stock", top + Text(f" {seat['stock_count']:>2} left"))]
    if seat["hand_count"]:
        parts.append(_labelled("hand", _cards(seat["hand"] or "?" * seat["hand_count"])))
    if seat["resigned"]:
        parts.append(Text("resigned", "italic"))
    return _spaced(parts)


def _piles(seat: Seat, most: int) -> Iterator[Text]:
    """Each with its top card last."""
    for letter, piles in (("d", seat["discards"]), ("f", seat["face_up"])):
        for number, pile in enumerate(piles):
            buried = f" +{len(pile) - most}" if len(pile) > most else ""
            yield _labelled(f"{letter}{number}{buried}", _cards(pile[-most:]))


def _top(pile: BuildingPile) -> Text:
    if not pile["height"]:
        return _cards([])
    if pile["cards"][-1:] and pile["cards"][-1] == _WILD:
        return Text.assemble((f"[W={pile['height']}]", _WILD_STYLE))
    return _cards([str(pile["height"])])


def _cards(cards: Sequence[str]) -> Text:
    faces = [(f"[{printable(card):>2}]", _style(card)) for card in cards]
    return Text.assemble(*faces or [("[  ]", "dim")])


def _style(card: str) -> str:
    if card.isdecimal():
        return _RANK_STYLES[(int(card) - 1) // 4 % len(_RANK_STYLES)]
    return _WILD_STYLE if card == _WILD else "dim"


def _labelled(label: str, text: Text) -> Text:
    return Text.assemble((f"{label} ", "dim"), text)


def _spaced(parts: Iterable[Text], gap: int = 3) -> Text:
    return Text(" " * gap).join(parts)
