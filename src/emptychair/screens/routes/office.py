"""Entering who holds a game's office, whose power then stands on the play screen as a reminder."""

from emptychair.core.errors import UserError, unknown
from emptychair.core.names import slug
from emptychair.screens.exchange import Response
from emptychair.screens.rendering import render_game
from emptychair.screens.router import Router, Visit
from emptychair.screens.site import to_game
from emptychair.table.packs.own_pack import OwnPack
from emptychair.table.table import Table

router = Router("/games/{#game}")

_LONGEST_NAME, _LONGEST_POWER = 40, 300


def _office(table: Table) -> str:
    if not (office := table.glance().office):
        raise UserError("this game has no office to fill")
    return office


@router.get("/office")
def offer(visit: Visit) -> Response:
    _office(table := visit.table)
    limits = {"longest_name": _LONGEST_NAME, "longest_power": _LONGEST_POWER}
    return render_game("office.html", table, None, None, powers=table.pack.powers, **limits)


@router.post("/office")
def appoint(visit: Visit) -> Response:
    """With no power, the name is one that the pack has. With one, it is kept under that name."""
    table = visit.unchanged_table()
    office, known = _office(table), table.pack.powers
    name, power = (" ".join(visit.form.get(field, "").split()) for field in ("name", "power"))
    name = next((one for one in known if slug(one) == slug(name)), name)
    if not power and name not in known:
        raise UserError(unknown(office, name, known))
    if power:
        if not slug(name) or len(name) > _LONGEST_NAME or len(power) > _LONGEST_POWER:
            raise UserError(
                f"give a name of 1 to {_LONGEST_NAME} letters, and a power of at most {_LONGEST_POWER}"
            )
        table.keep_what_was_looked_up()
        OwnPack(visit.site.shelf, table.saved.pack).save([(("powers", name), power)])
        table.refresh()
    standing = table.glance_on_table().reminders
    reminders = [{"text": text, "until": until} for text, until in standing if until != "replaced"]
    reminders.append({"text": f"{office} {name}: {power or known[name]}", "until": "replaced"})
    table.correct({"position": {"reminders": reminders}})
    return to_game(table)
