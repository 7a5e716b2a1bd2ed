"""What each deed is called, and what it needs of a space."""

from collections.abc import Mapping
from typing import Any, ClassVar

from emptychair.core.grammar import counted
from emptychair.core.spaces import Space, holds
from emptychair.games.gandhi.actions.base import Operation
from emptychair.games.gandhi.board.pieces import CONGRESS, LEAGUE, NONVIOLENT, REVOLUTIONARIES
from emptychair.games.gandhi.campaign.redeploy import Redeploy
from emptychair.games.gandhi.campaign.support import FreeBase, Imperialism, Programme
from emptychair.games.gandhi.needs import (
    A_CITY,
    A_CRISIS,
    A_CUBE,
    A_GUERRILLA,
    A_HIDDEN_GUERRILLA,
    A_PROTEST_MARKER,
    A_PROVINCE,
    A_RECRUIT,
    A_SEPOY,
    A_STATE,
    AN_OWN_ACTIVIST,
    BELOW_ACTIVE_OPPOSITION,
    BELOW_ACTIVE_SUPPORT,
    FREE_OF_CONTROL,
    POPULATION,
    by_ruling,
    condition,
    protests_to_place,
)
from emptychair.games.gandhi.operations.assault import Assault
from emptychair.games.gandhi.operations.attack import Attack
from emptychair.games.gandhi.operations.civil_disobedience import CivilDisobedience
from emptychair.games.gandhi.operations.demonstrate import Demonstrate
from emptychair.games.gandhi.operations.deploy import Deploy
from emptychair.games.gandhi.operations.garrison import Garrison
from emptychair.games.gandhi.operations.march import March
from emptychair.games.gandhi.operations.non_cooperation import NonCooperation
from emptychair.games.gandhi.operations.rally import Rally
from emptychair.games.gandhi.operations.sweep import Sweep
from emptychair.games.gandhi.operations.unrest import Unrest
from emptychair.games.gandhi.specials.aid import Aid
from emptychair.games.gandhi.specials.assassinate import Assassinate
from emptychair.games.gandhi.specials.govern import Govern
from emptychair.games.gandhi.specials.infiltrate import Infiltrate
from emptychair.games.gandhi.specials.martial_law import MartialLaw
from emptychair.games.gandhi.specials.negotiate import Negotiate
from emptychair.games.gandhi.specials.persuade import Persuade
from emptychair.games.gandhi.specials.satyagraha import Satyagraha
from emptychair.games.gandhi.specials.treaty import Treaty
from emptychair.rules.menu import DeedText, Menu, MovementMenu
from emptychair.rules.needs import Need, Requirement

_LOWERS_RESTRAINT = "Restraint then falls by 1"


class _Ruled(Menu[Any]):
    """For an activity of whose spaces a ruling may ask more."""

    rulings: ClassVar[Mapping[str, str]] = {}
    """By deed. "{faction}" stands for the one that acts."""

    def ruling(self, deed: str) -> str:
        return self.rulings.get(deed, "").format(faction=self.activity.faction)

    def needs(self, deed: str) -> Requirement:
        needs = super().needs(deed)
        parts = needs.get(self.activity.faction, ()) if isinstance(needs, dict) else needs
        if not (parts and (ruling := self.ruling(deed))):
            return parts
        every = (*by_ruling(self.activity, ruling), *((parts,) if isinstance(parts, str) else parts))
        return tuple({part.words if isinstance(part, Need) else part: part for part in every}.values())


class _Counted(_Ruled):
    """For an Operation of Congress or the League, of which only some spaces count toward its limit."""

    def status(self) -> str:
        return ", ".join(filter(None, [self.count(), self.outlook()]))

    def count(self) -> str:
        operation: Operation = self.activity
        if operation.faction not in NONVIOLENT or operation.is_limited:
            return ""
        if left := operation.counted_left():
            return f"{counted(left, 'space')} left, plus any with {operation.frees_a_space}"
        return f"only spaces with {operation.frees_a_space} are left"

    def outlook(self) -> str:
        """What else a player should know before choosing a space."""
        return ""

    def shut_out(self, deed: str, space: Space) -> str:
        operation: Operation = self.activity
        if not operation.spent_up() or holds(operation.unselected(), space):
            return ""
        return f"this {operation.title} may now use only spaces with {operation.frees_a_space}"


class AssaultMenu(_Ruled, of=Assault):
    rulings = {"assault": "assault.where"}
    deeds = {"assault": DeedText("Assault", (A_CUBE, "enough cubes for a hit on an Active piece"))}


class AttackMenu(_Ruled, of=Attack):
    rulings = {"attack": "attack.where"}
    deeds = {"attack": DeedText("Attack", (A_GUERRILLA, "a piece that it can remove"))}


