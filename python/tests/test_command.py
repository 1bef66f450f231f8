"""The wheel's command runs inside Python, and must behave as a program of its own does."""

import csv
import io
import os
import signal
import subprocess
import sys
import time

import pytest

import sokomill

ENDLESS = ["generate", "-n", "100000000", "-q"]


def run(program, *arguments, **options):
    return subprocess.run([program, *arguments], capture_output=True, text=True, errors="replace", **options)


def test_exit_statuses_and_the_last_output(program):
    done = run(program, "--version")
    assert (done.returncode, done.stdout) == (0, f"sokomill {sokomill.__version__}\n")
    assert run(program, "solve", "-", input="#####\n#@$$#\n#####\n").returncode == 1
    assert run(program, "generate", "--size", "1x1").returncode == 2


def test_it_imports_nothing_heavy(program):
    imports = run(sys.executable, "-X", "importtime", program, "--version").stderr
    assert "sokomill_command" in imports and not any(name in imports for name in ("gymnasium", "numpy", "pyarrow"))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems may refuse such a name")
def test_an_argument_need_not_be_text(program):
    assert run(program, "generate", "-n", "2", "-o", b"caf\xe9.csv").returncode == 0
    assert os.path.exists(b"caf\xe9.csv")


def test_a_closed_pipe_ends_it_quietly(program):
    with subprocess.Popen([program, *ENDLESS], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_no_message_reaches_a_file_when_standard_error_is_closed(program):
    done = run("sh", "-c", '"$0" solve - -o out.csv 2>&-', program, input="#####\n#@$$#\n#####\n")
    with open("out.csv") as file:
        assert done.returncode == 1 and [row["status"] for row in csv.DictReader(file)] == ["invalid"]


def test_a_limit_on_the_size_of_files_is_an_error(program):
    done = run("sh", "-c", 'ulimit -f 8; exec "$0" generate -n 500 -o out.csv', program)
    assert done.returncode == 2 and "too large" in done.stderr


def test_ctrl_c_ends_it_and_keeps_the_rows(program, tmp_path):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    partial = tmp_path / "out.csv.partial"
    with subprocess.Popen([program, *ENDLESS, "-o", "out.csv"], stderr=subprocess.PIPE) as process:
        while process.poll() is None and not (partial.exists() and partial.stat().st_size):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.stderr.read() and process.wait() in (130, -signal.SIGINT)
    assert partial.read_text().endswith("\n")


def bench(program, solver):
    done = run(program, "bench", "-", "--solver", solver, "--runs", "1", "-q", input="#####\n#@$.#\n#####\n")
    return done, list(csv.DictReader(io.StringIO(done.stdout)))


@pytest.mark.skipif(sys.platform != "linux", reason="the figures are Linux's")
def test_a_solver_inherits_nothing_from_the_interpreter(program):
    _, (row,) = bench(program, "sh -c 'grep -q @ && echo R'")
    assert row["verdict"] == "ok"
    # A process that is forked from Python starts with a peak of 4 to 5 MB.
    _, (row,) = bench(program, "true")
    assert int(row["peak_kb"]) < 3000
    _, (row,) = bench(program, "sh -c 'kill -XFSZ $$'")
    assert row["verdict"] == "crash"
    done, _ = bench(program, "no-such-solver")
    assert done.returncode == 2 and "cannot start the solver" in done.stderr
