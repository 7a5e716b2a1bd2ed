"""Builds one side of a card from its lines, and says what each line was taken to mean."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from emptychair.bot.language.headings import heading_among, same_words
from emptychair.bot.pack.deeds import activity_titled
from emptychair.core.errors import UserError, quoted, unknown
from emptychair.core.names import slug
from emptychair.core.reading import Json
from emptychair.editor.cards import meanings
from emptychair.editor.cards.clauses import TICK, clauses_of, masked
from emptychair.editor.cards.keywords import (
    ACTIVATION,
    AFTER,
    DRAW,
    EITHER,
    EXIT,
    FAILURE,
    FLIP,
    FOLLOW,
    IN_ALL,
    NEXT_EXIT,
    OPTIONS,
    OTHERWISE,
    SPECIAL,
    exit_of,
    options_in,
)
from emptychair.editor.cards.scanned import Line, marked
from emptychair.editor.cards.step import count_in, left_to_the_owner, read_step
from emptychair.editor.draft import Draft
from emptychair.editor.effects import read_effects
from emptychair.editor.preview import Meaning, TypedStep
from emptychair.editor.text import spaced, unquoted


@dataclass
class _Test:
    line: Line
    node: Json
    path: list[Json]
    """The one that holds it."""
    answered: set[str] = field(default_factory=set)
    has_branch: bool = False


@dataclass
class _Open:
    """The instruction that further lines add to."""

    entry: Json
    has_own_steps: bool = False
    is_bare: bool = True
    """Whether its last step only stands in for those to come."""
    has_typed_steps: bool = False
    heading: str = ""
    """A line that ends in a colon, whose parts hold for the steps under it."""
    heading_mark: str | None = None
    """That line's mark. The next line with the same one is no longer under it."""


