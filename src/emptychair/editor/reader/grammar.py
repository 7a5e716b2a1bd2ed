"""Every way to read some words as a test. The caller trusts them only if all agree.

Each rule takes the place of its first word and the place after its last, and gives its readings of them.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from emptychair.bot.language.english import Words, words_of
from emptychair.bot.language.syntax import MAX_NUMBER, Node, needs_space
from emptychair.editor.reader.brackets import bracketed
from emptychair.editor.reader.forms import number
from emptychair.editor.reader.words import Lexicon

MAX_WORDS = 36
_MOST_READINGS = 12

_RELATIONS = {
    words_of(text): sign
    for sign, texts in {
        ">=": (">=", "at least", "no fewer than", "equal or exceed", "greater than or equal to"),
        "<=": ("<=", "at most", "no more than", "up to", "less than or equal to"),
        ">": (">", "above", "more than", "greater than", "exceed", "outnumber", "over"),
        "<": ("<", "below", "fewer than", "less than", "under"),
        "==": ("=", "exactly", "equal", "equal to"),
    }.items()
    for text in texts
}
_HAVING = {
    words_of(text) for text in ("with", "at", "has", "where", "containing", "that has", "that is", "is at")
}
_LACKING = {
    words_of(text) for text in ("no", "not", "non", "without", "not at", "not in", "not a", "lacking")
} | {
    words_of(text)
    for text in (
        "neither",
        "without a",
        "without an",
        "without any",
        "outside",
        "is not",
        "not with",
        "not in a",
    )
}
_TOTALS = {
    words_of(text): survey
    for survey, texts in {
        "total": ("on the map", "in all spaces together"),
        "highest": ("in any one space",),
        "adjacent_total": ("in all neighbours together", "in all adjacent spaces"),
        "adjacent_highest": ("in any one neighbour", "in one adjacent space"),
    }.items()
    for text in texts
}
_LINKS = (*(words[0] for words in _HAVING | _LACKING if len(words) == 1), "in", "adjacent")
_SOME = ("a", "an", "any", "some")

Readings = list[Node]


class Grammar:
    def __init__(self, lexicon: Lexicon, words: Words) -> None:
        self._lexicon, self._words = lexicon, () if len(words) > MAX_WORDS else bracketed(words, lexicon)
        self._needs = cache(self._read_needs)
        self._noun, self._amount = cache(self._read_noun), cache(self._read_amount)
        self._atom, self._test, self._spaces = (
            cache(self._read_atom),
            cache(self._read_test),
            cache(self._read_spaces),
        )

    def numbers(self) -> Readings:
        return self._amount(0, len(self._words))

    def rankings(self) -> list[tuple[Node, Node | None]]:
        """A number to rank by, and the spaces that the ranking is among, if the row names them."""
        end, found = len(self._words), list[tuple[Node, Node | None]]()
        for cut in range(1, end + 1):
            rest = self._words[cut:]
            limits: list[Node | None] = [] if rest else [None]
            if rest[:1] == ("(",) and rest[-1] == ")":
                limits += self._test(cut + 1, end - 1)
            elif rest[:1] in (("with",), ("without",), ("where",), ("not",)):
                limits += self._atom(cut, end)
            elif rest[:1] in (("in",), ("among",), ("at",)):
                limits += self._spaces(cut + 1 + (rest[1:2] in (("a",), ("an",))), end) or self._noun(
                    cut + 1, end
                )
            found += [
                (node, among) for node in self._amount(0, cut) if self._is_local(node) for among in limits
            ]
        return found

    def places(self) -> list[Node | None]:
        """Some kind of space, or None for any at all."""
        start, end = int(self._words[:1] in (("a",), ("an",))), len(self._words)
        return [None] if self._words[start:] == ("space",) else [*self._spaces(start, end)]

    def tests(self, *, in_space: bool) -> Readings:
        start, end = int(self._words[:1] == ("if",)), len(self._words)
        found = self._either_side_of_a_comma(start, end) or self._test(start, end) or self._spaces(start, end)
        if in_space:
            # "A City with Support" is such a space, and "any Support" is some, where a row ranks spaces.
            if self._words[:1] in (("any",), ("some",)) and (whole := [n for n in found if n.op == "any"]):
                return whole
            local = [node for node in found if self._is_local(node)]
            return local or self._spaces(start + (self._words[:1] in (("a",), ("an",))), end) or found
        whole = [node for node in found if not self._is_local(node)]
        # "No Support?" and "Bases < 8?" may be about one space or about the whole map.
        return whole or [Node("any", (node,)) for node in found if self._is_one_space(node)]

    def _is_one_space(self, node: Node) -> bool:
        def parts(node: Node) -> list[Node]:
            return [inner for part in node.parts for inner in parts(part)] if node.op == "and" else [node]

        is_named = any(part.op in ("term", "adjacent_any", "or") for part in parts(node))
        return is_named and node.op != "or" and all(map(self._is_local, parts(node)))

    def _either_side_of_a_comma(self, start: int, end: int) -> Readings:
        """Two whole tests of the board, as in "1d6 ≤ Available cubes, or 3+ cubes in any space"."""
        words = self._words
        if words.count(",") != 1 or words[(cut := words.index(",")) + 1 : cut + 2] not in (("and",), ("or",)):
            return []
        pairs = product(self._test(start, cut), self._test(cut + 2, end))
        return [node for pair in pairs if not self._is_local(node := Node(words[cut + 1], pair))]

    def _read_noun(self, start: int, end: int) -> Readings:
        return self._lexicon.phrases.get(self._words[start:end], [])

    def _read_amount(self, start: int, end: int) -> Readings:
        words = self._words[start:end]
        if found := self._noun(start, end):
            return [node for node in found if node.op == "term"]
        if len(words) == 1 and re.fullmatch(r"[1-9]d[36]", words[0]):
            return [Node("dice", name=words[0])]
        if len(words) == 1 and words[0].isdecimal() and int(words[0]) <= MAX_NUMBER:
            return [number(int(words[0]))]
        if found := self._surveyed(start, end):
            return found
        if words[:2] == ("number", "of"):
            return self._amount(start + 2, end)
        if words[:1] == ("(",) and words[-1] == ")":
            return self._amount(start + 1, end - 1)
        for cut in reversed(range(start + 1, end - 1)):
            sign = {"+": "+", "plus": "+", "and/or": "+", "-": "-", "minus": "-"}.get(self._words[cut])
            if sign and (pairs := list(product(self._amount(start, cut), self._amount(cut + 1, end)))):
                return [Node(sign, pair) for pair in pairs]
        if words[1:2] == ("*",):
            return [
                Node("*", pair)
                for pair in product(self._amount(start, start + 1), self._amount(start + 2, end))
            ]
        return []

    def _surveyed(self, start: int, end: int) -> Readings:
        """A number that is counted over several spaces."""
        words = self._words[start:end]
        if words[:3] == ("number", "of", "space"):
            return [Node("count", (node,)) for node in self._spaces(start + 2, end)]
        if words[:4] == ("number", "of", "neighbour", "with"):
            return [Node("adjacent_count", (node,)) for node in self._test(start + 4, end)]
        if words[:1] == ("adjacent",) or words[:2] == ("total", "adjacent"):
            nouns = self._noun(start + words.index("adjacent") + 1, end)
            counts = [node for node in nouns if self._is_local(node) and not self._lexicon.is_yes_or_no(node)]
            if counts:
                return [Node("adjacent_total", (node,)) for node in counts]
        for tail, survey in _TOTALS.items():
            if words[-len(tail) :] == tail:
                counts = self._amount(start + (words[0] == "total"), end - len(tail))
                if found := [Node(survey, (node,)) for node in counts if self._is_local(node)]:
                    return found
        return []

    def _read_atom(self, start: int, end: int) -> Readings:
        """A test with no "and" or "or" of its own, outside brackets."""
        words = self._words[start:end]
        if not words:
            return []
        if found := self._noun(start, end):
            return found
        if words[:2] in (("in", "no"), ("on", "no")):
            return []
        if words[0] == "(" and words[-1] == ")" and (found := self._test(start + 1, end - 1)):
            return found
        found = [*self._counted(start, end), *self._compared(start, end)]
        if "and/or" in words:
            found += [node for node in self._amount(start, end) if node.op == "+"]
        found += [node for node in self._surveyed(start, end) if node.op == "total"]
        for cut in range(start + 1, min(end, start + 4)):
            if self._words[start:cut] in _LACKING:
                found += [Node("not", (node,)) for node in self._noun(cut, end) or self._bracketed(cut, end)]
            elif self._words[start:cut] in _HAVING or (
                cut == start + 1 and words[0] in (*_SOME, "in", "on", "during")
            ):
                found += self._atom(cut, end)
        if words[:3] in (("a", "neighbour", "has"), ("no", "neighbour", "has")):
            nearby = [Node("adjacent_any", (node,)) for node in self._test(start + 3, end)]
            found += nearby if words[0] == "a" else [Node("not", (node,)) for node in nearby]
        if words[:3] == ("not", "adjacent", "to"):
            found += [Node("not", (node,)) for node in self._atom(start + 1, end)]
        if words[:2] == ("adjacent", "to"):
            named = start + 2 + (words[2:3] in [(word,) for word in _SOME])
            beside = self._spaces(named, end) or [
                node for node in self._noun(named, end) if self._is_local(node)
            ]
            found += [Node("adjacent_any", (node,)) for node in beside]
        return found

    def _bracketed(self, start: int, end: int) -> Readings:
        return self._atom(start, end) if self._words[start] == "(" else []

    def _counted(self, start: int, end: int) -> Iterator[Node]:
        """A number beside its noun: "2+ Pop", "Pop 1–2", "at least 3 cubes", "3 or more cubes"."""
        for cut in range(start + 1, end):
            for count, noun in (((start, cut), (cut, end)), ((cut, end), (start, cut))):
                for node in self._amount(*noun):
                    if node.op in ("+", "total", "count", "adjacent_total") or (
                        node.op == "term" and not self._lexicon.is_yes_or_no(node)
                    ):
                        yield from self._within(node, self._words[slice(*count)], is_after=count[0] == cut)

    def _within(self, node: Node, count: Words, *, is_after: bool) -> Iterator[Node]:
        text = " ".join(
            count[count[0] in ("is", "at", "of") and is_after and count[1:2] not in (("least",), ("most",)) :]
        )
        if found := re.fullmatch(r"(\d{1,3})(?:\+| or more| or higher)", text):
            yield Node(">=", (node, number(int(found[1]))))
        elif found := re.fullmatch(r"(\d{1,3}) or (?:fewer|less|lower)", text):
            yield Node("<=", (node, number(int(found[1]))))
        elif (found := re.fullmatch(r"(\d{1,3})(?:-| to )(\d{1,3})", text)) and int(found[1]) < int(found[2]):
            high = Node("<=", (node, number(int(found[2]))))
            yield Node("and", (Node(">=", (node, number(int(found[1])))), high)) if int(found[1]) else high
        elif (
            text.isdecimal()
            and len(text) < 4
            and (is_after or text == "0" or node.name in self._lexicon.permanent)
        ):
            # "3 pieces" may mean 3 or more, but "2 Pop" and "Alarm 3" are exact.
            yield Node("==", (node, number(int(text))))
        elif is_after and (found := re.fullmatch(r"(\d) or (\d)", text)):
            yield Node("or", tuple(Node("==", (node, number(int(value)))) for value in found.groups()))
        elif is_after and re.fullmatch(r"not \d{1,2}", text):
            yield Node("!=", (node, number(int(count[-1]))))
        elif not is_after and count[:-1] in _RELATIONS and count[-1].isdecimal() and len(count[-1]) < 4:
            yield Node(_RELATIONS[count[:-1]], (node, number(int(count[-1]))))

    def _compared(self, start: int, end: int) -> Iterator[Node]:
        words = self._words
        for cut in range(start + 1, end - 1):
            if words[cut] == "than" and (sign := {"more": ">", "fewer": "<", "less": "<"}.get(words[start])):
                yield from self._between(sign, self._amount(start + 1, cut), self._amount(cut + 1, end))
            if words[cut] == "as" and words[start : start + 4] == ("at", "least", "as", "many"):
                yield from self._between(">=", self._amount(start + 4, cut), self._amount(cut + 1, end))
            for after in range(cut + 1, min(end, cut + 7)):
                if sign := _RELATIONS.get(words[cut + (words[cut] in ("is", "are")) : after]):
                    yield from self._between(sign, self._amount(start, cut), self._amount(after, end))

    def _between(self, sign: str, lefts: Readings, rights: Readings) -> Iterator[Node]:
        for left in lefts:
            for right in rights:
                # No card asks for a roll to be exactly a count: that is how a scanner reads "≤" and "≥".
                is_slip = sign == "==" and "dice" in (left.op, right.op)
                # "cubes > Bases on the map" counts both there, so one alone is not read as in a space.
                is_mixed = any(a.is_survey and self._is_local(b) for a, b in ((left, right), (right, left)))
                if not (is_slip or is_mixed):
                    yield Node(sign, (left, right))

    def _read_test(self, start: int, end: int) -> Readings:
        words, found = self._words, list(self._atom(start, end))
        if self._noun(start, end):
            return found
        found += self._about_the_map(start, end)
        for cut in range(start + 1, end - 1):
            if joint := {"and": "and", "but": "and", ",": "and", "or": "or", "/": "or"}.get(words[cut]):
                after = cut + 1 + (words[cut] == "," and words[cut + 1] in ("and", "or"))
                joint = words[after - 1] if after > cut + 1 else joint
                if words[cut] == "," and after == cut + 1 and "and" not in words[cut:end]:
                    continue
                if joint == "or" and self._binds_tightly(cut, end):
                    continue
                lefts = self._test(start, cut)
                found += [Node(joint, (left, right)) for left in lefts for right in self._test(after, end)]
                if joint == "or":
                    found += self._neither(start, cut, end)
            elif words[cut] in ("with", "without", "at", "not", "in", "on", "where", "adjacent") and words[
                cut - 1
            ] not in (
                "not",
                "and",
                "or",
                "but",
                ",",
                "with",
            ):
                things = [
                    node
                    for node in self._atom(start, cut)
                    if self._is_local(node) and node.op not in ("not", "adjacent_any")
                ]
                places = (
                    self._spaces(cut + 1 + (words[cut + 1] in ("a", "an")), end)
                    if words[cut] in ("in", "on")
                    else []
                )
                places = places or (self._test(cut, end) if words[cut + 1] != "any" else [])
                found += [Node("and", (thing, place)) for thing in things for place in places]
        return list(dict.fromkeys(found))[:_MOST_READINGS]

    def _binds_tightly(self, cut: int, end: int) -> bool:
        """The "or" of "Province or City without …"."""
        kinds = self._kinds(cut - 1, cut) and self._kinds(cut + 1, cut + 2)
        return bool(kinds) and end > cut + 2 and self._words[cut + 2] not in ("or", "and", ",")

    def _neither(self, start: int, cut: int, end: int) -> Readings:
        """English takes "no A or B" for neither, and logic does not. Both readings count."""
        denials = [n for n in self._atom(start, cut) if n.op == "not"] if self._words[start] != "(" else []
        return [
            Node("and", (denial, Node("not", (other,))))
            for denial in denials
            for other in self._noun(cut + 1, end)
        ]

    def _about_the_map(self, start: int, end: int) -> Readings:
        """ "Any City with …", "no space has …", "2+ spaces with …" and "… in any space with …"."""
        words, first = self._words, self._words[start] if start < end else ""
        spaces = self._spaces(start + 1, end) if first else []
        found = [Node("any", (node,)) for node in spaces if first in ("any", "some")]
        if first == "no" and words[start + 1 : start + 2] == ("space",):
            found += [Node("not", (Node("any", (node,)),)) for node in spaces]
        if re.fullmatch(r"\d{1,2}\+", first):
            is_kind = any(self._is_kind(node) for node in self._noun(start + 1, start + 2))
            is_plain = is_kind or words[start + 1 : start + 2] == ("space",)
            found += [Node(">=", (Node("count", (n,)), number(int(first[:-1])))) for n in spaces if is_plain]
        if first == "no":
            found += [Node("not", (node,)) for node in self._surveyed(start + 1, end) if node.op == "total"]
        # "No cubes in any City" may deny it of every City, or of some.
        for cut in range(start + 1, end - 2) if first not in ("no", "not") else ():
            if words[cut : cut + 2] in (("in", "any"), ("in", "one"), ("at", "any"), ("on", "any")):
                things = [node for node in self._test(start, cut) if self._is_local(node)]
                places: list[Node | None] = (
                    [None]
                    if words[cut + 2 : end] in (("space",), ("one", "space"))
                    else [*self._spaces(cut + 2, end)]
                )
                found += [Node("any", (_all(thing, place),)) for thing in things for place in places]
            elif (
                words[cut] == "in"
                and re.fullmatch(r"\d{1,2}\+", words[cut + 1])
                and words[cut + 2] == "space"
            ):
                things = [
                    node for node in self._test(start, cut) if self._is_local(node) and node.op == "term"
                ]
                places = [None] if cut + 3 == end else [*self._spaces(cut + 2, end)]
                counts = (Node("count", (_all(*pair),)) for pair in product(things, places))
                found += [Node(">=", (count, number(int(words[cut + 1][:-1])))) for count in counts]
        return found

    def _read_spaces(self, start: int, end: int) -> Readings:
        """Some kind of space: words that size it, "space" or its kinds, and then what it must have."""
        words, found = self._words, []
        for head in range(start, end):
            sizes: list[Node | None] = [*self._atom(start, head)] if head > start else [None]
            for tail in range(head + 1, end + 1) if sizes else ():
                kinds: list[Node | None] = (
                    [None] if words[head:tail] == ("space",) else [*self._kinds(head, tail)]
                )
                needs: list[Node | None] = (
                    [None] if tail == end else [*self._needs(tail, end)] if kinds else []
                )
                for size in sizes:
                    found += [
                        _all(size, kind, need) for kind in kinds for need in needs if size or kind or need
                    ]
        return [node for node in dict.fromkeys(found) if self._is_local(node)][:_MOST_READINGS]

    def _read_needs(self, start: int, end: int) -> Readings:
        """What a space must have, in one or more parts: "not at Support" and then "with cubes"."""
        words = self._words
        if words[start] not in _LINKS and words[start : start + 2] not in _HAVING | _LACKING:
            return []
        found = list(self._test(start, end))
        for cut in range(start + 2, end - 1):
            # What follows "adjacent to a City" is said of that City.
            if "adjacent" not in words[start:cut] and words[cut - 1] not in (
                *_LINKS,
                "and",
                "or",
                "but",
                ",",
            ):
                found += [_all(*pair) for pair in product(self._test(start, cut), self._needs(cut, end))]
        return list(dict.fromkeys(found))[:_MOST_READINGS]

    def _kinds(self, start: int, end: int) -> Readings:
        found = [node for node in self._noun(start, end) if self._is_kind(node)]
        for cut in (cut for cut in range(start + 1, end - 1) if self._words[cut] in ("or", "/")):
            found += [
                Node("or", (one, other))
                for one in self._kinds(start, cut)
                for other in self._kinds(cut + 1, end)
            ]
        return found

    def _is_kind(self, node: Node) -> bool:
        return node.name in self._lexicon.permanent and self._lexicon.is_yes_or_no(node)

    def _is_local(self, node: Node) -> bool:
        return needs_space(node, self._lexicon.vocabulary) is not None


def _all(*tests: Node | None) -> Node:
    given = tuple(test for test in tests if test)
    return given[0] if len(given) == 1 else Node("and", given)
