"""What a local arena has found so far."""

from statistics import NormalDist

from domain.arena.intervals import estimate
from domain.arena.scores import Standing, Tally
from workers.arena.local import Plan, PlayedDeal

_RISK = 0.05


class Results:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.games = 0
        self.tallies = dict.fromkeys(plan.pairings, Tally())
        self._standings: dict[str, Standing] = {
            each.name: {"name": each.name, "games": 0, "points": 0.0} for each in plan.entrants
        }

    def add(self, deal: PlayedDeal) -> None:
        self.games += len(deal.games)
        for pair, outcomes in deal.outcomes.items():
            self.tallies[pair] = self.tallies[pair].plus(outcomes)
        for name in deal.names:
            self._standings[name]["games"] += len(deal.games)
        for game in deal.games:
            for name in game.winners:
                self._standings[name]["points"] += 1 / len(game.winners)

    @property
    def standings(self) -> list[Standing]:
        """Most points first."""
        return sorted(self._standings.values(), key=lambda line: -line["points"])

    def stronger(self, pair: tuple[str, str]) -> str | None:
        """The pairs share one risk of a wrong call, so more bots do not mean more false alarms."""
        z = NormalDist().inv_cdf(1 - _RISK / 2 / len(self.tallies))
        rate = estimate(self.tallies[pair].scores, 0, 1, z)
        if rate is None or rate["low"] <= 0.5 <= rate["high"]:
            return None
        return pair[0] if rate["low"] > 0.5 else pair[1]

    @property
    def verdicts(self) -> list[str]:
        """A sentence for each pair."""
        return [self._verdict(pair) for pair in self.tallies]

    def _verdict(self, pair: tuple[str, str]) -> str:
        if (winner := self.stronger(pair)) is None:
            return f"It is too close to call between {pair[0]} and {pair[1]}."
        loser = 1 - pair.index(winner)
        caveat = ", counting its forfeits" if self.tallies[pair].forfeits[loser] else ""
        return f"{winner} is stronger than {pair[loser]}{caveat}."
