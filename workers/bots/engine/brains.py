"""The searching bots' brains: their weights, and how hard they think."""

from functools import cache
from typing import Any, NamedTuple

from workers.bots.engine.records import allocate
from workers.bots.engine.search import Brain
from workers.bots.engine.tree import MAX_NODES
from workers.bots.engine.weights import SHIPPED, Kind, linear_weights, read_json, read_network


class Effort(NamedTuple):
    """See `search.Effort`."""

    nodes: int
    shortlist: int
    beam: int


HARD_EFFORT = Effort(MAX_NODES, shortlist=0, beam=8)
EXPERT_EFFORT = Effort(MAX_NODES, shortlist=32, beam=4)
LIGHT_EFFORT = Effort(nodes=200, shortlist=8, beam=1)
"""For searches that are made by the dozen: in self-play, and past the end of a line."""
FORESIGHT = 4


def new_brain(weights: Any, network: Any = None) -> Any:
    """`hard`'s way of thinking; with a network, `expert`'s."""
    brain = allocate(Brain)
    brain["weights"], brain["effort"] = weights, HARD_EFFORT
    if network is not None:
        brain["network"], brain["uses_network"], brain["effort"] = network, True, EXPERT_EFFORT
        brain["foresight"], brain["later_effort"] = FORESIGHT, LIGHT_EFFORT
    return brain


@cache
def hard_brain(crowded: bool = False) -> Any:
    return new_brain(linear_weights(read_json(SHIPPED, "linear-crowd" if crowded else "linear")))


@cache
def expert_brain(kind: Kind) -> Any:
    return new_brain(hard_brain()["weights"], read_network(SHIPPED, kind))
