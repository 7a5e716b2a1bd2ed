"""The owner's packs as files: sharing, merging, replacing and deleting them, and their earlier versions."""

import json
from contextlib import suppress
from urllib.parse import quote

from emptychair.bot.pack.loading import MAX_BYTES
from emptychair.core.errors import UserError
from emptychair.core.grammar import counted, listing
from emptychair.games.lookup import game_of
from emptychair.screens.exchange import Response, redirect
from emptychair.screens.rendering import render
from emptychair.screens.router import Router, Visit
from emptychair.screens.site import Site
from emptychair.table.packs.merging import waiting_copy
from emptychair.table.packs.own_pack import OwnPack
from emptychair.table.packs.pack_files import add_pack, news_of
from emptychair.table.packs.stored_pack import OWN, StoredPack, stored_packs
from emptychair.table.packs.wording import differences, versions_of

router = Router("/packs")

VERSIONS_SHOWN = 10


@router.get("")
def all_packs(visit: Visit) -> Response:
    packs = [(pack, _kind(pack), waiting_copy(pack)) for pack in stored_packs(visit.site.shelf)]
    return render("packs/files.html", packs=packs, news=visit.site.take_news(), most_bytes=MAX_BYTES)


@router.post("/import", lambda _: MAX_BYTES)
def bring_in(visit: Visit) -> Response:
    """The body is the file itself."""
    merged = add_pack(visit.site.shelf, visit.query.get("file", ""), visit.body)
    visit.site.news = [news_of(merged)]
    return _to(merged.pack, "compare" if merged.differing else "file")


@router.get("/{pack}/file")
def file(visit: Visit) -> Response:
    pack, start = _pack(visit), visit.query.number_if_any("from", "the version") or 0
    has_older = len(pack.versions()) + pack.exists() > start + VERSIONS_SHOWN
    return render(
        "packs/file.html",
        pack=pack,
        kind=_kind(pack),
        has_editor=pack.name.startswith(OWN) and pack.exists(),
        news=visit.site.take_news(),
        copy=waiting_copy(pack),
        versions=versions_of(pack, start, VERSIONS_SHOWN),
        older=start + VERSIONS_SHOWN if has_older else None,
        needed_by=_needed_by(visit.site, pack),
        most_bytes=MAX_BYTES,
    )


@router.get("/{pack}/export")
def export(visit: Visit) -> Response:
    pack = _pack(visit)
    return Response(pack.export(), media_type="text/plain", file_name=f"{pack.name}.toml")


@router.post("/{pack}/replace", lambda _: MAX_BYTES)
def replace(visit: Visit) -> Response:
    """The body is the file itself."""
    (pack := _pack(visit)).replace(visit.body)
    visit.site.news = ["The pack now says what that file says. What it said before is an earlier version."]
    return _to(pack, "file")


@router.post("/{pack}/restore")
def restore(visit: Visit) -> Response:
    pack, version = _pack(visit), visit.form.number("version", "the version")
    pack.restore(version)
    visit.site.news = [f"Version {version} is back."]
    return _to(pack, "file")


@router.post("/{pack}/delete")
def delete(visit: Visit) -> Response:
    pack = _pack(visit)
    if needed_by := _needed_by(visit.site, pack):
        raise UserError(f"this pack is in use, so first delete {needed_by}")
    subject = pack.subject
    pack.delete()
    visit.site.news = [f"{subject} is deleted. You can still bring it back."]
    return redirect("/packs")


@router.get("/{pack}/compare")
def compare(visit: Visit) -> Response:
    pack = _pack(visit)
    if not (copy := waiting_copy(pack)):
        return _to(pack, "file")
    try:
        found, fault = differences(copy), ""
    except UserError as error:
        found, fault = [], str(error)
    rows = [(json.dumps(difference.place), difference) for difference in found]
    news = visit.site.take_news()
    return render("packs/compare.html", pack=pack, copy=copy.path.stem, rows=rows, fault=fault, news=news)


@router.post("/{pack}/compare")
def choose(visit: Visit) -> Response:
    pack, form = _pack(visit), visit.form
    copy = waiting_copy(pack)
    if not copy or copy.path.stem != form.get("copy"):
        raise UserError("that copy has been dealt with already; nothing was changed")
    ticked = set(form.values())
    chosen = [
        entry.place
        for entry in copy.differing
        if form.get("take") == "all" or json.dumps(entry.place) in ticked
    ]
    copy.settle(chosen)
    took = f"You took {counted(len(chosen), 'entry', 'entries')} from the copy."
    visit.site.news = [took if chosen else "You kept all of yours."]
    return _to(pack, "compare")


def _pack(visit: Visit) -> StoredPack:
    """A shipped pack's name stands for the owner's own record on top of it."""
    shelf, name = visit.site.shelf, visit.path["pack"]
    pack = StoredPack(shelf, name)
    if pack.exists() or pack.versions():
        return pack
    own = OwnPack(shelf, name)
    own.load()
    return own


def _to(pack: StoredPack, screen: str) -> Response:
    return redirect(f"/packs/{quote(pack.name, safe='')}/{screen}")


def _kind(pack: StoredPack) -> str:
    if not pack.exists():
        return "Deleted" if pack.versions() else "Nothing is entered yet"
    with suppress(UserError):
        title = pack.shelf.pack(game_of(pack.shelf, pack.name), pack.name).title
        return f"What you entered for {title}" if pack.name.startswith(OWN) else f"House rules for {title}"
    return "It has a fault, so it cannot be played"


def _needed_by(site: Site, pack: StoredPack) -> str:
    """The games that play by it, and the packs that extend it."""
    games = [saved.name for saved in site.store.games() if site.shelf.located(saved.pack) == pack.name]
    others = (other for other in stored_packs(site.shelf) if (other.data() or {}).get("extends") == pack.name)
    users = [*games, *(f"the pack {other.name}" for other in others)]
    return listing(users) if users else ""
