"""Tasks on this process and on workers that it starts."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from gistkey.parallel import parcels
from gistkey.parallel.cores import usable_cores
from gistkey.parallel.worker import Worker

_BACKLOG = 3
# Results that may wait for their turn, for each process: enough to cover a worker's start.
_WINDOW = 12
# With jobs="auto", the work that this process does itself before it adds each worker.
_SECONDS_PER_WORKER = 0.3


class ProcessPool:
    """This process does a task itself whenever its workers have enough to do.

    It always does the first, which compiles the kernels once for all. So a short job starts no
    worker, and no worker is added once this process is kept busy by reading and writing.
    """

    def __init__(self, function: Callable, shared: object, jobs: int | str) -> None:
        self._function, self._shared = function, shared
        self._automatic = jobs == "auto"
        self._most_workers = (usable_cores() if self._automatic else int(jobs)) - 1
        self._parcel: parcels.Parcel | None = None
        self._workers: dict[Worker, Future] = {}
        self._tasks = 0
        self._own_seconds = 0.0

    def submit(self, task: object) -> Future:
        self._tasks += 1
        if self._wants_worker():
            self._parcel = self._parcel or parcels.pack(self._function, self._shared)
            worker = Worker()
            self._workers[worker] = worker.submit(_take_delivery, self._parcel)
        # An automatic run never waits for a worker to start.
        ready = [w for w, started in self._workers.items() if started.done() or not self._automatic]
        idlest = min(ready, key=lambda worker: worker.backlog, default=None)
        if idlest and self._parcel and idlest.backlog < _BACKLOG:
            return idlest.submit(parcels.run, self._parcel.digest, task)
        return self._run_here(task)

    def _wants_worker(self) -> bool:
        if self._tasks == 1 or len(self._workers) == self._most_workers:
            return False
        earned = self._own_seconds > _SECONDS_PER_WORKER * (len(self._workers) + 1)
        return earned or not self._automatic

    def _run_here(self, task: object) -> Future:
        future: Future = Future()
        start = time.perf_counter()
        try:
            future.set_result(self._function(self._shared, task))
        except Exception as error:
            future.set_exception(error)
        if self._tasks > 1:
            self._own_seconds += time.perf_counter() - start
        return future

    def should_collect(self, oldest: Future, in_flight: int) -> bool:
        return oldest.done() or in_flight >= _WINDOW * (len(self._workers) + 1)

    def result(self, ticket: Future) -> Any:
        try:
            return ticket.result()
        except parcels.NotDeliveredError:
            failures = (started.exception() for started in self._workers.values())
            raise next(filter(None, failures)) from None

    def close(self) -> None:
        for worker in self._workers:
            worker.close()


def _take_delivery(parcel: parcels.Parcel) -> None:
    parcels.unpack(parcel)
