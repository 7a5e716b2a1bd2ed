"""What a question about spaces offers on the board: in which spaces, and on the sheet of the one tapped."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeGuard

from emptychair.core.grammar import counted, listing
from emptychair.core.questions import ORIGIN, TIE, Amounts, Choice, Number, Pick, Question, Route
from emptychair.core.reading import Json
from emptychair.core.view import Faction, Place, PositionView
from emptychair.screens.board import Marks

_MOST_NUMBERS = 7
"""More would not fit in a row, so they are asked for on a screen of their own."""
_FEW_SPACES, _FEW_TAPS = 3, 8
"""So few are offered below the map as well as on it, which saves a tap."""
_FEW_ORIGINS = 3


class Tap(NamedTuple):
    label: str
    answers: Sequence[object]
    detail: str = ""
    piece: str = ""
    """The kind of piece to show with the label."""


class Deed(NamedTuple):
    """One thing that can be done in a space. Without `amounts` it takes one tap."""

    label: str
    note: str
    detail: str
    answers: Sequence[object]
    amounts: Sequence[Tap] = ()


class Lot(NamedTuple):
    """The pieces of one kind that may move from a place."""

    origin: str
    piece: str
    label: str
    most: int
    taken: int = 0


@dataclass
class Sheet:
    place: Place
    deeds: Sequence[Deed] = ()
    hand: Sequence[Lot] = ()
    """What may move from here."""
    buttons: Sequence[str] = ()
    """The destinations that get a button: the boxes, or all if they are few."""
    previews: Sequence[tuple[str, str]] = ()
    """Some destinations, with what would change if all the pieces that may go there did."""
    previewed: int = 0
    """How many those are, which may be more than the hand holds."""
    left_behind: str = ""
    """What would change here."""
    again: Lot | None = None
    """The pieces that can go straight to the `Offers.target`."""
    refusal: str = ""


def is_on_the_board(question: Question | None) -> TypeGuard[Pick]:
    """A tie is answered with a die, and a question that is read off the table has its own buttons."""
    if not isinstance(question, Pick) or question.is_read_off or question.purpose == TIE:
        return False
    return bool(question.routes) or any(choice.is_space for choice in question.choices)


class Offers:
    """`query` has what the player has tapped: the `space`, a `piece` and a `count`, and where `to`."""

    def __init__(self, question: Pick, glance: PositionView, query: Mapping[str, str]) -> None:
        self._question, self._glance, self._query = question, glance, query
        self.places = {place.id: place for place in (*glance.spaces, *glance.boxes)}
        self._boxes = {box.id for box in glance.boxes}
        self._routes: dict[str, list[Route]] = {}
        for route in question.routes:
            self._routes.setdefault(route.origin, []).append(route)
        self._deeds = {choice.id: _deeds(choice) for choice in question.choices if self._has_deeds(choice)}
        if self._goes_both_ways():
            # Its deeds are the same moves over again.
            self._deeds = {}
        # Placing from a box is a deed on the space's sheet. Its route serves whoever touches the box itself.
        self._moves = [id for id in self._routes if id not in self._boxes or not self._deeds]
        tapped = query.get("space", "")
        self.target = self._target(tapped)
        """The space that pieces are being brought to, if there is one."""
        self.sheet = self._sheet(self.places[tapped]) if tapped in self.places else None

    def _goes_both_ways(self) -> bool:
        """Whether pieces may both come from a box and go back to it."""
        return any(
            box in way.destinations for way in self._question.routes for box in self._boxes & {*self._routes}
        )

    def _has_deeds(self, choice: Choice) -> bool:
        is_origin = self._question.purpose == ORIGIN and choice.id in self._routes
        return choice.is_space and not is_origin and bool(_deeds(choice))

    def _origins_of(self, destination: str) -> list[str]:
        return [id for id in self._moves if any(destination in way.destinations for way in self._routes[id])]

    def _target(self, tapped: str) -> str:
        if self._question.purpose == ORIGIN:
            return self._question.space or ""
        wanted = tapped if tapped and tapped not in self._routes else self._query.get("to", "")
        return wanted if self._origins_of(wanted) else ""

    @property
    def is_gathering(self) -> bool:
        """Whether the player has said where to, and has still to say from where."""
        if self.sheet:
            return self.sheet.place.id == self.target
        return self._question.purpose == ORIGIN and bool(self._routes)

    @property
    def arrivals(self) -> list[Lot]:
        """What could come to the target, if that is little enough to list."""
        lots = [lot for id in self._origins_of(self.target) for lot in self._lots(id, self.target)]
        return lots if self.is_gathering and len(lots) <= _FEW_ORIGINS else []

    @property
    def from_boxes(self) -> list[Lot]:
        return [lot for id in self._moves if id in self._boxes for lot in self._lots(id)]

    def worded(self, asks: str) -> str:
        """The question as it holds on the map, where a tap on pieces that can move picks them up."""
        if not (self._moves and self._glance.map):
            return asks
        return asks.replace(": to where?", ": move what?").replace(": to where else?", ": move what else?")

    @property
    def listed(self) -> Mapping[str, Sequence[Deed]]:
        """The deeds of every space, if they are few or there is no map to tap."""
        taps = sum(len(deed.amounts) or 1 for deeds in self._deeds.values() for deed in deeds)
        is_few = taps <= _FEW_TAPS and (
            len(self._deeds) <= _FEW_SPACES or len(self.direct) == len(self._deeds)
        )
        return self._deeds if (is_few and not self._moves) or not self._glance.map else {}

    @property
    def direct(self) -> list[str]:
        """The spaces that a tap chooses at once, since their sheet would have nothing to tell."""
        return [
            choice.id
            for choice in self._question.choices
            if choice.id in self._deeds
            and choice.id not in self._routes
            and not (choice.then or choice.asks or choice.detail or choice.cost)
        ]

    @property
    def marks(self) -> Marks:
        """With pieces in hand, the page's script lights their destinations instead."""
        sheet, about = self.sheet, self._question.space
        if self.is_gathering:
            return Marks(lit=(self.target,), legal=tuple(self._origins_of(self.target)), fades=True)
        lit = (sheet.place.id,) if sheet else (about,) if about else ()
        legal = tuple(dict.fromkeys([*self._deeds, *self._moves]))
        return Marks(lit=lit, legal=legal, costs=self._stakes or self._costs, fades=not self._moves)

    @cached_property
    def _costs(self) -> dict[str, str]:
        return {
            choice.id: cost
            for choice in self._question.choices
            if choice.id in self._deeds and (cost := choice.cost or (choice.then and choice.then[0].cost))
        }

    @cached_property
    def _stakes(self) -> dict[str, str]:
        """Where the price is no help in choosing a space, the score that each can change is shown instead."""
        has_one_price = len({self._costs.get(id) for id in self._deeds}) == 1
        if self._moves or not has_one_price or any(len(deeds) > 1 for deeds in self._deeds.values()):
            return {}
        factions = sorted(self._glance.factions, key=lambda faction: faction.id != self._question.faction)
        stakes = {id: _score_in(deed.detail, factions) for id, (deed,) in self._deeds.items()}
        return {id: score for id, score in stakes.items() if score}

    @property
    def hint(self) -> str:
        """How to answer on the map."""
        if self._moves:
            return "Tap or drag pieces"
        if self.listed:
            return ""
        price = next(iter(self._costs.values()), "") if self._stakes else ""
        return f"Tap a space, which costs {price}" if price[:1].isdigit() else "Tap a space"

    @property
    def routes(self) -> Json:
        """For the page's script. Routes with the same destinations and costs share one entry of `reach`."""
        reach: list[dict[str, str]] = []
        origins: Json = {}
        for id, routes in self._routes.items():
            origins[id] = {"usual": self._usual(id), "ways": []}
            for route in routes:
                if (costs := {to: route.costs.get(to, "") for to in route.destinations}) not in reach:
                    reach.append(costs)
                origins[id]["ways"].append(
                    {"pool": route.pool, "most": route.most, "reach": reach.index(costs)}
                )
        return {"origins": origins, "reach": reach, "looks": self._glance.looks}

    def _lots(self, origin: str, destination: str = "") -> list[Lot]:
        return [
            Lot(origin, id, route.labels[id], min(number, route.most))
            for route in self._routes[origin]
            if not destination or destination in route.destinations
            for id, number in route.pool.items()
        ]

    def _usual(self, origin: str, piece: str = "") -> dict[str, int]:
        """What a hand picks up: the stack that it touched, or else the faction's own that can go together."""
        routes = self._routes[origin]
        route = next((one for one in routes if piece in one.pool), routes[0])
        own = {kind.id for kind in self.places[origin].pieces if kind.faction == self._question.faction}
        wanted = (
            [piece] if piece in route.pool else [id for id in route.pool if id in own] or list(route.pool)
        )
        taken, room = {}, route.most
        for id in wanted:
            taken[id] = min(room, route.pool[id])
            room -= taken[id]
        return taken

    def _sheet(self, place: Place) -> Sheet:
        sheet = Sheet(place, self._deeds.get(place.id, ()))
        if place.id in self._routes:
            self._pick_up(sheet, self._routes[place.id])
        elif not sheet.deeds and place.id != self.target:
            reasons = (one.note for one in self._question.ruled_out if one.id == place.id)
            sheet.refusal = next(reasons, "it is not one of the spaces on offer")
        return sheet

    def _pick_up(self, sheet: Sheet, routes: Sequence[Route]) -> None:
        id, piece, count = sheet.place.id, self._query.get("piece", ""), self._query.get("count", "")
        taken = self._usual(id, piece)
        if piece in taken and count in map(str, range(1, taken[piece])):
            taken[piece] = int(count)
        sheet.hand = [lot._replace(taken=taken.get(lot.piece, 0)) for lot in self._lots(id)]
        if id in self._boxes and len(sheet.hand) > _FEW_ORIGINS:
            sheet.hand = [lot for lot in sheet.hand if lot.taken]
        destinations = list(dict.fromkeys(to for route in routes for to in route.destinations if to != id))
        sheet.buttons = [to for to in destinations if to in self._boxes or len(destinations) <= 2]
        route = next(route for route in routes if route.pool.keys() & taken.keys())
        sheet.previews, sheet.previewed = self._previews(route), min(route.most, sum(route.pool.values()))
        sheet.left_behind = route.leaves
        if self.target not in ("", id):
            sheet.again = next((lot for lot in self._lots(id, self.target) if lot.piece in taken), None)

    def _previews(self, route: Route) -> list[tuple[str, str]]:
        alike: dict[str, list[str]] = {}
        for id, detail in route.details.items():
            alike.setdefault(detail, []).append(self.places[id].name)
        previews = []
        for detail, names in alike.items():
            if len(names) > _FEW_SPACES:
                is_everywhere = len(names) == len(route.destinations)
                names = ["any space"] if is_everywhere else [*names[:2], f"{len(names) - 2} more"]
            previews.append((listing(names, joiner="or"), detail))
        return previews


