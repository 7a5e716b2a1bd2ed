"""Says an expression as a player would, from the part that each term plays in a sentence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from emptychair.bot.language.syntax import Node, needs_space
from emptychair.bot.language.vocabulary import Vocabulary

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_OF_THINGS = {"<": "fewer than", "<=": "at most", ">": "more than", ">=": "at least", "==": "exactly"}
_OF_VALUES = _OF_THINGS | {"<": "below", ">": "above", "!=": "other than"}
_BETWEEN_THINGS = {
    "<": "fewer {} than {}",
    "<=": "no more {} than {}",
    ">": "more {} than {}",
    ">=": "at least as many {} as {}",
    "==": "as many {} as {}",
    "!=": "more or fewer {} than {}",
}
_SUMS = {
    "+": "{} plus {}",
    "-": "{} less {}",
    "*": "{} times {}",
    "min": "the lesser of {} and {}",
    "max": "the greater of {} and {}",
}
_GATHERED = {
    "total": "on the whole map",
    "highest": "in any one space",
    "adjacent_total": "in the adjacent spaces",
    "adjacent_highest": "in one adjacent space",
}
_PLURAL_VERBS = {"is": "are", "has": "have", "fits": "fit", "does": "do"}


@dataclass(frozen=True)
class Speaker:
    vocabulary: Vocabulary
    subject: str = "the space"

    def statement(self, node: Node, *, denied: bool = False) -> str:
        """A whole clause that says that a test holds, or that it does not."""
        if node.op == "not":
            return self.statement(node.parts[0], denied=not denied)
        if node.op == "view" and node.name in ("origin", "destination"):
            return replace(self, subject=f"the {node.name}").statement(node.parts[0], denied=denied)
        if node.op == "if":
            test, then, otherwise = node.parts
            said = (self.statement(part, denied=denied) for part in (then, otherwise))
            return "when {}, {}; otherwise {}".format(self.statement(test), *said)
        is_spatial = self._is_spatial(node)
        if (
            is_spatial
            and not _rolls(node)
            and (node.op not in ("and", "or") or all(map(self._is_spatial, node.parts)))
        ):
            return f"{self.subject} {self.predicate(node, denied=denied)}"
        if node.op in ("and", "or"):
            parts = [self.statement(part, denied=denied) for part in node.parts]
            is_choice = (node.op == "or") != denied
            mixed = [
                f"either {text}" if _is_choice(part, denied) and not is_choice else text
                for part, text in zip(node.parts, parts, strict=True)
            ]
            return (", or " if is_choice else ", and ").join(mixed)
        if node.op in _OPPOSITE:
            return self._compared(_OPPOSITE[node.op] if denied else node.op, *node.parts)
        if node.op == "any" and (named := self._of_a_named_space(node.parts[0], denied)):
            return named
        if node.op == "any":
            return f"{'no' if denied else 'some'} space {self.predicate(node.parts[0])}"
        if node.op == "term" and (term := self.vocabulary.terms[node.name]).denial:
            return term.denial if denied else term.phrase
        if node.op == "number":
            return "that is fixed for this bot" if bool(int(node.name)) != denied else "that cannot be"
        if self._is_things(node):
            return f"there are {'no ' if denied else ''}{self.things(node)}"
        return f"{self.amount(node)} is {'0' if denied else 'above 0'}"

    def predicate(self, node: Node, *, denied: bool = False, plural: bool = False) -> str:
        """What a test says of a space, from the verb on."""
        text = self._predicate(node, denied)
        return (
            re.sub(
                r"(^|, |either |or |and )(is|has|fits|does) ", lambda m: f"{m[1]}{_PLURAL_VERBS[m[2]]} ", text
            )
            if plural
            else text
        )

    def extreme(self, node: Node, *, most: bool) -> str:
        """What the best space has, when a number decides."""
        if self._is_things(node):
            return f"the {'most' if most else 'fewest'} {self.things(node)}"
        if node.op == "-" and (lost := self._lost(*node.parts)):
            return f"the {'most' if most else 'fewest'} {lost}"
        return f"the {'highest' if most else 'lowest'} {_bare(self.amount(node))}"

    def things(self, node: Node) -> str:
        node = self._as_count(node)
        match node.op:
            case "term":
                return self.vocabulary.terms[node.name].phrase
            case "view":
                return f"{self.things(node.parts[0])} {self.vocabulary.views[node.name].phrase}"
            case "+":
                return " and ".join(map(self.things, node.parts)) + " together"
            case "count" | "adjacent_count":
                return (
                    f"{'' if node.op == 'count' else 'adjacent '}spaces that"
                    f" {self.predicate(node.parts[0], plural=True)}"
                )
            case "if":
                test, then, otherwise = node.parts
                return f"{self.things(then)} (or, unless {self.statement(test)}, {self.things(otherwise)})"
            case "total" if _is_filtered(node.parts[0]):
                test, then, _ = node.parts[0].parts
                return f"{self.things(then)} in spaces that {self.predicate(test, plural=True)}"
        return f"{self.things(node.parts[0])} {_GATHERED[node.op]}"

    def amount(self, node: Node) -> str:
        """A number, as a noun."""
        if self._is_things(node):
            return f"the number of {self.things(node)}"
        match node.op:
            case "number":
                return node.name.replace("-", "−")
            case "dice":
                dice, sides = node.name.split("d")
                roll = "a die roll" if dice == "1" else f"a roll of {dice} dice"
                return f"half of {roll}" if sides == "3" else roll
            case "term" if not (term := self.vocabulary.terms[node.name]).denial and term.form == "value":
                return f"its {term.phrase}" if term.spatial else term.phrase
            case "view":
                return f"{self.amount(node.parts[0])} {self.vocabulary.views[node.name].phrase}"
            case "if" if _is_filtered(node):
                return f"{self.amount(node.parts[1])} (counted only if {self.statement(node.parts[0])})"
            case "if":
                test, then, otherwise = node.parts
                return f"{self.amount(then)} (or, unless {self.statement(test)}, {self.amount(otherwise)})"
            case sign if sign in _SUMS:
                return _SUMS[sign].format(*map(self.amount, node.parts))
            case "total" | "adjacent_total" if _is_filtered(node.parts[0]):
                test, then, _ = node.parts[0].parts
                spaces = "spaces" if node.op == "total" else "adjacent spaces"
                fitting = self.predicate(test, plural=True)
                return f"the total {_bare(self.amount(then))} of the {spaces} that {fitting}"
            case survey if survey in _GATHERED:
                return f"the {_bare(self.amount(node.parts[0]))} {_GATHERED[survey]}"
        return f"1 if {self.statement(node)}"

    def _of_a_named_space(self, test: Node, denied: bool) -> str:
        """For "some space is X and has Support", which says just that X has Support."""
        parts = [part if not no else Node("not", (part,)) for part, no in _flat(test, False)]
        name = next((part for part in parts if part.op == "term" and part.name.startswith("space.")), None)
        if test.op != "and" or not name:
            return ""
        rest = tuple(part for part in parts if part is not name)
        speaker = replace(self, subject=self.vocabulary.terms[name.name].phrase)
        return speaker.statement(rest[0] if len(rest) == 1 else Node("and", rest), denied=denied)

    def _predicate(self, node: Node, denied: bool) -> str:
        if not self._is_spatial(node) or _rolls(node):
            return f"is in play while {self.statement(node, denied=denied)}"
        match node.op:
            case "not":
                return self._predicate(node.parts[0], not denied)
            case "and" | "or":
                return self._joined(node, denied)
            case "if":
                test, then, otherwise = node.parts
                condition = replace(self, subject="it").statement(test)
                return (
                    f"{self._predicate(then, denied)} if {condition}, and otherwise"
                    f" {self._predicate(otherwise, denied)}"
                )
            case "view":
                return f"{self._predicate(node.parts[0], denied)} {self.vocabulary.views[node.name].phrase}"
            case "adjacent_any" if node.parts[0].name.startswith("space."):
                return (
                    f"is {'not ' if denied else ''}next to {self.vocabulary.terms[node.parts[0].name].phrase}"
                )
            case "adjacent_any":
                return (
                    f"is next to {'no' if denied else 'a'} space that {self._predicate(node.parts[0], False)}"
                )
            case sign if sign in _OPPOSITE and node.parts[1].op == "if":
                left, (test, *cases) = node.parts[0], node.parts[1].parts
                return self._predicate(
                    Node("if", (test, *(Node(sign, (left, one)) for one in cases))), denied
                )
            case ">" if node.parts[1].name == "0":
                return self._predicate(node.parts[0], denied)
            case sign if sign in _OPPOSITE:
                return f"has {self._held(_OPPOSITE[sign] if denied else sign, *node.parts)}"
            case "term":
                term = self.vocabulary.terms[node.name]
                if term.form == "quoted":
                    return f"{'does not fit' if denied else 'fits'} “{term.phrase}”"
                if term.form == "kind":
                    article = "an" if re.match(r"(?i:[aeio])|U[a-z]|[FHLMNRSX][A-Z]*$", term.phrase) else "a"
                    return f"is {'not ' if denied else ''}{article} {term.phrase}"
                if term.form == "is":
                    return f"is {term.denial if denied else term.phrase}"
                return f"has {(term.denial or f'no {term.phrase}') if denied else term.phrase}"
        if self._is_things(node):
            return f"has {'no ' if denied else ''}{self.things(node)}"
        return f"has {self.amount(node)} {'at' if denied else 'above'} 0"

    def _joined(self, node: Node, denied: bool) -> str:
        is_choice, parts = _is_choice(node, denied), _flat(node, denied)
        own = [(part, no) for part, no in parts if self._is_spatial(part)]
        said: list[str] = []
        for part, no in own:
            text = self._predicate(part, no)
            if not (is_choice or no) and any(one.op == "<=" and one.parts[0] == part for one, _ in own):
                continue
            if not (is_choice or no) and part.op == "<=" and (part.parts[0], False) in own:
                text = text.replace("at most 1 ", "exactly 1 ").replace("at most ", "1 to ")
            if _is_choice(part, no) and not is_choice:
                verb, _, rest = text.partition(" ")
                text = f"either {text}" if re.search(r"\b(is|has) ", rest) else f"{verb} either {rest}"
            said.append(text)
        text = _sharing_verbs(
            said, "or" if is_choice else "and", any(part.op in ("and", "or") for part, _ in own)
        )
        others = [self.statement(part, denied=no) for part, no in parts if (part, no) not in own]
        return text + "".join(f"{', or else' if is_choice else ', while'} {other}" for other in others)

    def _held(self, sign: str, left: Node, right: Node) -> str:
        if self._is_things(left) and right.op == "number" and sign in _OF_THINGS:
            things = self.things(left)
            return f"{_OF_THINGS[sign]} {right.name} {_singular(things) if right.name == '1' else things}"
        for more, fewer, gap in _with_a_gap(left, right) if sign == ">" else ():
            if gap.op == "number" and self._is_things(more) and self._is_things(fewer):
                return f"at least {int(gap.name) + 1} more {self.things(more)} than {self.things(fewer)}"
        if self._is_things(left) and self._is_things(right):
            if sign == "<" and (lost := self._lost(right, left)):
                return lost
            return _BETWEEN_THINGS[sign].format(self.things(left), self.things(right))
        if self._is_things(left) and sign in _OF_THINGS:
            return _BETWEEN_THINGS[sign].format(self.things(left), self.amount(right))
        measure = self.amount(left).removeprefix("its ")
        return (
            f"{measure} {'of ' if sign in ('<=', '>=', '==') else ''}{_OF_VALUES[sign]} {self.amount(right)}"
        )

    def _compared(self, sign: str, left: Node, right: Node) -> str:
        if self._is_things(left) and (right.op == "number" or self._is_things(right)) and not _rolls(right):
            return f"there {'is' if right.name == '1' else 'are'} {self._held(sign, left, right)}"
        return f"{self.amount(left)} is {_OF_VALUES[sign]} {self.amount(right)}"

    def _lost(self, now: Node, later: Node) -> str:
        """For a count beside the same count as it would be after something."""
        views = later.parts[1:] if later.op == "if" else (later,)
        if not all(view.op == "view" and view.parts[0] == now for view in views):
            return ""
        events = (self.vocabulary.views[view.name].phrase for view in views)
        causes = [event.removeprefix("after ") for event in events if event.startswith("after ")]
        return f"{self.things(now)} that {' or '.join(causes)} would remove" if causes else ""

    def _as_count(self, node: Node) -> Node:
        """The total of something that a space either has or lacks is a number of spaces."""
        if node.op in ("total", "adjacent_total"):
            part = node.parts[0]
            if part.op == "term" and self.vocabulary.terms[part.name].denial:
                return Node(node.op.replace("total", "count"), node.parts)
        return node

    def _is_things(self, node: Node) -> bool:
        node = self._as_count(node)
        match node.op:
            case "term":
                term = self.vocabulary.terms[node.name]
                return term.form == "count" and not term.denial
            case "total" if _is_filtered(node.parts[0]):
                return self._is_things(node.parts[0].parts[1])
            case "view" | "total" | "highest" | "adjacent_total" | "adjacent_highest":
                return self._is_things(node.parts[0])
            case "+" | "if":
                return all(map(self._is_things, node.parts[node.op == "if" :]))
        return node.op in ("count", "adjacent_count")

    def _is_spatial(self, node: Node) -> bool:
        return needs_space(node, self.vocabulary) is not None


def _with_a_gap(left: Node, right: Node) -> list[tuple[Node, Node, Node]]:
    """The ways to read a comparison as one count beyond another by some gap."""
    ways = [(left.parts[0], right, left.parts[1])] if left.op == "-" else []
    return ways + ([(left, right.parts[0], right.parts[1])] if right.op == "+" else [])


def _is_filtered(node: Node) -> bool:
    """Whether it is a number that counts only where a test holds."""
    return node.op == "if" and (node.parts[2].op, node.parts[2].name) == ("number", "0")


def _bare(amount: str) -> str:
    return amount.removeprefix("the ").removeprefix("its ")


def _rolls(node: Node) -> bool:
    return any(part.op == "dice" for part in node.walk())


def _is_choice(node: Node, denied: bool) -> bool:
    if node.op == "not":
        return _is_choice(node.parts[0], not denied)
    return node.op in ("and", "or") and (node.op == "or") != denied


def _flat(node: Node, denied: bool) -> list[tuple[Node, bool]]:
    """The parts of an "and" or an "or", with those of a like one inside it."""
    parts = []
    for part in node.parts:
        inner, no = (part.parts[0], not denied) if part.op == "not" else (part, denied)
        is_like = inner.op in ("and", "or") and _is_choice(inner, no) == _is_choice(node, denied)
        parts += _flat(inner, no) if is_like else [(inner, no)]
    return parts


def _sharing_verbs(predicates: Sequence[str], joint: str, is_nested: bool) -> str:
    """Says "has A, B and C" for three that all begin with "has"."""
    runs: list[tuple[str, list[str]]] = []
    for text in predicates:
        verb, _, rest = text.partition(" ")
        if runs and runs[-1][0] == verb and not is_nested:
            runs[-1][1].append(rest)
        else:
            runs.append((verb, [rest]))
    said = [
        f"{verb} {f' {joint} '.join(filter(None, [', '.join(rest[:-1]), rest[-1]]))}" for verb, rest in runs
    ]
    last = f", {joint} " if is_nested or len(predicates) > 2 else f" {joint} "
    return last.join(filter(None, [", ".join(said[:-1]), said[-1]]))


def _singular(things: str) -> str:
    if re.match("(adjacent )?spaces that ", things):
        verbs = {plural: verb for verb, plural in _PLURAL_VERBS.items()}
        things = re.sub(
            r"(that |, |either |or |and )(are|have|fit|do) ", lambda m: f"{m[1]}{verbs[m[2]]} ", things
        )
    return re.sub(r"(?<=\w\w)s\b(?! and)", "", things, count=1)
