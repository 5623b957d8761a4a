"""Time load, facts and query on a large graph: python benchmarks/stores.py [TRIPLES] [PART...]

The parts are folder, oxigraph and virtuoso. Each load gets a new server on loopback. Linux only.
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from statistics import median

import httpx
import large_graph

KGBUILD = [sys.executable, "-m", "kgbuild"]
GRAPH = "urn:benchmark"
NTRIPLES = {"Content-Type": "application/n-triples"}


def run(*command):
    """Seconds, processor seconds and peak megabytes."""
    began = time.monotonic()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        list(map(str, command)), env=os.environ | {"KGBUILD_PASSWORD": "dba"}, **quiet
    ) as child:
        said = child.stderr.read().decode()
        _, status, used = os.wait4(child.pid, 0)
    assert status == 0, said
    return time.monotonic() - began, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024


def typical(*command):
    return [median(column) for column in zip(*(run(*command) for _ in range(5)), strict=True)]


def show(name, seconds, processor, megabytes=None):
    memory = f"{megabytes:6.0f} MB" if megabytes else ""
    print(f"{name:52}{seconds:8.2f} s {processor:8.2f} CPU s {memory}", flush=True)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def server(kind):
    """Yields its Graph Store URL, and a function that gives its processor seconds so far."""
    with tempfile.TemporaryDirectory() as folder:
        port = free_port()
        command, path = ["oxigraph", "serve", "--location", "data", "--bind", f"127.0.0.1:{port}"], "store"
        if kind == "virtuoso":
            command, path = ["virtuoso-t", "+foreground"], "sparql-graph-crud-auth"
            Path(folder, "virtuoso.ini").write_text(
                "[Database]\nDatabaseFile = v.db\n"
                f"[HTTPServer]\nServerPort = 127.0.0.1:{port}\nServerThreads = 10\n"
                f"[Parameters]\nServerPort = 127.0.0.1:{free_port()}\nDisableUnixSocket = 1\n"
                "NumberOfBuffers = 340000\nMaxDirtyBuffers = 250000\n"
            )
        with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:

            def used():
                fields = Path(f"/proc/{process.pid}/stat").read_text().split()
                return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

            try:
                while process.poll() is None:
                    with suppress(httpx.TransportError):
                        httpx.get(f"http://127.0.0.1:{port}/")
                        break
                    time.sleep(0.2)
                yield f"http://127.0.0.1:{port}/{path}", used
            finally:
                process.kill()


def own_loader(kind, graph, options=""):
    """One request to Oxigraph. Virtuoso fails on that, so it gets 10,000 triples at a time."""
    login = httpx.DigestAuth("dba", "dba")
    with server(kind) as (url, used), graph.open("rb") as file, httpx.Client(timeout=None) as client:
        batches = iter(lambda: b"".join(islice(file, 10_000)), b"")
        began, spent = time.monotonic(), used() + time.process_time()
        for body in batches if kind == "virtuoso" else [file]:
            how = {"headers": NTRIPLES, "auth": login if kind == "virtuoso" else None}
            client.post(f"{url}?graph={GRAPH}{options}", content=body, **how).raise_for_status()
        return time.monotonic() - began, used() + time.process_time() - spent


def over_http(kind, graph):
    theirs = {
        options: own_loader(kind, graph, options)
        for options in ["", "&no_transaction"][: 1 + (kind == "oxigraph")]
    }
    with server(kind) as (url, used):
        for flags in ([], ["--replace"]):
            spent = used()
            seconds, processor, memory = run(
                *KGBUILD, "load", graph, url, "--graph", GRAPH, "--user", "dba", *flags
            )
            processor += used() - spent
            show(f"{kind}: load {' '.join(flags)}", seconds, processor, memory)
            for options, baseline in {} if flags else theirs.items():
                show(f"{kind}: its own loader {options}", *baseline)
                print(
                    f"    ratio {seconds / baseline[0]:.2f}, by processor time {processor / baseline[1]:.2f}"
                )


def in_a_folder(graph, work):
    small = work / "small.nt"
    large_graph.write(small, 5_000)
    for file in (small, graph):
        store = work / file.stem
        show(f"{file.stem}: load into a folder", *run(*KGBUILD, "load", file, store))
        for rank, kind in ((1, "the busiest thing"), (20, "a common thing")):
            show(
                f"{file.stem}: facts of {kind}",
                *typical(*KGBUILD, "facts", store, large_graph.name("en", rank).lower()),
            )
    show("small: query on the file", *typical(*KGBUILD, "query", small, "SELECT * { ?s ?p ?o } LIMIT 10"))
    show("import torch", *typical(sys.executable, "-c", "import torch"))
    show("large: query on the file", *run(*KGBUILD, "query", graph, "SELECT * { ?s ?p ?o } LIMIT 10"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder, "large.nt")
        run(sys.executable, large_graph.__file__, large, *sys.argv[1:2])
        for part in sys.argv[2:] or ["folder", "oxigraph", "virtuoso"]:
            if part == "folder":
                in_a_folder(large, Path(folder))
            else:
                over_http(part, large)