class CivilDisobedienceMenu(_Counted, MovementMenu[CivilDisobedience], of=CivilDisobedience):
    acts_in_place = True
    rulings = {"protest": "demonstrate.disobedience"}
    deeds = {
        "protest": DeedText("Place Protest", (condition("no_protest"), A_PROTEST_MARKER)),
        "move": DeedText(
            "Move Activists onto Railways",
            "a Railway next to Activists in a space of this Operation",
            is_rare=True,
        ),
    }

    def status(self) -> str:
        if self.activity.is_done and not self.activity.legal("protest"):
            return "Activists may now move onto a Railway" if self.activity.legal("move") else ""
        return super().status()

    def outlook(self) -> str:
        left = protests_to_place(self.activity)
        return "" if left is None else f"{counted(left, 'Protest')} to place"

    def shut_out(self, deed: str, space: Space) -> str:
        return "" if deed == "move" else super().shut_out(deed, space)


class DemonstrateMenu(_Counted, MovementMenu[Demonstrate], of=Demonstrate):
    rulings = {"move": "demonstrate.where"}
    deeds = {"move": DeedText("Move Activists", (condition("no_railway"), "Activists that can reach it"))}

    def outlook(self) -> str:
        if protests_to_place(self.activity) == 0:
            return "no Protest marker is left"
        return "a Protest follows where the Raj lacks Control"


class DeployMenu(Menu[Deploy], of=Deploy):
    deeds = {
        "place": DeedText("Place cubes", (A_CITY, "such a cube to place")),
        "troops": DeedText("Place Troops", (A_CITY, "such a cube to place")),
        "sepoys": DeedText("Place Sepoys", (A_CITY, "such a cube to place")),
    }


class GarrisonMenu(MovementMenu[Garrison], of=Garrison):
    deeds = {
        "move": DeedText("Move cubes", "Raj Control, and cubes that can travel there by Railways and Cities"),
    }


class MarchMenu(MovementMenu[March], of=March):
    deeds = {
        "move": DeedText(
            "Move Guerrillas", "Guerrillas next to it, or Underground ones that can travel there"
        ),
    }


class NonCooperationMenu(_Counted, of=NonCooperation):
    deeds = {
        "shift": DeedText(
            "Shift toward Active Opposition",
            (condition("protest"), AN_OWN_ACTIVIST, POPULATION, FREE_OF_CONTROL, BELOW_ACTIVE_OPPOSITION),
        ),
    }

    def count(self) -> str:
        """Each of its spaces has a Protest, so for Congress none counts."""
        return "" if self.activity.faction == CONGRESS else super().count()

    def outlook(self) -> str:
        return _LOWERS_RESTRAINT


class RallyMenu(_Counted, of=Rally):
    rulings = {"place": "rally.{faction}", "base": "rally.{faction}"}
    deeds = {
        "place": DeedText(
            "Place Activists or Guerrillas",
            {CONGRESS: (POPULATION, A_RECRUIT), LEAGUE: (A_RECRUIT,), REVOLUTIONARIES: (A_RECRUIT,)},
        ),
        "base": DeedText(
            "Place Base",
            dict.fromkeys((LEAGUE, REVOLUTIONARIES), "as many pieces as Unity, and a Base with room for it"),
        ),
    }

    def label(self, deed: str) -> str:
        if deed != "place":
            return super().label(deed)
        return "Place Activists" if self.activity.faction in NONVIOLENT else "Place Guerrillas"


class SweepMenu(_Ruled, MovementMenu[Sweep], of=Sweep):
    rulings = {"move": "movement.sweep_where", "search": "movement.sweep_where"}
    deeds = {
        "move": DeedText("Move cubes", "cubes that can reach it"),
        "search": DeedText("Sweep in place", (A_HIDDEN_GUERRILLA, "a cube that can Sweep")),
    }


class UnrestMenu(Menu[Unrest], of=Unrest):
    deeds = {
        "unrest": DeedText(
            "Place Unrest", "an Underground Guerrilla or, in a Crisis, Activists of both factions"
        ),
    }

    def status(self) -> str:
        return _LOWERS_RESTRAINT


class AidMenu(Menu[Aid], of=Aid):
    deeds = {
        "hide": DeedText("Go Underground", "an Active Guerrilla"),
        "earn": DeedText("Gain Resources", (A_HIDDEN_GUERRILLA, POPULATION)),
    }


class AssassinateMenu(Menu[Assassinate], of=Assassinate):
    deeds = {
        "remove": DeedText(
            "Remove an Active piece", "this turn's Unrest, and an Active piece other than Gandhi"
        ),
    }


