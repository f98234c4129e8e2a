"""A client that has only a spectator's events can keep its own copy of the table."""

import json

from hypothesis import given

from domain.game.redaction import redact
from domain.game.views import view
from tests.domain.random_games import random_game, seeds


class Follower:
    """Written from the events' public form alone: it shares no code with the engine."""

    def __init__(self, created):
        self.rules = rules = created["rules"]
        self.seats = [
            {
                "resigned": False,
                "hand_count": 0,
                "discards": [[] for _ in range(rules["discard_piles"])],
                "face_up": [[] for _ in range(rules["face_up_stacks"])],
            }
            for _ in created["seats"]
        ]
        self.building = [{"height": 0, "cards": []} for _ in range(rules["building_piles"])]
        self.draw_count = rules["top_rank"] * rules["copies"] + rules["wilds"]
        self.completed_count = self.move_count = self.next_stack = 0
        self.turn = self.result = self.opening_heights = None

    def follow(self, event):
        if event["type"] == "moved":
            self.moved(event["seat"], event["move"], event["card"])
        elif event["type"] == "resigned":
            self.seats[event["seat"]]["resigned"] = True
            if self.rules["teams"]:
                self.partner(event["seat"])["resigned"] = True
        for effect in event["effects"]:
            getattr(self, effect["type"])(effect)

    def partner(self, seat):
        return self.seats[(seat + len(self.seats) // 2) % len(self.seats)]

    def moved(self, seat, move, card):
        self.move_count += 1
        if move == "pass":
            return
        source, (target, pile) = move.split("-")
        self.take(self.partner(seat) if source[0] == "p" else self.seats[seat], source.lstrip("p"))
        if target == "b":
            self.building[int(pile)]["height"] += 1
            self.building[int(pile)]["cards"].append(card)
        else:
            self.seats[seat]["discards"][int(pile)].append(card)

    def take(self, owner, source):
        if source == "s":
            owner.update(stock_count=owner["stock_count"] - 1, stock_top=None)
        elif source[0] == "h":
            owner["hand_count"] -= 1
        else:
            owner["discards" if source[0] == "d" else "face_up"][int(source[1])].pop()

    def dealt(self, effect):
        for seat in self.seats:
            seat["stock_count"] = effect["stock_size"]
            self.draw_count -= effect["stock_size"]

    def stock_turned(self, effect):
        self.seats[effect["seat"]]["stock_top"] = effect["card"]

    def turn_began(self, effect):
        self.turn, self.next_stack = effect["seat"], 0
        self.opening_heights = [pile["height"] for pile in self.building]

    def drew(self, effect):
        seat = self.seats[effect["seat"]]
        self.draw_count -= effect["count"]
        if effect["cards"] is None:
            seat["hand_count"] += effect["count"]
        for card in effect["cards"] or ():
            seat["face_up"][self.next_stack].append(card)
            self.next_stack += 1

    def pile_completed(self, effect):
        self.completed_count += len(self.building[effect["pile"]]["cards"])
        self.building[effect["pile"]] = {"height": 0, "cards": []}

    def reshuffled(self, effect):
        self.draw_count += effect["count"]
        if effect["source"] == "completed":
            self.completed_count = 0
        else:
            for pile in self.building:
                del pile["cards"][:-1]

    def game_ended(self, effect):
        self.turn, self.opening_heights, self.result = None, None, effect["result"]


def as_sent(shown):
    return json.loads(json.dumps(shown))


@given(seeds)
def test_events_and_their_effects_are_enough_to_follow_the_table(seed):
    steps = random_game(seed)
    rules = steps[0].game.rules
    follower = Follower(as_sent(redact(steps[0].event, None, rules)))
    for event, game in steps:
        follower.follow(as_sent(redact(event, None, rules)))
        shown = as_sent(view(game, None))
        for field in ("turn", "move_count", "draw_count", "completed_count", "building", "result"):
            assert getattr(follower, field) == shown[field], field
        assert follower.opening_heights == shown["opening_heights"]
        for followed, seat in zip(follower.seats, shown["seats"], strict=True):
            assert followed == {field: seat[field] for field in followed}
