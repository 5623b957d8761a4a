"""On a real scheduler and real worker processes, on loopback."""

import gzip
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import dask
import distributed
import psutil
import pytest

import kgbuild
from kgbuild.pipeline import cluster, graphs

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def start(tmp_path_factory):
    with ExitStack() as stack:

        def start(*args):
            folder = tmp_path_factory.mktemp("dask")
            process = subprocess.Popen([sys.executable, "-m", "dask", *args, *LOOPBACK], cwd=folder)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def client(start, tmp_path):
    start("scheduler", "--port", "0", "--scheduler-file", tmp_path / ".scheduler")
    with distributed.Client(
        scheduler_file=tmp_path / ".scheduler", timeout=120, set_as_default=False
    ) as client:
        yield client


def test_the_graph_equals_the_local_one_though_a_worker_is_killed(
    start, client, corpus, fresh, tmp_path, monkeypatch, wait_until, run, write
):
    monkeypatch.setattr(graphs, "_SHARD_SENTENCES", 300)
    address, report = client.scheduler.address, kgbuild.Report()
    workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
    client.wait_for_workers(2, timeout=120)
    with ThreadPoolExecutor() as pool:
        build = pool.submit(
            kgbuild.ingest, corpus.as_uri(), f"{tmp_path}/out/", scheduler=address, report=report
        )
        wait_until(lambda: report.sentences or build.done())
        workers[0].kill()
        assert report.sentences.total() < 2000
        build.result()
    shards = sorted(tmp_path.glob("out/*.nq.gz"))
    assert len(shards) > 2
    assert b"".join(gzip.decompress(shard.read_bytes()) for shard in shards) == fresh
    assert (report.documents, report.sentences.total(), report.cached) == (40, 2000, 0)
    assert kgbuild.ingest(corpus, tmp_path / "out", scheduler=address).cached == 2000

    write(
        "c/a.txt",
        "Norvik makes pumps. 青禾公司生产水泵。한빛전자는 펌프를 만든다.\n\nLes travaux commencent en mai.",
    )
    here, there = (
        run("ingest", "c", *more) for more in (["-o", "a.ttl"], ["-o", "b.ttl", "--scheduler", address])
    )
    assert (tmp_path / "a.ttl").read_bytes() == (tmp_path / "b.ttl").read_bytes()
    assert here.stderr.splitlines()[0] == there.stderr.splitlines()[0]
    assert (
        "Use --device cpu"
        in run("ingest", "c", "-o", "b.ttl", "--scheduler", address, "--device", "cuda:63").stderr
    )


def test_no_scheduler_and_no_worker_give_clear_errors(client, run, write):
    write("a.txt", "Norvik makes pumps.")
    address = client.scheduler.address
    with dask.config.set({"distributed.comm.timeouts.connect": "2s"}):
        assert "has no worker" in run("ingest", "a.txt", "-o", "g.ttl", "--scheduler", address).stderr
        client.shutdown()
        assert (
            "No Dask scheduler answers"
            in run("ingest", "a.txt", "-o", "g.ttl", "--scheduler", address).stderr
        )


def test_a_cluster_that_loses_its_workers_or_scheduler_does_not_hang(start, client, monkeypatch, caplog):
    monkeypatch.setattr(cluster, "_LOOK_SECONDS", 0.25)
    monkeypatch.setattr(cluster, "_PATIENCE_SECONDS", 1)
    address, told = client.scheduler.address, []
    scheduler = psutil.Process(client.run_on_scheduler(os.getpid))
    worker = start("worker", address, "--nthreads", "1", "--no-nanny")
    client.wait_for_workers(1, timeout=120)
    client.close()
    with cluster.cluster_workers(address, (), "cpu", "kiwi", told.append) as workers:
        worker.kill()
        with pytest.raises(kgbuild.KgbuildError, match="lost all its workers"):
            list(workers.map(abs, [1]))
        assert told == ["The cluster has no worker left. Waiting up to 1 s for one."]
        workers.notify = lambda _: scheduler.kill()
        for _ in range(2):
            with pytest.raises(kgbuild.KgbuildError, match="The cluster failed"):
                list(workers.map(abs, [1]))
    assert "Traceback" not in caplog.text
