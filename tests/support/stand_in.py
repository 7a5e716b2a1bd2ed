"""A whole pack for Gandhi in which everything is made up: cards, Events, set-ups and rulings.

It is for tests only. It is not Arjuna, and no player ever sees it.
"""

import re
import tempfile
from functools import cache
from pathlib import Path
from random import Random

from emptychair.editor.cards import read_card
from emptychair.editor.draft import Target
from emptychair.editor.grid import Grid, read_grid
from emptychair.editor.lists import read_listing
from emptychair.games.gandhi.board.cards import EVENTS
from emptychair.games.gandhi.board.pieces import FACTIONS
from emptychair.games.gandhi.box.rulings import RULINGS
from emptychair.games.shelf import Shelf
from emptychair.table.packs.own_pack import OwnPack
from emptychair.table.packs.toml_edits import plainly_edited
from support import printed_bot
from support.guided import GANDHI

_GROWING = [
    "Rally:\n1. Place Activists where 2+ Pop\n2. Place Activists",
    "Demonstrate:\n1. Using Move Priorities",
]
_STRIKING = [
    "Civil Disobedience:\n1. Place Protest where Activists\n2. Move to Railways using Move Priorities",
    "Non-Cooperation:\n1. Shift to Opposition",
    "Demonstrate:\n1. Using Move Priorities",
]
_PERSUADE = "Persuade: Remove adversary in 2 spaces"
DECK = printed_bot.deck(
    {
        "Raj": (
            "ABCDEF",
            [
                "Deploy:\n1. Place Cubes in Cities, max 1d3",
                "Sweep:\n1. Using Move Priorities\n2. Activate Guerrillas, at random",
                "Garrison:\n1. Move cubes using Move Priorities",
            ],
            ["Assault:\n1. Assault where Active Guerrillas\n2. Assault", "Sweep:\n1. Using Move Priorities"],
            "a. Govern: Remove Protest\nb. Govern: Imperialism, max 2\nc. Govern: Remove",
            "a. Treaty: Remove\nb. Martial Law, at random\nc. Treaty: Move Sepoys using Move Priorities",
        ),
        "Congress": (
            "GHJKLM",
            _GROWING,
            _STRIKING,
            f"a. Negotiate: Free Gandhi\nb. Negotiate: Remove Muslim State, at random\nc. {_PERSUADE}",
            "a. Satyagraha: Remove Unrest where Unrest\nb. Satyagraha: Move Gandhi, at random",
            "a. Persuade: Activate Guerrillas, at random\nb. Satyagraha: Move Gandhi, at random",
        ),
        "Muslim League": (
            "NPQRST",
            ["Rally:\n1. Place Base\n2. Place Activists", *_GROWING],
            _STRIKING,
            f"a. Negotiate: Place Muslim State, at random\nb. Negotiate: Remove Unrest, at random"
            f"\nc. {_PERSUADE}",
            "a. Infiltrate: Place Muslim State, at random\nb. Infiltrate: Replace"
            "\nc. Infiltrate: Replace a Protest, at random",
        ),
        "Revolutionaries": (
            "UVWXYZ",
            [
                "Rally:\n1. Place 1 Base where 3+ Guerrillas\n2. Place Guerrillas",
                "March:\n1. Using Move Priorities",
            ],
            ["Attack:\n1. Attack where 2+ Guerrillas", "Unrest:\n1. Place Unrest"],
            "a. Infiltrate: Place Base\nb. Aid: Go Underground in 2 spaces\nc. Infiltrate: Replace",
            "a. Assassinate: Remove\nb. Aid: Gain Resources in one space, at random",
        ),
    }
)
_PROGRAMME, _BASE = "Constructive Programme:\n1. Shift to Opposition\n", "Base:\n1. Place Base\n"
ROUNDS = {
    "raj": "Imperialism:\n1. Imperialism\n" + printed_bot.ROUND,
    "congress": _PROGRAMME + printed_bot.ROUND,
    "league": _PROGRAMME + _BASE + printed_bot.ROUND,
    "revolutionaries": _BASE + printed_bot.ROUND,
}
_ASKED_FOR = (
    "Place Protest",
    "Remove Protest",
    "Place Gandhi",
    "Place Activists",
    "Place Strike",
    "Anywhere",
)
"""The columns that the rules or the Events ask any bot for."""
_MORE_COLUMNS = (
    *("Shift to Opposition", "Place Bases", "Remove adversary", "Remove Unrest", "Free Gandhi"),
    *(f"{name} Destination" for name in ("Civil Disobedience", "Garrison", "Treaty", "Redeploy")),
)
_PIECES = (
    "Revolutionary Bases, Muslim League Bases, Gandhi, Active Guerrillas, Underground Guerrillas,"
    " Congress Activists, Muslim League Activists, Sepoys, Troops"
)
PRIORITIES = "\n".join(f"{lead}: {_PIECES}" for lead in ("Place", "Remove own", "Remove enemy"))


def _in_spaces(says, count, effects, **more):
    """An option with `effects`, as 0.2.0 stored it."""
    return {"says": says, "count": count, "exactly": False, "column": "Anywhere", "effects": effects} | more


