"""Stored games, which show any change of behaviour as a diff."""

import os
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "games" / "playthroughs"


def told(report):
    lines = (f"  {heading}: {'; '.join(c.text for c in changes)}" for heading, changes in report.by_heading())
    return [report.headline, *lines]


def assert_as_stored(name, lines):
    """After a change that is meant, run with UPDATE_PLAYTHROUGHS=1 and read the diff."""
    stored = FOLDER / f"{name}.txt"
    if os.environ.get("UPDATE_PLAYTHROUGHS"):
        stored.write_text("\n".join(lines) + "\n", encoding="utf-8")
    assert lines == stored.read_text(encoding="utf-8").splitlines()
