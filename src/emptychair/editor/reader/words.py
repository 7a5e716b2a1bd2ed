"""The words that the reader knows: a pack's own names, and the family's ways to say them."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import permutations, product

from emptychair.bot.language.english import Words, words_of
from emptychair.bot.language.syntax import Node
from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.core.sequence import PASS

OWN_WORDS = re.compile(r"\basked_[0-9a-f]{8}\b")
"""The name of a fact that stands for words that the reader did not understand."""

_JOINTS = (
    "a an any some the no not non without with at in has have is are and or but where that if than more"
    " fewer less"
    " least most exactly above below greater equal to of space spaces adjacent exceed outnumber plus"
    " minus and/or on map one total number fewest highest lowest during neither nor all together"
)
_FOLLOWERS = [f"{who}{end}" for who in ("next eligible", "second eligible") for end in ("", " faction")]
_FOLLOWERS += ["next faction", "next np", "next eligible np"]
_COULD = [f"{mood} {verb}" for mood in ("could", "can") for verb in ("choose", "play", "execute", "perform")]
_FIRST = [
    f"{who}{verb}first eligible"
    for who in ("", "it ", "np ", "bot ", "faction ", "active faction ", "acting faction ", "this faction ")
    for verb in ("", "is ", "will be ", "would be ", "guaranteed ", "is guaranteed to be ")
]
_CHOOSING = {
    "chose": "choose",
    "took": "take",
    "played": "play",
    "executed": "execute",
    "performed": "perform",
}
_CHART = {
    "turn.first": ("it is first eligible", "np is first eligible", "faction is first eligible"),
    "event.critical": ("{}event is critical", "{}event critical", "critical {}event", "{}card is critical"),
    "event.playable": ("{}event is performed", "{}event is playable"),
    "event.effective": (
        "{}event is effective",
        "{}event effective",
        "{}event would be effective",
        "effective",
    ),
    "event.critical_for_next": tuple(
        f"{{}}event {verb}critical for {who}" for verb in ("is ", "") for who in _FOLLOWERS
    )
    + tuple(f"{who} {verb} critical event" for who in _FOLLOWERS for verb in _COULD),
    "next_card.critical": (
        "next event is critical",
        "upcoming event is critical",
        "upcoming card is critical",
        "next event critical",
        "upcoming event critical",
    ),
    "next_card.first": tuple(
        f"{first} {when}"
        for first in _FIRST
        for when in ("on next card", "next card", "on upcoming card", "on next event", "on upcoming event")
    ),
    "may.event": ("event is available", "can choose event", "may choose event"),
    "selected": ("selected", "selected space", "already selected space"),
    "limited": ("limited operation", "operation is limited"),
}


ACTION_WORDS = {
    words_of(text): action
    for action, texts in {
        "event": ("Event", "Perform Event", "Play Event", "Execute Event"),
        "op_only": ("Operation Only", "Operation (no Special)", "Operation without Special Activity"),
        "op_special": [
            f"Operation {joint} Special{end}" for joint in ("+", "with", "and") for end in ("", " Activity")
        ],
        "limited_op": ("Limited Operation",),
        "pass": ("Pass",),
    }.items()
    for text in texts
}


@cache
def _first_choices() -> dict[Words, Node]:
    """The ways to say what the first faction chose, which may be either of two actions."""
    single = {
        words: Node("term", name=f"first.{action}")
        for words, action in ACTION_WORDS.items()
        if action != PASS
    }
    single |= {("current", "event"): single["event",]}
    chosen = dict(single)
    for (one, first), (other, second) in permutations(single.items(), 2):
        if first != second:
            chosen[(*one, "or", *other)] = Node("or", (first, second))
    found = {}
    for who, (words, node) in product(
        ("first eligible", "first eligible faction", "first faction"), chosen.items()
    ):
        for past, present in _CHOOSING.items():
            found[(*f"{who} {past}".split(), *words)] = node
            found[(*f"did {who} {present}".split(), *words)] = node
            found[(*f"{who} did not {present}".split(), *words)] = Node("not", (node,))
    return found


class Lexicon:
    def __init__(
        self, vocabulary: Vocabulary, permanent: frozenset[str], also: Mapping[str, list[str]]
    ) -> None:
        self.vocabulary, self.permanent = vocabulary, permanent
        players = (term.phrase for name, term in vocabulary.terms.items() if name.startswith("player."))
        self._factions = [phrase.removesuffix(" is a player") for phrase in players]
        self.phrases: dict[Words, list[Node]] = {}
        for name, term in vocabulary.terms.items():
            node = Node("term", name=name)
            if not OWN_WORDS.match(name):
                for phrase in (term.phrase, re.sub(r"^(?:an?|at) ", "", term.phrase), *also.get(name, ())):
                    for text in (phrase, *_ways_to_say(name, phrase)):
                        self._learn(text, node)
                if term.denial and not term.denial.startswith("not ") and term.denial != f"no {term.phrase}":
                    self._learn(term.denial, Node("not", (node,)))
                if name.startswith("player."):
                    for bot in ("np", "non-player", "a non-player", "bot", "not player", "not a player"):
                        self._learn(term.phrase.replace("a player", bot), Node("not", (node,)))
                for name_in_full in self._factions:
                    if " " in name_in_full and name_in_full in term.phrase:
                        short = term.phrase.replace(name_in_full, name_in_full.split()[-1])
                        for text in (short, *_ways_to_say(name, short)):
                            self._learn(text, node)
        for text in ("event not critical", "current event not critical", "current event is not critical"):
            self._learn(text, Node("not", (Node("term", name="event.critical"),)))
        both = Node("and", (Node("term", name="next_card.first"), Node("term", name="next_card.critical")))
        for first, when in product(_FIRST, ("upcoming", "next", "an upcoming")):
            self._learn(f"{first} on {when} critical event", both)
        both = Node("and", (Node("term", name="event.critical"), Node("term", name="event.effective")))
        for text in ("effective critical event", "critical effective event", "critical and effective event"):
            self._learn(text, both)
        self._learn_the_sequence()
        self.longest = max(map(len, self.phrases), default=0)

    def strangers(self, words: Words) -> list[str]:
        known = {*words_of(_JOINTS), *(word for phrase in self.phrases for word in phrase)}
        return [
            word
            for word in dict.fromkeys(words)
            if word not in known and re.match(r"[^\W\d]|\d+[a-ce-z]", word)
        ]

    def is_yes_or_no(self, node: Node) -> bool:
        return node.op != "term" or self.vocabulary.terms[node.name].denial is not None

    def _learn_the_sequence(self) -> None:
        """What the first faction did, and the chart's other ways to join two of its facts."""
        if "first.event" not in self.vocabulary.terms:
            return
        for words, node in _first_choices().items():
            self.phrases.setdefault(words, [node])
        playable, critical, is_open = (
            Node("term", name=name) for name in ("event.playable", "event.critical", "may.event")
        )
        for start, joint in product(
            ("event is", "current event is", "event", "current event"), (" or ", "/")
        ):
            for pair in permutations(("performed", "critical")):
                self._learn(f"{start} {joint.join(pair)}", Node("or", (critical, playable)))
        for verb, current in product(("choose", "play", "execute", "perform"), ("", "current ")):
            self._learn(f"cannot {verb} {current}event", Node("not", (is_open,)))
            self._learn(
                f"cannot {verb} {current}critical event", Node("not", (Node("and", (is_open, critical)),))
            )

    def _learn(self, text: str, node: Node) -> None:
        if (words := words_of(text)) and node not in self.phrases.setdefault(words, []):
            self.phrases[words].append(node)


def _ways_to_say(name: str, phrase: str) -> Iterator[str]:
    yield from (text.format(current) for text in _CHART.get(name, ()) for current in ("", "current "))
    if (bare := re.sub(r" markers?$", "", phrase)) != phrase:
        yield from (bare, *(text for text in _ways_to_say(name, bare) if not text.endswith(" marker")))
    if phrase.casefold().endswith(" value"):
        yield "value"
    if name.startswith("player."):
        faction = phrase.removesuffix(" is a player")
        rests = ("is player", "are player", "are a player", "player", "is human", "is a human player")
        yield from (f"{faction} {rest}" for rest in rests)
    elif control := re.fullmatch(r"(?i)(.+) control", phrase):
        yield from (f"{control[1]} controlled", f"controlled by {control[1]}", f"under {phrase}")
    elif available := re.fullmatch(r"(?i)available (.+)", phrase):
        yield from (
            f"{available[1]} {where}"
            for where in ("available", "in available", "are available", "is available")
        )
    elif not re.search(r"\s(is|are|has|would)\s", phrase):
        yield f"{phrase} marker"
