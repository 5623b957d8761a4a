import os
import time
from contextlib import suppress

import psutil
import pytest

from kgbuild.pipeline.processes import process_pool


def worker_of(pool):
    return pool.submit(os.getpid).result()


def test_a_pool_rests_between_calls_and_is_replaced_if_killed(wait_until):
    with process_pool(1, 1) as pool:
        first = worker_of(pool)
    with process_pool(1, 1) as pool:
        assert worker_of(pool) == first
    psutil.Process(first).kill()
    wait_until(lambda: not psutil.pid_exists(first))
    with process_pool(1, 1) as pool:
        assert worker_of(pool) != first


@pytest.mark.parametrize("threads", [1, 2])
def test_an_interrupted_call_ends_its_own_workers_at_once(threads):
    with process_pool(1, 1) as other:
        with suppress(KeyboardInterrupt), process_pool(1, threads) as pool:
            worker = worker_of(pool)
            pool.submit(time.sleep, 600)
            raise KeyboardInterrupt
        assert not psutil.pid_exists(worker)
        assert psutil.pid_exists(worker_of(other))
