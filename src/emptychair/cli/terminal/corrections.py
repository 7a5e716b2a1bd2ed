"""`fix`: a typed correction, read against the fields of the position that can be corrected."""

import re
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from emptychair.cli.terminal.names import Named, closest, fold, one_of, splits, whole_number
from emptychair.cli.terminal.piece_edits import PieceEdits
from emptychair.cli.terminal.positions import factions, places
from emptychair.core.errors import UserError, quoted
from emptychair.core.reading import Json, value_of
from emptychair.core.released_names import ROUND_PILE
from emptychair.core.sequence import ACTIONS, PASS
from emptychair.core.view import LEVEL_FIELDS, Field, Place, PositionView, put

EXAMPLES = (
    ("fix add 2 PIECE, 1 PIECE to SPACE", "Pieces come from Available."),
    ("fix remove 2 PIECE from SPACE", "They go to Available."),
    ("fix move all PIECE from SPACE to SPACE", "A box can stand for a space."),
    ("fix flip 1 PIECE in SPACE", "Name the face that shows now."),
    ("fix SPACE 3 PIECE, 1 MARKER, neutral", "Sets counts and markers."),
    ("fix TRACK 20, fix TRACK -3", "Sets or shifts a track."),
    ("fix card 55, fix next card TITLE", "The face-up cards."),
    ("fix cylinder FACTION BOX", "Eligible, ineligible, pass or an action."),
    ("fix lasting +CARD SIDE, -CARD", "Capabilities and momentum."),
    (f"fix {ROUND_PILE} CARD, CARD", "The whole box, top first; or none."),
    ("fix deck CARD CARD", "Puts bot cards on top, in order."),
    ("fix seat FACTION player", "Or bot. It asks for any new track."),
    ("fix people FACTION and FACTION", "One person plays both; or none."),
    ("fix ...; acted ACTION", 'The result of a move, or of a round\'s "phase", made on the table.'),
    ("fix SETTING VALUE", "Anything that 'fix' alone lists."),
)


def fields_of(glance: PositionView) -> list[Field]:
    """Boxes are left out, since their pieces are moved by name, and so are levels, which have a command."""
    apart = [LEVEL_FIELDS, *(box.name for box in glance.boxes)]
    return [field for title, fields in glance.form.items() if title not in apart for field in fields]


def short_name(field: Field) -> str:
    return fold(field.id)


def fact_typed(text: str, glance: PositionView) -> Json:
    """The correction for "SPACE FACT VALUE" or "TRACK VALUE"."""
    what, _, given = text.rpartition(" ")
    if not what:
        raise UserError("type it like this: set SPACE FACT VALUE, or set TRACK VALUE")
    facts, kind = glance.tracks, "track, or space and fact"
    is_track = bool(closest(what, _named(facts)))
    for first, rest in splits(what):
        if closest(first, places(glance)) and not is_track:
            facts, what, kind = one_of(first, places(glance), "space").facts, rest, "fact"
            break
    fact, correction = one_of(what, _named(facts), kind), Json()
    put(correction, fact.path, None if given == "?" else value_of(given, fact.label))
    return correction


def _named(facts: Sequence[Field]) -> list[Named[Field]]:
    return [(fact, [fact.label, fact.id]) for fact in facts]


