"""Streams as each release stored them. Add samples; never change one.

A sample's first line has its key and the answer that was served for it. The rest are its entries,
and the keys and entries of any other streams that the answer needs.
"""

import json
from pathlib import Path

import pytest

SAMPLES = sorted((Path(__file__).parents[1] / "samples").glob("format-*/*.jsonl"))


def only_fields_of(then, now):
    """Today's answer, less the fields that have been added since."""
    if isinstance(then, dict):
        return {key: only_fields_of(value, now[key]) for key, value in then.items()}
    if isinstance(then, list):
        return [only_fields_of(*pair) for pair in zip(then, now, strict=True)]
    return now


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_frozen_stream_replays_to_its_recorded_answer(api, sample):
    head, *_ = lines = [json.loads(line) for line in sample.read_text().splitlines()]
    for line in lines:
        if isinstance(line, dict):
            key = line["key"]
        else:
            api.redis.xadd(key, line[1], id=line[0])

    answer = api.get(head["path"], head["token"]).json

    assert only_fields_of(head["answer"], answer) == head["answer"]


def test_there_are_samples():
    assert SAMPLES
