"""How a game goes: the Coup Round, winning, and the terms of the rules."""

from emptychair.games.fitl import pivotal
from emptychair.games.fitl.actions.combat import TUNNEL_ROLL
from emptychair.games.fitl.actions.support import LEVELS
from emptychair.games.fitl.board.pieces import ARVN, NVA, US, VC
from emptychair.games.fitl.board.state import BOARD, TUNNEL_MARKERS, track_limit
from emptychair.games.fitl.coup import commitment, resources
from emptychair.games.fitl.coup.support import MOST_SPACES
from emptychair.games.fitl.handbook.aids import USUAL
from emptychair.games.fitl.specials import air_lift, air_strike
from emptychair.games.fitl.tabletop.notes import PRECONDITIONS
from emptychair.handbook.aids import Aid
from emptychair.handbook.topics import term

_FACTIONS = BOARD.factions

AIMS = {
    US: "The US scores Total Support, plus its Troops and Bases in Available. Population counts once at"
    " Passive Support, and twice at Active Support.",
    ARVN: "ARVN scores the Population under COIN Control, plus Patronage.",
    NVA: "NVA scores the Population under NVA Control, plus its Bases on the map.",
    VC: "VC scores Total Opposition, plus its Bases on the map. Population counts once at Passive"
    " Opposition, and twice at Active Opposition.",
}

PHASES = {
    "victory": Aid(
        "6.1 and 7.0",
        "Checks whether anyone has won",
        {
            "To win": "A score must be above its threshold: "
            + ", ".join(f"{faction.name} {faction.threshold}" for faction in _FACTIONS.values())
            + ". This is checked only here, and not between Coups.",
            "The margin": "It is the score less the threshold. The highest margin wins, and after the last"
            " Coup it wins even if nobody is above a threshold.",
            "Ties": "A bot beats a player. After that the order is"
            f" {', '.join(_FACTIONS[id].name for id in BOARD.tie_order)}.",
            "Against bots": "A bot that is above its threshold beats every player. A lone player can win only"
            " after the last Coup. Options at set-up can change both.",
        },
    ),
    "resources": Aid(
        "6.2",
        "Sabotage, the Trail, and everyone's income",
        {
            "Sabotage": "A LoC gets a marker if Guerrillas outnumber the COIN pieces on it, or if it touches"
            " a City without COIN Control.",
            "The Trail": "It falls by 1 if any space of Laos or Cambodia is under COIN Control.",
            "ARVN earns": "Aid plus Econ. Econ is first set to the total of the LoCs without Sabotage.",
            "VC earns": "1 Resource for each of its Bases on the map.",
            "NVA earns": f"1 Resource for each of its Bases in Laos and Cambodia, plus {resources.PER_TRAIL}"
            " for each level of the Trail.",
            "Casualties": f"Last, each piece in Casualties costs {resources.AID_PER_CASUALTY} Aid.",
        },
    ),
    "support": Aid(
        "6.3",
        "The US and ARVN Pacify, and VC Agitates",
        {
            "Pacify": f"The US goes first and then ARVN, in {MOST_SPACES} spaces between them. A space needs"
            " COIN Control, Police, and Troops of the faction that Pacifies.\n"
            f"Pacifying costs {USUAL.coup_pacify_price} ARVN Resources a step. The US cannot spend them below"
            " Econ.",
            "Agitate": f"VC then has {MOST_SPACES} spaces. Each needs a VC piece, and no COIN Control.\n"
            "Agitating costs 1 VC Resource a step.",
            "A step": "It takes off a Terror marker or, with none left, shifts the space a level. No space"
            f" shifts more than {LEVELS} levels for either side.",
        },
    ),
    "redeploy": Aid(
        "6.4",
        "COIN leaves Laos and Cambodia, and ARVN and NVA regroup",
        {
            "Laos and Cambodia": "US Troops there go Out of Play. Every other COIN piece there goes to"
            " Available.",
            "ARVN Troops": "They must leave the LoCs, and the Provinces with no COIN Base. Any others may"
            " move too. They go to Saigon, to a COIN Base, or to a City free of NVA Control.",
            "Police": "They may move to any LoC, or to any space in the South under COIN Control.",
            "NVA Troops": "They may move from anywhere to any NVA Base.",
            "Then": "Control changes only once all have moved. In the last Coup Round, the game ends here.",
        },
    ),
    "commitment": Aid(
        "6.5",
        "US Casualties are settled, and US Troops arrive or withdraw",
        {
            "Casualties": f"Of every {commitment.CASUALTIES_A_LOSS} US Troops there, 1 goes Out of Play, as"
            " does every US Base. Irregulars become Available. The other Troops must return to the map.",
            "Moves": f"The US may move up to {commitment.TROOP_MOVES} Troops, less those that returned, and"
            f" up to {commitment.BASE_MOVES} Bases. They go among Available, Saigon, the LoCs and spaces"
            " under COIN Control.",
            "Withdrawal": f"For every {commitment.WITHDRAWN_A_POPULATION} pieces that Available gains by"
            " those moves, VC may shift 1 Population a level toward Active Opposition. No space shifts"
            " twice.",
        },
    ),
    "reset": Aid(
        "6.6",
        "Clears the board for the next Campaign",
        {
            "The Trail": f"At 0 it rises by 1, and at {track_limit('trail')} it falls by 1.",
            "The map": "All Terror and Sabotage comes off. Every Guerrilla, Ranger and Irregular turns"
            " Underground.",
            "The cards": "Momentum ends, and capabilities stay. Every faction is Eligible, and the bots' deck"
            " is shuffled.",
        },
    ),
}