class Draft:
    """Several edits, parted by semicolons, that are checked and logged as one correction."""

    def __init__(self, glance: PositionView, position: Json) -> None:
        self.correction: Json = {}
        self._given: set[str] = set()
        self._glance, self._position = glance, deepcopy(position)
        self._fields = {field.path: field for field in fields_of(glance)}
        self._pieces = pieces = PieceEdits(glance, self._get, self._set)
        self.verbs: dict[str, Callable[[str], None]] = {
            "add": pieces.add,
            "place": pieces.add,
            "remove": pieces.remove,
            "move": pieces.move,
            "flip": pieces.flip,
            "cylinder": self._cylinder,
            "seat": self._seat,
            ROUND_PILE: self._round_pile,
            "deck": self._deck,
            "acted": self._acted,
        }

    def read(self, text: str) -> None:
        for edit in filter(str.strip, text.split(";")):
            verb, _, rest = re.sub(r"(?i)^fix\s+", "", edit.strip()).partition(" ")
            if verb.lower() in self.verbs:
                self.verbs[verb.lower()](rest.strip())
            else:
                self._assign(f"{verb} {rest}".strip())

    def fill(self, field: Field, text: str) -> None:
        if field.kind == "number":
            self._set(field.path, self._number(field, text))
        elif field.kind == "some":
            self._set(field.path, self._several(field, text))
        else:
            self._set(field.path, _option(field, text))

    def unanswered(self) -> list[tuple[Field, str]]:
        """The fields that a change of seats calls for, and that no edit has given."""
        players = self._position["players"]
        return [
            (field, asked.prompt)
            for field in self._fields.values()
            if (asked := field.asked)
            and any((faction in players) == asked.for_player for faction in asked.factions)
            and field.path not in self._given
        ]

    def _assign(self, text: str) -> None:
        targets: list[Named[Field | Place]] = [
            (field, [field.label, field.label.partition(",")[0], short_name(field)])
            for field in self._fields.values()
            if field.id not in self.verbs
        ]
        targets += places(self._glance)
        if closest(text, targets) and not re.search(r"[-+0-9]", text):
            raise UserError(f"{quoted(text)} needs a value after it; 'help fix' has examples")
        for name, value in splits(text):
            # A number is always part of the value, and a sign is no part of a name.
            if not re.search(r"[0-9]|(^|\s)[-+]", name) and closest(name, targets):
                target, value = one_of(name, targets, "setting"), re.sub(r"(?i)^(to\s|=)\s*", "", value)
                return (
                    self.fill(target, value) if isinstance(target, Field) else self._pieces.set(target, value)
                )
        raise UserError(f"nothing to correct is named in {quoted(text)}; 'help fix' has examples")

    def _number(self, field: Field, text: str) -> int:
        name = field.label.partition(",")[0]
        if not re.fullmatch(r"[-+]?[0-9]{1,4}", text):
            raise UserError(f"{name} takes a number, or a change such as +3, not {quoted(text)}")
        number = (self._present(field) or 0) + int(text) if text[0] in "+-" else int(text)
        if not 0 <= number <= field.most:
            raise UserError(f"{name} runs from 0 to {field.most}")
        return number

    def _several(self, field: Field, text: str) -> list[Any]:
        """A whole list, or with signs, changes to the present one."""
        values = list(self._present(field)) if text.startswith(("+", "-")) else []
        is_wordy = any(" " in label for _, label in field.options)
        for item in [] if fold(text) == "none" else re.split(r"," if is_wordy else r"[,\s]+", text):
            if item.strip().startswith("-"):
                held = [option for option in field.options if option[0] in values]
                values.remove(_option(replace(field, options=held), item))
            elif (value := _option(field, item)) not in values:
                values.append(value)
        return values

    def _faction_and(self, text: str, options: list[Named[str]], what: str) -> tuple[str, str]:
        name, _, rest = text.partition(" ")
        return one_of(name, factions(self._glance), "faction").id, one_of(rest, options, what)

    def _seat(self, text: str) -> None:
        faction, who = self._faction_and(text, [("player", ["player", "human"]), ("bot", ["bot"])], "seat")
        others = [player for player in self._position["players"] if player != faction]
        self._set("position.players", [*others, faction] if who == "player" else others)

    def _cylinder(self, text: str) -> None:
        boxes: list[Named[str]] = [("eligible", ["Eligible"]), ("ineligible", ["Ineligible"]), *_actions()]
        faction, box = self._faction_and(text, boxes, "box")
        for key, own_box in (("eligible", "eligible"), ("passed", PASS)):
            others = [other for other in self._position["sequence"][key] if other != faction]
            self._set(f"position.sequence.{key}", [*others, faction] if box == own_box else others)
        acted = {entry["faction"]: entry["action"] for entry in self._position["sequence"]["acted"]}
        entries = [{"faction": id, "action": action} for id, action in (acted | {faction: box}).items()]
        self._set("position.sequence.acted", [e for e in entries if e["action"] in ACTIONS.keys() - {PASS}])

    def _acted(self, text: str) -> None:
        self._set("acted", one_of(text, [*_actions(), ("phase", ["phase"])], "action"))

    def _round_pile(self, text: str) -> None:
        field = self._fields[f"position.{ROUND_PILE}"]
        cards = replace(
            field,
            label=ROUND_PILE.removesuffix("s"),
            options=[(box[0], label) for box, label in field.options if box],
        )
        names = [] if fold(text) == "none" else re.split(r",|(?<=[0-9])\s+(?=[0-9])", text)
        self._set(field.path, list(dict.fromkeys(_option(cards, name) for name in names)))

    def _deck(self, text: str) -> None:
        deck = self._position["bot_deck"]
        if not text:
            raise UserError("name the bot cards that go on top, in order")
        cards = [(card, [card]) for card in sorted(deck)]
        top = list(dict.fromkeys(one_of(name, cards, "bot card") for name in fold(text).split()))
        self._set("position.bot_deck", top + [card for card in deck if card not in top])

    def _present(self, field: Field) -> Any:
        return self._get(field.path) if field.path in self._given else field.value

    def _get(self, path: str) -> Any:
        value: Any = {"position": self._position}
        for key in path.split("."):
            value = (value or {}).get(key)
        return value

    def _set(self, path: str, value: object) -> None:
        self._given.add(path)
        put(self.correction, path, value)
        put({"position": self._position}, path, value)


def _actions() -> list[Named[str]]:
    return [(id, [label, id]) for id, label in ACTIONS.items()]


def _option(field: Field, text: str) -> Any:
    """A label that starts with a card's number also goes by that number, or by its title alone."""
    if (number := whole_number(fold(text))) is not None:
        options = [(value, [label]) for value, label in field.options if label.split()[0] == str(number)]
        return one_of(str(number), options, field.label.lower())
    options = [(value, [label, re.sub(r"^[0-9]+ ", "", label)]) for value, label in field.options]
    return one_of({"on": "yes", "off": "no"}.get(fold(text), text), options, f"choice for {field.label}:")
