"""What earlier releases saved opens on the site, whose SQLite and files are not those of a computer."""

import gzip
import json
from pathlib import Path

import pytest

RELEASES = sorted((Path(__file__).parents[2] / "formats").glob("[0-9]*"))

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def sample(path):
    return gzip.decompress(path.read_bytes())


def bring_packs(phone, release):
    for path in sorted(release.glob("packs/*.toml")):
        phone.upload(path.name, path.read_bytes())
        assert phone.text("#toast") == "", path.name
        subject = "pack" if path.stem.startswith("my-") else f"The pack {path.stem}"
        assert f"{subject} is here." in phone.text("#news")


def is_whole(phone, written):
    """Whether the game on the screen has the turns of that export, and stands at the same one."""
    found = json.loads(phone.export())
    turns = [
        [(turn["parent"], turn["kind"], turn["answers"]) for turn in game["turns"]]
        for game in (found, written)
    ]
    return found["head"] == written["head"] and turns[0] == turns[1]


def test_the_file_of_saved_games_is_restored(phone, release):
    bring_packs(phone, release)
    phone.upload("games.sqlite3", sample(release / "games.sqlite3.gz"))
    exports = sorted(release.glob("export-*"))
    assert phone.text("#toast") == ""
    assert phone.text("#news").count(" is back.") == len(exports)
    phone.page.reload()
    phone.ready()
    for number, path in enumerate(exports, 1):
        phone.go_to(f"/games/{number}")
        assert phone.has("[data-game]"), phone.text("#app")
        assert is_whole(phone, json.loads(sample(path))), path.name


def test_exports_and_positions_are_imported(phone, release):
    bring_packs(phone, release)
    for path in sorted(release.glob("export-*")):
        phone.upload(path.stem, sample(path))
        assert phone.text("#toast") == "", path.name
        assert is_whole(phone, json.loads(sample(path))), path.name
    for name, position in json.loads(sample(release / "positions.json.gz")).items():
        phone.upload(f"{name}.json", json.dumps(position).encode("utf-16"))
        assert (phone.text("#toast"), phone.text("h1")) == ("", name)
