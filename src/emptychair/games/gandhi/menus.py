"""What each deed is called, and what it needs of a space."""

from typing import Any

from emptychair.core.grammar import counted
from emptychair.games.gandhi.actions.base import Operation
from emptychair.games.gandhi.board.pieces import CONGRESS, LEAGUE, NONVIOLENT, REVOLUTIONARIES
from emptychair.games.gandhi.campaign.redeploy import Redeploy
from emptychair.games.gandhi.campaign.support import FreeBase, Imperialism, Programme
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


class _Counted(Menu[Any]):
    """For an Operation of Congress or the League, of which only some spaces count toward its limit."""

    def status(self) -> str:
        operation: Operation = self.activity
        if operation.faction not in NONVIOLENT or operation.is_limited:
            return ""
        return f"{counted(operation.counted_left(), 'space')} left without {operation.frees_a_space}"


class AssaultMenu(Menu[Assault], of=Assault):
    deeds = {
        "assault": DeedText("Assault", "enough cubes for a hit, and an Active piece to take it"),
    }


class AttackMenu(Menu[Attack], of=Attack):
    deeds = {
        "attack": DeedText("Attack", "a Guerrilla, and a piece that it can remove"),
    }


class CivilDisobedienceMenu(_Counted, MovementMenu[CivilDisobedience], of=CivilDisobedience):
    acts_in_place = True
    deeds = {
        "protest": DeedText("Place Protest", "no Protest yet, and a Protest marker to place"),
        "move": DeedText(
            "Move Activists onto Railways", "to be a Railway next to Activists in a space of this Operation"
        ),
    }


class DemonstrateMenu(_Counted, MovementMenu[Demonstrate], of=Demonstrate):
    deeds = {
        "move": DeedText("Move Activists", "Activists that can reach it, and not to be a Railway"),
    }


class DeployMenu(Menu[Deploy], of=Deploy):
    deeds = {
        "place": DeedText("Place cubes", "a City, and such a cube to place"),
        "troops": DeedText("Place Troops", "a City, and such a cube to place"),
        "sepoys": DeedText("Place Sepoys", "a City, and such a cube to place"),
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
            "a Protest, one of your Activists, no Raj Control, and Opposition that can grow",
        ),
    }


class RallyMenu(_Counted, of=Rally):
    deeds = {
        "place": DeedText("Place Activists or Guerrillas", "room to Rally, and a piece to place"),
        "base": DeedText("Place Base", "as many pieces as Unity, and room for a Base"),
    }

    def label(self, deed: str) -> str:
        if deed != "place":
            return super().label(deed)
        return "Place Activists" if self.activity.faction in NONVIOLENT else "Place Guerrillas"


class SweepMenu(MovementMenu[Sweep], of=Sweep):
    deeds = {
        "move": DeedText("Move cubes", "cubes that can reach it"),
        "search": DeedText("Sweep in place", "cubes and an Underground Guerrilla"),
    }


class UnrestMenu(Menu[Unrest], of=Unrest):
    deeds = {
        "unrest": DeedText(
            "Place Unrest", "an Underground Guerrilla or, in a Crisis, Activists of both factions"
        ),
    }


class AidMenu(Menu[Aid], of=Aid):
    deeds = {
        "hide": DeedText("Go Underground", "an Active Guerrilla"),
        "earn": DeedText("Gain Resources", "an Underground Guerrilla, and Population"),
    }


class AssassinateMenu(Menu[Assassinate], of=Assassinate):
    deeds = {
        "remove": DeedText(
            "Remove an Active piece", "this turn's Unrest, and an Active piece other than Gandhi"
        ),
    }


class GovernMenu(Menu[Govern], of=Govern):
    deeds = {
        "remove": DeedText("Remove an Active piece", "a cube and an Active piece"),
        "calm": DeedText("Remove Protest or Strike", "a cube, a Protest or Strike, and no Activist"),
        "shift": DeedText("Imperialism", "a cube, no Active adversary, and Support that can grow"),
    }


class InfiltrateMenu(Menu[Infiltrate], of=Infiltrate):
    deeds = {
        "replace": DeedText(
            "Replace an adversary", "a way in, a piece that it can replace, and one of its own to place"
        ),
        "protest": DeedText("Replace a Protest", "a way in, a Protest, and a piece to place"),
        "state": DeedText(
            "Place Muslim State", {LEAGUE: "a Crisis, and to be a Province that can become a Muslim State"}
        ),
        "base": DeedText("Place Base", {REVOLUTIONARIES: "a Crisis, no Raj Control, and room for a Base"}),
    }


class MartialLawMenu(Menu[MartialLaw], of=MartialLaw):
    deeds = {
        "impose": DeedText("Martial Law", "a cube, and a Protest or an Activist that is open to it"),
    }


class NegotiateMenu(Menu[Negotiate], of=Negotiate):
    deeds = {
        "free": DeedText("Free Gandhi", {CONGRESS: "Gandhi in Jail"}),
        "dissolve": DeedText("Remove Muslim State", {CONGRESS: "a Muslim State"}),
        "calm": DeedText("Remove Unrest", {LEAGUE: "Unrest"}),
        "state": DeedText("Place Muslim State", {LEAGUE: "to be a Province that can become a Muslim State"}),
    }


class PersuadeMenu(Menu[Persuade], of=Persuade):
    deeds = {
        "remove": DeedText("Remove an Active adversary", "an Active adversary that can be Persuaded"),
        "show": DeedText("Activate Guerrillas", "an Underground Guerrilla"),
    }


class SatyagrahaMenu(Menu[Satyagraha], of=Satyagraha):
    deeds = {
        "join": DeedText("Move Gandhi and place an Activist", "to be within Gandhi's reach"),
        "calm": DeedText(
            "Move Gandhi and remove Protest and Unrest", "Protest or Unrest, within Gandhi's reach"
        ),
    }


class TreatyMenu(MovementMenu[Treaty], of=Treaty):
    deeds = {
        "remove": DeedText("Remove Active pieces", "to be a State, with a Sepoy and an Active piece"),
        "move": DeedText("Move Sepoys", "to be a State that Sepoys can reach"),
    }


class RedeployMenu(MovementMenu[Redeploy], of=Redeploy):
    deeds = {
        "move": DeedText("Move pieces", "what the rulebook asks, and unmoved pieces elsewhere"),
    }


class ImperialismMenu(Menu[Imperialism], of=Imperialism):
    deeds = {
        "shift": DeedText("Imperialism", "Support that can grow, and what the rulebook asks"),
    }


class ProgrammeMenu(Menu[Programme], of=Programme):
    deeds = {
        "shift": DeedText(
            "Shift toward Active Opposition", "Opposition that can grow, and what the rulebook asks"
        ),
    }


class FreeBaseMenu(Menu[FreeBase], of=FreeBase):
    deeds = {
        "base": DeedText("Place Base", "room for a Base, and what the rulebook asks"),
    }
