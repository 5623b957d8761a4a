"""Time `kgbuild publish` and measure its memory: python benchmarks/publish.py [GRAPH] [OPTION]...

Without GRAPH, it writes one of five million triples. The yardstick, timed in the same run, is the least that
any publisher does: parse the graph and write it back as gzipped Turtle.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from kgbuild.rdf.formats import GraphFile, read_graph


def main(folder, graph=None, *options):
    if graph is None:
        graph = folder / "large.nt.gz"
        subprocess.run([sys.executable, Path(__file__).with_name("large_graph.py"), graph], check=True)
    began = time.process_time()
    GraphFile.at(folder / "copy.ttl.gz").write(read_graph(Path(graph)))
    yardstick = time.process_time() - began

    began = time.monotonic()
    command = [
        sys.executable,
        "-m",
        "kgbuild",
        "publish",
        str(graph),
        "--out",
        str(folder / "site"),
        *options,
    ]
    _, status, used = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
    if status:
        sys.exit("publish failed")
    wall, cpu = time.monotonic() - began, used.ru_utime + used.ru_stime
    sizes = [
        Path(parent, name).stat().st_size for parent, _, names in os.walk(folder / "site") for name in names
    ]
    print(f"publish: {cpu:.0f} s of CPU ({wall:.0f} s in all), {cpu / yardstick:.1f} times the yardstick")
    print(f"peak memory: {used.ru_maxrss / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MiB")
    print(f"site: {len(sizes):,} files, {sum(sizes) / 1e9:.2f} GB")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch), *sys.argv[1:])