_POPULATED = {"exactly": True, "where": "population >= 1"}
_UNSHADED = (
    _in_spaces("Place Sepoys", 2, {"sepoys": "sepoys + 2"}),
    _in_spaces("Place Troops", 2, {"troops": "troops + 1"}),
    _in_spaces("Win support", 2, {"support": "1"}, **_POPULATED),
    _in_spaces("Remove Activists", 3, {"activists": "activists - 2"}, where="activists"),
    {"says": "Restraint +1", "effects": {"restraint": "restraint + 1"}},
)
_SHADED = (
    _in_spaces("Place Unrest", 2, {"unrest": "unrest + 1"}),
    _in_spaces("Place Protests", 3, {"protest": "1"}),
    _in_spaces("Place Guerrillas", 2, {"guerrillas": "guerrillas + 2"}),
    _in_spaces("Place a Base", 1, {"league_bases": "league_bases + 1"}),
    _in_spaces("Place a State", 1, {"muslim_state": "1"}, where="muslim"),
    _in_spaces("Lose support", 2, {"opposition": "1"}, **_POPULATED),
    {"says": "Unity −1", "effects": {"unity": "unity - 1"}},
)
SET_UP = {
    "spaces": {
        "delhi": {"troops": 2, "sepoys": 2, "support": 1},
        "bombay": {"troops": 1, "sepoys": 2},
        "calcutta": {"troops": 1, "sepoys": 2, "underground_guerrillas": 1},
        "madras": {"sepoys": 2, "support": 1},
        "punjab": {"troops": 1, "sepoys": 1, "league_activists": 2, "underground_guerrillas": 1},
        "united-provinces": {"sepoys": 1, "congress_activists": 2},
        "bombay-presidency": {"gandhi": 1, "congress_activists": 2, "protest": 1, "support": -1},
        "west-bengal": {"underground_guerrillas": 3, "revolutionary_bases": 1},
        "east-bengal": {"league_activists": 2, "league_bases": 1},
        "hyderabad": {"sepoys": 2, "active_guerrillas": 2},
        "delhi-bombay": {"strike": 1},
    },
    "out_of_play": {"troops": 4, "sepoys": 10, "congress_activists": 3, "league_activists": 3},
    "tracks": {"restraint": 3, "unity": 3},
}


def cards_of(faction_name):
    return "".join(re.findall(rf"(?s)Card \w, {faction_name}.*?(?=Card \w,|\Z)", DECK))


def top_of(number):
    random = Random(number)
    return {
        "order": random.sample(list(FACTIONS), 4),
        "critical": random.sample(list(FACTIONS), random.randrange(3)),
        "other_side": [],
    }


def rulings(seed):
    """Any answers that the app can follow. Seed 0 allows the most."""
    random, answers = Random(seed), {}
    for id, ruling in RULINGS.items():
        offered = list(ruling.answers)
        if not ruling.takes_several:
            answers[id] = random.choice(offered) if seed else offered[-1]
        elif id.startswith("pairs."):
            answers[id] = random.sample(offered, 3) if seed else offered
        else:
            answers[id] = random.sample(offered, random.randrange(2)) if seed else []
    return answers


def _enter_bot(draft):
    for faction, (headings, rows) in printed_bot.TABLES.items():
        bullets = {(at, column) for at, columns in enumerate(rows.values()) for column in columns}
        read_grid(draft, faction, Grid(list(rows), headings, bullets))
    for name in (*_ASKED_FOR, *_MORE_COLUMNS):
        read_listing(draft, "column", Target("all", name), "most Population", is_whole=True)


def _enter_lists(draft):
    def enter(kind, faction, name, text):
        read_listing(draft, kind, Target(faction, name), text, is_whole=True)

    for which, text in printed_bot.CHART.items():
        enter("chart", "", which, text)
    enter("moves", "", "moves", printed_bot.MOVES)
    for faction in FACTIONS:
        enter("priorities", faction, "", PRIORITIES)
        enter("effective", faction, "", "It must change the board.\nAnywhere")
        enter("round", faction, "", ROUNDS[faction])


def _enter_events(draft):
    for number in EVENTS:
        for side, options in (("unshaded", _UNSHADED), ("shaded", _SHADED)):
            draft.set("event_cards", f"Stand-in {number}", side, to=[options[number % len(options)]])


@cache
def _parts():
    """The bot and the Events' texts, entered as an owner would."""
    with tempfile.TemporaryDirectory() as folder:
        own = OwnPack(Shelf(Path(folder)), "arjuna")
        for enter in (_enter_bot, _enter_lists, lambda draft: read_card(draft, DECK), _enter_events):
            draft = own.draft()
            enter(draft)
            own.replace(plainly_edited(own.export(), draft.edits).encode())
        return own.export()


def text(seed=0, *, is_answered=True):
    """The pack as a file. Unless it `is_answered`, it lacks all that the app asks for in play."""
    edits = []
    if is_answered:
        printed = GANDHI.load_pack("arjuna", GANDHI.shipped_packs()).map
        edits += [
            (("map", id, part), True) for id in printed for part in ("confirmed", "neighbours_confirmed")
        ]
        edits += [(("rulings", *id.split(".")), answer) for id, answer in rulings(seed).items()]
        edits += [(("set_ups", scenario, "position"), SET_UP) for scenario in ("short", "main")]
    for number in EVENTS:
        title = f"Stand-in {number}"
        edits.append((("numbers", title, "card"), number))
        edits += [(("event_cards", title, part), top) for part, top in top_of(number).items() if is_answered]
    return plainly_edited(_parts(), edits)


@cache
def pack(seed=0):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "stand-in.toml").write_text(text(seed), encoding="utf-8")
        return GANDHI.load_pack(str(path), GANDHI.shipped_packs())


def lacking(number):
    """Without one Event's sides. It is Critical for the Revolutionaries, who gain by placing Guerrillas."""
    card = ("event_cards", f"Stand-in {number}")
    edits = [
        ((*card, "unshaded"), None),
        ((*card, "shaded"), None),
        ((*card, "critical"), ["revolutionaries"]),
    ]
    return plainly_edited(
        text(), [*edits, (("effective", "revolutionaries", "counts", "Place Guerrillas"), "true")]
    )
