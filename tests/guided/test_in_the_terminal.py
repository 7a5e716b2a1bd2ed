"""Guided games through the real commands."""

import os
import subprocess
import sys

import pytest


@pytest.fixture
def run(tmp_path):
    def command(*arguments, typed=(), status=0):
        done = subprocess.run(
            [sys.executable, "-m", "emptychair", *arguments],
            input="".join(f"{line}\n" for line in typed),
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"EMPTYCHAIR_HOME": str(tmp_path)},
        )
        assert done.returncode == status, done.stderr
        assert max(map(len, done.stdout.splitlines()), default=0) <= 80
        return " ".join((done.stdout + done.stderr).split())

    return command


def test_gandhi_is_played_from_the_box_with_no_entries(run):
    run("new", "g", "--pack", "arjuna", "--play", "raj", "--seed", "1")
    naming = ["Great Bengal Famine", "muslim", "rev", "raj", "none", "skip"]
    league = ["", "event", "punjab", "assam, baluchistan, northwest", "why"]
    shown = run("play", "g", typed=[*naming, *league, "", "operation with", "done: with"])
    assert "Read the eligibility chart from the box" in shown
    assert "Muslim League: Event (Great Bengal Famine, shaded)" in shown
    assert "at random out of Assam, Baluchistan and Northwest Frontier" in shown
    assert "Turn 3 · Revolutionaries: Operation with Special Activity" in shown


def test_the_sheet_is_kept_and_a_mistake_is_explained(run):
    run("new", "l", "--pack", "lanterns", "--seed", "1")
    lit = [f"set {space} lit no" for space in ("cove", "harb", "marsh")]
    typed = [*lit, "set alarm 9", "set alarm 2", "spring tide", "skip", "", "cove", "undo turn", "sheet"]
    shown = run("play", "l", typed=[*typed, "fix watch player", "run watch", "done", "status"])
    assert "Alarm runs from 1 to 5, not 9" in shown
    assert "Harbour Place 2 Cargo" in shown
    assert "Cove Wealth 1, coastal yes, lit no" in shown
    assert "Watch player Eligible" in shown


def test_a_new_game_needs_a_scenario_or_a_guided_pack(run):
    assert "the --pack of a guided game (arjuna, lanterns)" in run("new", "x", status=2)


@pytest.mark.parametrize("flag", ["--bot-deck real", "--events virtual", "--no-table", "--no-win-early"])
def test_an_option_that_a_guided_game_lacks_is_refused(run, flag):
    assert f"{flag} needs a --scenario" in run("new", "x", "--pack", "lanterns", *flag.split(), status=2)


def test_a_command_is_no_title_but_a_title_may_begin_like_one(run):
    run("new", "g", "--pack", "arjuna", "--seed", "1")
    shown = run("play", "g", typed=["help fix", "history all", "set punjab foo 1", "Quit India"])
    assert "help fix: which" not in shown
    assert "history all: which" not in shown
    assert "Unknown fact 'foo'" in shown
    assert "Quit India: which faction is first?" in shown
