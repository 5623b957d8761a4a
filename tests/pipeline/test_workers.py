import os
import subprocess
import sys

import psutil

import kgbuild
from kgbuild.pipeline.processes import process_pool


def test_processes_give_the_same_graph_and_do_not_rerun_the_callers_script(corpus, fresh, write, tmp_path):
    script = write(
        "script.py",
        "import kgbuild, psutil, sys\nprint('once')\nkgbuild.ingest(*sys.argv[1:], workers=2)\n"
        "assert psutil.Process().children()",
    )
    assert subprocess.check_output([sys.executable, script, corpus, tmp_path / "g.nq"]) == b"once\n"
    assert (tmp_path / "g.nq").read_bytes() == fresh


def test_a_document_is_the_same_alone_as_in_a_corpus(corpus, fresh, tmp_path):
    kgbuild.ingest(corpus / "17.txt", tmp_path / "g.nq")
    assert (tmp_path / "g.nq").read_bytes() in fresh


def test_a_killed_worker_gives_a_clear_error(corpus, tmp_path, wait_until):
    command = [
        sys.executable,
        "-m",
        "kgbuild",
        "ingest",
        corpus,
        "--out",
        tmp_path / "g.nq",
        "--workers",
        "2",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        wait_until(lambda: any(draft.stat().st_size for draft in tmp_path.glob(".*/drafts/*")))
        max(psutil.Process(process.pid).children(), key=lambda child: child.memory_info().rss).kill()
        assert process.stderr.read().startswith("Error: A worker process was killed")
    assert (process.returncode, (tmp_path / "g.nq").exists()) == (1, False)


def test_a_worker_that_loads_another_model_is_not_restarted():
    grow = "import builtins, time; builtins.model = b'x' * 400_000_000; time.sleep(1.1)"
    with process_pool(1, 1) as pool:
        first = pool.submit(os.getpid).result()
        pool.submit(exec, grow).result()
        assert pool.submit(os.getpid).result() == first
        pool.submit(exec, "import builtins; del builtins.model").result()
