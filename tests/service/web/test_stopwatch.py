"""Timing each connection."""

from types import SimpleNamespace

import greenlet
import pytest

from service.web import stopwatch


def test_a_greenlet_is_timed_only_while_it_runs(monkeypatch):
    clock, laps, main = [100], [], greenlet.getcurrent()
    monkeypatch.setattr(stopwatch, "perf_counter", lambda: clock[0])
    monkeypatch.setattr(stopwatch, "_switched_at", 0.0)

    def request():
        clock[0] += 1
        main.switch()
        clock[0] += 2
        laps.extend([stopwatch.lap(), stopwatch.lap()])

    stopwatch.start()
    try:
        (connection := greenlet.greenlet(request)).switch()
        clock[0] += 60
        connection.switch()
    finally:
        greenlet.settrace(None)

    assert laps == [3, 0]


@pytest.mark.parametrize(("seconds", "sleeps"), [(0.001, 0), (0.02, 1)])
def test_only_a_long_run_gives_way(monkeypatch, seconds, sleeps):
    slept = []
    monkeypatch.setattr(stopwatch, "_switched_at", 100)
    monkeypatch.setattr(stopwatch, "perf_counter", lambda: 100 + seconds)
    monkeypatch.setattr(stopwatch, "time", SimpleNamespace(sleep=slept.append))

    stopwatch.give_way()

    assert len(slept) == sleeps
