"""A pack: everything that a bot's cards and charts say, checked and ready to use."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, wraps
from itertools import islice
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Field, PrivateAttr

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.bot.pack.cards import TwoSidedCard, instructions_in
from emptychair.bot.pack.chart import Chart, ChartRow, Rating, RatingField, SequenceOfPlay
from emptychair.bot.pack.columns import Column, Row
from emptychair.bot.pack.event_cards import Effectiveness, EventCard, Symbols
from emptychair.bot.pack.facts import Declarations, Fact
from emptychair.bot.pack.fields import (
    MAX_SPACES,
    BoardRoll,
    Faction,
    FactionOrAll,
    MapField,
    Name,
    OrderField,
    Text,
    Value,
)
from emptychair.bot.pack.foresight import Foresight
from emptychair.bot.pack.instructions import EventNotes, Guide, Instruction
from emptychair.bot.pack.moves import MoveTable
from emptychair.bot.pack.paths import CardPath, cut_down, paths_through, without_special
from emptychair.bot.pack.priorities import Priorities
from emptychair.bot.pack.status import COMPLETE, MISSING, UNCONFIRMED, USABLE, Status
from emptychair.core.errors import UserError, unknown
from emptychair.core.names import slug
from emptychair.core.reading import Json

FORMAT = 2
MAX_ROWS = 60
MAX_ROUTES = 40
"""How many of the ways through one card a bot that looks ahead considers."""


def _card_number(key: str) -> str:
    if not re.fullmatch(r"[1-9][0-9]{0,3}", key):
        raise ValueError("should be a card's number, with no leading zero")
    return key


CardNumber = Annotated[str, AfterValidator(_card_number)]
T = TypeVar("T")
Place = tuple[str | int, ...]


def _by_faction(tables: Mapping[str, dict[str, T]]) -> Mapping[str, dict[str, T]]:
    """Each faction's own entries, and those for all that they do not replace."""
    shared = tables.get("all", {})
    return defaultdict(lambda: shared, {faction: own | shared | own for faction, own in tables.items()})


