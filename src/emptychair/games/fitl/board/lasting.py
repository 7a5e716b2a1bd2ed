"""Capabilities, momentum and leaders. Each changes named rule values, and rules read only those."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Final, NamedTuple

from emptychair.games.fitl.board.cards import CARDS
from emptychair.rules.cards import SHADED, UNSHADED, Lasting
from emptychair.rules.events.lasting import values_in_force
from emptychair.rules.funds import UNLIMITED


class Rules(NamedTuple):
    """The rule values that cards can change, at their rulebook defaults."""

    banned: Mapping[str, str] = {}
    """What may not be done, with the title of the card that forbids it."""
    special_spaces: int = UNLIMITED
    # Train and Pacify
    train_aid: int = 0
    train_adds_police: bool = False
    us_train_pacifies: int = 1
    us_pacifies_to: int = 2
    pacify_price: int = 3
    coup_pacify_price: int = 3
    arvn_coup_pacifies: int = 4
    # Patrol, Sweep and Assault
    patrol_losses: int = 0
    patrol_and_assault_price: int = 3
    us_sweep_spaces: int = UNLIMITED
    sweep_strikes: int = 0
    sweep_losses: bool = False
    us_assault_spaces: int = UNLIMITED
    assault_bases_first: int = 0
    assault_boosts: int = 0
    assault_finds_underground: bool = False
    assault_losses: bool = False
    assault_shifts: bool = False
    aid_per_guerrilla: int = 0
    # Air Strike
    strike_pieces: int = UNLIMITED
    strike_is_either_or: bool = False
    strike_blind_spaces: int = 0
    strike_single_shift: int = 1
    strike_multiple_shift: int = 1
    strike_degrades: int = 1
    strike_degrade_roll: int = 1
    strike_trail_floor: int = 0
    strike_degrade_costs_troop: bool = False
    strike_has_escort: bool = False
    strike_degrade_hits_nva: bool = False
    # Other Special Activities
    govern_spaces: int = 2
    govern_quiet_spaces: int = 0
    govern_patronage: int = 0
    transport_one_loc: bool = False
    transport_troops: bool = True
    transport_assault: bool = False
    infiltrate_spaces: int = 2
    bombard_spaces: int = 2
    ambush_spaces: int = 2
    vc_double_ambushes: int = 0
    # Insurgent Operations and the Trail
    rally_improves: int = 1
    improving_rally_spaces: int = UNLIMITED
    rally_agitates: int = 0
    march_unseen: int = 3
    march_losses: bool = False
    attack_costs_troop: bool = False
    attack_boosts: int = 0
    cadre_guerrillas: int = 0
    trail_change_costs: int = 0
    # Coup Round
    casualties_recover: bool = False
    reset_costs_nva: int = 0


CAPABILITIES: Final[dict[Lasting, dict[str, Any]]] = {
    (4, UNSHADED): {"strike_degrades": 2, "strike_has_escort": True},  # Top Gun
    (4, SHADED): {"strike_degrade_roll": 4},
    (8, UNSHADED): {"strike_blind_spaces": 1},  # Arc Light
    (8, SHADED): {"strike_multiple_shift": 2},
    (11, UNSHADED): {"assault_bases_first": 1},  # Abrams
    (11, SHADED): {"us_assault_spaces": 2},
    (13, UNSHADED): {"sweep_strikes": 2},  # Cobras
    (13, SHADED): {"assault_losses": True},
    (14, UNSHADED): {"assault_boosts": 2},  # M-48 Patton
    (14, SHADED): {"patrol_losses": 2},
    (18, UNSHADED): {"train_adds_police": True},  # Combined Action Platoons
    (18, SHADED): {"us_sweep_spaces": 2},
    (19, UNSHADED): {"us_train_pacifies": 2},  # CORDS
    (19, SHADED): {"us_pacifies_to": 1},
    (20, UNSHADED): {"strike_single_shift": 0},  # Laser Guided Bombs
    (20, SHADED): {"strike_pieces": 2},
    (28, UNSHADED): {"assault_finds_underground": True},  # Search and Destroy
    (28, SHADED): {"assault_shifts": True},
    (31, UNSHADED): {"improving_rally_spaces": 1},  # AAA
    (31, SHADED): {"strike_trail_floor": 2},
    (32, UNSHADED): {"bombard_spaces": 1},  # Long Range Guns
    (32, SHADED): {"bombard_spaces": 3},
    (33, UNSHADED): {"reset_costs_nva": 6},  # MiGs
    (33, SHADED): {"strike_degrade_costs_troop": True},
    (34, UNSHADED): {"strike_degrade_hits_nva": True},  # SA-2s
    (34, SHADED): {"rally_improves": 2},
    (45, UNSHADED): {"attack_costs_troop": True},  # PT-76
    (45, SHADED): {"attack_boosts": 1},
    (61, UNSHADED): {"transport_assault": True},  # Armored Cavalry
    (61, SHADED): {"transport_troops": False},
    (86, UNSHADED): {"govern_quiet_spaces": 1},  # Mandate of Heaven
    (86, SHADED): {"govern_spaces": 1, "arvn_coup_pacifies": 1},
    (101, UNSHADED): {"ambush_spaces": 1},  # Booby Traps
    (101, SHADED): {"sweep_losses": True},
    (104, UNSHADED): {"march_unseen": 1},  # Main Force Bns
    (104, SHADED): {"vc_double_ambushes": 1},
    (116, UNSHADED): {"cadre_guerrillas": 2},  # Cadres
    (116, SHADED): {"rally_agitates": 1},
}

MOMENTUM: Final[dict[Lasting, dict[str, Any]]] = {
    (5, SHADED): {"strike_is_either_or": True, "strike_pieces": 1},  # Wild Weasels
    (7, UNSHADED): {"trail_change_costs": 6},  # ADSID
    (10, SHADED): {"banned": ["air_strike"]},  # Rolling Thunder
    (15, UNSHADED): {"casualties_recover": True},  # Medevac
    (15, SHADED): {"banned": ["air_lift"]},
    (16, UNSHADED): {"coup_pacify_price": 1},  # Blowtorch Komer
    (17, UNSHADED): {"banned": ["ambush"], "march_losses": True},  # Claymores
    (22, SHADED): {"banned": ["air_strike"]},  # Da Nang
    (38, UNSHADED): {"banned": ["infiltrate", "improve_trail"]},  # McNamara Line
    (39, SHADED): {"banned": ["degrade_trail"]},  # Oriskany
    (41, UNSHADED): {"banned": ["air_strike"]},  # Bombing Pause
    (46, UNSHADED): {"infiltrate_spaces": 1},  # 559th Transport Grp
    (72, UNSHADED): {"patrol_and_assault_price": 0, "aid_per_guerrilla": 3},  # Body Count
    (78, SHADED): {"banned": ["us_assault"]},  # General Lansdale
    (115, UNSHADED): {"banned": ["air_lift", "transport", "bombard"], "special_spaces": 1},  # Typhoon Kate
}

EFFECTS: Final = CAPABILITIES | MOMENTUM

MINH: Final = 0
"""The leader printed on the board, in office while the leader box is empty."""

LEADERS: Final[dict[int | None, dict[str, Any]]] = {
    MINH: {"train_aid": 5},
    125: {"transport_one_loc": True},  # Nguyen Khanh
    126: {"govern_patronage": 2},  # Young Turks
    127: {"pacify_price": 4, "coup_pacify_price": 4},  # Nguyen Cao Ky
}


@lru_cache(maxsize=512)
def rules_under(lasting: tuple[Lasting, ...], leader: int | None) -> Rules:
    """The leader counts as the latest card."""
    return Rules(**values_in_force(lasting, EFFECTS, CARDS) | LEADERS.get(leader, {}))
