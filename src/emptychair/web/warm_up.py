"""Does at start-up the compiling that the first taps would otherwise wait for."""

import gc

from emptychair.core.questions import Recorded
from emptychair.games.registry import installed_games
from emptychair.games.shelf import Shelf
from emptychair.screens.app import routes
from emptychair.screens.templating import templates

_STEPS = 60


def warm_up(shelf: Shelf) -> None:
    list(routes())
    for name in templates.list_templates():
        templates.get_template(name)
    for game in installed_games().values():
        if game.demos:
            # A pack's expressions are compiled on first use, so let its bots play for a while.
            pack, tabletop = shelf.pack(game), game.tabletop
            options = {"scenario": game.scenarios[0], "components": {"events": "virtual"}}
            snapshot = tabletop.new(options, pack, 0).snapshot
            for _ in range(_STEPS):
                if tabletop.next_step(snapshot).kind != "over":
                    snapshot = tabletop.play(snapshot, pack, Recorded()).snapshot
    # Otherwise a tap now and then waits for a search for garbage.
    gc.freeze()
    gc.set_threshold(20_000)
