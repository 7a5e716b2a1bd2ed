"""What each Operation, Special Activity and phase does, as far as our source tells it.

What it leaves open is not here but in the rulings, which are shown beside the aid of their rule.
"""

from emptychair.games.gandhi.actions import jail, support
from emptychair.games.gandhi.campaign import redeploy, resources
from emptychair.games.gandhi.campaign import support as support_phase
from emptychair.games.gandhi.operations import assault, attack, deploy
from emptychair.games.gandhi.specials import govern, persuade
from emptychair.handbook.aids import Aid

_SEPOYS = "Troops are free. A space that uses Sepoys costs as many Resources as the level of Restraint."
_COUNTED = (
    "It is free, but its spaces are counted. Congress has as many as Restraint, and those with a Protest or"
    " Gandhi are extra. The League has as many as Unity, and those with a League Base are extra."
)
_IMPERIALISM = (
    f"Shift the space up to {support.IMPERIALISM_LEVELS} levels toward Active Support, at"
    f" {support.IMPERIALISM_PRICE} Resources a step."
)

AIDS = {
    "deploy": Aid(
        "3.2.1",
        "Brings cubes into Cities",
        {
            "Cost": _SEPOYS,
            "In each City": f"Place up to {deploy.CUBES_PLACED} cubes, whoever holds it.",
            "To finish": f"{deploy.CUBES_RETURNED} cubes go from Out of Play to Available.",
        },
    ),
    "garrison": Aid(
        "3.2.2",
        "Moves cubes by rail, and searches the Railways",
        {
            "Cost": _SEPOYS,
            "Move": "Cubes travel by Railways and Cities to spaces under Raj Control. None leaves a Protest.",
            "Search": "On every Railway, each cube turns 1 Guerrilla Active.",
        },
    ),
    "sweep": Aid(
        "3.2.3",
        "Moves cubes in, and turns Guerrillas Active",
        {
            "Cost": _SEPOYS,
            "Move": "Cubes come into the spaces. None leaves a Protest, and Troops never enter a State.",
            "Search": "Each cube there turns 1 Guerrilla Active.",
        },
    ),
    "assault": Aid(
        "3.2.4",
        "Removes or arrests Active pieces",
        {
            "Cost": _SEPOYS,
            "Hits": f"Each cube makes 1 hit. Where there is no Troop, it takes {assault.SEPOYS_A_HIT}"
            " Sepoys.",
            "What they do": "An Active Guerrilla or a Base is removed. An Active Activist, or Gandhi, goes to"
            " Jail.",
            "Gandhi's arrest": "Restraint falls by 1, and Congress may then place up to"
            f" {jail.PROTESTS_ON_ARREST} Protests.",
        },
    ),
    "treaty": Aid(
        "4.2.1",
        "Uses Sepoys in the States",
        {"In each State": "Either each Sepoy there removes 1 Active piece, or Sepoys move in."},
    ),
    "govern": Aid(
        "4.2.2",
        "Removes a piece or a marker, or builds Support",
        {
            "Where": f"Up to {govern.SPACES} spaces with cubes. Do one of these in each.",
            "Remove": "Take off 1 Active piece.",
            "Calm": "If no Activist is there, take off a Protest or a Strike.",
            "Imperialism": f"No other faction may have an Active piece there. {_IMPERIALISM}",
        },
    ),
    "martial_law": Aid(
        "4.2.3",
        "Breaks up a Protest, at the price of Unrest",
        {
            "Where": "1 space with cubes, or 2 in a Crisis.",
            "In each space": "Each cube removes 1 Activist. Any Protest comes off, an Unrest marker goes on,"
            " and the space shifts 1 level toward Neutral.",
        },
    ),
    "rally": Aid(
        "3.3.1 and 3.4.1",
        "Adds Activists, Guerrillas or a Base",
        {
            "For Congress and the League": _COUNTED,
            "For the Revolutionaries": "It costs 1 Resource a space.",
            "Congress places": "As many Activists as the Population.",
            "The others place": "1 piece, and another for each of their Bases there. Or they build a Base out"
            " of as many of their pieces as Unity.",
            "To finish": "Congress or the League takes back either 1 Activist from Out of Play, or a die roll"
            " of them from Jail.",
        },
    ),
    "demonstrate": Aid(
        "3.3.2",
        "Moves Activists, and starts Protests",
        {
            "Cost": _COUNTED,
            "In each space": "Activists move in, though not onto a Railway. A space without Raj Control then"
            " gets a Protest, if a marker is left.",
        },
    ),
    "civil_disobedience": Aid(
        "3.3.3",
        "Starts Protests, and sends Activists onto Railways",
        {
            "Cost": _COUNTED,
            "In each space": "Place a Protest, if a marker is left. Activists there may then step onto"
            " adjacent Railways.",
        },
    ),
    "non_cooperation": Aid(
        "3.3.4",
        "Builds Opposition",
        {
            "Cost": _COUNTED,
            "Where": "Spaces with a Protest, your Activists and no Raj Control. In a Crisis, Control does not"
            " stop Congress.",
            "In each space": "Shift it 1 level toward Active Opposition.",
            "To finish": "Restraint falls by 1, however many spaces there were.",
        },
    ),
    "negotiate": Aid(
        "4.3.1 and 4.4.1",
        "Raises Restraint for a concession",
        {
            "Congress": "It either frees Gandhi or takes off a Muslim State.",
            "The League": "It either takes Unrest off a space or makes a Province a Muslim State.",
            "To finish": "Restraint rises by 1.",
        },
    ),
    "satyagraha": Aid(
        "4.3.2",
        "Moves Gandhi, to recruit or to calm a space",
        {"Where Gandhi ends": "Either add 1 Congress Activist, or take off the Protest and all Unrest."},
    ),
    "persuade": Aid(
        "4.3.3 and 4.4.3",
        "Removes an Active piece, or shows up Guerrillas",
        {
            "Where": f"Up to {persuade.SPACES} spaces.",
            "In each space": "Either remove 1 Active piece of another faction, or turn Guerrillas Active.",
        },
    ),
    "march": Aid(
        "3.4.2",
        "Moves Guerrillas",
        {
            "Cost": "1 Resource for each space that they leave. Leaving a Railway is free.",
            "Move": "Guerrillas go to adjacent spaces. Underground ones may also travel by Railways and"
            " Cities.",
            "If Limited": "They all leave one space, and may end in several.",
        },
    ),
    "attack": Aid(
        "3.4.3",
        "Removes pieces on a die roll",
        {
            "Cost": "1 Resource a space.",
            "In each space": "Every Guerrilla there turns Active. If a die is no higher than their number,"
            f" remove {attack.HITS} pieces.",
        },
    ),
    "unrest": Aid(
        "3.4.4",
        "Places Unrest or a Strike",
        {
            "Cost": "For each space, as many Resources as the level of Restraint.",
            "Where": "Spaces with an Underground Guerrilla. In a Crisis, Activists of both Congress and the"
            " League will do.",
            "In each space": "1 Underground Guerrilla turns Active. A Railway gets a Strike. Any other space"
            " gets an Unrest marker, and shifts 1 level toward Neutral.",
            "To finish": "Restraint falls by 1, however many spaces there were.",
        },
    ),
    "aid": Aid(
        "4.5.1",
        "Raises Resources, or hides Guerrillas",
        {
            "Where": "Any number of spaces. Do one of these in each.",
            "Earn": "An Underground Guerrilla turns Active, and you gain the Population in Resources.",
            "Hide": "For 1 Resource, every Guerrilla there turns Underground.",
        },
    ),
    "infiltrate": Aid(
        "4.4.2 and 4.5.2",
        "Turns another's piece, or a Protest, into your own piece",
        {
            "The League": "An Activist takes the place of a Sepoy, a Guerrilla or a Protest. In a Crisis it"
            " may make a Muslim State instead.",
            "The Revolutionaries": "In 1 space with an Underground Guerrilla, a Guerrilla takes the place of"
            " a Sepoy, an Activist or a Protest. In a Crisis they may instead put a Base in a State or"
            " Province without Raj Control.",
        },
    ),
    "assassinate": Aid(
        "4.5.3",
        "Removes an Active piece",
        {
            "Where": "1 of the spaces of this turn's Unrest.",
            "There": "Remove an Active piece, but never Gandhi. If it belongs to Congress or the League,"
            " Unity falls by 1.",
        },
    ),
}

