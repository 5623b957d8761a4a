"""CPU time of a server and its workers, to start and to answer: python benchmarks/serving.py GRAPH"""

import re
import subprocess
import sys

import httpx
import psutil

command = [sys.executable, "-m", "kgbuild", "serve", sys.argv[1], "--port", "0"]
with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    client = httpx.Client(base_url=server.stdout.readline().split()[1], timeout=60, trust_env=False)

    def spent():
        return sum(sum(process.cpu_times()[:2]) for process in (server, *server.children()))

    def measure(name, addresses, accept="text/html"):
        before = spent()
        for address in addresses:
            client.get(address, headers={"accept": accept}).raise_for_status()
        print(f"{name:28} {(spent() - before) / len(addresses) * 1000:7.1f} ms")

    print(f"{'start':28} {spent():7.1f} s, then {server.memory_info().rss / 1e6:.0f} MB")
    things = re.findall(r'<li><a href="([^"&]+)".*?"count">([\d,]+)', client.get("/").text, re.DOTALL)
    measure(f"page of {things[0][1]} statements", [things[0][0]])
    measure("the same page again", [things[0][0]] * 10)
    measure("search", [f"/search?suggest=1&q={letter}" for letter in "abcdefghijklmnoprst"])
    measure("first query", ["/sparql?query=ASK{}"], "*/*")
    measure("query for 100 rows", ["/sparql?query=SELECT*{?s ?p ?o}LIMIT 100"] * 100, "*/*")
    server.terminate()