class GovernMenu(_Ruled, of=Govern):
    rulings = {"shift": "imperialism.govern"}
    deeds = {
        "remove": DeedText("Remove an Active piece", (A_CUBE, "an Active piece other than Gandhi")),
        "calm": DeedText("Remove Protest or Strike", (A_CUBE, "a Protest or Strike with no Activist")),
        "shift": DeedText(
            "Imperialism",
            (A_CUBE, POPULATION, condition("no_adversary"), BELOW_ACTIVE_SUPPORT, "a step to spend"),
        ),
    }


class InfiltrateMenu(_Ruled, of=Infiltrate):
    deeds = {
        "replace": DeedText(
            "Replace an adversary",
            {
                LEAGUE: (A_RECRUIT, "a Sepoy or a Guerrilla"),
                REVOLUTIONARIES: (A_HIDDEN_GUERRILLA, A_RECRUIT, "a Sepoy or an Activist"),
            },
        ),
        "protest": DeedText(
            "Replace a Protest",
            {
                LEAGUE: (A_RECRUIT, condition("protest")),
                REVOLUTIONARIES: (A_HIDDEN_GUERRILLA, A_RECRUIT, condition("protest")),
            },
        ),
        "state": DeedText(
            "Place Muslim State", {LEAGUE: (A_CRISIS, A_PROVINCE, "a space that can become a Muslim State")}
        ),
        "base": DeedText(
            "Place Base",
            {REVOLUTIONARIES: (A_CRISIS, condition("no_city"), FREE_OF_CONTROL, "a Base with room for it")},
        ),
    }

    def ruling(self, deed: str) -> str:
        if self.activity.faction == LEAGUE:
            return "satyagraha.infiltrate"
        return "bases.in_crisis" if deed == "base" else ""


class MartialLawMenu(_Ruled, of=MartialLaw):
    rulings = {"impose": "treaty.martial_law"}
    deeds = {"impose": DeedText("Martial Law", (A_CUBE, "a Protest or an Activist that is open to it"))}


class NegotiateMenu(_Ruled, of=Negotiate):
    rulings = {"state": "negotiate.state"}
    deeds = {
        "free": DeedText("Free Gandhi", {CONGRESS: "Gandhi in Jail"}),
        "dissolve": DeedText("Remove Muslim State", {CONGRESS: "a Muslim State"}),
        "calm": DeedText("Remove Unrest", {LEAGUE: "Unrest"}),
        "state": DeedText("Place Muslim State", {LEAGUE: (A_PROVINCE, "a Muslim State marker to place")}),
    }

    def needs(self, deed: str) -> Requirement:
        if deed:
            return super().needs(deed)
        if self.activity.faction == CONGRESS:
            return "Gandhi in Jail, or a Muslim State"
        return "Unrest, or a Province that can become a Muslim State"

    def status(self) -> str:
        return "Restraint then rises by 1"


class PersuadeMenu(_Ruled, of=Persuade):
    rulings = {"remove": "persuade.where", "show": "persuade.where"}
    deeds = {
        "remove": DeedText("Remove an Active adversary", "an Active adversary that can be Persuaded"),
        "show": DeedText("Activate Guerrillas", (A_HIDDEN_GUERRILLA, "an Activist to find it")),
    }


class SatyagrahaMenu(Menu[Satyagraha], of=Satyagraha):
    deeds = {
        "join": DeedText("Move Gandhi and place an Activist", "a space that Gandhi can reach"),
        "calm": DeedText(
            "Move Gandhi and remove Protest and Unrest", "Protest or Unrest, within Gandhi's reach"
        ),
    }


class TreatyMenu(MovementMenu[Treaty], of=Treaty):
    deeds = {
        "remove": DeedText("Remove Active pieces", (A_STATE, A_SEPOY, "an Active piece other than Gandhi")),
        "move": DeedText("Move Sepoys", (A_STATE, "Sepoys that can reach it")),
    }


class RedeployMenu(_Ruled, MovementMenu[Redeploy], of=Redeploy):
    rulings = {"move": "redeploy.{faction}"}
    deeds = {"move": DeedText("Move pieces", "unmoved pieces elsewhere")}


class ImperialismMenu(_Ruled, of=Imperialism):
    rulings = {"shift": "imperialism.round"}
    deeds = {"shift": DeedText("Imperialism", (POPULATION, BELOW_ACTIVE_SUPPORT, "a step to spend"))}


class ProgrammeMenu(_Ruled, of=Programme):
    rulings = {"shift": "support.programme"}
    deeds = {"shift": DeedText("Shift toward Active Opposition", (POPULATION, BELOW_ACTIVE_OPPOSITION))}


class FreeBaseMenu(_Ruled, of=FreeBase):
    rulings = {"base": "support.{faction}_base"}
    deeds = {"base": DeedText("Place Base", "a Base with room for it")}
