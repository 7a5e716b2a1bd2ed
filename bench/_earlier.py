"""The source of an earlier commit, for the benchmarks that time it side by side with today's."""

import io
import subprocess
import tarfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def source_of(commit: str, folder: Path) -> Path:
    """Unpacks it in the folder, and gives the path to import it from. Needs git and the project's history."""
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", commit, "src"])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder)
    return folder / "src"