class Side:
    def __init__(
        self, draft: Draft, faction: str, stem: str, activation: str, *, is_back: bool = False
    ) -> None:
        self._draft, self._faction, self._stem, self._is_back = draft, faction, stem, is_back
        self.activation = activation
        self.nodes: list[Json] = []
        self.instructions: dict[str, Json] = {}
        self.followed: set[str] = set()
        """The instructions that it takes from the pack as they are."""
        self._path, self._tests = self.nodes, list[_Test]()
        self._open: _Open | None = None
        self._letters: list[Json] | None = None
        self._heading: tuple[Line, str, dict[str, str]] | None = None
        """A name whose next line tells whether it is an Operation."""
        self._special = ""
        self._unlettered: Line | None = None
        """The name of a Special Activity that has no letter under it yet."""
        self._whole: dict[int, Line] = {}
        """By number. A line may be taken apart into a heading and a step."""
        self._operations: list[tuple[Json, Json, dict[str, str]]] = []
        self._said: list[tuple[Line, Callable[[], Meaning]]] = []

    def add(self, line: Line) -> None:
        """Raises UserError, without the line's number."""
        text = line.text
        self._whole.setdefault(line.number, line)
        if line.mark == "note":
            self._note(line)
        elif (exit := EXIT.match(text)) and (self._tests or not line.mark):
            self._answer(
                line,
                "yes" if exit[0].casefold().removeprefix("if ")[0] in "y✓✔" else "no",
                text[exit.end() :],
            )
        elif follow := FOLLOW.fullmatch(text):
            self._follow(line, follow[2], follow[1] or "", goes_on=bool(follow[3]))
        elif "?" in masked(text):
            self._test(line)
        elif not self._keyword(line):
            self._instruction(line)

    def finish(self) -> list[Meaning]:
        self._end_instruction()
        for test in self._tests:
            self._check(test)
        for node, entry, options in self._operations:
            self._finish_operation(node, entry, options)
        for node, entry, options in self._operations:
            later = (
                self.instructions.get(other.get("operation", ""), {}) for other in _after(self.nodes, node)
            )
            repeats = [other for other in later if same_words(other.get("title", ""), entry["title"])]
            if "more" in options or (repeats and "whole" not in options):
                node["more"] = True
                for other in repeats:
                    other |= {key: entry[key] for key in ("limit", "failure") if key in entry} | other
        return [say()._replace(typed=line.typed, number=line.number) for line, say in self._said]

    def _finish_operation(self, node: Json, entry: Json, options: dict[str, str]) -> None:
        earlier = (
            other["activation"]
            for first, other, _ in self._operations
            if "activation" in other and same_words(other["title"], entry["title"])
            if any(node is later for later in _after(self.nodes, first))
        )
        number = entry.get("activation") or next(earlier, self.activation)
        if number and "free" not in options:
            entry |= {"roll": True, "activation": number}
        elif "failure" in entry:
            raise UserError(f"{entry['title']} has a failed roll, but no Activation Number")

    def _say(self, line: Line, meaning: Callable[[], Meaning] | str) -> None:
        depth = min(4, sum(test.has_branch for test in self._tests))
        say = meaning if callable(meaning) else partial(Meaning, meaning)
        self._said.append((line, lambda: (said := say())._replace(depth=said.depth + depth)))

    # Tests and their exits

    def _test(self, line: Line) -> None:
        self._close()
        cut = masked(line.text).index("?")
        words, rest = line.text[:cut], line.text[cut + 1 :].strip(" ,;.")
        is_aside = bool(rest) and not EXIT.match(rest)
        if is_aside:
            aside, *exits = NEXT_EXIT.split(rest, maxsplit=1)
            words, rest = f"{words} {aside}", "".join(exits)
        node: Json = {"test": self._draft.test(words, in_space=False), "yes": [], "no": []}
        self._path.append(node)
        self._say(line, partial(meanings.of_test, self._draft, node["test"]))
        self._tests.append(_Test(line, node, self._path))
        if rest:
            self.add(Line(line.number, "", rest, ""))

    def _answer(self, line: Line, answer: str, rest: str) -> None:
        self._end_instruction()
        while self._tests and answer in self._tests[-1].answered:
            self._tests.pop()
        if not self._tests:
            raise UserError(f"no test above it lacks a {answer.title()}; a test ends with a question mark")
        test, go = self._tests[-1], exit_of(rest)
        test.answered.add(answer)
        if go == "flip" and self._is_back:
            raise UserError("the back of a card cannot flip")
        other = test.node["no" if answer == "yes" else "yes"]
        if go or (go == "" and rest) or (other and not test.has_branch):
            test.node[answer] += [{"go": go}] if go else []
            self._path = test.path
            self._say(line, f"If {answer}: {meanings.GO[go or '']}.")
        else:
            test.has_branch = False
            self._say(line, f"If {answer}:")
            self._path, test.has_branch = test.node[answer], True
        if go is None:
            self.add(Line(line.number, "", rest, ""))
        elif further := NEXT_EXIT.split(rest, maxsplit=1)[1:]:
            self.add(Line(line.number, "", further[0], ""))

    def _check(self, test: _Test) -> None:
        if not test.answered:
            raise UserError(
                f"say where Yes or No leads after {quoted(test.line.text)}, as in “No: flip” or “No: draw”"
            )

    def _close(self) -> None:
        """Something other than an exit, a step or a letter comes next."""
        self._end_instruction()
        self._special = ""
        while self._tests and self._path is self._tests[-1].path:
            self._check(self._tests.pop())

    def _end_instruction(self) -> None:
        """A Special Activity that is only named is its own first letter."""
        self._settle()
        if self._unlettered:
            self._special = ""
            self._letter(self._unlettered)
        self._open = self._letters = None

    # Lines with fixed words

    def _keyword(self, line: Line) -> bool:
        text, draft = line.text, self._draft
        if EITHER.fullmatch(text):
            self._close()
            if not self._tests:
                raise UserError("there is no Yes or No branch to end here")
            self._path = self._tests.pop().path
            self._say(line, "Whatever the answer was:")
        elif not line.mark and (FLIP.fullmatch(text) or DRAW.fullmatch(text)):
            self._close()
            if (go := exit_of(text)) == "flip" and self._is_back:
                raise UserError("the back of a card cannot flip")
            self._path.append({"go": go})
            self._say(line, f"Then {meanings.GO[go or '']}.")
        elif special := SPECIAL.fullmatch(text):
            self._begin_special(line)
            if special[1]:
                first = marked(line.number, special[1])
                is_listed = first.mark in ("number", "letter")
                self._instruction(first if is_listed else Line(line.number, "", special[1], ""))
        elif after := AFTER.fullmatch(text):
            self._effect(line, read_effects(draft, after[3]), is_attached=bool(after[1]))
        elif failure := FAILURE.fullmatch(text):
            self._entry()["failure"] = failure[1]
            self._say(line, f"A failed Activation roll ends only {failure[1]}, and the Operation goes on.")
        elif limit := IN_ALL.fullmatch(text):
            self._entry()["limit"] = most = count_in(draft, limit[1])
            self._say(line, partial(meanings.of_limit, draft, most))
        elif number := re.fullmatch(OPTIONS["activation"], text):
            value = draft.expression(number[1], in_space=False, is_number=True)
            if self._open or self._heading:
                self._entry()["activation"] = value
            else:
                self.activation = value
            self._say(line, f"The Activation Number is {draft.amount(value)}.")
        else:
            return False
        return True

    def _effect(self, line: Line, effects: dict[str, str], *, is_attached: bool) -> None:
        self._settle()
        if is_attached and self._open:
            self._open.entry["effects"] = self._open.entry.get("effects", {}) | effects
        else:
            self._close()
            self._path.append(
                {"operation": self._keep({"activity": "", "title": "Effect", "effects": effects})}
            )
        self._say(line, partial(meanings.of_effects, self._draft, effects))

    def _follow(self, line: Line, typed: str, when: str, *, goes_on: bool) -> None:
        """An instruction that the pack has by name, which other cards may share."""
        draft = self._draft
        known = draft.table("instructions", "all") | draft.table("instructions", self._faction)
        if not (name := next((name for name in known if slug(name) == slug(typed)), "")):
            raise UserError(unknown("instruction", typed, list(map(spaced, known))))
        if name in self.instructions:
            raise UserError(f"{quoted(typed)} is replaced by the lines above; put this line before them")
        self.followed.add(name)
        self._settle()
        if line.mark == "letter":
            self._add_letter(use := {"do": name}, line)
            if when:
                use["when"] = draft.test(re.sub(f"^{TICK}", "", when), in_space=False)
        elif when:
            raise UserError("only a lettered instruction has a condition; put a test above an Operation")
        else:
            self._close()
            self._path.append({"operation": name, "more": True} if goes_on else {"operation": name})
            use = {}
        self._say(line, partial(meanings.of_named, draft, self._faction, name, use.get("when", "")))

    def _add_letter(self, letter: Json, line: Line) -> None:
        if self._letters is None:
            self._begin_special(Line(line.number, "", "", ""))
        assert self._letters is not None
        if not self._letters:
            self._path.append({"special": self._letters})
        self._letters.append(letter)
        self._open = self._unlettered = None

    def _note(self, line: Line) -> None:
        if not self._keyword(line):
            self._entry().setdefault("notes", []).append(line.text)
            self._say(
                line, partial(Meaning, "A note. The app shows it in play, and you apply it.", "judged", 1)
            )

    def _entry(self) -> Json:
        self._settle()
        if not self._open:
            raise UserError("this belongs under an Operation or a Special Activity")
        return self._open.entry

    # Operations, Special Activities and their steps

    def _instruction(self, line: Line) -> None:
        if line.mark == "letter" and self._open and self._open.heading_mark and self._open.heading:
            self._step(line, line.text)
            return
        is_letter = line.mark == "letter"
        if self._heading and is_letter:
            (heading, name, _), self._heading = self._heading, None
            self._begin_special(heading, name)
        if not line.mark and (named := self._named(line.text)):
            self._name(line, *named)
            return
        self._settle()
        is_loose = line.mark in ("bullet", "") and not (self._open and self._open.has_own_steps)
        is_letter = is_letter or self._is_another_special(line)
        if is_letter or (self._letters is not None and (is_loose or not self._open)):
            self._letter(line)
        elif self._open:
            self._step(line, line.text)
        elif not line.mark and "(" in line.text:
            raise UserError("the app cannot account for the brackets; write them as in “(AN 2, max 3)”")
        else:
            raise UserError(
                "a step belongs under the name of an Operation, and a test ends with a question mark"
            )

    def _is_another_special(self, line: Line) -> bool:
        """Whether a number stands for a letter, as in "(2) Martial Law"."""
        opened = self._open
        if line.mark != "number" or not (self._letters and opened) or opened.has_own_steps or self._special:
            return False
        head, colon, _ = line.text.partition(":")
        name = self._start(head)
        is_named = name and (colon or not same_words(name, opened.entry["title"]))
        return bool(is_named or OTHERWISE.match(line.text))

    def _named(self, text: str) -> tuple[str, dict[str, str], str] | None:
        """A heading's name, what it has in brackets, and any step after it."""
        cut = masked(text).find(":")
        if cut >= 0 and re.search(r"(?i)\b(effects?|activation( number)?|AN)$", text[:cut]):
            cut = -1
        head, rest = (text, "") if cut < 0 else (text[:cut], text[cut + 1 :].strip())
        found = re.search(rf"\(|,|{ACTIVATION}", masked(head))
        name = head[: found.start()] if found else head
        extras = re.split(r"[(),;]", head[found.start() :]) if found else []
        if re.fullmatch(OPTIONS["activation"], rest):
            extras, rest = [*extras, rest], ""
        if (options := options_in(extras)) is None:
            return self._leading(text)
        name = name.strip().removesuffix(".")
        is_known, is_fresh = self._known(name), not self._open and not self._heading
        if clauses_of(name, []).parts or re.match(TICK, name) or not slug(name):
            return self._leading(text)
        if rest and not is_known and self._draft.understands(name):
            return None
        if (cut >= 0 and (not rest or is_known or is_fresh)) or (
            cut < 0 and (is_known or options or is_fresh)
        ):
            return (
                None
                if rest and self._letters is not None and not self._letters
                else (unquoted(name), options, rest)
            )
        return None

    def _leading(self, text: str) -> tuple[str, dict[str, str], str] | None:
        """A whole Operation on one line, as in "Sail using Move Priorities"."""
        verb = clauses_of(text, []).verb
        is_fresh = not self._open and not self._heading and self._letters is None
        if found := re.fullmatch(r"([^(:]+?) ?\(([^()]+)\)[ ,]*(.*)", text):
            name, options = found[1], options_in(re.split("[,;]", found[2])) or {}
            may_begin = is_fresh or (self._known(name) and self._letters != [])
            if may_begin and options.keys() - {"limit"} and not clauses_of(name, []).parts:
                return unquoted(name), options, found[3].strip(".")
        # Any words after the name are the step's, which must account for them.
        name = verb[: masked(f"{verb}(").index("(")].strip()
        name = self._start(name) or name
        return (unquoted(name), {}, text) if is_fresh and slug(name) and ":" not in verb else None

    def _known(self, name: str) -> bool:
        own = (entry["title"] for entry in self.instructions.values())
        return bool(heading_among([*self._draft.activities, *own], name))

    def _name(self, line: Line, name: str, options: dict[str, str], rest: str) -> None:
        is_first_letter = self._letters is not None and not self._letters and not self._heading
        if "special" in options or is_first_letter:
            if is_first_letter:
                self._special = name
                self._say(line, f"{name}:")
            else:
                self._begin_special(line, name)
            if rest:
                self._letter(Line(line.number, "", rest, ""))
            else:
                self._unlettered = Line(line.number, "", name, "")
            return
        self._close()
        self._heading = line, name, options
        if rest:
            first = marked(line.number, rest)
            self._instruction(Line(line.number, first.mark or "bullet", first.text, ""))

    def _settle(self) -> None:
        """A heading that no letter follows is an Operation's."""
        if not self._heading:
            return
        (line, name, options), self._heading, draft = self._heading, None, self._draft
        entry = self._new_entry(name)
        bare = self._add_step(entry, line, "")
        if "activation" in options:
            entry["activation"] = draft.expression(options["activation"], in_space=False, is_number=True)
        if "limit" in options:
            entry["limit"] = count_in(draft, options["limit"])
        node = {"operation": self._keep(entry)}
        self._path.append(node)
        self._operations.append((node, entry, options))
        self._open = opened = _Open(entry)
        self._say(
            line, lambda: meanings.of_operation(draft, node, entry, None if opened.has_typed_steps else bare)
        )

    def _begin_special(self, line: Line, name: str = "") -> None:
        self._close()
        self._letters, self._special = [], name
        self._say(
            line,
            f"{name or 'A Special Activity'}, if one is allowed: only the first letter that can be done.",
        )

    def _letter(self, line: Line) -> None:
        letter: Json = {}
        # Each letter is tried only if those before it cannot be done.
        words = OTHERWISE.sub("", line.text) if self._letters else line.text
        self._add_letter(letter, line)
        draft, (when, activity, text) = self._draft, self._parted(words.removesuffix(":"))
        entry = self._new_entry(activity)
        typed = self._add_step(entry, line, text)
        letter["do"] = self._keep(entry)
        if when:
            letter["when"] = draft.test(when, in_space=False)
        elif "when" in entry["steps"][0]:
            letter["when"] = entry["steps"][0].pop("when")
        is_heading = line.text.endswith(":")
        self._open = opened = _Open(entry, is_heading, is_bare=is_heading or not text)
        opened.heading = text if is_heading else ""
        is_replaced = opened.is_bare
        self._say(
            line,
            lambda: meanings.of_letter(
                draft,
                letter if when else {},
                entry,
                None if is_replaced and opened.has_typed_steps else typed,
            ),
        )

    def _new_entry(self, title: str) -> Json:
        return {"activity": activity_titled(self._draft.pack.vocabulary, title), "title": title, "steps": []}

    def _add_step(self, entry: Json, line: Line, text: str, heading: str = "") -> TypedStep:
        """A step with a word that is not accounted for is left to the owner."""
        trial = self._draft.trial()
        proposal = read_step(trial, self._faction, entry["title"], text, heading)
        star = {"mark": "star"} if line.mark == "star" else {}
        if proposal.unread:
            entry["steps"].append(left_to_the_owner(f"{heading} {text}".strip() or entry["title"]) | star)
        else:
            self._draft.keep(trial)
            entry["steps"].append(proposal.step | star)
        whole = self._whole.get(line.number, line)
        return TypedStep(
            self._faction,
            entry,
            proposal.step | star,
            proposal.unread,
            trial.new_facts() if proposal.unread else {},
            (whole.number, whole.last or whole.number),
            _lead(whole, text, entry, is_letter=self._letters is not None and not self._open),
        )

    def _parted(self, text: str) -> tuple[str, str, str]:
        """A letter's condition, its Special Activity and its step."""
        cuts = [found.start() for found in re.finditer(r"(?i)(?<!effect)(?<!effects):", masked(text))]
        parts = [
            text[start + 1 : end].strip() for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)
        ]
        if len(parts) > 3:
            raise UserError(
                "a lettered instruction has at most a condition, a name and a step, with colons between"
            )
        first, when = parts[0], ""
        is_condition = len(parts) > 1 and (
            len(parts) == 3
            or re.match(TICK, first)
            or (self._special and not same_words(first, self._special))
            or (not self._known(first) and (self._draft.understands(first) or self._start(parts[1])))
            or (
                self._draft.understands(first)
                and self._start(parts[1])
                and not same_words(first, self._start(parts[1]))
            )
        )
        if is_condition:
            when = re.sub(f"^{TICK}", "", parts.pop(0))
        if len(parts) == 2:
            return when, unquoted(parts[0]), parts[1]
        verb = clauses_of(parts[0], []).verb
        verb = verb[: masked(f"{verb} to ").index(" to ")]
        if self._special:
            return when, self._special, parts[0]
        activity = self._start(verb) or verb
        if not slug(activity):
            raise UserError("name the Special Activity first")
        return when, unquoted(activity), parts[0][len(activity) :].strip(" ,")

    def _start(self, text: str) -> str:
        """The known activity that the words begin with, as they spell it."""
        words = text.split()
        starts = (" ".join(words[:size]).rstrip(",") for size in (3, 2, 1))
        return next((start for start in starts if self._known(start)), "")

    def _step(self, line: Line, text: str) -> None:
        assert self._open
        opened, draft = self._open, self._draft
        if opened.heading_mark == line.mark:
            opened.heading = ""
        if opened.is_bare:
            opened.entry["steps"].pop()
        typed = self._add_step(opened.entry, line, text, opened.heading)
        opened.is_bare, opened.has_typed_steps = False, True
        opened.has_own_steps |= line.mark == "number"
        if line.mark and text.endswith(":") and not opened.heading:
            opened.heading, opened.heading_mark, opened.is_bare = text, line.mark, True
        step = opened.entry["steps"][-1]

        def meaning() -> Meaning:
            if any(step is one for one in opened.entry["steps"]):
                return meanings.of_step(draft, typed)
            return Meaning("This holds for each step under it.", depth=1)

        self._say(line, meaning)

    def _keep(self, instruction: Json) -> str:
        names = (f"{self._stem} {number}" for number in count(len(self.instructions) + 1))
        name = next(name for name in names if name not in self.instructions and name not in self.followed)
        self.instructions[name] = instruction
        return name


def _lead(whole: Line, text: str, entry: Json, *, is_letter: bool) -> str:
    """What a step's line has before the step itself, put so that any other step may follow."""
    before = whole.text[: whole.text.rfind(text)].rstrip(" ,:.")
    if is_letter:
        letter = found[0] if (found := re.match(r"[a-h]\. ", whole.typed)) else "a. "
        return f"{letter}{before}: " if before else letter
    if before or (not whole.mark and len(entry["steps"]) == 1 and text.startswith(entry["title"])):
        return f"{before or entry['title']}:\n1. "
    return "a. " if whole.mark == "letter" else f"{len(entry['steps'])}. "


def _after(path: list[Json], node: Json) -> list[Json]:
    """Every box that could be reached after this one."""

    def below(nodes: list[Json]) -> list[Json]:
        return [inner for one in nodes for inner in (one, *below(one.get("yes", []) + one.get("no", [])))]

    for index, one in enumerate(path):
        if one is node:
            return below(path[index + 1 :])
        for branch in (one.get("yes", []), one.get("no", [])):
            if any(inner is node for inner in below(branch)):
                return _after(branch, node) + below(path[index + 1 :])
    return []
