import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count, islice
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

from spacy_verbpred import shards
from spacy_verbpred.errors import InputError
from spacy_verbpred.shards import map_shards
from training import parse, parsed

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}


@pytest.fixture
def cluster():
    """A scheduler, and a function that starts a worker process for it."""
    with (
        LocalCluster(n_workers=0, **LOOPBACK) as local,
        Client(local, set_as_default=False) as client,
        ExitStack() as s,
    ):

        def start(name):
            options = ["--no-nanny", "--no-dashboard", "--nthreads", "1", "--host", "127.0.0.1", "--name", name]
            options += ["--dashboard-address", "127.0.0.1:0"]
            arguments = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address, *options]
            worker = s.enter_context(subprocess.Popen(arguments, cwd=Path(parse.__file__).parents[1]))
            s.callback(worker.kill)
            return worker

        yield client, start


def test_results_come_in_order_from_other_processes():
    def work(number):
        time.sleep(0.2 * (number == 0))
        return number, os.getpid()

    numbers, processes = zip(*islice(map_shards(work, count(), jobs=2), 20), strict=True)
    assert numbers == tuple(range(20)) and os.getpid() not in processes


def test_a_worker_that_dies_is_an_error():
    with pytest.raises(ChildProcessError, match="A worker died"):
        list(map_shards(os._exit, [1], jobs=2))


def test_workers_end_when_their_parent_is_killed():
    code = "import os, time; from spacy_verbpred.shards import map_shards\n"
    code += "list(map_shards(lambda _: (os.write(1, b'%d\\n' % os.getpid()), time.sleep(60)), [1, 2], jobs=2))"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        assert len({parent.stdout.readline(), parent.stdout.readline()}) == 2
        parent.kill()
        parent.communicate(timeout=30)  # the workers hold the pipe open for as long as they live


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(shards, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed, pytest.raises(InputError, match="No Dask scheduler answers"):
        closed.bind(("127.0.0.1", 0))
        list(map_shards(abs, [1], scheduler=f"tcp://127.0.0.1:{closed.getsockname()[1]}"))


def test_a_cluster_without_workers_is_named(cluster, monkeypatch):
    monkeypatch.setattr(shards, "CONNECT_SECONDS", 0.3)
    with pytest.raises(InputError, match="has no workers"):
        list(map_shards(abs, [1], scheduler=cluster[0].scheduler.address))


def test_a_cluster_that_loses_a_worker_loses_and_doubles_nothing(cluster, cli, table, small_shards, monkeypatch):
    client, start = cluster
    address, doomed, _ = client.scheduler.address, start("doomed"), start("survivor")
    client.wait_for_workers(2, timeout=120)
    source = table([["id", "text"], *([number, f"Dog {number} broke the ice."] for number in range(120))])

    def busy_after_finishing(dask_worker):
        return dask_worker.name == "doomed" and dask_worker.state.executed_count and dask_worker.state.executing_count

    with ThreadPoolExecutor() as threads:
        running = threads.submit(cli, "annotate", source, "-o", "cluster.jsonl", "--scheduler", address)
        while not running.done() and not any(client.run(busy_after_finishing).values()):
            time.sleep(0.01)
        doomed.kill()
        assert not running.done() and not Path("cluster.jsonl").exists()
        running.result(timeout=120)
    cli("annotate", source, "-o", "local.jsonl")
    assert Path("cluster.jsonl").read_bytes() == Path("local.jsonl").read_bytes()
    assert Path("cluster.jsonl").read_text().count("\n") == 120

    # The one worker that is left also does the build's parsing, and reports a bad row.
    with pytest.raises(InputError, match="line 2: There is no script"):
        cli("annotate", source, "-o", "bad.jsonl", "--script-column", "id", "--scheduler", address)
    assert os.getpid() not in map_shards(lambda _: os.getpid(), [0], scheduler=address)
    monkeypatch.setattr(parse, "SHARD_CHARACTERS", 1_000)
    parse.main(source, Path("far/parsed.json"), scheduler=address)
    parse.main(source, Path("near/parsed.json"))
    far, near = ([path.read_bytes() for path in parsed.shards(Path(f, "parsed.json"))] for f in ("far", "near"))
    assert far == near and len(far) == 3


def test_a_shard_that_dask_gives_up_on_is_an_error(cluster):
    client, start = cluster
    client.cluster.scheduler.allowed_failures = 0
    start("only")
    with pytest.raises(ChildProcessError, match="A worker died"):
        list(map_shards(os._exit, [1], scheduler=client.scheduler.address))


def test_a_scheduler_that_goes_away_is_an_error(cluster, monkeypatch):
    monkeypatch.setattr(shards, "CONNECT_SECONDS", 3)
    client, start = cluster
    start("only")
    results = map_shards(time.sleep, [0, 60, 60], scheduler=client.scheduler.address)
    next(results)
    local = client.cluster
    client.close()  # or it would wait for the scheduler to come back
    local.close()
    with pytest.raises(ChildProcessError, match="cluster went away"):
        next(results)
