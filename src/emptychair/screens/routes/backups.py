"""Backing up all the games, and bringing them back."""

import tempfile
from pathlib import Path

from emptychair.core.errors import UserError
from emptychair.core.files import using
from emptychair.screens.exchange import Fields, Response, redirect
from emptychair.screens.rendering import render
from emptychair.screens.router import Router, Visit
from emptychair.screens.site import Site
from emptychair.table.saves.backups import Backup, backups_in, name_for_today
from emptychair.table.transfer.restoring import MAX_IMPORT_BYTES, restore

router = Router("/backups")


@router.get("")
def backups(visit: Visit) -> Response:
    return render("backups.html", backups=backups_in(visit.site.store.folder), most_bytes=MAX_IMPORT_BYTES)


@router.get("/download")
def download(visit: Visit) -> Response:
    with tempfile.TemporaryDirectory() as folder:
        visit.site.store.back_up(path := Path(folder, name_for_today()))
        return Response(path.read_bytes(), media_type="application/vnd.sqlite3", file_name=path.name)


@router.post("/restore")
def bring_back(visit: Visit) -> Response:
    visit.site.note_restore(restore(visit.site.store, visit.site.shelf, _chosen(visit.site, visit.form).path))
    return redirect("/")


@router.post("/decline")
def decline(visit: Visit) -> Response:
    with using("the backup"):
        _chosen(visit.site, visit.form).mark(is_offered=False)
    return redirect("/")


def _chosen(site: Site, form: Fields) -> Backup:
    for backup in backups_in(site.store.folder):
        if backup.path.name == form.get("backup"):
            return backup
    raise UserError("that backup is no longer there; choose another")
