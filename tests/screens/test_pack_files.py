"""Import a file takes house rules, since the site has no folder to put them in."""

from html import unescape

import pytest

from emptychair.screens.app import respond
from emptychair.screens.exchange import Request

BOLD = b'format = 1\nextends = "trung"\n'


def upload(visitor, file, content):
    return unescape(
        respond(visitor.site, Request("POST", f"/import?file={file}", content, follows=True)).body
    )


def test_imported_house_rules_can_be_played_and_are_never_replaced(visitor, tmp_path):
    assert "The pack bold is here." in upload(visitor, "bold.toml", BOLD)
    assert visitor.post("/new", name="Bold", scenario="short", pack="bold").location == "/games/1"
    assert "is here already" in upload(visitor, "bold.TOML", BOLD)
    assert "bold is here already" in upload(visitor, "bold.toml.txt", BOLD)
    assert "1 entry" in upload(visitor, "Bold.toml", BOLD + b"[cards.P]\nactivation = 1\n")
    assert (tmp_path / "packs" / "bold.toml").read_bytes() == BOLD


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("bold.toml", BOLD + b"[cards.P]\nfront = 3\n", "old.toml: cards.P.front"),
        ("bold.toml", b'format = 1\nextends = "house"\n', "unknown pack 'house'"),
        ("trung.toml", BOLD, "rename the file"),
        ("../bold.toml", BOLD, "a short, plain name"),
    ],
)
def test_a_pack_that_cannot_be_used_is_refused_with_its_cause(visitor, tmp_path, file, content, cause):
    assert cause in upload(visitor, file, content)
    assert list(tmp_path.rglob("*.toml")) == []
