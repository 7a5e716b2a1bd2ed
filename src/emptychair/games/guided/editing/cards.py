"""A bot card as the editor's flat list of boxes, to and from the pack's nested form."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from emptychair.core.errors import UserError, quoted, unknown
from emptychair.core.reading import Json
from emptychair.games.guided.editing.draft import Draft
from emptychair.games.guided.schema import USABLE, slug

SIDES = ("front", "back")
KINDS = {
    "test": "Test",
    "dice": "Dice test",
    "question": "Question",
    "operation": "Operation",
    "special": "Special Activity",
    "step": "Further step",
    "effect": "Effect",
    "flip": "Flip",
    "draw": "Draw",
}
TESTS, STEPS = ("test", "dice", "question"), ("operation", "special", "step")


@dataclass
class FlatBox:
    """Every field is the text of a form's field. Special Activities in a row are one box's letters."""

    kind: str
    branch: str = ""
    """A yes or a no puts it on that branch of the test above."""
    text: str = ""
    """A test, a question, the name of an activity, or effects."""
    dice: str = "2d6"
    sign: str = "<="
    yes: str = ""
    no: str = ""
    do: str = ""
    when: str = ""
    where: str = ""
    exact: str = ""
    column: str = ""
    limit: str = ""
    moves: str = ""
    roll: str = ""
    effects: str = ""


@dataclass
class FlatCard:
    name: str = ""
    faction: str = ""
    activation: str = ""
    boxes: dict[str, list[FlatBox]] = field(default_factory=lambda: {side: [] for side in SIDES})
    is_whole: dict[str, bool] = field(default_factory=lambda: dict.fromkeys(SIDES, True))


def read_card(draft: Draft, card: FlatCard) -> None:
    """Raises UserError naming the box that is wrong."""
    if not slug(card.name) or not card.activation.strip():
        raise UserError("a card needs a name and an Activation Number")
    faction = draft.faction(card.faction)
    entry: Json = {"faction": faction, "activation": draft.expression(card.activation, in_space=False)}
    for side, boxes in card.boxes.items():
        builder = _Builder(draft, faction, f"{card.name} {side}")
        for index, box in enumerate(boxes):
            try:
                builder.add(box)
            except UserError as error:
                raise UserError(f"{side}, box {index + 1}: {error}") from None
        entry[side] = builder.finished()
        draft.mark(f"cards.{card.name}.{side}", is_whole=card.is_whole[side])
    draft.set("cards", card.name, to=entry)


class _Builder:
    def __init__(self, draft: Draft, faction: str, stem: str) -> None:
        self._draft, self._faction, self._stem = draft, faction, stem
        self._path: list[Json] = []
        self._exits: list[tuple[list[Json], str]] = []
        self._instructions: list[Json] = []

    def add(self, box: FlatBox) -> None:
        path = self._path
        if box.kind not in KINDS:
            raise UserError(unknown("kind of box", box.kind, KINDS))
        if box.kind == "step":
            if not self._instructions or "steps" not in self._instructions[-1]:
                raise UserError("a further step belongs under an Operation or a Special Activity")
            self._instructions[-1]["steps"].append(self._step(box))
            return
        if box.branch:
            if not path or "test" not in path[-1] or box.branch not in ("yes", "no"):
                raise UserError("only a box just under a test can be on one of its branches")
            path = path[-1][box.branch]
        if box.kind in TESTS:
            path.append({"test": self._test(box), "yes": [], "no": []})
            self._exits += [(path[-1][answer], go) for answer, go in (("yes", box.yes), ("no", box.no)) if go]
        elif box.kind == "effect":
            path.append({"operation": self._keep({"activity": "Effect", "effects": self._effects(box)})})
        elif box.kind == "operation":
            path.append({"operation": self._activity(box)})
        elif box.kind == "special":
            if not path or "special" not in path[-1]:
                path.append({"special": []})
            when = {"when": self._draft.test(box.when, in_space=False)} if box.when else {}
            path[-1]["special"].append({"do": self._activity(replace(box, when="")), **when})
        else:
            path.append({"go": box.kind})

    def finished(self) -> list[Json]:
        for branch, go in self._exits:
            branch.append({"go": go})
        return self._path

    def _test(self, box: FlatBox) -> str:
        if box.kind == "question":
            return self._draft.question(box.text)
        if box.kind == "dice":
            return f"{box.dice} {box.sign} ({self._draft.test(box.text, in_space=False, is_number=True)})"
        return self._draft.test(box.text, in_space=False)

    def _effects(self, box: FlatBox) -> dict[str, str]:
        if not (effects := self._draft.effects(box.text)):
            raise UserError("say what changes, as in “Name −1”")
        return effects

    def _activity(self, box: FlatBox) -> str:
        if not slug(box.text):
            raise UserError(f"the {KINDS[box.kind]} needs a name")
        return self._keep({"activity": box.text, "steps": [self._step(replace(box, do=box.do or box.text))]})

    def _keep(self, instruction: Json) -> str:
        self._instructions.append(instruction)
        name = f"{self._stem} {len(self._instructions)}"
        self._draft.set("instructions", self._faction, name, to=instruction)
        return name

    def _step(self, box: FlatBox) -> Json:
        draft = self._draft
        step: Json = {"do": "move" if box.moves else box.do, "roll": bool(box.roll)}
        step["effects"] = draft.effects(box.effects)
        if box.where or box.exact:
            step["legal" if box.exact else "where"] = draft.test(box.where or "true", in_space=True)
        if box.when:
            step["when"] = draft.test(box.when, in_space=False)
        if box.column:
            step["column"] = draft.column(self._faction, box.column)
        if box.limit:
            step["limit"] = draft.expression(box.limit, in_space=False)
        return step | ({"moves": box.moves} if box.moves else {})


def write_card(draft: Draft, name: str) -> FlatCard:
    """Raises UserError if the card says more than the editor's boxes can."""
    data, pack = draft.data["cards"][name], draft.pack
    card = FlatCard(name, data["faction"], str(data["activation"]))
    for side in SIDES:
        card.boxes[side] = list(_Flattener(draft, name, card.faction).boxes(data[side], ""))
        card.is_whole[side] = not data[side] or pack.level(f"cards.{name}.{side}", True) in USABLE
    return card


