"""Independent pieces of work, run through joblib: in this process, in local ones, or on a Dask cluster."""

import asyncio
import gc
import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from typing import Any, TypeVar

import joblib
from tqdm import tqdm

from .errors import InputError

Shard = TypeVar("Shard")
Result = TypeVar("Result")
CONNECT_SECONDS = 10
_LOST_WORKER = {"TerminatedWorkerError", "KilledWorker", "FutureCancelledError"}  # by name, since Dask is optional


def map_shards(
    work: Callable[[Shard], Result],
    shards: Iterable[Shard],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    label: str | None = None,
) -> Generator[Result, None, None]:
    """`work(shard)` for each shard, in order. Shards are taken as workers come free, so they may be a stream.

    `jobs` counts local processes, with -1 for one on each core. `scheduler` is the address of a Dask cluster to use
    instead. A shard whose worker dies there runs again, so `work` must be safe to repeat. `label` names a progress bar.
    """
    if jobs == 0:
        raise InputError("--jobs can't be 0. Give a number of processes, or -1 for one on each core.")
    with ExitStack() as stack:
        if scheduler:
            settings: dict[str, Any] = {"backend": _Cluster(stack.enter_context(_connect(scheduler))), "n_jobs": -1}
        else:
            settings = {"n_jobs": jobs, "initializer": _follow, "initargs": (os.getpid(), gc.get_threshold())}
        results = joblib.Parallel(batch_size=1, return_as="generator", **settings)(map(joblib.delayed(work), shards))
        stack.callback(_abandon, results)
        total = len(shards) if isinstance(shards, list) else None
        progress = stack.enter_context(tqdm(desc=label, total=total, unit="shard", disable=label is None))
        try:
            for result in results:
                progress.update()
                yield result
        except Exception as error:
            if type(error).__name__ not in _LOST_WORKER:
                raise
            raise ChildProcessError(
                f"A worker died, or the cluster went away: {error} Check its memory, and run the command again."
            ) from error


def _follow(parent: int, thresholds: tuple[int, int, int]) -> None:
    """Leave Ctrl-C to the parent, which ends its workers, and end with it if it is killed before it can."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    gc.set_threshold(*thresholds)  # the command line collects garbage less often, and so should its workers
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # on Windows, a launcher stands between the two, and an orphan keeps its parent's number
        threading.Thread(target=watch, daemon=True).start()


def _abandon(results: Any) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # joblib's advice on unused results, when a caller stops early
        results.close()


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("A cluster needs Dask. Install it with: pip install distributed") from error
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}. Give its address as tcp://HOST:PORT.") from error


class _Cluster(joblib.ParallelBackendBase):
    """joblib's own Dask back end keeps large arguments on one worker, where they die with it, and waits forever for a
    shard that Dask has given up on. Plain futures do neither."""

    supports_retrieve_callback = True

    def __init__(self, client: Any) -> None:
        super().__init__(nesting_level=0)
        self.client = client

    def effective_n_jobs(self, n_jobs: int) -> int:
        try:
            self.client.wait_for_workers(1, timeout=6 * CONNECT_SECONDS)
        except (TimeoutError, asyncio.TimeoutError) as error:  # two classes before Python 3.11
            raise InputError("The Dask cluster has no workers. Start one with: dask worker ADDRESS") from error
        return max(2, sum(self.client.nthreads().values()))  # given 1, joblib would do the work in this process

    def submit(self, func: Callable[[], Any], callback: Any = None) -> Any:
        future = self.client.submit(func, pure=False)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, out: Any) -> Any:
        return out.result()
