import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import cloudpickle
import psutil
import pytest

from gistkey import GistkeyError
from gistkey.parallel import map_ordered, processes


@pytest.fixture(autouse=True)
def _workers_need_not_import_this_module():
    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    yield
    cloudpickle.unregister_pickle_by_value(sys.modules[__name__])


@pytest.fixture(params=["alone", "jobs", "threads", "processes"])
def where(request):
    if request.param == "threads":
        with ThreadPoolExecutor(2) as executor:
            yield {"executor": executor}
    elif request.param == "processes":
        with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
            yield {"executor": executor}
    else:
        yield {"jobs": 3 if request.param == "jobs" else 1}


def test_results_keep_the_order_of_the_tasks(where):
    def unevenly(factor, task):
        time.sleep(0.002 * (task % 4))
        return factor * task

    assert list(map_ordered(unevenly, 3, range(60), **where)) == list(range(0, 180, 3))


def test_an_endless_input_is_read_only_a_little_ahead(where):
    tasks = itertools.count()
    results = map_ordered(lambda _, task: task, None, tasks, **where)
    assert list(itertools.islice(results, 50)) == list(range(50))
    results.close()
    assert next(tasks) < 100 + 3 * os.cpu_count()


@pytest.mark.parametrize("culprit", ["task", "input"])
def test_an_error_comes_after_all_earlier_results(where, culprit):
    def refuse(place, task):
        if task == 2 and place == culprit:
            raise GistkeyError("two is refused")
        return task

    results = map_ordered(refuse, "task", (refuse("input", n) for n in range(9)), **where)
    assert [next(results), next(results)] == [0, 1]
    with pytest.raises(GistkeyError, match="two is refused"):
        next(results)


def test_each_worker_unpacks_what_is_shared_once(tmp_path):
    def arrive(log):
        with log.open("a") as lines:
            print(os.getpid(), file=lines)

    class Vocabulary:
        def __reduce__(self):
            return arrive, (tmp_path / "log",)

    pids = set(map_ordered(lambda *_: os.getpid(), Vocabulary(), range(40), jobs=3))
    assert len(pids) == 3
    arrivals = sorted(map(int, (tmp_path / "log").read_text().split()))
    assert arrivals == sorted(pids - {os.getpid()})


def test_a_short_automatic_run_starts_no_worker(monkeypatch):
    monkeypatch.setattr(processes, "Worker", None)
    assert list(map_ordered(pow, 2, range(20), jobs="auto")) == [2**n for n in range(20)]


def test_a_long_automatic_run_gains_a_worker(monkeypatch):
    monkeypatch.setattr(processes, "usable_cores", lambda: 2)
    pids = map_ordered(lambda *_: time.sleep(0.02) or os.getpid(), None, range(3000), jobs="auto")
    assert any(pid != os.getpid() for pid in pids)


@pytest.mark.parametrize("delay", [0, 0.001, 0.004])
def test_a_worker_killed_even_while_it_writes_is_an_error_and_no_hang(delay):
    def die_soon(parent, task):
        if os.getpid() != parent:
            threading.Timer(delay, os._exit, [9]).start()
            return bytes(50_000_000)

    with pytest.raises(GistkeyError, match="worker process died"):
        for _ in map_ordered(die_soon, os.getpid(), itertools.count(), jobs=2):
            pass


def test_a_dead_worker_of_the_callers_executor_is_a_clear_error():
    with (
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor,
        pytest.raises(GistkeyError, match="executor died"),
    ):
        list(map_ordered(lambda *_: os._exit(9), None, range(9), executor=executor))


def test_what_a_worker_cannot_load_is_reported():
    class Unloadable:
        def __reduce__(self):
            return __import__, ("a_module_that_is_absent",)

    with pytest.raises(ModuleNotFoundError, match="a_module_that_is_absent"):
        list(map_ordered(lambda *_: 0, Unloadable(), range(5), jobs=2))


def test_what_cannot_be_sent_is_refused_with_the_cure():
    with pytest.raises(GistkeyError, match="ThreadPoolExecutor"):
        list(map_ordered(lambda *_: 0, threading.Lock(), range(5), jobs=2))


@pytest.mark.parametrize("jobs", [0, -2, 1.5, "many", None, True])
def test_bad_jobs_are_refused_at_the_call(jobs):
    with pytest.raises(GistkeyError, match="jobs must be"):
        map_ordered(pow, 2, [], jobs=jobs)


UNGUARDED = """
import itertools, os, sys
from gistkey.parallel import map_ordered
class Mine:
    def where(self, task):
        print("noise")
        return os.getpid()
print("started", file=sys.stderr)
for pid in map_ordered(Mine.where, Mine(), {tasks}, jobs=2):
    if pid != os.getpid():
        print("worker", pid, flush=True)
"""


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    (script := tmp_path / "script.py").write_text(UNGUARDED.format(tasks="range(9)"))
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert run.stderr.count("started") == 1
    assert "worker" in run.stdout


def test_a_script_may_end_in_the_middle_of_a_run():
    program = """
import itertools
from gistkey.parallel import map_ordered
results = map_ordered(lambda *_: bytes(999_999), None, itertools.count(), jobs=3)
for _ in range(20):
    next(results)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert (run.returncode, run.stderr) == (0, b"")


def test_no_short_task_waits_behind_a_long_one(tmp_path):
    def work(signal, task):
        if task == 5:
            signal.touch()
        while task == 0 and not signal.exists():
            time.sleep(0.01)
        return os.getpid()

    first, *others = map_ordered(work, tmp_path / "done", range(6), jobs=2, long_tasks=True)
    assert len(set(others)) == 1
    assert len({first, others[0], os.getpid()}) == 3


def test_workers_go_when_their_parent_is_killed():
    command = [sys.executable, "-c", UNGUARDED.format(tasks="itertools.count()")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        line = next(line for line in parent.stdout if line.startswith(b"worker"))
        worker = psutil.Process(int(line.split()[1]))
        parent.send_signal(signal.SIGTERM)
        parent.wait()
    deadline = time.monotonic() + 90
    with pytest.raises(psutil.NoSuchProcess):
        while worker.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        raise psutil.NoSuchProcess(worker.pid)
