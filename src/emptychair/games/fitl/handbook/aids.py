"""What each Operation and Special Activity does, before any card changes it.

The numbers are the rules' own, and tests/handbook/test_aid_numbers.py plays every one of them out.
"""

from emptychair.games.fitl.actions import combat, support
from emptychair.games.fitl.board.lasting import Rules
from emptychair.games.fitl.operations import attack, rally, sweep, train
from emptychair.games.fitl.specials import (
    advise,
    air_lift,
    air_strike,
    bombard,
    govern,
    raid,
    subvert,
    tax,
    transport,
)
from emptychair.handbook.aids import Aid

USUAL = Rules()
_TARGET_ORDER = (
    "NVA Troops fall first, then Active Guerrillas, and Bases last. Underground Guerrillas are safe, and"
    " while any Guerrilla or NVA Troop is left, so are the Bases."
)
_STRIKE = (
    f"an Underground {{}} turns Active and removes {raid.HITS} enemy pieces, Underground ones too. A Base"
    " falls only once the Guerrillas and Troops are gone, and never if it has a Tunnel."
)

AIDS = {
    "train": Aid(
        "3.2.1",
        "Adds COIN forces, and may Pacify",
        {
            "Where": "Cities and Provinces. The US needs a piece there. ARVN needs the space to be free of"
            " NVA Control.",
            "Cost": f"{train.PRICE} ARVN Resources for each space that gets ARVN pieces. Irregulars cost"
            " nothing.",
            "The US places": f"Up to {train.SPECIAL_FORCES_PLACED} Irregulars in a space. At a US Base it may"
            " bring in ARVN's pieces instead, in the same numbers as ARVN.",
            "ARVN places": f"Up to {train.CUBES_PLACED} cubes, Troops and Police in any mix, or up to"
            f" {train.SPECIAL_FORCES_PLACED} Rangers. The space must be a City or hold a COIN Base.",
            "To finish": "In one of the spaces, you may do one of these.\n"
            f"Pacify under COIN Control, at {USUAL.pacify_price} ARVN Resources a step. A step takes off a"
            f" Terror marker or, with none left, gains a level of Support, up to {support.LEVELS} levels."
            " ARVN needs both its Troops and its Police there.\n"
            f"As ARVN, build a Base out of {train.CUBES_FOR_BASE} cubes. The space must be paid for.\n"
            f"As the US in Saigon, turn up to {train.MOST_TRANSFERRED} Patronage into ARVN Resources.",
        },
    ),
    "patrol": Aid(
        "3.2.2",
        "Moves cubes along the roads, and clears a LoC",
        {
            "Cost": f"ARVN pays {USUAL.patrol_and_assault_price} Resources for the whole Patrol. A US Patrol"
            " costs nothing.",
            "Move": "Your cubes step onto a LoC or into a City, and go on along LoCs and Cities as far as you"
            " like. A space with any NVA or VC piece stops them.",
            "Search": "On every LoC, each of your cubes turns 1 Guerrilla Active, whether it moved or not.",
            "To finish": "You may Assault on one LoC for free. ARVN does not join a US Assault here.",
            "If Limited": "All cubes that move end in one space, and only that space can be Assaulted.",
        },
    ),
    "sweep": Aid(
        "3.2.3",
        "Moves Troops in, and turns Guerrillas Active",
        {
            "Where": "Cities and Provinces, but not North Vietnam. There is no Sweep in Monsoon.",
            "Cost": f"ARVN pays {sweep.PRICE} Resources a space. A US Sweep costs nothing.",
            "Move": "Your Troops come in from adjacent spaces. They may cross one LoC on the way, if no NVA"
            " or VC piece is on it. You need not move any.",
            "Search": "Each of your cubes there turns 1 Guerrilla Active, as does each Irregular for the US"
            f" and each Ranger for ARVN. In Jungle it takes {sweep.SEARCHERS_IN_JUNGLE} of them for each"
            " Guerrilla.",
        },
    ),
    "assault": Aid(
        "3.2.4",
        "Removes NVA Troops, Active Guerrillas and bare Bases",
        {
            "Where": "Any space with your cubes and an NVA or VC piece.",
            "Cost": f"ARVN pays {USUAL.patrol_and_assault_price} Resources a space. A US Assault costs"
            " nothing.",
            "The US removes": f"1 piece for each US Troop, or {combat.US_HITS_AT_BASE} for each at a US Base."
            f" In Highland with no US Base it takes {combat.US_TROOPS_IN_HIGHLAND} Troops for each piece.\n"
            f"In one of its spaces, the US may add an ARVN Assault for {USUAL.patrol_and_assault_price} ARVN"
            " Resources.",
            "ARVN removes": f"1 piece for every {combat.ARVN_CUBES_A_HIT} cubes, or for every"
            f" {combat.ARVN_CUBES_IN_HIGHLAND} in Highland. Police count only in Cities and on LoCs.\n"
            f"Each Base that ARVN removes adds {combat.AID_FOR_BASE} Aid.",
            "In what order": _TARGET_ORDER,
            "Tunnels": "A hit that reaches a Tunneled Base ends the Assault there with a die roll. On"
            f" {combat.TUNNEL_ROLL} or more the Tunnel goes, and the Base stays.",
        },
    ),
    "rally": Aid(
        "3.3.1",
        "Adds Guerrillas or a Base, and may improve the Trail",
        {
            "Where": "Cities and Provinces that are Neutral or at Opposition. NVA and VC cannot Rally in"
            " a space with Support, or on a LoC.",
            "Cost": "1 Resource a space.",
            "In each space": f"Place 1 Guerrilla, or build a Base out of {rally.GUERRILLAS_FOR_BASE} of your"
            " Guerrillas.",
            "At an NVA Base": "NVA may instead place as many Guerrillas as the Trail plus its Bases there.",
            "At a VC Base": "VC may instead place as many Guerrillas as the Population plus its Bases there,"
            " or turn all its Guerrillas there Underground.",
            "To finish": f"NVA may pay {rally.TRAIL_PRICE} Resources to improve the Trail by"
            f" {USUAL.rally_improves}, also in a Limited or a free Rally.",
        },
    ),
    "march": Aid(
        "3.3.2",
        "Moves Guerrillas and NVA Troops",
        {
            "Move": "Your Guerrillas, and NVA's Troops, go to adjacent spaces. There is no March in Monsoon.",
            "Cost": "1 Resource for each City or Province that pieces enter, however many come. A LoC costs"
            " nothing.",
            "Being seen": "This can happen only on a LoC or in a space with Support. Count the pieces that"
            " come from one origin, and add the COIN cubes, Rangers and Irregulars that are there. If that is"
            f" more than {USUAL.march_unseen}, the Guerrillas of that group turn Active.",
            "Along the Trail": "Unless the Trail is at 0 or the March is Limited, NVA pieces that enter Laos"
            " or Cambodia may March again, and pay for each new space.\n"
            "With the Trail at 4, NVA pays nothing to enter or leave a space of Laos or Cambodia.",
        },
    ),
    "attack": Aid(
        "3.3.3",
        "Removes COIN pieces",
        {
            "Where": "Any space with your Guerrillas or Troops, and a US or ARVN piece.",
            "Cost": "1 Resource a space.",
            "With Guerrillas": "All of yours there turn Active, and you roll a die. If it is no higher than"
            f" their number, remove up to {attack.GUERRILLA_HITS} enemy pieces.",
            "With NVA Troops": f"Instead, remove 1 enemy piece for every {attack.TROOPS_A_HIT} Troops. No die"
            " is rolled, and the Guerrillas stay as they are.",
            "Losses": "COIN Bases fall last, and US pieces go to Casualties. Each US Troop or US Base that"
            " falls costs you 1 of the attackers.",
        },
    ),
    "terror": Aid(
        "3.3.4",
        "Wears down Support, or Sabotages a LoC",
        {
            "Where": "Any space with an Underground Guerrilla of yours. For NVA, a Troop will do.",
            "Cost": "1 Resource for a City or a Province. A LoC costs nothing.",
            "In each space": "1 of your Underground Guerrillas turns Active. The space gets a Terror marker,"
            " or on a LoC a Sabotage marker, unless it has one.",
            "The shift": "VC moves the space 1 level toward Active Opposition. NVA takes away 1 level of"
            " Support, and leaves Neutral and Opposition alone.",
        },
    ),
    "advise": Aid(
        "4.2.1",
        "Has ARVN or special forces fight, and adds Aid",
        {
            "Where": f"Up to {advise.SPACES} spaces, in which you do not Train this turn.",
            "In each space": "Do one of these, at no cost.\n"
            "ARVN Sweeps without moving, unless it is Monsoon.\nARVN Assaults.\n"
            f"Or {_STRIKE.format('Irregular or Ranger')}",
            "To finish": f"You may add {advise.AID} Aid.",
        },
    ),
    "air_lift": Aid(
        "4.2.2",
        "Flies Troops between any spaces",
        {
            "Where": f"Up to {air_lift.SPACES} spaces, or {air_lift.SPACES_IN_MONSOON} in Monsoon, counting"
            " both origins and destinations. North Vietnam is closed.",
            "Move": f"Any number of US Troops fly among them, with up to {air_lift.SEATS} other pieces in"
            " all: ARVN Troops, Rangers or Irregulars.",
        },
    ),
    "air_strike": Aid(
        "4.2.3",
        "Removes exposed enemies and degrades the Trail, at a cost in Support",
        {
            "Hits": "Roll a die. That is how many hits the whole Air Strike has.",
            "Where": f"Up to {air_strike.SPACES} spaces, or {air_strike.SPACES_IN_MONSOON} in Monsoon. Each"
            " needs a US or ARVN piece.",
            "Pieces": f"Each hit removes 1 piece. {_TARGET_ORDER} A Tunneled Base cannot be struck.",
            "The Trail": f"Once, you may spend {air_strike.DEGRADE_HITS} hits to degrade the Trail by"
            f" {USUAL.strike_degrades}.",
            "The price": f"Each struck space with Population shifts {USUAL.strike_single_shift} level toward"
            " Active Opposition.",
        },
    ),
    "govern": Aid(
        "4.3.1",
        "Gains Aid or Patronage",
        {
            "Where": f"Up to {USUAL.govern_spaces} spaces with both COIN Control and Support. Saigon is left"
            " out, and so is any space where you Train this turn.",
            "For Aid": f"Add {govern.AID_PER_POPULATION} Aid for each Population.",
            "Or for Patronage": "ARVN cubes must outnumber US cubes in the space. For each Population, 1 Aid"
            " becomes Patronage. The space loses 1 level of Support.",
        },
    ),
    "transport": Aid(
        "4.3.2",
        "Moves ARVN Troops and Rangers by road",
        {
            "Move": f"Up to {transport.LOAD} ARVN Troops and Rangers leave one space. They may take an"
            " adjacent LoC, go on along LoCs and Cities, and end in any space beside their way, except North"
            " Vietnam. A space with any NVA or VC piece stops them.",
            "To finish": "Every Ranger on the map turns Underground.",
        },
    ),
    "raid": Aid(
        "4.3.3",
        "Moves Rangers in to remove enemies",
        {
            "Where": f"Up to {raid.SPACES} spaces. Rangers may come in from adjacent spaces, and keep their"
            " faces.",
            "In each space": f"If you wish, {_STRIKE.format('Ranger')}",
        },
    ),
    "infiltrate": Aid(
        "4.4.1",
        "Builds up NVA Troops, or takes over a VC piece",
        {
            "Where": f"Up to {USUAL.infiltrate_spaces} spaces. Do one of these in each.",
            "At an NVA Base": "Place as many Troops as the Trail plus the NVA Bases there. You may then swap"
            " any NVA Guerrillas there for as many Troops.",
            "Where NVA outnumbers VC": "Any Opposition there falls by 1 level. You may then swap 1 VC"
            " Guerrilla or Base for NVA's own. A Tunnel stays with the Base.",
        },
    ),
    "bombard": Aid(
        "4.4.2",
        "Removes a COIN Troop from a distance",
        {
            "Where": f"Up to {USUAL.bombard_spaces} spaces. Each needs at least {bombard.GUNS} NVA Troops, in"
            " it or together in one adjacent space.",
            "The target": f"The space must hold at least {bombard.LARGE_FORCE} US and ARVN Troops in all, or"
            " a COIN Base. Police do not count.",
            "In each space": "Remove 1 US or ARVN Troop. A US Troop goes to Casualties, and NVA loses"
            " nothing.",
        },
    ),
    "ambush": Aid(
        "4.4.3 and 4.5.3",
        "Removes a COIN piece with no die and no loss",
        {
            "Where": f"Up to {USUAL.ambush_spaces} spaces that you March into or Attack in. Each needs"
            " an Underground Guerrilla of yours, which in a March must have just arrived.",
            "In each space": "Only that Guerrilla turns Active, and it removes 1 enemy piece, Bases last. No"
            " die is rolled, and you lose nothing. In an Attack, this replaces the Attack in that space.",
            "From a LoC": "The piece may be taken from any adjacent space.",
        },
    ),
    "tax": Aid(
        "4.5.1",
        "Raises VC Resources, at a cost in Opposition",
        {
            "Where": f"Up to {tax.SPACES} spaces with an Underground VC Guerrilla and no COIN Control.",
            "In each space": "That Guerrilla turns Active. On a LoC, VC gains its Econ in Resources, even"
            f" under Sabotage. Elsewhere it gains {tax.PER_POPULATION} Resources for each Population, and the"
            " space shifts 1 level toward Active Support.",
        },
    ),
    "subvert": Aid(
        "4.5.2",
        "Removes or turns ARVN cubes, and lowers Patronage",
        {
            "Where": f"Up to {subvert.SPACES} spaces with an Underground VC Guerrilla and ARVN cubes. The"
            " Guerrilla stays Underground.",
            "In each space": f"Remove {subvert.CUBES_REMOVED} ARVN cubes, or swap 1 for a VC Guerrilla.",
            "To finish": f"Patronage falls by 1 for every {subvert.CUBES_A_PATRONAGE} cubes that left the"
            " map.",
        },
    ),
}