def _listed(value: Any, key: str) -> list[Json]:
    return [
        {key: one} if isinstance(one, str) else one for one in (value if isinstance(value, list) else [value])
    ]


@dataclass
class _Flattener:
    draft: Draft
    name: str
    faction: str

    def boxes(self, path: list[Json], branch: str) -> Iterator[FlatBox]:
        for index, box in enumerate(path):
            self._require(
                not box.get("more") and not (index and "special" in box and "special" in path[index - 1])
            )
            if "go" in box:
                yield FlatBox(box["go"], branch)
            elif "operation" in box:
                yield from self._instruction("operation", {"do": box["operation"]}, branch)
            elif "special" in box:
                for letter in _listed(box["special"], "do"):
                    yield from self._instruction("special", letter, branch)
            else:
                yield from self._test(box, branch)

    def _test(self, box: Json, branch: str) -> Iterator[FlatBox]:
        text = self.draft.wording(box["test"])
        flat = FlatBox("test" if text == str(box["test"]) else "question", branch, text)
        below: list[FlatBox] = []
        for answer in ("yes", "no"):
            path = _listed(box.get(answer, []), "go")
            if path and "go" in path[-1]:
                setattr(flat, answer, path.pop()["go"])
            self._require(not (branch and path))
            below += self.boxes(path, answer)
        yield from (flat, *below)

    def _instruction(self, kind: str, use: Json, branch: str) -> Iterator[FlatBox]:
        draft, tables = self.draft, self.draft.data["instructions"]
        instruction = {**tables.get("all", {}), **tables.get(self.faction, {})}[use["do"]]
        self._require(set(instruction) <= {"activity", "steps", "roll", "effects"})
        for index, step in enumerate(instruction.get("steps", [])):
            known = {"do", "roll", "effects", "legal", "where", "when", "column", "limit", "moves"}
            self._require(set(step) <= known and not {"legal", "where"} <= set(step))
            self._require(isinstance(step.get("column", ""), str))
            is_letter = kind == "special" and not index
            self._require(not (is_letter and "when" in step))
            yield FlatBox(
                "step" if index else kind,
                branch,
                instruction["activity"],
                do=step["do"],
                when=draft.wording((use if is_letter else step).get("when", "")),
                where=draft.wording(step.get("legal", step.get("where", ""))),
                exact="on" * ("legal" in step),
                column=step.get("column", ""),
                limit=str(step.get("limit", "")),
                moves=step.get("moves", ""),
                roll="on" * step.get("roll", instruction.get("roll", False)),
                effects=draft.effect_words(step.get("effects", {})),
            )
        if instruction.get("effects"):
            self._require(kind == "operation")
            yield FlatBox("effect", branch, draft.effect_words(instruction["effects"]))

    def _require(self, condition: bool) -> None:
        if not condition:
            raise UserError(f"card {quoted(self.name)} says more than the editor's boxes can; edit its file")
