"""What a player reads about the US and ARVN Special Activities."""

from emptychair.core.grammar import counted
from emptychair.core.spaces import holds
from emptychair.games.fitl.board.pieces import ARVN_FORCES
from emptychair.games.fitl.board.spaces import SAIGON
from emptychair.games.fitl.menus.needs import (
    AN_ARVN_CUBE,
    AN_INSURGENT,
    CITY_OR_PROVINCE,
    COIN_CONTROL,
    HARMLESS,
    OUTSIDE_THE_NORTH,
    SUPPORT,
)
from emptychair.games.fitl.specials.advise import HIDDEN_FORCES, Advise
from emptychair.games.fitl.specials.air_lift import AirLift
from emptychair.games.fitl.specials.air_strike import DEGRADE_HITS, AirStrike
from emptychair.games.fitl.specials.govern import Govern
from emptychair.games.fitl.specials.raid import Raid
from emptychair.games.fitl.specials.transport import LOAD, Transport
from emptychair.rules.menu import Ban, DeedText, Menu, MovementMenu
from emptychair.rules.needs import Need, among, pieces, so_far

_GOVERNED = COIN_CONTROL, SUPPORT, among("a space other than Saigon", ~(1 << SAIGON))
_ROUTE = "a space that Troops or Rangers reach along LoCs free of Insurgents; up to 6, from one origin"
_RANGERS = "an unmoved Ranger next to it, or an Underground Ranger and an Insurgent in it"


class AdviseMenu(Menu[Advise], of=Advise):
    deeds = {
        "sweep": DeedText(
            "ARVN Sweeps in place",
            (CITY_OR_PROVINCE, pieces("ARVN forces", ARVN_FORCES), "a card that is not in Monsoon"),
            idle="a Sweep would find nobody there",
        ),
        "assault": DeedText("ARVN Assaults", (AN_ARVN_CUBE, AN_INSURGENT), idle=HARMLESS),
        "strike": DeedText(
            "Strike with an Irregular or Ranger",
            (
                pieces("an Underground Irregular or Ranger", HIDDEN_FORCES),
                "an Insurgent that is not a Tunneled Base",
            ),
        ),
        "aid": DeedText("Add Aid", "an Advise that has not added Aid yet", forfeit="the 6 Aid"),
    }
    needs_for_any = "Insurgents together with ARVN forces or an Underground Irregular"


class AirLiftMenu(MovementMenu[AirLift], of=AirLift):
    deeds = {
        "move": DeedText(
            "Move pieces here",
            (OUTSIDE_THE_NORTH, "pieces to fly in, from an origin that also counts toward its spaces"),
        ),
    }

    def status(self) -> str:
        seats = self.activity.seats
        others = f"and up to {counted(seats, 'other piece')}" if seats else "only"
        return f"US Troops {others}; an origin counts as a space"


class AirStrikeMenu(Menu[AirStrike], of=AirStrike):
    deeds = {
        "degrade": DeedText(
            "Degrade the Trail (2 hits)",
            (
                so_far("2 hits", lambda it: it.hits_left() >= DEGRADE_HITS),
                so_far(
                    "a Trail that can still fall", lambda it: it.state.trail > it.rules.strike_trail_floor
                ),
                so_far("a Strike that has not degraded the Trail yet", lambda it: not it.has_degraded),
                "a Strike that the cards in play let degrade the Trail",
            ),
        ),
        "strike": DeedText(
            "Strike",
            (
                so_far("a hit to spend", lambda it: it.most_removed()),
                Need("NVA Troops, Active Guerrillas or an open Base", lambda it, space: it.exposed_in(space)),
                Need("a COIN piece", lambda it, space: holds(it.spotted(), space)),
            ),
        ),
    }
    needs_for_any = (
        "a hit to spend, and a COIN piece together with NVA Troops, Active Guerrillas or an open Base"
    )

    def status(self) -> str:
        hits = self.activity.hits
        return "" if hits is None else f"{counted(hits, 'hit')} left"

    def ban(self, deed: str) -> Ban | None:
        card = self.activity.rules.banned.get("degrade_trail")
        return Ban(card) if card and deed == "degrade" else None


class GovernMenu(Menu[Govern], of=Govern):
    deeds = {
        "aid": DeedText("Add Aid", _GOVERNED),
        "patronage": DeedText("Turn Aid into Patronage", (*_GOVERNED, "more ARVN cubes than US Troops")),
    }
    needs_for_any = "COIN Control and Support, outside Saigon"
    settles_at_close = True


class TransportMenu(MovementMenu[Transport], of=Transport):
    deeds = {
        "move": DeedText(
            "Move pieces here",
            (
                OUTSIDE_THE_NORTH,
                so_far(f"room among its {LOAD} pieces", lambda it: it.room()),
                "Troops or Rangers, from its one origin, that reach it along LoCs free of Insurgents",
            ),
        ),
        "hide": DeedText("Finish, turning Rangers Underground", "an Active Ranger"),
    }
    needs_for_any = _ROUTE
    out_of_reach = "a Transport has one origin"

    def status(self) -> str:
        return f"room for {self.activity.room()} more, all from one space"

    def is_minor(self, deed: str) -> bool:
        """Once pieces have moved, Done hides the Rangers too."""
        return deed == "hide" and self.activity.is_done


class RaidMenu(Menu[Raid], of=Raid):
    deeds = {
        "raid": DeedText("Raid", (OUTSIDE_THE_NORTH, _RANGERS)),
    }
    needs_for_any = _RANGERS