PHASES = {
    "victory": Aid(
        "6.1 and 7.1",
        "Checks whether anyone has won",
        {
            "To win": "A score must be above its threshold. The margin is the score less that threshold, and"
            " after the last Campaign the highest margin wins.",
            "Against bots": "A bot that is above its threshold beats every player. A lone player can win only"
            " at the end.",
        },
    ),
    "resources": Aid(
        "6.2.1",
        "Strikes, and income",
        {
            "Strikes": "A Railway gets one if it has a Protest, or more Activists than cubes, or touches a"
            " City without Raj Control.",
            "The Raj earns": "The Economic Value of each Railway with no Strike. It then loses"
            f" {resources.FINE} for each piece in Jail.",
            "The Revolutionaries earn": f"{resources.PER_BASE} for each of their Bases.",
        },
    ),
    "support": Aid(
        "6.3.1, 6.3.2, 6.3.3 and 6.3.4",
        "Imperialism, the Constructive Programme and free Bases",
        {
            "Imperialism": f"The Raj has up to {support_phase.IMPERIALISM_SPACES} spaces. {_IMPERIALISM}\n"
            f"For each of those spaces, {support_phase.FREED_A_SPACE} Activists leave Jail. Gandhi is then"
            " freed.",
            "Constructive Programme": "Congress and then the League share as many spaces as Unity. Each"
            f" shifts up to {support_phase.PROGRAMME_LEVELS} levels toward Active Opposition.",
            "Free Bases": "The League and the Revolutionaries may place 1 each. The last Round ends here.",
        },
    ),
    "redeploy": Aid(
        "6.4.2, 6.4.3, 6.4.4 and 6.4.5",
        "A new Viceroy, and every faction regroups",
        {
            "The Viceroy": "A new one takes over. Enter their power, and the app reminds you to apply it.",
            "The Raj": "Cubes cannot stay in a Province without Raj Control, and a City keeps only 1 Troop."
            f" Each Troop that stays in a Province or on a Railway costs {redeploy.UPKEEP} Resources.",
            "The others": "Activists and Guerrillas may move.",
        },
    ),
    "reset": Aid(
        "6.5",
        "Clears the board for the next Campaign",
        {
            "The map": "Protests and Strikes come off, and so does 1 Unrest in each space with no Guerrilla."
            " Guerrillas turn Underground.",
            "The tracks": "Restraint and Unity are set to the number of Campaigns left. Everyone is"
            " Eligible.",
        },
    ),
}

