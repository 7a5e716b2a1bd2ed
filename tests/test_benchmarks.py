"""The benchmarks are run by hand, so a rename could break one unseen."""

import runpy
from pathlib import Path

import pytest

BENCH = Path(__file__).parent.parent / "bench"


@pytest.mark.parametrize("script", sorted(BENCH.glob("[a-z]*.py")), ids=lambda script: script.name)
def test_a_benchmark_finds_what_it_imports(script, monkeypatch):
    monkeypatch.syspath_prepend(BENCH)
    assert callable(runpy.run_path(str(script))["main"])
