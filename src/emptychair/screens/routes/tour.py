"""The worked turn, as a short tour of the game screen. It saves nothing."""

from emptychair.games.registry import installed_games
from emptychair.screens.board import marks_of
from emptychair.screens.exchange import Response
from emptychair.screens.reasons import explained
from emptychair.screens.rendering import board_values, render
from emptychair.screens.router import Router, Visit
from emptychair.table.demo import worked_turn

router = Router()


@router.get("/tour/{name}")
def tour(visit: Visit) -> Response:
    name = visit.path["name"]
    step = min(visit.query.number_if_any("step", "the step") or 1, 3)
    turn = worked_turn(name)
    game = installed_games()[turn.before["game"]]
    tabletop, pack = game.tabletop, visit.site.shelf.pack(game, game.demos[name].request.get("pack"))
    snapshot = tabletop.adopt(turn.after if step == 2 else turn.before, pack, 0).snapshot
    glance = tabletop.glance(snapshot, pack)
    marks, before, values = explained(
        tabletop,
        pack,
        tabletop.adopt(turn.before, pack, 0).snapshot,
        turn.report,
        turn.trace,
        visit.query.all("space"),
        visit.query.number_if_any("at", "the choice"),
    )
    marks, glance = (marks_of(turn.lines), glance) if step == 2 else (marks, before)
    return render(
        "tour.html",
        **board_values(glance, marks),
        lines=turn.lines,
        own_pack="",
        name=name,
        step=step,
        intro=turn.intro,
        next_step=tabletop.next_step(snapshot),
        glossary=game.vocabulary.glossary,
        **values,
    )
