"""What a player reads about the NVA and VC Special Activities."""

from emptychair.core.spaces import holds
from emptychair.games.fitl.board.pieces import NVA_BASES, NVA_PIECES, VC_PIECES
from emptychair.games.fitl.menus.needs import A_COIN_PIECE, A_HIDDEN_VC, AN_ARVN_CUBE, NO_COIN_CONTROL
from emptychair.games.fitl.specials.ambush import Ambush
from emptychair.games.fitl.specials.bombard import Bombard
from emptychair.games.fitl.specials.infiltrate import PROMOTE, Infiltrate
from emptychair.games.fitl.specials.subvert import Subvert
from emptychair.games.fitl.specials.tax import Tax
from emptychair.rules.menu import DeedText, Menu
from emptychair.rules.needs import Need, pieces


class InfiltrateMenu(Menu[Infiltrate], of=Infiltrate):
    deeds = {
        "troops": DeedText("Place Troops", (pieces("an NVA Base", NVA_BASES), "a Troop to place")),
        "take_over": DeedText(
            "Take over from the VC",
            (
                Need(
                    "more NVA than VC pieces",
                    lambda it, space: it.state.count(NVA_PIECES, space) > it.state.count(VC_PIECES, space),
                ),
                "a VC piece or Opposition",
            ),
        ),
    }
    needs_for_any = "an NVA Base, or more NVA than VC pieces together with a VC piece or Opposition"
    extras = (PROMOTE.name,)


class BombardMenu(Menu[Bombard], of=Bombard):
    deeds = {
        "bombard": DeedText(
            "Bombard",
            (
                Need("3 NVA Troops in or next to the space", lambda it, space: holds(it.in_range(), space)),
                "3 COIN Troops, or 1 with a COIN Base",
            ),
        ),
    }
    needs_for_any = "3 COIN Troops, or 1 with a COIN Base, and 3 NVA Troops in or next to the space"


class AmbushMenu(Menu[Ambush], of=Ambush):
    deeds = {
        "ambush": DeedText(
            "Ambush",
            (
                A_COIN_PIECE,
                "an Underground Guerrilla that has just Marched or can pay to Attack, in the enemy's "
                "space or on a LoC beside it",
            ),
            is_aimed=True,
        ),
    }


class TaxMenu(Menu[Tax], of=Tax):
    deeds = {
        "tax": DeedText("Tax", (A_HIDDEN_VC, NO_COIN_CONTROL), idle="it has no Population or Econ to Tax"),
    }


class SubvertMenu(Menu[Subvert], of=Subvert):
    deeds = {
        "remove": DeedText("Remove up to 2 ARVN cubes", (A_HIDDEN_VC, AN_ARVN_CUBE)),
        "replace": DeedText("Replace 1 ARVN cube with a Guerrilla", (A_HIDDEN_VC, AN_ARVN_CUBE)),
    }
    settles_at_close = True