class Pack(Declarations):
    """Any entry may be missing. Play asks the owner for what it lacks."""

    format: int
    name: str
    game: str
    extends: str | None = None
    title: Name
    """Of the game."""
    about: str = ""
    called: Text = ""
    """The bot's name, for a game that has more than one."""
    is_whole: bool = False
    """It has all of its bot, so that nothing is ever read from a box."""
    status: dict[str, Status] = {}
    """By an entry's dotted path. An entry that has none is complete."""

    # The bot
    shorthands: dict[str, str] = {}
    chart: Chart = Chart.model_construct()
    first_eligible: list[ChartRow] = []
    """Stands in for the first faction's chart until the owner enters it."""
    ratings: dict[CardNumber, dict[Faction, RatingField]] = {}
    cards: Annotated[dict[Name, TwoSidedCard], Field(max_length=200)] = {}
    columns: dict[FactionOrAll, dict[Name, Column]] = {}
    instructions: dict[FactionOrAll, dict[str, Instruction]] = {}
    round_steps: dict[Faction, list[str]] = {}
    """The instructions that a bot follows in a round, in order."""
    moves: dict[str, MoveTable] = {}
    piece_orders: dict[str, OrderField] = {}
    priorities: dict[FactionOrAll, Priorities] = {}
    questions: dict[FactionOrAll, dict[str, Guide]] = {}
    values: dict[str, BoardRoll] = {}
    """Named numbers for the rules that only bots play by."""
    events: dict[CardNumber, EventNotes] = {}
    effective: dict[Faction, Effectiveness] = {}
    foresight: Foresight | None = None

    # What only the owner's box says of the game itself
    spaces: Annotated[dict[Name, dict[str, Value]], Field(max_length=MAX_SPACES)] = {}
    """Each space's permanent facts."""
    next_to: dict[str, list[str]] = {}
    map: MapField = {}
    """By space, for a game that draws its board from the pack. The game says what each holds."""
    set_ups: dict[str, dict[str, dict[str, Any]]] = {}
    """By scenario, its `position`."""
    rulings: dict[str, dict[str, str | list[str]]] = {}
    sequence: SequenceOfPlay = SequenceOfPlay.model_construct()
    symbols: Symbols = Symbols.model_construct()
    event_cards: Annotated[dict[Name, EventCard], Field(max_length=500)] = {}
    powers: Annotated[dict[Name, Text], Field(max_length=50)] = {}
    """By the name of each holder of the game's office, their power in the owner's words."""
    numbers: dict[Name, dict[str, int]] = {}
    """By an Event's title, its `card` number."""

    _vocabulary: Vocabulary = PrivateAttr()
    _digest: str = ""
    _data: Json = {}
    _below: Json = {}
    _expressions: Sequence[Expression] = ()

    @property
    def data(self) -> Json:
        """What its files say, merged with those of any pack that it extends. Do not change it."""
        return self._data

    @property
    def version(self) -> str:
        """The name, and a digest of what the pack and any that it extends say."""
        return f"{self.name}@{self._digest}"

    @property
    def vocabulary(self) -> Vocabulary:
        """The game's words, and those that the pack declares."""
        return self._vocabulary

    @property
    def expressions(self) -> Sequence[Expression]:
        """Every one that its entries have."""
        return self._expressions

    @property
    def below(self) -> Json:
        """The factions, facts and spaces of the pack that it extends, which it cannot unsay."""
        return self._below

    @cached_property
    def space_names(self) -> dict[str, str]:
        """By id, in the order of a tie."""
        return dict(sorted((slug(name), name) for name in self.spaces))

    @cached_property
    def facts_in_use(self) -> dict[str, Fact]:
        users = Pack.model_fields.keys() - {
            "facts",
            "status",
            "about",
            "map",
            "set_ups",
            "rulings",
            "numbers",
            "powers",
        }
        entries = {key: value for key, value in self.data.items() if key in users}
        used = set(re.findall(r"\w+", str(entries)))
        return {id: fact for id, fact in self.facts.items() if not fact.spare or id in used}

    def level(self, entry: str, content: object) -> str:
        if not content:
            return MISSING
        if entry in self.unconfirmed:
            return UNCONFIRMED
        return self.status[entry].level if entry in self.status else COMPLETE

    @cached_property
    def unconfirmed(self) -> set[str]:
        """The card sides and round steps with a step that the owner has yet to confirm."""
        names = {f"round_steps.{faction}": (faction, used) for faction, used in self.round_steps.items()}
        for name, card in self.cards.items():
            for side, path in (("front", card.front), ("back", card.back)):
                names[f"cards.{name}.{side}"] = card.faction, list(instructions_in(path))
        return {
            entry
            for entry, (faction, used) in names.items()
            for name, instruction in self._instructions_of[faction].items()
            if name in used and any(step.unconfirmed for step in instruction.steps)
        }

    def note(self, entry: str) -> str:
        if entry in self.unconfirmed:
            return "The app now reads a step of it differently. Check it in the editor, and save it."
        return self.status[entry].note if entry in self.status else ""

    def has_round_steps(self, faction: str) -> bool:
        return self.level(f"round_steps.{faction}", self.round_steps.get(faction)) in USABLE

    def column_names(self, faction: str) -> list[str]:
        return list({**self.columns.get(faction, {}), **self.columns.get("all", {})})

    @cached_property
    def derived(self) -> dict[object, Any]:
        """What `per_pack` functions have given so far."""
        return {}

    @cached_property
    def expanded(self) -> Mapping[str, dict[int, list[Row]]]:
        """What `rows` has given so far, by faction and by the column's identity."""
        return defaultdict(dict)

    @property
    def needs_the_box(self) -> bool:
        """Whether its bots learn of each Event from the owner's card. Play keeps the answers in the pack."""
        return not self.ratings

    @cached_property
    def asks_the_owner(self) -> bool:
        """Whether some entry is for the owner to judge, to do by hand or to read from the box."""
        if self.is_whole:
            return False
        steps = (step for own in self.instructions.values() for one in own.values() for step in one.steps)
        columns = (rows for own in self.columns.values() for rows in own.values())
        return (
            any(status.level not in USABLE for status in self.status.values())
            or any(not step.do for step in steps)
            or any(expression.names & self.facts.keys() for expression in self.expressions)
            # In a pack that was only ever written by hand, an empty column means that all spaces tie.
            or (bool(self.status) and not all(columns))
        )

    def require_no_owner(self) -> None:
        """For whatever plays the bots out of the owner's sight. Raises UserError."""
        if self.asks_the_owner:
            raise UserError(
                f"the pack {self.name!r} leaves some lines for you to judge, so its bots cannot play alone"
            )

    @property
    def looks_ahead(self) -> bool:
        return bool(self.foresight and self.foresight.outputs) and not self.asks_the_owner

    def fitted_model(self) -> Foresight:
        """Raises UserError if there is none."""
        self.require_no_owner()
        if not (self.foresight and self.looks_ahead):
            raise UserError(f"The pack {self.name!r} has no model of who will win, so it cannot look ahead.")
        return self.foresight

    @cached_property
    def _routes(self) -> dict[str, dict[CardPath, dict[str, TwoSidedCard]]]:
        found: dict[str, dict[CardPath, dict[str, TwoSidedCard]]] = {}
        for name, card in self.cards.items():
            for whole in islice(paths_through(card), MAX_ROUTES):
                for route in (without_special(whole), whole):
                    found.setdefault(card.faction, {}).setdefault(route, {})[name] = cut_down(card, route)
        return found

    def routes(self, faction: str) -> dict[CardPath, dict[str, TwoSidedCard]]:
        """Each way through a faction's cards, with the cards that offer it, cut down to it."""
        return self._routes.get(faction, {})

    def column(self, faction: str, name: str) -> Sequence[Row]:
        """A faction's column by name. With no such column, every candidate ties."""
        column = self._column(faction, name)
        return self.rows(faction, column) if column else ()

    def is_part_of(self, faction: str, part: str, column: str) -> bool:
        """Whether a column is that part, or names it at any depth."""
        named = (row.column for row in self._column(faction, column) or () if row.column)
        return part == column or any(self.is_part_of(faction, part, name) for name in named)

    def rows(self, faction: str, column: list[Row]) -> Sequence[Row]:
        """The rows of one of this pack's columns, with those of any column that it names."""
        if (rows := self.expanded[faction].get(id(column))) is None:
            rows = self.expanded[faction][id(column)] = self._expand(faction, column)
        return rows

    def instruction(self, faction: str, name: str) -> Instruction:
        """Raises UserError if the pack gives the faction no such instruction."""
        known = self._instructions_of[faction]
        if name in known:
            return known[name]
        raise UserError(f"pack {self.name!r}: {unknown(f'instruction for {faction}', name, known)}")

    @cached_property
    def _instructions_of(self) -> Mapping[str, dict[str, Instruction]]:
        return _by_faction(self.instructions)

    @cached_property
    def ratings_by_number(self) -> Mapping[int | None, Mapping[str, Rating]]:
        return {int(number): ratings for number, ratings in self.ratings.items()}

    @cached_property
    def cards_of(self) -> Mapping[str, dict[str, TwoSidedCard]]:
        """For any faction, its own cards."""
        cards: dict[str, dict[str, TwoSidedCard]] = defaultdict(dict)
        for name, card in self.cards.items():
            cards[card.faction][name] = card
        return cards

    @cached_property
    def guides_of(self) -> Mapping[str, dict[str, Guide]]:
        """For any faction, its guides by the name or purpose of a question."""
        return _by_faction(self.questions)

    def _column(self, faction: str, name: str) -> list[Row] | None:
        own = self.columns.get(faction, {}).get(name)
        return self.columns.get("all", {}).get(name) if own is None else own

    def _expand(self, faction: str, column: list[Row]) -> list[Row]:
        rows: list[Row] = []
        pending = column[::-1]
        for _ in range(MAX_ROWS + 1):
            if not pending:
                return rows
            row = pending.pop()
            if row.column:
                pending += (self._column(faction, row.column) or [])[::-1]
            else:
                rows.append(row)
        raise UserError(f"a column includes itself, or has more than {MAX_ROWS} rows")


def per_pack(function: Callable[[Pack], T]) -> Callable[[Pack], T]:
    """Makes a function of a pack run only once for each pack."""

    @wraps(function)
    def once(pack: Pack) -> T:
        derived: dict[object, T] = pack.derived
        if function not in derived:
            derived[function] = function(pack)
        return derived[function]

    return once
