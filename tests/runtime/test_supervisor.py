import errno
import json
import os
import pty
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import jobs
import numpy as np
import psutil
import pytest
from jobs import HARD, python, running, wait_for

import certify
from certify.runtime import crew, worker
from certify.runtime.options import Options
from certify.runtime.supervisor import ON_TICK, Stop, supervise

CLI = "from certify.cli import main; main()"
ROWS = [[0, 0], [0, 1], [1, 1]]


def run(job, *arguments, **options):
    items = []
    return supervise(job, arguments, Options(**options), items.append), items


def test_time_limit_kills_native_code():
    run(jobs.pid)
    stop, [pid] = run(jobs.stuck, time_limit=1)
    assert stop == Stop("the time limit of 1 s was reached") and not psutil.pid_exists(pid)


def test_one_worker_serves_many_jobs_and_is_replaced_if_it_dies():
    [pid] = run(jobs.pid)[1]
    assert run(jobs.pid) == (None, [pid]) and pid != os.getpid()
    os.kill(pid, signal.SIGKILL)
    wait_for(lambda: not running(psutil.Process(pid)))
    assert run(jobs.pid)[1] not in ([pid], [])


def test_a_worker_is_prepared_ahead_of_its_job_and_an_error_there_is_lost(tmp_path):
    crew.prepare_worker(int, "no number")
    crew.prepare_worker(os.mkdir, tmp_path / "made")
    stop, [pid] = run(jobs.pid)
    assert stop is None and pid != os.getpid() and (tmp_path / "made").is_dir()


def test_memory_limit():
    assert run(jobs.greedy, memory_limit="400MB") == (Stop("the memory limit of 400 MB was reached"), [])


def test_a_crash_keeps_earlier_items():
    stop, items = run(jobs.crashing)
    assert items == [1] and "the solver process died (signal 9" in stop.reason


def test_errors_reach_the_caller():
    assert run(jobs.failing, certify.Unknown("why")) == (Stop("why"), [1])
    assert "out of memory" in run(jobs.failing, MemoryError())[0].reason
    assert "disk is full" in run(jobs.failing, OSError(errno.ENOSPC, "No space left on device"))[0].reason
    for error in certify.BadInput("why"), certify.Rejected("why"), certify.Fault("why"), ZeroDivisionError("why"):
        with pytest.raises(type(error), match="why") as caught:
            run(jobs.failing, error)
    assert "in failing" in caught.value.__notes__[0]


def test_a_large_blob_outlives_its_worker():
    [blob] = run(jobs.large_blob)[1]
    worker.kill_all()
    assert blob.read(1 << 30) == b"".join(bytes([byte]) * (1 << 20) for byte in range(9))


def test_a_loaded_certificate_outlives_its_path(tmp_path):
    certify.measure(ROWS, "vc", backend="sat").certificate.save(tmp_path / "a.cert")
    loaded = certify.Certificate.load(tmp_path / "a.cert")
    (tmp_path / "a.cert").unlink()
    report = certify.check(loaded)
    assert report.claims == ["vc >= 1", "vc <= 1"]
    assert report.exhibits[0][1][1].evidence["formula"].json()["clauses"]


def test_the_worker_follows_the_working_folder(tmp_path):
    run(jobs.pid)
    (tmp_path / "here").write_text("found")
    before = os.getcwd()
    os.chdir(tmp_path)
    try:
        assert run(jobs.reading, "here") == (None, ["found"])
    finally:
        os.chdir(before)


def test_from_threads():
    with ThreadPoolExecutor(2) as pool:
        stopped = pool.submit(run, jobs.stuck, time_limit=0.5)
        assert list(pool.map(lambda size: certify.measure(np.eye(size, dtype=int), "size").value, [2, 3])) == [2, 3]
        assert "time limit" in stopped.result()[0].reason


def test_from_an_unguarded_script_with_a_process_pool():
    script = f"""
import multiprocessing, os, certify
reader, writer = os.pipe()
def vc(rows):
    return certify.measure(rows, "vc", time_limit=100).value
print(vc({ROWS}), end=" ")
os.close(writer)
assert os.read(reader, 1) == b""  # The worker holds none of our pipes.
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(vc, [{ROWS}, [[0]]]), vc({ROWS}))
"""
    assert python(script).communicate()[0] == "1 [1, 0] 1\n"


def test_ctrl_c_in_python_keeps_the_bounds():
    def interrupt_later(bounds):
        if bounds.startswith("4 <="):
            threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()

    worker.kill_all()
    before = psutil.Process().children()
    with pytest.raises(certify.Interrupted) as caught:
        certify.measure(HARD, "vc", backend="sat", jobs=1, progress=interrupt_later)
    assert caught.value.result.lower >= 4 and psutil.Process().children() == before
    assert certify.check(caught.value.result.certificate).claims[0] == f"vc >= {caught.value.result.lower}"


