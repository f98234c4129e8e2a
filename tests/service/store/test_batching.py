from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from redis import exceptions

from service.connections import clients
from testbed.processes import wait_until

CALLERS = 8
ECHO = "if ARGV[1] == 'fail' then return redis.error_reply('ERR as asked') end return ARGV[1]"


@pytest.fixture
def redis(redis_url):
    with closing(clients.connect(redis_url)) as redis:
        yield redis


def in_one_batch(redis, words, meanwhile=lambda: None):
    """Each word's answer, or the type of its error."""
    echo = redis.register_script(ECHO)
    echo(["key"], ["load the script"])
    with ThreadPoolExecutor(len(words)) as pool:
        with redis._sending:
            calls = [pool.submit(echo, ["key"], [word]) for word in words]
            wait_until(lambda: len(redis._gathering) == len(words))
            meanwhile()
        return [type(call.exception()) if call.exception() else call.result() for call in calls]


def test_each_caller_in_a_batch_gets_its_own_answer_or_its_own_error(redis):
    answers = in_one_batch(redis, ["one", "fail", "three"])

    assert answers == ["one", exceptions.ResponseError, "three"]


@pytest.mark.parametrize("mishap", ["SCRIPT FLUSH", "CLIENT KILL TYPE normal"])
def test_a_batch_outlasts_a_restart_of_redis(redis, mishap):
    words = [str(number) for number in range(CALLERS)]

    assert in_one_batch(redis, words, lambda: redis.execute_command(*mishap.split())) == words


def test_a_batch_that_timed_out_leaves_no_answer_behind_for_the_next(redis_url, monkeypatch):
    monkeypatch.setattr(clients, "TIMEOUT_SECONDS", 0.5)
    with closing(clients.connect(redis_url)) as redis:
        try:
            late = in_one_batch(redis, ["a", "b"], lambda: redis.client_pause(60_000, all=False))
        finally:
            redis.client_unpause()

        assert late == [exceptions.TimeoutError] * 2
        assert in_one_batch(redis, ["c", "d"]) == ["c", "d"]
