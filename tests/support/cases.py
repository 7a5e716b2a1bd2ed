"""The recorded cases in tests/conformance."""

import gzip
import json
import tomllib
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "conformance"


@cache
def cases(name):
    with gzip.open(FOLDER / "cases" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def request(case):
    return {key: case[key] for key in ("position", "dice", "ties")}


def expected(case):
    before, changes = case["position"], case["changes"]
    return before | changes | {"spaces": before["spaces"] | changes.get("spaces", {})}


@cache
def divergent_ids():
    entries = tomllib.loads((FOLDER / "divergences.toml").read_text(encoding="utf-8"))["divergence"]
    return {case for entry in entries for case in entry["cases"]}