TERMS = {
    "Restraint": (
        "6.6",
        "A track that sets the price of Sepoys and of Unrest, and the number of Congress's spaces. The lower"
        " it is, the more Protests may be on the map.",
    ),
    "Unity": (
        "6.7",
        "A track that sets the number of the League's spaces, the pieces that a Base takes, and the size of"
        " the Constructive Programme.",
    ),
    "Crisis": (
        "6.8",
        "It begins when Restraint and Unity are both at their lowest. Martial Law, Non-Cooperation, Unrest"
        " and Infiltrate are then stronger.",
    ),
    "Protest": (
        "1.10",
        "A marker that makes the Activists in its space Active, and keeps cubes from leaving by Garrison,"
        " Sweep or Treaty. A space holds only one.",
    ),
    "Unrest markers and Strikes": (
        "1.11 and 1.12",
        "A space with Unrest scores its Population for the Revolutionaries. A Strike cancels its Railway's"
        " income. The two share one supply of markers.",
    ),
    "Raj Control": (
        "1.7",
        "A City or Province is under it if cubes outnumber the Active pieces of all the other factions"
        " together, Bases and Gandhi included. States and Railways never are, and no other faction has"
        " Control.",
    ),
    "Active": (
        "1.4.3",
        "Cubes, Bases and Gandhi always are. An Activist is Active at a Protest or on a Railway. A Guerrilla"
        " is Underground until something turns it over.",
    ),
    "Support and Opposition": (
        "1.6",
        "A space with Population leans one way or is Neutral. In a total, its Population counts once if it is"
        " Passive, and twice if it is Active.",
    ),
    "State": (
        "1.3.5",
        "A Princely State is printed on the map, and a Muslim State is a Province with that marker. Troops"
        " never enter either, and neither is ever under Raj Control.",
    ),
    "Base": ("1.4.2", "Only the League and the Revolutionaries have them, and none stands on a Railway."),
    "Jail": (
        "1.3.10",
        "Where an Assault sends Activists and Gandhi. They cost the Raj Resources in each Campaign Round."
        " Rally and Imperialism let Activists out, and Negotiate or a Campaign Round frees Gandhi.",
    ),
    "Railway": ("1.3.6", "A space with an Economic Value in place of Population. It earns for the Raj."),
    "Cube": ("1.4", "A Troop or a Sepoy of the Raj."),
}
"""Each with its rule number."""