COUP_CARD = [
    "A Coup card brings a Coup Round when it becomes the current card. While it is only the next card, it is"
    " Monsoon.",
    "A Round checks for a winner, pays income and lets forces move. At its end the map is cleared of Terror"
    " and Sabotage markers, and the Guerrillas hide Underground again.",
    "The card goes to the leader box and takes effect first. If the card before it was a Coup too, there is"
    " no second Round. Otherwise these phases follow, in order.",
]

TERMS = [
    term(
        "Pass",
        "A faction that Passes stays Eligible, and the next in order takes its place on this card.\n"
        f"A Pass by the US or ARVN gains {_FACTIONS[US].pass_gain} ARVN Resources. NVA or VC gains"
        f" {_FACTIONS[VC].pass_gain} of its own.",
        "2.3.3",
        "skip",
    ),
    term(
        "Limited Operation",
        "An Operation in a single space, with no Special Activity. A Limited Patrol, Sweep or March has one"
        " destination, and its pieces may come from several spaces.",
        "2.3.5",
        "limop",
    ),
    term(
        "Special Activity",
        "An extra that goes with an Operation, and has no cost of its own. You take one, all at once, before,"
        " during or after the Operation. Some go only with certain Operations.",
        "4.1",
    ),
    term(
        "Monsoon",
        "It is Monsoon while the next card is a Coup. Nobody may Sweep, March or play a Pivotal Event, and"
        f" Advise cannot Sweep. Air Lift has only {air_lift.SPACES_IN_MONSOON} spaces, and Air Strike only"
        f" {air_strike.SPACES_IN_MONSOON}.\n"
        "An Event that grants a Sweep or a March still does.",
        "2.3.9",
        "season",
    ),
    term(
        "Pivotal Event",
        "In the Medium and Full scenarios each faction holds one. It replaces the current card, and its owner"
        " carries it out as the first to act.\n"
        "The owner must be Eligible, nobody may have acted on the card, and no Coup may be on show. The"
        f" leader box needs {pivotal.LEADER_CARDS} cards, and each Pivotal Event has a condition of its"
        " own.\n"
        + "".join(
            f"Before {_FACTIONS[id].name} may play its Pivotal Event, there must be {its}.\n"
            for id, its in PRECONDITIONS.items()
        )
        + "One can trump another, which goes back to its owner. Each of these trumps those after it: "
        f"{', '.join(_FACTIONS[id].name for id in pivotal.TRUMP_ORDER)}.",
        "2.3.8",
        "trump",
    ),
    term(
        "Control",
        "A City or Province is under COIN Control if US and ARVN pieces together outnumber NVA and VC pieces"
        " together. It is under NVA Control if NVA pieces alone outnumber all the others, VC's included.\n"
        "Bases count as pieces. A tie leaves it uncontrolled. VC never has Control, and a LoC is never"
        " controlled.",
        "1.7",
        "coin nva uncontrolled",
    ),
    term(
        "Support and Opposition",
        "What the people of a space think of Saigon. The levels are Active Support, Passive Support, Neutral,"
        " Passive Opposition and Active Opposition. A shift is a step along that line.\n"
        "Total Support and Total Opposition add up Population, once for Passive and twice for Active. A LoC,"
        " or a space with no Population, is always Neutral.",
        "1.6",
        "shift neutral passive total",
    ),
    term(
        "Pacify",
        "To pay ARVN Resources to take off Terror and then raise Support. It is done at the end of a Train,"
        " and in the Support Phase of a Coup Round. Both need COIN Control.",
        "3.2.1 and 6.3.1",
    ),
    term(
        "Agitate",
        "To pay VC Resources to take off Terror and then raise Opposition, in the Support Phase of a Coup"
        " Round. A VC bot pays from its Agitate Total, which Tax fills.",
        "6.3.2",
        "total",
    ),
    term(
        "Underground and Active",
        "Guerrillas, Rangers and Irregulars have two faces, and are placed Underground. Troops, Police and"
        " Bases always count as Active.\n"
        "An Underground Guerrilla is safe from Assault and Air Strike, and shields the Bases in its space."
        " Sweep and Patrol turn it Active. A VC Rally at a Base, and the Reset Phase, hide it again.",
        "1.4.3",
        "hidden flip activate guerrilla",
    ),
    term(
        "Base",
        f"A space holds at most {BOARD.bases_per_space} Bases, whoever owns them, and a LoC holds"
        " none. There is no limit on other pieces.\n"
        "NVA and VC build Bases by Rally, and ARVN by Train. US Bases come in the Commitment Phase. A Base is"
        " the last piece of its side to be removed.",
        "1.4.2",
        "stacking limit",
    ),
    term(
        "Tunnel",
        "A marker that protects an NVA or VC Base. Air Strike, Raid and Advise cannot remove a Tunneled Base,"
        " and an Event can only if it says so. An Assault that has a hit left for the Base rolls a die, and"
        f" removes the Tunnel on {TUNNEL_ROLL} or more. A later Assault can then remove the Base.\n"
        f"Only Events add Tunnels, and at most {TUNNEL_MARKERS} can be on the map.",
        "1.4.4",
        "tunneled",
    ),
    term(
        "Resources",
        f"What ARVN, NVA and VC pay with, up to {track_limit('vc_resources')} each. Income comes in the"
        " Resources Phase of a Coup Round, from a Pass, and for VC from Tax.\n"
        "The US has none. It may spend ARVN's, but only those above Econ. NVA and VC players may give each"
        " other Resources. A bot keeps none.",
        "1.8",
        "money joint transfer",
    ),
    term(
        "Aid",
        "What ARVN earns in each Coup Round, beside Econ. Advise, Govern and ARVN's Assaults on Bases raise"
        " it. US Casualties lower it, and Govern can turn it into Patronage.",
        "1.8",
    ),
    term(
        "Patronage",
        "A part of ARVN's score. Govern raises it. Subvert lowers it, and so can a US Train in Saigon.",
        "1.8",
    ),
    term(
        "Econ",
        "The value of a LoC. The Econ track has the total of those that were free of Sabotage at the last"
        " Coup. ARVN earns that much, and the US cannot spend ARVN Resources below it.",
        "1.8.1",
        "economy",
    ),
    term(
        "Trail",
        f"NVA's supply line, from 0 to {track_limit('trail')}. It adds to NVA's Rally, Infiltrate and income,"
        " and speeds its March through Laos and Cambodia.\n"
        "An NVA Rally improves it. An Air Strike degrades it, and so does COIN Control in Laos or Cambodia at"
        " a Coup.",
        "6.7",
        "ho chi minh",
    ),
    term(
        "Terror and Sabotage markers",
        "A Terror marker must be paid off before Pacifying or Agitating can shift its space. A Sabotage"
        " marker keeps its LoC out of Econ at the next Coup.\n"
        f"The two share {BOARD.markers['terror'].most} markers, which all come off in the Reset Phase.",
        "3.3.4",
    ),
    term(
        "Available",
        "The pieces that can be placed. US Troops and Bases there count for the US score.\n"
        "A faction with none Available of a kind may take its own from the map, except for US Troops and"
        " Bases.",
        "1.4.1",
        "force pool run out",
    ),
    term(
        "Casualties",
        "Where US pieces go when Attack, Ambush or Bombard removes them. They score nothing there, and cost"
        " Aid at the next Coup. The Commitment Phase empties the box.",
        "3.3.3 and 6.5",
    ),
    term(
        "Out of Play",
        "Pieces here score nothing and cannot be placed. Only an Event brings them back.",
        "1.4.1",
    ),
    term(
        "LoC",
        "A Line of Communication: a highway or the Mekong. It is a space with Econ in place of Population,"
        " and never has Control, Support or a Base. Patrol and Transport travel along LoCs.",
        "1.3.4",
        "road river",
    ),
    term(
        "Terrain",
        "A Province is Highland, Lowland or Jungle. Highland weakens an Assault, and Jungle weakens a Sweep."
        " Lowland has no effect of its own.",
        "1.3.2",
        "highland lowland jungle province city",
    ),
    term(
        "Foreign countries",
        "US and ARVN pieces may never enter North Vietnam. They may enter Laos and Cambodia, and are removed"
        " from there in the Redeploy Phase. Every other space is in the South.",
        "1.3.5",
        "north vietnam laos cambodia",
    ),
    term(
        "Adjacent",
        "Spaces that share a border, or that have only a LoC between them. Open a space on the map for a list"
        " of its neighbours.",
        "1.3.6",
        "adjacency next",
    ),
    term(
        "COIN and Insurgents",
        "The US and ARVN are the COIN factions, and NVA and VC the Insurgents. Each is friendly to its"
        " partner and an enemy of the other two, but each has a score of its own.",
        "1.5",
        "friendly enemy ally",
    ),
    term(
        "Cubes and special forces",
        "Cubes are Troops and ARVN's Police. The special forces are the US's Irregulars and ARVN's Rangers."
        " They help a Sweep and count for Control, but add nothing to an Assault.",
        "1.4",
        "troops police rangers irregulars pieces",
    ),
    term(
        "Event",
        "The faction that plays an Event makes its choices, unless the card names another. It may pick the"
        " unshaded or the shaded side, whoever that favours.\n"
        "Do as much of it as can be done. An Event outranks the rules, except for stacking and the supply of"
        " pieces.",
        "5.1 and 5.2",
        "shaded unshaded dual",
    ),
    term("Capability", "An Event whose effect lasts for the rest of the game.", "5.3", "lasting"),
    term(
        "Momentum",
        "An Event whose effect lasts until the Reset Phase of the next Coup Round.",
        "5.4",
        "lasting",
    ),
    term(
        "Free Operation",
        "One that an Event grants. It costs no Resources, and leaves the faction's eligibility as it is."
        " Pacifying, Agitating and improving the Trail must still be paid for.",
        "3.1.2 and 5.5",
    ),
    term(
        "Leader",
        "The top Coup card in the leader box, whose effect lasts until another covers it. With an empty box"
        " it is Duong Van Minh. A Failed Attempt goes to the bottom, and counts as a card in the box.",
        "2.4.1",
        "rvn",
    ),
    term(
        "US Troops",
        "No Operation places them. They come onto the map from Available in the Commitment Phase, or by an"
        " Event.\n"
        "Once there, they move by Patrol, Sweep and Air Lift.",
        "6.5",
        "reinforce deploy bring",
    ),
    term(
        "End of the game",
        "The game ends in a Victory Phase in which a faction wins. Otherwise it ends after the Redeploy Phase"
        " of the last Coup, and the highest margin wins.",
        "2.4.2 and 7.3",
        "final over",
    ),
    term("Campaign", "The Event cards that lead up to one Coup Round.", "2.4"),
]
