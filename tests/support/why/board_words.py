"""Reads a reason's English against a position, as a player would, with no help from the bot's code.

It counts pieces by their ids, works out Control itself, and takes the map from its data file. Words that
the board alone cannot settle, such as "pieces free to move", give None.
"""

import json
import operator
import re
from functools import cache
from importlib.resources import files

MAP = json.loads((files("emptychair.games.fitl.board") / "data/spaces.json").read_text("utf-8"))

_COIN, _INSURGENT = "us_|arvn_|irregulars|rangers", "nva_|vc_"
_PIECES = {
    "Police": "arvn_police",
    "Irregular": "irregulars",
    "Ranger": "rangers",
    "Underground Ranger": "rangers_underground",
    "ARVN cube": "arvn_(troops|police)",
    "COIN cube": "(us|arvn)_(troops|police)",
    "COIN Troop": "(us|arvn)_troops",
    "COIN Base": "(us|arvn)_bases",
    "COIN piece": _COIN,
    "Insurgent piece": _INSURGENT,
    "Insurgent force": "(nva|vc)_(troops|guerrillas)",
    "Insurgent Base": "(nva|vc)_.*(bases|tunnel)",
    "Base": ".*(bases|tunnel)",
    "Guerrilla": ".*guerrillas",
    "Underground Guerrilla": ".*guerrillas_underground",
    "US piece": "us_|irregulars",
    "ARVN piece": "arvn_|rangers",
    "NVA piece": "nva_",
    "VC piece": "vc_",
    "non-NVA piece": "(?!nva_)",
    "non-VC piece": "(?!vc_)",
}
for _faction in ("US", "ARVN", "NVA", "VC"):
    _id = _faction.lower()
    _PIECES |= {f"{_faction} Troop": f"{_id}_troops", f"{_faction} Base": f"{_id}_.*(bases|tunnel)"}
    _PIECES |= dict.fromkeys([f"{_faction} Guerrilla", f"of {_faction}'s Guerrilla"], f"{_id}_guerrillas")
    _PIECES |= {f"Underground {_faction} Guerrilla": f"{_id}_guerrillas_underground"}
    _PIECES |= {f"Active {_faction} Guerrilla": f"{_id}_guerrillas_active"}

_LEVELS = ("Active Opposition", "Passive Opposition", "Neutral", "Passive Support", "Active Support")
_AMOUNTS = {
    "at least": operator.ge,
    "at most": operator.le,
    "more than": operator.gt,
    "fewer than": operator.lt,
}


def count(pieces, noun):
    pattern = _PIECES.get(noun.removesuffix("s"))
    return None if pattern is None else sum(n for id, n in pieces.items() if re.match(pattern, id))


class Board:
    """One position, as `step` writes it."""

    def __init__(self, position):
        self.position = position
        self.number = cache(self._number)

    def held(self, space):
        return self.position["spaces"].get(space, {})

    def pieces(self, space):
        return {id: n for id, n in self.held(space).items() if re.match(f"{_COIN}|{_INSURGENT}", id)}

    def _number(self, space, noun):
        facts, level = MAP[space], self.held(space).get("support", 0)
        if around := re.fullmatch("(.*) in the adjacent spaces", noun):
            numbers = [self.number(other, around[1]) for other in facts["adjacent"]]
            return None if None in numbers else sum(numbers)
        if noun in ("COIN Control", "NVA Control"):
            own = self.number(space, f"{noun.split()[0]} pieces")
            return int(facts["type"] != "loc" and 2 * own > sum(self.pieces(space).values()))
        population = facts.get("population", 0)
        known = {
            "Population": population,
            "Econ": facts.get("econ", 0),
            "Support level": level,
            "Support": int(level > 0),
            "Opposition": int(level < 0),
            "Total Support": max(0, level) * population,
            "Total Opposition": max(0, -level) * population,
            "Terror": self.held(space).get("terror", 0),
            "room for a Base": int(facts["type"] != "loc" and count(self.pieces(space), "Bases") < 2),
        }
        return known[noun] if noun in known else count(self.pieces(space), noun)

    def fits(self, space, words):
        """Whether a space "is a Province and has no COIN Bases", or has what a deed "needs"."""
        words = words.replace("Terror or Sabotage", "Terror").replace("Laos or Cambodia", "Laos/Cambodia")
        if re.search(r"\b(or|if|either|that|with|next to|unless)\b", words):
            return None
        verb, results = "has", []
        for part in re.split(",? and |, ", words):
            first, _, rest = part.partition(" ")
            if first in ("is", "are", "has", "have"):
                verb, part = "is" if first in ("is", "are") else "has", rest
            results.append(self._is(space, part) if verb == "is" else self._has(space, part))
        return False if False in results else None if None in results else True

    def lacks_all(self, space, needs):
        """Whether a space lacks each part of what a deed is said to need."""
        if re.search(r"\b(or|that|with|next to|unless)\b", needs):
            return None
        parts = [part.removesuffix(" there") for part in re.split(",? and |, ", needs)]
        met = [self._has(space, part.replace("a space without ", "no ")) for part in parts]
        met = [self._is(space, part) if one is None else one for part, one in zip(parts, met, strict=True)]
        return False if True in met else None if None in met else True

    def _is(self, space, words):
        if words.startswith("not "):
            result = self._is(space, words.removeprefix("not "))
            return None if result is None else not result
        facts, level = MAP[space], _LEVELS[self.held(space).get("support", 0) + 2]
        known = {f"at {name}": name == level for name in _LEVELS}
        known |= {kind.title(): facts["type"] == kind for kind in ("highland", "lowland", "jungle")}
        known |= {
            "a LoC": facts["type"] == "loc",
            "a City": facts["type"] == "city",
            "a Province": facts["type"] not in ("loc", "city"),
            "in South Vietnam": facts["country"] == "south-vietnam",
            "in Laos/Cambodia": facts["country"] in ("laos", "cambodia"),
            "Saigon": space == "saigon",
            "North Vietnam": space == "north-vietnam",
        }
        return known.get(words)

    def _has(self, space, words):
        def compared(test, noun, *numbers):
            numbers = [self.number(space, noun), *numbers]
            return None if None in numbers else test(*numbers)

        if found := re.fullmatch(r"(no more|more|fewer) (\D+) than (\D+)", words):
            test = {"no more": operator.le, "more": operator.gt, "fewer": operator.lt}[found[1]]
            return compared(test, found[2], self.number(space, found[3]))
        if found := re.fullmatch(rf"(?:({'|'.join(_AMOUNTS)}) )?(\d+) (\D+)", words):
            return compared(_AMOUNTS[found[1] or "at least"], found[3], int(found[2]))
        if found := re.fullmatch(r"(\d+) to (\d+) (\D+)", words):
            return compared(lambda n: int(found[1]) <= n <= int(found[2]), found[3])
        if found := re.fullmatch(r"(\D+) of exactly (\d+)", words):
            return compared(operator.eq, found[1], int(found[2]))
        if words.startswith("no "):
            return compared(operator.eq, words.removeprefix("no "), 0)
        return compared(operator.gt, re.sub("^an? ", "", words), 0)