@pytest.mark.parametrize("ending", ["interrupt", "kill the solver", "time limit", "full disk"])
def test_a_stopped_command_leaves_a_valid_certificate_and_nothing_else(ending, tmp_path):
    scratch, cert = tmp_path / "scratch", tmp_path / "partial.cert"
    scratch.mkdir()
    np.save(tmp_path / "hard.npy", HARD)
    arguments = ["measure", tmp_path / "hard.npy", "vc", "--backend", "sat", "--json", "-o", cert, "--jobs", 1]
    arguments += ["--time-limit", 4] * (ending == "time limit")
    # Writes past a limit on file size fail just as they do on a full disk.
    small_disk = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (3 << 20, 3 << 20)); " * (ending == "full disk")
    command = python(small_disk + CLI, *arguments, env={"TMPDIR": str(scratch)}, start_new_session=True)
    [solver] = wait_for(psutil.Process(command.pid).children)
    if ending in ("interrupt", "kill the solver"):
        wait_for(lambda: solver.cpu_times().user > 0.7)
        os.killpg(command.pid, signal.SIGINT) if ending == "interrupt" else solver.kill()
    printed = json.loads(command.communicate()[0])
    assert command.returncode == (130 if ending == "interrupt" else 3)
    assert {"kill the solver": "process died", "full disk": "disk is full"}.get(ending, ending) in printed["reason"]
    lower = printed["results"][0]["lower"]
    assert lower >= 1 and certify.check(cert, HARD).claims == [f"vc >= {lower}", "vc <= 6"]
    assert not running(solver) and not os.listdir(scratch)


@pytest.mark.parametrize("prelude", ["", "threading.Thread(target=time.sleep, args=(999,)).start()"])
def test_nothing_survives_sigkill(prelude, tmp_path):
    script = f"""
import sys, threading, time, jobs
from certify.runtime.supervisor import Options, supervise
{prelude}
supervise(jobs.stuck_pieces, (sys.argv[1],), Options(), print)
"""
    with python(script, tmp_path) as parent:
        wait_for(lambda: len(os.listdir(tmp_path)) == 2)
        family = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    assert len(family) == 3
    wait_for(lambda: not any(map(running, family)))


def test_reading_counts_against_the_limit(tmp_path):
    os.mkfifo(tmp_path / "never.csv")
    result = certify.measure(tmp_path / "never.csv", "vc", time_limit=0.2)
    assert (result.lower, result.upper) == (0, None) and "before the class was read" in result.reason
    with pytest.raises(certify.Unknown, match="not written"):
        result.certificate.save(tmp_path / "none.cert")


def test_check_ends_in_unknown_at_its_time_limit(tmp_path):
    os.mkfifo(tmp_path / "never.cert")
    command = python(CLI, "check", tmp_path / "never.cert", "--time-limit", 0.3, "--json")
    assert json.loads(command.communicate()[0])["verdict"] == "unknown" and command.returncode == 3


def test_progress_is_for_terminals(tmp_path):
    np.save(tmp_path / "hard.npy", HARD)
    arguments = "measure", tmp_path / "hard.npy", "vc", "--backend", "sat", "--jobs", 1
    screen, terminal = pty.openpty()
    with python(CLI, *arguments, stderr=terminal, env={"TERM": "xterm"}) as command, open(screen, "rb", 0) as reader:
        os.close(terminal)
        seen = b""
        while b"<= vc <= 6" not in seen:
            seen += reader.read(999)
        command.terminate()
        assert "interrupted" in command.communicate()[0]
    errors = python(CLI, *arguments, "--time-limit", 1, stderr=subprocess.PIPE).communicate()[1]
    assert "vc" not in errors and "\x1b" not in errors


@pytest.mark.parametrize(
    "options",
    [
        {"time_limit": 0},
        {"time_limit": float("nan")},
        {"time_limit": "5"},
        {"jobs": 0},
        {"jobs": 1.5},
        {"seed": -1},
        {"memory_limit": "8"},
        {"memory_limit": "0GB"},
        {"proof_limit": "much"},
        {"backend": "magic"},
        {"timelimit": 5},
    ],
)
def test_bad_options(options):
    with pytest.raises(certify.BadInput):
        certify.measure(ROWS, "vc", **options)


def test_sizes():
    sizes = [Options(memory_limit=size).memory_bytes for size in ("1.5 GB", "2g", "1MiB", 77)]
    assert sizes == [1_500_000_000, 2 * 10**9, 1 << 20, 77]


def test_a_stop_reaps_the_processes_of_pieces(tmp_path):
    def interrupt(note):
        if len(os.listdir(tmp_path)) == 2:
            raise KeyboardInterrupt

    token = ON_TICK.set(interrupt)
    try:
        assert run(jobs.stuck_pieces, str(tmp_path))[0].interrupted
    finally:
        ON_TICK.reset(token)
    assert not any(psutil.pid_exists(int(name)) for name in os.listdir(tmp_path))


@pytest.mark.parametrize("size", [0, 5, 8191, 8192, 8193, 300_000])
def test_arrays_of_any_size_cross_to_a_worker_and_back(size):
    table = np.arange(3 * size).reshape(-1, 3)
    frozen = np.arange(size)
    frozen.flags.writeable = False
    sent = [table, frozen, "between", table.T, table[::2], frozen.astype(np.int8)]
    stop, received = run(reversed, sent)
    assert stop is None and len(received) == len(sent)
    assert all(map(np.array_equal, received, sent[::-1]))
    assert received[-1].flags.writeable and received[-1].flags.aligned and not received[-2].flags.writeable


@pytest.mark.parametrize("odd", ["", "\0", "a\0b", "\ud800", "é\n"])
def test_many_names_cross_unchanged(odd):
    names = (odd, *map(str, range(2000)))
    concepts = certify.ConceptClass.from_members(2, names, np.array([0, 1]), np.array([0, 7]))
    assert run(reversed, [concepts])[1][0].points == names
