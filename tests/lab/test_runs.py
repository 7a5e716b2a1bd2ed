"""Long runs: the same lines from any pool, whatever happens on the way."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager

import psutil
import pytest
from support.jobs import Numbers
from support.lab import COMMAND, line, overlay, start, wait_for

from emptychair.core.errors import UserError
from emptychair.lab.jobs import Batch, play_batch
from emptychair.lab.simulation import play
from emptychair.lab.workers import Processes

SHORT = ("simulate", "--scenario", "short")
GAMES = 60
"""More than are queued when the first line appears, so that a worker is killed in mid-run."""
IMPATIENT = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__TCP": "11s"}
"""The shortest limit that Dask accepts."""


def lines(seeds):
    return [line(seed) for seed in seeds]


def workers_of(process):
    children = psutil.Process(process.pid).children(recursive=True)
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


def test_a_line_has_the_promised_fields_and_game_i_has_seed_k_plus_i(run):
    ran = run(*SHORT, "--games", 3, "--seed", 7, "--workers", 1, "--jsonl")
    assert ran == (0, "".join(f"{text}\n" for text in lines([7, 8, 9])), "")
    first = json.loads(ran.out.splitlines()[0])
    assert list(first) == ["seed", "scenario", "winner", "turns", "coups", "margins"]
    assert list(first["margins"]) == ["us", "arvn", "nva", "vc"]


def test_two_workers_give_the_lines_of_one_even_if_one_is_killed():
    with start(*SHORT, "--games", GAMES, "--workers", 2, "--jsonl") as process:
        first = process.stdout.readline()
        workers = workers_of(process)
        workers[0].kill()
        rest, errors = process.stdout.read(), process.stderr.read()
    assert len(workers) == 2
    assert (process.returncode, errors) == (0, "")
    assert (first + rest).splitlines() == lines(range(GAMES))


@contextmanager
def cluster(folder, worker_variables=None):
    """A scheduler and two worker processes, on loopback only. Yields the address and the workers."""
    address_file = folder / "scheduler.json"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    # They share no folder of packs with the command.
    environment = os.environ | {"EMPTYCHAIR_HOME": str(folder / "elsewhere")}
    processes = []

    def launch(kind, *options, variables=None):
        command = [sys.executable, "-m", f"distributed.cli.dask_{kind}", *local, *options]
        command += ["--scheduler-file", str(address_file)]
        with (folder / f"{len(processes)}.log").open("wb") as log:
            own = environment | (variables or {})
            processes.append(subprocess.Popen(command, stdout=log, stderr=log, env=own, cwd=folder))

    try:
        launch("scheduler", "--port", "0")
        for variables in (None, worker_variables):
            launch(
                "worker",
                "--no-nanny",
                "--nthreads",
                "1",
                "--local-directory",
                str(folder),
                variables=variables,
            )
        for log in (folder / "1.log", folder / "2.log"):
            wait_for(lambda log=log: b"Registered to" in log.read_bytes())
        yield json.loads(address_file.read_text(encoding="utf-8"))["address"], processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_outlasts_a_worker_and_ends_cleanly_if_its_scheduler_freezes_or_dies(home, tmp_path):
    (home / "packs").mkdir(parents=True)
    overlay(home / "packs")
    arguments = (*SHORT, "--pack", "overlay", "--jsonl", "--cluster")
    with cluster(tmp_path) as (address, (scheduler, worker, _)):
        assert address.startswith("tcp://127.0.0.1:")
        with start(*arguments, address, "--games", GAMES) as process:
            first = process.stdout.readline()
            worker.kill()
            rest, errors = process.stdout.read(), process.stderr.read()
        assert (process.returncode, errors) == (0, "")
        assert (first + rest).splitlines() == lines(range(GAMES))

        def errors_after(mishap, **variables):
            with start(*arguments, address, "--games", 10_000, env=os.environ | variables) as process:
                first = process.stdout.readline()
                mishap()
                kept, errors = (first + process.stdout.read()).splitlines(), process.stderr.read()
            assert (process.returncode, "Traceback" in errors) == (2, False), errors
            assert kept == lines(range(len(kept)))
            return errors

        frozen = psutil.Process(scheduler.pid)
        assert "the scheduler has not answered for 11 seconds" in errors_after(frozen.suspend, **IMPATIENT)
        frozen.resume()
        assert "the connection to the scheduler was lost" in errors_after(scheduler.kill)


def test_a_scheduler_that_is_frozen_from_the_start_is_not_waited_for():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        arguments = [*COMMAND, *SHORT, "--cluster", f"tcp://127.0.0.1:{silent.getsockname()[1]}"]
        ran = subprocess.run(
            arguments, capture_output=True, encoding="utf-8", timeout=120, env=os.environ | IMPATIENT
        )
    assert (ran.returncode, "Traceback" in ran.stderr) == (2, False)
    assert "silent for 11 seconds" in ran.stderr


@pytest.mark.parametrize("scheme", ["tls", "ucx"])
def test_an_address_that_dask_is_not_set_up_for_is_refused(scheme):
    arguments = [*COMMAND, *SHORT, "--cluster", f"{scheme}://127.0.0.1:1"]
    ran = subprocess.run(arguments, capture_output=True, encoding="utf-8", timeout=120)
    assert ran.returncode == 2
    assert f"Dask is not set up to reach '{scheme}://127.0.0.1:1'" in ran.stderr


_SLOW_LINK = """
import asyncio, distributed
get_data = distributed.Worker.get_data
async def slowly(self, comm, **given):
    await asyncio.sleep(2.5)
    return await get_data(self, comm, **given)