def _score_in(preview: str, factions: Sequence[Faction]) -> str:
    """The change that a preview gives for the first of these factions whose score it changes."""
    for faction in factions:
        if found := re.search(rf"(?:^|, |give ){re.escape(faction.name)} ([+−]\d+)(?:,|$)", preview):
            return f"{faction.short_name or faction.name} {found[1]}"
    return ""


def _deeds(space: Choice) -> list[Deed]:
    if not space.then:
        answers = [space.id]
        return (
            []
            if space.is_move
            else [Deed("", space.note, space.detail, answers, _amounts(space.asks, answers))]
        )
    return [
        Deed(
            deed.label, deed.note, deed.detail, [space.id, deed.id], _amounts(deed.asks, [space.id, deed.id])
        )
        for deed in space.then
        if not deed.is_move
    ]


def _amounts(question: Question | None, before: Sequence[object]) -> list[Tap]:
    """The likely answers to the question that follows, so that one tap gives both."""
    if isinstance(question, Number) and question.most - question.least < _MOST_NUMBERS:
        numbers = range(question.least, question.most + 1)
        details = question.details or [""] * len(numbers)
        return [Tap(str(n), [*before, n], detail) for n, detail in zip(numbers, details, strict=True)]
    if not isinstance(question, Amounts) or len(question.pool) > _FEW_SPACES:
        return []
    if len(question.pool) == 1:
        (id,), numbers = question.pool, range(question.least, question.most + 1)
        taps = [Tap(str(n), [*before, {id: n}], piece=id if n == question.most else "") for n in numbers]
        return taps if len(taps) <= _MOST_NUMBERS else []
    most = {id: min(number, question.most) for id, number in question.pool.items()}
    taps = [
        Tap(
            counted(number, question.labels[id].removesuffix("s"), question.labels[id]),
            [*before, {id: number}],
            piece=id,
        )
        for id, number in most.items()
        if number >= question.least
    ]
    return [*taps, Tap("Other…", before)] if taps and (question.most > 1 or not question.least) else taps
