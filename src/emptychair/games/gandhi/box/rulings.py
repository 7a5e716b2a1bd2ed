"""The points that our second-hand rules leave open, each as a question that the rulebook settles."""

from collections.abc import Iterable

from emptychair.core.questions import MAP, RULING
from emptychair.games.gandhi.box.assumptions import ASSUMED
from emptychair.games.gandhi.box.conditions import CONDITIONS
from emptychair.rules.owner import ASSUMPTIONS, Ruling


def _numbers(numbers: Iterable[int], **more: str) -> dict[str, str]:
    return {str(number): str(number) for number in numbers} | more


def _needs(topic: str, rule: str, what: str, conditions: str, besides: str = "", also: str = "") -> Ruling:
    answers = {id: CONDITIONS[id].label for id in conditions.split()}
    assumes = f"The app already asks for {besides}." if besides else also
    return Ruling(topic, rule, f"Which of these does a space need {what}?", answers, True, assumes)


def _goes_with(title: str, rule: str, *operations: str) -> Ruling:
    answers = {name.lower().replace(" ", "_").replace("-", "_"): name for name in operations}
    return Ruling("Pairs", rule, f"Which Operations may {title} go with?", answers, takes_several=True)


_YES_OR_NO = {"yes": "Yes", "no": "No"}
_ANY = {"any": "No limit"}
_REACH = {
    "adjacent": "From an adjacent space",
    "rail": "From an adjacent space, or along Railways and Cities",
    "anywhere": "From anywhere",
}
_BOXES = {"available": "To Available", "out_of_play": "Out of Play"}
_RAJ = ("Deploy", "Garrison", "Sweep", "Assault")
_NONVIOLENT = ("Rally", "Demonstrate", "Civil Disobedience", "Non-Cooperation")
_VIOLENT = ("Rally", "March", "Attack", "Unrest")
_KINDS = "no_city no_state no_railway"
_FOR_SUPPORT, _FOR_OPPOSITION = "room to shift toward Support", "room to shift toward Opposition"
_ROOM = "room for a Base"
_FROM_ANYWHERE = "The app lets them come from any space, and leaves Bases and Gandhi where they are."
_TO_RALLY = f"no_support no_control own_piece muslim {_KINDS}"
_FOR_A_BASE = f"own_piece no_control no_support opposition muslim unrest {_KINDS}"

