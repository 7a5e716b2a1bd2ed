"""The odds so far, as a piece of page that odds.js asks for again until they are final."""

from emptychair.screens.exchange import Response
from emptychair.screens.rendering import render
from emptychair.screens.router import Router, Visit

router = Router("/games/{#game}")


@router.get("/odds")
def odds(visit: Visit) -> Response:
    table = visit.table
    view, coach = table.view(), table.game.coach
    so_far = visit.site.forecasters[table.saved.id].odds(table.game, table.pack, table.snapshot(view.turn))
    return render(
        "odds.html",
        odds=so_far,
        prospects={prospect.faction: prospect for prospect in so_far.prospects},
        factions=table.glance().factions,
        stand_ins=coach.stand_ins(table.snapshot(view.turn), table.pack) if coach else "",
        is_mid_turn=view.so_far is not None,
    )
