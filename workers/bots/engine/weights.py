"""The files that training writes and the bots read: plain JSON, and arrays without pickle."""

import json
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import Any

import numpy as np

from domain.rules import Rules
from workers.bots.engine.linear import Weights
from workers.bots.engine.network import Network
from workers.bots.engine.records import allocate

SHIPPED = Path(__file__).parent.parent / "weights"
_CLASSIC = Rules()
_STEPS, _SMALLEST_STEP = 127, 2e-4
_LAYOUT_OPTIONS = ("top_rank", "hand_size", "discard_piles", "must_play")


class Kind(StrEnum):
    """Games that differ enough to have a network each."""

    DUEL = "duel"
    CROWD = "crowd"
    VARIANT = "variant"


def kind_of(options: Mapping[str, Any], seat_count: int) -> Kind:
    for option in _LAYOUT_OPTIONS:
        if options[option] != _CLASSIC.options[option]:
            return Kind.VARIANT
    return Kind.DUEL if seat_count == 2 else Kind.CROWD


def is_crowded(options: Mapping[str, Any], seat_count: int) -> bool:
    """Whether `hard` uses its weights for big tables."""
    return seat_count > 3 and not options["teams"]


def read_json(folder: Path, name: str) -> Any:
    return json.loads((folder / f"{name}.json").read_bytes())


def write_json(folder: Path, name: str, entries: Mapping[str, Any]) -> None:
    """One entry a line, for people to read."""
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items()]
    (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def linear_weights(named: Mapping[str, Any]) -> Any:
    weights = allocate(Weights)
    for name in weights.dtype.names:
        weights[name] = named[name]
    return weights


def write_linear(folder: Path, file: str, weights: Any) -> None:
    named = {name: weights[name][0].astype(float).round(2).tolist() for name in weights.dtype.names}
    write_json(folder, file, named)


def read_network(folder: Path, kind: Kind) -> Any:
    network = allocate(Network)
    with np.load(folder / f"{kind}.npz", allow_pickle=False) as layers:
        for name in network.dtype.names:
            network[name] = layers[name] * layers[f"{name}_step"]
    return network


def write_network(folder: Path, kind: Kind, network: Any) -> None:
    """A byte a weight, which counts steps of a size that each row has to itself."""
    layers: dict[str, Any] = {}
    for name in network.dtype.names:
        layer = network[name][0]
        step = np.maximum(np.abs(layer).max(axis=-1, keepdims=True) / _STEPS, _SMALLEST_STEP)
        layers |= {name: np.round(layer / step).astype(np.int8), f"{name}_step": step}
    np.savez_compressed(folder / f"{kind}.npz", **layers)
