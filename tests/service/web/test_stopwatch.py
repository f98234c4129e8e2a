"""Timing each connection."""

import greenlet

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