_QUESTIONS = {
    "bases.per_space": Ruling("Bases", "1.4.2", "How many Bases fit in one space?", _numbers((1, 2, 3))),
    "bases.in_crisis": _needs(
        "Bases",
        "4.5.2",
        "for the Base that Infiltrate places in a Crisis",
        "guerrilla",
        f"a State or Province with no Raj Control, and {_ROOM}",
    ),
    "bases.states": Ruling(
        "Bases", "1.3.5", "How many Muslim State markers are there?", _numbers(range(1, 11))
    ),
    **{
        f"protests.at_{level}": Ruling(
            "Protest supply",
            "1.10",
            f"With Restraint at {level}, how many Protest markers may be on the map?",
            _numbers(range(17)),
        )
        for level in range(1, 6)
    },
    "protests.excess": Ruling(
        "Protest supply",
        "6.6",
        "When Restraint rises, what becomes of Protests beyond the new supply?",
        {"stay": "They stay on the map", "congress": "Congress picks which come off", "raj": "The Raj picks"},
    ),
    "protests.on_arrest": _needs(
        "Protest supply", "3.2.4", "for a Protest after Gandhi's arrest", f"activist no_control {_KINDS}"
    ),
    "crisis.cubes": Ruling(
        "Crisis",
        "6.8",
        "As a Crisis begins, which cubes go from Out of Play to Available?",
        {"none": "None", "troops": "Every Troop", "sepoys": "Every Sepoy", "cubes": "Every cube"},
    ),
    "crisis.ends": Ruling(
        "Crisis",
        "6.8",
        "Does a Crisis end as soon as Restraint or Unity rises?",
        {"yes": "Yes", "no": "No, it lasts until a Reset"},
    ),
    "unrest.per_space": Ruling(
        "Unrest and Strikes", "1.11", "How many Unrest markers fit in one space?", _numbers((1, 2, 3), **_ANY)
    ),
    "unrest.strikes_block": Ruling(
        "Unrest and Strikes",
        "1.12",
        "Does a Strike stop pieces from travelling along its Railway?",
        _YES_OR_NO,
    ),
    "unrest.on_railway": Ruling(
        "Unrest and Strikes",
        "1.12",
        "When an Attack or Martial Law would put Unrest on a Railway, what goes there?",
        {"nothing": "Nothing", "strike": "A Strike"},
    ),
    "unrest.short": Ruling(
        "Unrest and Strikes",
        "6.2.1",
        "With too few markers for every Strike, who picks the Railways?",
        {"congress": "Congress", "raj": "The Raj", "revolutionaries": "The Revolutionaries"},
    ),
    "sepoys.used": Ruling(
        "Sepoy price",
        "3.2",
        "When does the Raj pay for a space that has Sepoys?",
        {"acting": "Only if Sepoys arrive or act there", "present": "Whenever Sepoys are there"},
    ),
    "sepoys.garrison": Ruling(
        "Sepoy price", "3.2.2", "How does Garrison pay?", {"once": "Once in all", "each": "For each space"}
    ),
    "movement.garrison": Ruling("Movement", "3.2.2", "May Garrison end on a Railway?", _YES_OR_NO),
    "movement.sweep": Ruling("Movement", "3.2.3", "From where may cubes Sweep into a space?", _REACH),
    "movement.sweep_where": _needs("Movement", "3.2.3", "for a Sweep", _KINDS),
    "movement.march_stops": Ruling(
        "Movement",
        "3.4.2",
        "What stops Underground Guerrillas that travel by Railways and Cities?",
        {"nothing": "Nothing", "cubes": "A space with cubes", "control": "A space with Raj Control"},
    ),
    "movement.march_shows": Ruling(
        "Movement",
        "3.4.2",
        "When do Marching Guerrillas turn Active?",
        {
            "never": "Never",
            "control": "On entering Raj Control",
            "crowd": "When they and the cubes at the destination are more than 3",
            "watched": "The same, but only on a Railway or at Support",
            "held": "The same, but only on a Railway or under Raj Control",
        },
    ),
    "assault.where": _needs(
        "Assault", "3.2.4", "for an Assault", f"troop control {_KINDS}", "a cube, and an Active piece to hit"
    ),
    "assault.order": Ruling(
        "Assault",
        "3.2.4",
        "In what order do pieces take an Assault's hits?",
        {
            "free": "As the Raj likes",
            "bases_last": "As it likes, but a Base only once its faction has no other piece there",
            "guerrillas_first": "Guerrillas, then Activists, then Gandhi, and such Bases last",
        },
    ),
    "assault.rounding": Ruling(
        "Assault", "3.2.4", "Sepoys alone make 1 hit for every 2. Does an odd Sepoy make a hit?", _YES_OR_NO
    ),
    "assault.track": Ruling(
        "Assault",
        "3.2.4",
        "Apart from Gandhi's arrest, does an Assault move a track?",
        {"no": "No", "restraint": "Restraint falls by 1", "unity": "Unity falls by 1"},
    ),
    "treaty.spaces": Ruling(
        "Treaty and Martial Law", "4.2.1", "How many States may a Treaty take?", _numbers((1, 2, 3), **_ANY)
    ),
    "treaty.reach": Ruling(
        "Treaty and Martial Law", "4.2.1", "From where do a Treaty's Sepoys come?", _REACH
    ),
    "treaty.martial_law": _needs(
        "Treaty and Martial Law",
        "4.2.3",
        "for Martial Law",
        f"troop protest control {_KINDS}",
        "a cube, and an Activist or a Protest",
    ),
    "treaty.inactive": Ruling(
        "Treaty and Martial Law", "4.2.3", "Can Martial Law remove Activists that are not Active?", _YES_OR_NO
    ),
    "imperialism.govern": _needs(
        "Imperialism",
        "4.2.2",
        "for Imperialism in a Govern",
        "control troop sepoy no_protest no_state",
        f"a cube, no Active adversary, and {_FOR_SUPPORT}",
    ),
    "imperialism.round": _needs(
        "Imperialism",
        "6.3.1",
        "for Imperialism in a Campaign Round",
        "control own_piece troop sepoy no_adversary no_protest no_state",
        _FOR_SUPPORT,
    ),
    "imperialism.unrest": Ruling(
        "Imperialism",
        "4.2.2",
        "What does Imperialism do in a space with Unrest?",
        {
            "clears": "Each marker takes a step to remove, first",
            "ignores": "It shifts the space all the same",
        },
    ),
    "imperialism.freed": Ruling(
        "Imperialism",
        "6.3.1",
        "Who picks the Activists that leave Jail after Imperialism?",
        {"raj": "The Raj", "congress": "Congress", "even": "One of each faction, if it can be"},
    ),
    "imperialism.gandhi": _needs(
        "Imperialism",
        "6.3.1",
        "for Congress to put a freed Gandhi there",
        f"own_activist no_control {_KINDS}",
    ),
    "rally.congress": _needs("Rally", "3.3.1", "for Congress to Rally", _TO_RALLY),
    "rally.league": _needs("Rally", "3.3.1", "for the League to Rally", _TO_RALLY),
    "rally.revolutionaries": _needs("Rally", "3.4.1", "for the Revolutionaries to Rally", _TO_RALLY),
    "rally.returns": Ruling(
        "Rally",
        "3.3.1",
        "After a Rally, where do Activists go from Out of Play or Jail?",
        {"available": "To Available", "space": "To a space of that Rally"},
    ),
    "rally.bot": Ruling(
        "Rally",
        "8.6",
        "After a Rally, which does a bot take if it can have either?",
        {"jail": "Activists from Jail", "out_of_play": "An Activist from Out of Play"},
    ),
    "demonstrate.reach": Ruling("Demonstrate", "3.3.2", "From where may Activists Demonstrate?", _REACH),
    "demonstrate.where": _needs(
        "Demonstrate",
        "3.3.2",
        "for a Demonstration",
        "no_protest no_support no_state",
        "Activists that can reach it, and rules out Railways",
    ),
    "demonstrate.partners": Ruling(
        "Demonstrate", "3.3.2", "May Congress take League Activists along, as many as Unity?", _YES_OR_NO
    ),
    "demonstrate.disobedience": _needs(
        "Demonstrate",
        "3.3.3",
        "for Civil Disobedience",
        f"own_activist activist no_control no_support {_KINDS}",
        "no Protest there yet",
    ),
    "demonstrate.railways": Ruling(
        "Demonstrate",
        "3.3.3",
        "In Civil Disobedience, how many Activists in all may go onto adjacent Railways?",
        _numbers((1, 2, 3, 4), **_ANY),
    ),
    "negotiate.state": _needs(
        "Negotiate",
        "4.4.1",
        "to become a Muslim State",
        "muslim own_piece own_base no_control opposition",
        "a Province",
    ),
    "negotiate.troops": Ruling("Negotiate", "1.3.5", "Where do a new Muslim State's Troops go?", _BOXES),
    "negotiate.support": Ruling(
        "Negotiate",
        "4.4.1",
        "What becomes of a new Muslim State's Support or Opposition?",
        {"stays": "It stays", "shift": "It shifts 1 level toward Active Support", "neutral": "It is Neutral"},
    ),
    "negotiate.unrest": Ruling(
        "Negotiate",
        "4.4.1",
        "How much Unrest does the League's Negotiate remove from its space?",
        _numbers((1, 2), any="All of it"),
    ),
    "negotiate.consent": Ruling("Negotiate", "4.3.1", "Must the Raj agree to free Gandhi?", _YES_OR_NO),
    "satyagraha.reach": Ruling("Satyagraha", "4.3.2", "From where may Gandhi come?", _REACH),
    "satyagraha.jail": Ruling("Satyagraha", "4.3.2", "May Satyagraha take Gandhi out of Jail?", _YES_OR_NO),
    "satyagraha.infiltrate_spaces": Ruling(
        "Satyagraha", "4.4.2", "How many spaces may the League Infiltrate?", _numbers((1, 2, 3))
    ),
    "satyagraha.infiltrate": _needs(
        "Satyagraha",
        "4.4.2",
        "for the League to Infiltrate",
        "own_piece own_activist own_base muslim protest",
        "something to replace",
    ),
    "persuade.where": _needs(
        "Persuade",
        "4.3.3",
        "for Persuade",
        "own_piece own_activist protest no_control",
        "an Active adversary or an Underground Guerrilla",
    ),
    "persuade.immune": Ruling(
        "Persuade",
        "4.3.3",
        "Which pieces can Persuade never remove?",
        {"troops": "Troops", "sepoys": "Sepoys", "activists": "Activists", "bases": "Bases"},
        takes_several=True,
    ),
    "persuade.turns": Ruling(
        "Persuade",
        "4.3.3",
        "How many Guerrillas does Persuade turn Active in a space?",
        _numbers((1, 2), each="One for each of its Activists", any="All of them"),
    ),
    "persuade.unity": Ruling(
        "Persuade",
        "4.3.3",
        "When does Persuade lower Unity by 1?",
        {"always": "Always", "nonviolent": "If it removes a piece of the other nonviolent faction"},
    ),
    "attack.where": _needs(
        "Attack", "3.4.3", "for an Attack", f"no_protest {_KINDS}", "a Guerrilla, and a piece to remove"
    ),
    "attack.targets": Ruling(
        "Attack",
        "3.4.3",
        "Which pieces can an Attack remove?",
        {"raj": "Only cubes", "active": "Any Active piece but Gandhi", "any": "Any piece but Gandhi"},
    ),
    "attack.unrest": Ruling(
        "Attack",
        "3.4.3",
        "When does an Attack add Unrest?",
        {"success": "When it succeeds", "one": "On a roll of 1", "troop": "When it removes a Troop"},
    ),
    "pairs.treaty": _goes_with("Treaty", "4.2.1", *_RAJ),
    "pairs.govern": _goes_with("Govern", "4.2.2", *_RAJ),
    "pairs.martial_law": _goes_with("Martial Law", "4.2.3", *_RAJ),
    "pairs.negotiate_congress": _goes_with("Congress's Negotiate", "4.3.1", *_NONVIOLENT),
    "pairs.negotiate_league": _goes_with("the League's Negotiate", "4.4.1", *_NONVIOLENT),
    "pairs.satyagraha": _goes_with("Satyagraha", "4.3.2", *_NONVIOLENT),
    "pairs.persuade": _goes_with("Persuade", "4.3.3", *_NONVIOLENT),
    "pairs.infiltrate_league": _goes_with("the League's Infiltrate", "4.4.2", *_NONVIOLENT),
    "pairs.aid": _goes_with("Aid", "4.5.1", *_VIOLENT),
    "pairs.infiltrate_revolutionaries": _goes_with("the Revolutionaries' Infiltrate", "4.5.2", *_VIOLENT),
    "support.programme": _needs(
        "Support phase",
        "6.3.2",
        "for the Constructive Programme",
        "own_piece own_activist no_control protest no_unrest no_state",
        _FOR_OPPOSITION,
    ),
    "support.league_base": _needs("Support phase", "6.3.3", "for the League's free Base", _FOR_A_BASE, _ROOM),
    "support.revolutionaries_base": _needs(
        "Support phase", "6.3.4", "for the Revolutionaries' free Base", _FOR_A_BASE, _ROOM
    ),
    "redeploy.cubes": Ruling("Redeploy", "6.4.2", "Where do cubes go that must leave a space?", _BOXES),
    "redeploy.raj": _needs(
        "Redeploy", "6.4.2", "for cubes to Redeploy there", f"control {_KINDS}", also=_FROM_ANYWHERE
    ),
    **{
        f"redeploy.{faction}": _needs(
            "Redeploy",
            rule,
            f"for {pieces} to Redeploy there",
            f"own_piece own_base muslim no_control {_KINDS}",
            also=_FROM_ANYWHERE,
        )
        for faction, rule, pieces in (
            ("congress", "6.4.3", "Congress Activists"),
            ("league", "6.4.4", "League Activists"),
            ("revolutionaries", "6.4.5", "Guerrillas"),
        )
    },
    "victory.ties": Ruling("Ties", "7.1", "Does a bot win a tie with a player?", _YES_OR_NO),
    "chart.no_card": Ruling(
        "Second eligible",
        "8.2",
        "What does a bot do when none of its cards gives it an Operation?",
        {"pass": "It Passes", "next": "It takes the next row of its chart"},
        default="next",
    ),
    "chart.recruit": Ruling(
        "Second eligible",
        "8.2",
        "When a Congress or League bot Passes, does it take an Activist from Out of Play?",
        _YES_OR_NO,
    ),
    "bots.shuffle": Ruling(
        "Bot numbers", "8.9", "Are the bots' cards shuffled at a Reset?", _YES_OR_NO, default="yes"
    ),
    "bots.spaces": Ruling(
        "Bot numbers",
        "8.6.2",
        "What limits the spaces of a Congress or League bot's Operation?",
        {
            "players": "Restraint or Unity, as for a player",
            "number": "The number on its card, in their place",
            "roll": "An Activation roll",
            "none": "Nothing but its card's steps",
        },
    ),
    "bots.most_support": Ruling(
        "Bot numbers",
        "8.1.2",
        "In a bot's table, what does “most Support” or “most Opposition” compare?",
        {"level": "The level alone: Active, then Passive", "total": "The level times the Population"},
        default="total",
    ),
    "bots.imperialism": Ruling(
        "Bot numbers",
        "8.7.1",
        "Which dice limit a bot Raj's steps of Imperialism?",
        {"1d3": "One die, halved", "1d6": "One die", "2d6": "Two dice"},
    ),
    "bots.protest": _needs(
        "Bot numbers", "8.9.4", "for a bot Congress's Protest at a Reset", f"own_piece no_control {_KINDS}"
    ),
    "bots.troops": Ruling(
        "Bot numbers",
        "8.9",
        "In a Redeploy, what do a bot Raj's Troops in Provinces and on Railways do?",
        {"stay": "They stay, at no price", "leave": "They all leave"},
    ),
}

_FOR_NOW = {
    RULING: "Shall the app use its own assumption, for now, for any ruling that you have not given?",
    MAP: "Shall the app use its draft of the map, for now, without asking you to check it?",
}

RULINGS = {
    **{
        f"{ASSUMPTIONS}.{what}": Ruling("The app's assumptions", "", question, _YES_OR_NO, default="no")
        for what, question in _FOR_NOW.items()
    },
    **{id: ruling._replace(assumed=ASSUMED.get(id)) for id, ruling in _QUESTIONS.items()},
}
