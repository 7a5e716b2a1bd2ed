"""What a capability, a momentum card or a leader changes, said from the rule values that it sets."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from emptychair.core.grammar import counted
from emptychair.games.fitl.actions.combat import BOOST_HITS
from emptychair.games.fitl.catalogue import ACTIVITIES, SPECIALS
from emptychair.rules.board import SUPPORT_NAMES


class Change(NamedTuple):
    activities: list[str]
    """Those that it bears on. "support", "commitment" and "reset" are phases of the Coup Round."""
    text: str


_HALF_THE_TIME = "on a die roll of 1 to 3"
_SAYINGS = {
    "special_spaces": (" ".join(kind.name for kind in SPECIALS), "A Special Activity has at most {spaces}."),
    "train_aid": ("train", "An ARVN Train also adds {n} Aid."),
    "train_adds_police": (
        "train",
        "A US Train may also bring 1 Police to one space with US Troops, for free.",
    ),
    "us_train_pacifies": ("train", "A US Train may Pacify in {spaces}."),
    "us_pacifies_to": ("train", "A US Train Pacifies no higher than {level}."),
    "pacify_price": ("train", "In a Train, a step of Pacifying costs {n}."),
    "coup_pacify_price": ("support", "In a Coup Round, a step of Pacifying costs {n}."),
    "arvn_coup_pacifies": ("support", "In a Coup Round, ARVN Pacifies in at most {spaces}."),
    "patrol_losses": ("patrol", "After a Patrol, NVA removes up to {n} of the cubes that moved."),
    "patrol_and_assault_price": ("patrol assault", "ARVN's Patrols and Assaults cost {n}."),
    "us_sweep_spaces": ("sweep", "A US Sweep has at most {spaces}."),
    "sweep_strikes": ("sweep", "In {spaces} of a Sweep, you may also remove 1 piece that an Assault could."),
    "sweep_losses": ("sweep", f"Each space of a Sweep loses 1 of the sweeping Troops {_HALF_THE_TIME}."),
    "us_assault_spaces": ("assault", "A US Assault has at most {spaces}."),
    "assault_bases_first": ("assault", "In {spaces} of a US Assault, a Base with no Tunnel may fall first."),
    "assault_boosts": (
        "assault",
        f"In {{spaces}} outside Lowland, a US Assault removes {BOOST_HITS} more pieces.",
    ),
    "assault_finds_underground": ("assault", "In each space, a US Assault may take 1 Underground Guerrilla."),
    "assault_losses": ("assault", f"Each space of a US Assault loses 1 US Troop {_HALF_THE_TIME}."),
    "assault_shifts": ("assault", "Each Province that is Assaulted shifts 1 level toward Active Opposition."),
    "aid_per_guerrilla": ("assault patrol", "Each Guerrilla that an Assault removes adds {n} Aid."),
    "strike_pieces": ("air_strike", "An Air Strike removes at most {pieces}."),
    "strike_is_either_or": ("air_strike", "An Air Strike hits a piece or the Trail, and never both."),
    "strike_blind_spaces": ("air_strike", "An Air Strike may include {n} Province with no COIN piece."),
    "strike_single_shift": (
        "air_strike",
        "A space that loses just 1 piece to an Air Strike shifts {n} levels.",
    ),
    "strike_multiple_shift": (
        "air_strike",
        "A space that loses several pieces to an Air Strike shifts {n} levels.",
    ),
    "strike_degrades": ("air_strike", "An Air Strike on the Trail lowers it by {n}."),
    "strike_degrade_roll": ("air_strike", "An Air Strike on the Trail needs a die roll of {n} or more."),
    "strike_trail_floor": ("air_strike", "An Air Strike cannot take the Trail below {n}."),
    "strike_degrade_costs_troop": (
        "air_strike",
        "Striking the Trail sends 1 Available US Troop to Casualties.",
    ),
    "strike_has_escort": ("air_strike", "Shaded MiGs has no effect."),
    "strike_degrade_hits_nva": (
        "air_strike",
        "Striking the Trail also removes 1 NVA piece outside the South.",
    ),
    "govern_spaces": ("govern", "A Govern has at most {spaces}."),
    "govern_quiet_spaces": ("govern", "In {spaces}, Governing for Patronage need not cost Support."),
    "govern_patronage": ("govern", "A Govern also adds {n} Patronage."),
    "transport_one_loc": ("transport", "A Transport may use only 1 LoC."),
    "transport_troops": ("transport", "A Transport carries only Rangers."),
    "transport_assault": (
        "transport",
        "After the Operation, ARVN may Assault for free in 1 Transport destination.",
    ),
    "infiltrate_spaces": ("infiltrate", "An Infiltrate has at most {spaces}."),
    "bombard_spaces": ("bombard", "A Bombard has at most {spaces}."),
    "ambush_spaces": ("ambush", "An Ambush has at most {spaces}."),
    "vc_double_ambushes": ("ambush", "In {spaces}, a VC Ambush may remove 2 pieces."),
    "rally_improves": ("rally", "An NVA Rally improves the Trail by {n}."),
    "improving_rally_spaces": ("rally", "An NVA Rally that improves the Trail has at most {spaces}."),
    "rally_agitates": (
        "rally",
        "A VC Rally may Agitate in {spaces} where it had a Base, even under COIN Control.",
    ),
    "march_unseen": ("march", "Marching Guerrillas are seen once the count is more than {n}."),
    "march_losses": ("march", "A Marching group that turns Active loses 1 Guerrilla."),
    "attack_costs_troop": (
        "attack ambush",
        "In each space of its Attack, NVA first loses 1 Troop, if it has one.",
    ),
    "attack_boosts": ("attack", "In {spaces} of an Attack, each NVA Troop removes 1 piece."),
    "cadre_guerrillas": ("terror support", "Each space of VC Terror or Agitation uses up {n} VC Guerrillas."),
    "trail_change_costs": ("rally air_strike", "Whenever the Trail moves, NVA loses {n} Resources."),
    "casualties_recover": ("commitment", "At Commitment, every US Troop in Casualties becomes Available."),
    "reset_costs_nva": ("reset", "At each Reset, NVA loses {n} Resources."),
}
_BANS = {
    "improve_trail": Change(["rally"], "A Rally cannot improve the Trail."),
    "degrade_trail": Change(["air_strike"], "Neither an Air Strike nor a Coup Round degrades the Trail."),
    "us_assault": Change(["assault", "patrol"], "The US cannot Assault."),
}


def changes(values: Mapping[str, Any]) -> Iterator[Change]:
    for name in values.get("banned", ()):
        yield _BANS.get(name) or Change([name], f"{ACTIVITIES[name].title} is not allowed.")
    for name, value in values.items():
        if name != "banned":
            activities, text = _SAYINGS[name]
            counts = {"spaces": counted(value, "space"), "pieces": counted(value, "piece")}
            level = SUPPORT_NAMES[value] if "{level}" in text else ""
            yield Change(activities.split(), text.format(n=value, level=level, **counts))
