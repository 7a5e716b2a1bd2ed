"""What a player reads about the NVA and VC Operations."""

from emptychair.core.grammar import counted
from emptychair.core.groups import NOBODY, Group, size
from emptychair.core.spaces import Space
from emptychair.games.fitl.board.pieces import (
    BASES,
    FORCES,
    GUERRILLAS,
    NVA,
    NVA_TROOPS,
    UNDERGROUND_GUERRILLAS,
    US_BASES,
    US_TROOPS,
    VC,
    VC_ACTIVE,
    VC_BASES,
)
from emptychair.games.fitl.board.spaces import AVAILABLE, LOCS
from emptychair.games.fitl.board.state import track_limit
from emptychair.games.fitl.menus.needs import (
    A_COIN_PIECE,
    A_HIDDEN_VC,
    CADRES,
    CITY_OR_PROVINCE,
    NO_SUPPORT,
    ROOM_FOR_A_BASE,
    base_remark,
)
from emptychair.games.fitl.operations.attack import Attack
from emptychair.games.fitl.operations.march import March
from emptychair.games.fitl.operations.rally import Rally
from emptychair.games.fitl.operations.terror import Terror
from emptychair.rules.deeds import Lane
from emptychair.rules.funds import UNLIMITED, Price
from emptychair.rules.menu import Ban, DeedText, Menu, MovementMenu
from emptychair.rules.needs import own_pieces, pieces, so_far

_NAMED = "the pieces that the Event names"


class RallyMenu(Menu[Rally], of=Rally):
    deeds = {
        "guerrillas": DeedText("Place Guerrillas", (CITY_OR_PROVINCE, NO_SUPPORT, "a Guerrilla to place")),
        "base": DeedText(
            "Replace 2 Guerrillas with a Base",
            (
                CITY_OR_PROVINCE,
                NO_SUPPORT,
                own_pieces("2 of your Guerrillas", GUERRILLAS, 2),
                ROOM_FOR_A_BASE,
                "a Base to place",
            ),
            is_uniform=True,
        ),
        "hide": DeedText(
            "Turn Guerrillas Underground",
            {VC: (NO_SUPPORT, pieces("a VC Base", VC_BASES), pieces("an Active VC Guerrilla", VC_ACTIVE))},
        ),
        "improve_trail": DeedText(
            "Improve the Trail",
            {
                NVA: (
                    so_far("a Trail below 4", lambda it: it.state.trail < track_limit("trail")),
                    so_far("a Rally that has not improved it yet", lambda it: not it.has_improved),
                    "a Rally in only 1 space, under AAA",
                )
            },
        ),
    }
    needs_for_any = "a City or Province without Support"

    def supplies(self) -> list[str]:
        rally = self.activity
        available = rally.state.pieces[AVAILABLE] & (GUERRILLAS | BASES) & rally.own
        names = FORCES.text(available, NOBODY).replace(f"{rally.seat.name} ", "")
        return [*super().supplies(), f"{names or 'nothing'} Available"]

    def ban(self, deed: str) -> Ban | None:
        card = self.activity.rules.banned.get("improve_trail")
        return Ban(card) if card and deed == "improve_trail" else None

    def remark(self, deed: str, space: Space) -> str:
        return base_remark(self.activity) if deed == "base" else ""


class MarchMenu(MovementMenu[March], of=March):
    deeds = {
        "move": DeedText(
            "Move pieces here",
            {
                NVA: "unmoved NVA Troops or Guerrillas next to it or, unless the Trail is 0 or the March is "
                "Limited, a paid way through Laos and Cambodia",
                VC: "unmoved VC Guerrillas next to it",
            },
        ),
    }
    paid_along_the_way = ~LOCS
    out_of_reach = "the way from there takes more Resources or spaces than are left"

    def at_origin(self, origin: Space, destination: Space) -> tuple[str, bool]:
        """The price is named only if it is more, or less, than the destination's own."""
        march, stops = self.activity, self._stops(origin, destination)
        price = Price(march.cost_from(origin, destination), march.fund)
        is_obvious = march.grant.free or (not stops and price.amount == march.toll(destination, destination))
        cost = "" if is_obvious else str(price) or "free"
        return ", ".join(filter(None, [stops, cost])), not stops

    def on_arrival(self, lane: Lane, destination: Space, group: Group) -> str:
        last_stop = self.activity.path(lane.origin, destination)[-2]
        seen = (
            "Guerrillas turn Active" if self.activity.seen_on_arrival(last_stop, destination, group) else ""
        )
        return ", ".join(filter(None, [self._stops(lane.origin, destination), seen]))

    def warning(self, space: Space, pool: Group) -> str:
        if not pool & UNDERGROUND_GUERRILLAS:
            return ""
        cover = self.activity.cover(space)
        if self.activity.arrived.get(space) and 0 < cover < UNLIMITED:
            return f"Guerrillas turn Active if over {cover} cross one border, earlier ones included"
        if cover >= size(pool):
            return ""
        return f"Guerrillas turn Active if over {cover} move" if cover else "Guerrillas turn Active"

    def _stops(self, origin: Space, destination: Space) -> str:
        stops = len(self.activity.path(origin, destination)) - 2
        return counted(stops, "Trail stop") if stops > 0 else ""


class AttackMenu(Menu[Attack], of=Attack):
    deeds = {
        "troops": DeedText(
            "Attack with Troops", {NVA: (pieces("NVA Troops", NVA_TROOPS), A_COIN_PIECE, _NAMED)}
        ),
        "guerrillas": DeedText(
            "Attack with Guerrillas", (own_pieces("one of your Guerrillas", GUERRILLAS), A_COIN_PIECE, _NAMED)
        ),
    }
    needs_for_any = {NVA: "NVA Troops or Guerrillas and a COIN piece", VC: "a VC Guerrilla and a COIN piece"}
    kinds_matter = True

    def remark(self, deed: str, space: Space) -> str:
        if deed != "guerrillas":
            return ""
        guerrillas = self.activity.state.count(GUERRILLAS & self.activity.own, space)
        return f"hits on {guerrillas} or less" if guerrillas < 6 else "cannot miss"

    def warning(self, space: Space, pool: Group) -> str:
        return "each US Troop or Base costs you a piece" if pool & (US_TROOPS | US_BASES) else ""


class TerrorMenu(Menu[Terror], of=Terror):
    deeds = {
        "terror": DeedText(
            "Terror", {NVA: "NVA Troops or an Underground NVA Guerrilla", VC: (A_HIDDEN_VC, CADRES)}
        ),
    }
    needs_for_any = {NVA: "NVA Troops or an Underground NVA Guerrilla", VC: "an Underground VC Guerrilla"}