distributed.Worker.get_data = slowly
"""


def test_games_that_are_slow_to_arrive_from_a_worker_are_waited_for(tmp_path):
    (slow := tmp_path / "slow").mkdir()
    (slow / "sitecustomize.py").write_text(_SLOW_LINK, encoding="utf-8")
    path = os.pathsep.join([str(slow), *sys.path])
    with cluster(tmp_path, {"PYTHONPATH": path}) as (address, (_, quick, _)):
        quick.kill()
        arguments = [*COMMAND, *SHORT, "--jsonl", "--games", "1", "--cluster", address]
        ran = subprocess.run(arguments, capture_output=True, encoding="utf-8", timeout=60)
    assert ran.stdout.splitlines() == lines(range(1))


def test_a_worker_that_lacks_the_package_is_named_and_the_run_stops(tmp_path):
    (bare := tmp_path / "bare").mkdir()
    (bare / "sitecustomize.py").write_bytes(b"import sys; sys.modules['emptychair'] = None")
    with cluster(tmp_path, {"PYTHONPATH": str(bare)}) as (address, _):
        arguments = [*COMMAND, *SHORT, "--jsonl", "--games", "200", "--cluster", address]
        ran = subprocess.run(arguments, capture_output=True, encoding="utf-8", timeout=120)
    worker = re.search(r"Start worker at: +(\S+)", (tmp_path / "2.log").read_text(encoding="utf-8"))[1]
    assert ran.returncode == 2
    assert f"--cluster: the worker at {worker} cannot load Empty Chair" in ran.stderr
    assert "Traceback" not in ran.stderr
    assert (kept := ran.stdout.splitlines()) == lines(range(len(kept)))


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C to a process group")
@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_keeps_the_finished_games_and_says_how_to_go_on(tmp_path, workers):
    out, report = tmp_path / "games.jsonl", tmp_path / "report.jsonl"
    options = ("--games", 10_000, "--workers", workers, "--out", out, "--report", report)

    def as_in_a_terminal():
        os.setsid()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    with start(*SHORT, *options, preexec_fn=as_in_a_terminal) as process:
        wait_for(lambda: out.exists() and out.stat().st_size)
        helpers = workers_of(process)
        os.killpg(process.pid, signal.SIGINT)
        table, errors = process.communicate()
    kept = out.read_text(encoding="utf-8").splitlines()
    # If the key lands inside an eval, Python ends by the signal though it was handled. A shell shows 130.
    assert process.returncode in (130, -signal.SIGINT)
    assert kept == lines(range(len(kept)))
    assert errors.endswith(f"for the rest, use --seed {len(kept)} --games {10_000 - len(kept)}\n")
    assert len(errors.splitlines()) == 1
    assert f"{len(kept)} game" in table
    figures = map(json.loads, report.read_text(encoding="utf-8").splitlines())
    assert next(figure["number"] for figure in figures if figure["name"] == "games") == len(kept)
    assert not any(helper.is_running() for helper in helpers)


def test_a_failed_game_is_reported_with_its_seed_and_the_rest_go_on(run, whole_pack):
    def forget_some_events(data):
        for card in ("8", "13"):
            del data["events"][card]

    ran = run(*SHORT, "--games", 12, "--pack", whole_pack(forget_some_events), "--jsonl")
    played = [json.loads(text)["seed"] for text in ran.out.splitlines()]
    failed = [seed for seed in range(12) if f"the game with seed {seed} failed: The pack" in ran.err]
    assert ran.status == 1
    assert failed
    assert max(played) > min(failed)
    assert sorted(played + failed) == list(range(12))


def test_a_game_that_kills_its_worker_fails_alone():
    with closing(Processes(1)) as pool:
        outcomes = list(play(Numbers(fatal=2), range(8), pool))
    assert [played.seed for played in outcomes] == list(range(8))
    assert {played.seed: played.error for played in outcomes if played.error} == {
        2: "its worker died, 3 times"
    }


def test_a_run_of_any_length_has_only_a_few_batches_in_hand():
    with closing(Processes(1)) as pool, closing(play(Numbers(), range(10**12), pool)) as outcomes:
        assert [next(outcomes).seed for _ in range(100)] == list(range(100))


def test_a_worker_with_another_release_refuses_the_work():
    with pytest.raises(UserError, match=r"install 0\.0\.1 on every machine"):
        play_batch(Batch(Numbers(), range(1), release="0.0.1"))


def test_earlier_results_are_never_written_over(run, tmp_path):
    out = tmp_path / "games.jsonl"
    assert run(*SHORT, "--games", 1, "--out", out).status == 0
    ran = run(*SHORT, "--games", 1, "--seed", 5, "--out", out)
    assert (ran.status, "the file is not empty" in ran.err) == (2, True)
    assert out.read_text(encoding="utf-8") == line(0) + "\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("simulate", "--scenario", "shrot"), "did you mean 'short'?"),
        ((*SHORT, "--pack", "trang"), "did you mean 'trung'?"),
        ((*SHORT, "--report", "report.txt"), "should end in .csv, .jsonl or .html"),
        ((*SHORT, "--report", "missing/report.csv"), "missing"),
        ((*SHORT, "--out", "missing/games.jsonl"), "missing"),
        ((*SHORT, "--out", "a.jsonl", "--report", "a.jsonl"), "both name"),
        ((*SHORT, "--cluster", ""), "needs the scheduler's address"),
        ((*SHORT, "--cluster", "", "--workers", 2), "do not go together"),
    ],
)
def test_a_mistake_is_refused_before_any_game(run, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    ran = run(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.parametrize(
    ("package", "arguments", "extra"),
    [
        ("distributed", (*SHORT, "--cluster", ""), "cluster"),
        ("matplotlib", (*SHORT, "--report", "report.html"), "lab"),
        ("scipy", ("compare", "trung", "trung", "--scenario", "short"), "lab"),
    ],
)
def test_a_missing_extra_says_what_to_install(run, monkeypatch, package, arguments, extra):
    monkeypatch.setitem(sys.modules, package, None)
    ran = run(*arguments)
    assert ran.status == 2
    assert f'pip install -c constraints.txt ".[{extra}]"' in ran.err


def test_the_table_and_the_csv_need_no_extra(tmp_path):
    barred = "import sys; sys.modules.update(dict.fromkeys(['scipy', 'numpy', 'matplotlib', 'distributed']))"
    command = [sys.executable, "-c", f"{barred}; from emptychair.cli import main; main()"]
    arguments = [*SHORT, "--games", "1", "--report", tmp_path / "report.csv"]
    assert b"Margins by Coup" in subprocess.check_output([*command, *arguments])
    assert b"wins,us" in (tmp_path / "report.csv").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("simulate", "--scenario", "guided"), "guided is a guided game, so it cannot be simulated"),
        ((*SHORT, "--pack", "lanterns"), "is a guided game, so it cannot be simulated"),
        ((*SHORT, "--pack", "arjuna"), "Gandhi can be simulated only with --scenario practice"),
        (("compare", "arjuna", "arjuna", "--scenario", "main"), "only with --scenario practice"),
        (("simulate", "--scenario", "practice", "--pack", "arjuna"), "Simulate the pack 'understudy'"),
    ],
)
def test_a_game_that_needs_the_box_cannot_be_simulated(run, arguments, cause):
    ran = run(*arguments)
    assert ran.status == 2
    assert cause in ran.err


def test_the_practice_game_is_simulated_with_the_understudy_unless_a_pack_is_named(run):
    practice = "simulate", "--scenario", "practice", "--games", 2, "--workers", 1, "--jsonl"
    ran = run(*practice)
    assert (ran.status, len(ran.out.splitlines())) == (0, 2)
    assert ran == run(*practice, "--pack", "understudy")
