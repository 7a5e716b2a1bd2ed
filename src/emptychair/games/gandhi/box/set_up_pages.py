"""The pages on which the owner corrects a scenario's stored set-up, one place at a time."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError
from emptychair.core.groups import NOBODY
from emptychair.core.reading import Json
from emptychair.core.spaces import FIRST_SPACE
from emptychair.core.view import Field
from emptychair.editor.draft import Edit
from emptychair.editor.pages import Link, Page
from emptychair.games.gandhi.board.cards import EVENTS, cards_of
from emptychair.games.gandhi.board.scenarios import scenarios_of
from emptychair.games.gandhi.board.spaces import BOXES
from emptychair.games.gandhi.box.pack import printed
from emptychair.games.gandhi.rulebook import GandhiRulebook
from emptychair.games.gandhi.tabletop.snapshot import fitted
from emptychair.rules.position import ImpossibleError
from emptychair.rules.tabletop.fields import space_form

TRACKS = "tracks"


class SetUpPages:
    def __init__(self, pack: Pack, scenario: str) -> None:
        if "position" not in pack.set_ups.get(scenario, {}):
            raise UserError("the pack has no such set-up")
        self._pack, self._scenario = pack, scenario
        self._position = pack.set_ups[scenario]["position"]
        self._rulebook = GandhiRulebook(printed(pack), cards_of({}), scenarios_of({}))
        if scenario not in self._rulebook.board.scenarios:
            raise UserError("the game has no such scenario")
        spaces = sorted(printed(pack).items(), key=lambda item: item[1].name)
        self._places = {id: space.name for id, space in spaces} | dict(BOXES) | {TRACKS: "Tracks"}

    def page(self, place: str) -> Page:
        """With no place, the list of them all."""
        if place:
            return Page(self._name(place), fields=self._fields(place), buttons={"save": "Save"})
        links = [
            Link(f"set_up:{self._scenario}:{id}", name, self._summary(id))
            for id, name in self._places.items()
        ]
        lead = "Tap a place to correct it. Games that have begun stay as they are."
        return Page(f"{self._scenario.title()} set-up", lead, links=links)

    def edits(self, place: str, values: Mapping[str, Any]) -> list[Edit]:
        """Raises UserError if the game's pieces would not be enough."""
        held = {id: value for id, value in values.items() if value or place == TRACKS}
        if place in printed(self._pack):
            position = self._position | {"spaces": self._position.get("spaces", {}) | {place: held}}
        else:
            position = self._position | {place: held}
        self._check(position)
        return [(("set_ups", self._scenario, "position"), position)]

    def _name(self, place: str) -> str:
        if place not in self._places:
            raise UserError("the map has no such place")
        return self._places[place]

    def _held(self, place: str) -> Json:
        within = self._position.get("spaces", {}) if place in printed(self._pack) else self._position
        return dict(within.get(place, {}))

    def _summary(self, place: str) -> str:
        held = [field for field in self._fields(place) if field.value]
        return ", ".join(
            field.text if field.kind == "one" else f"{field.label} {field.text}" for field in held
        )

    def _fields(self, place: str) -> list[Field]:
        board, held = self._rulebook.board, self._held(place)
        if place == TRACKS:
            tracks, held = board.tracks.items(), board.scenarios[self._scenario].set_up[TRACKS] | held
            return [Field(id, its.name, held.get(id, its.least), its.most, its.least) for id, its in tracks]
        space = board.map.index[place] if place in printed(self._pack) else FIRST_SPACE
        form = space_form(board, space, NOBODY, 0, [0] * len(board.markers))
        fields = [
            one for title, lot in form.items() if title != "Markers" or place not in BOXES for one in lot
        ]
        return [replace(one, path=one.id, value=held.get(one.id, 0)) for one in fields]

    def _check(self, position: Json) -> None:
        spaces = fitted(position.get("spaces", {}), printed(self._pack))
        tracks = {field.path: field.value for field in self._fields(TRACKS)} | position.get(TRACKS, {})
        start = {"game": self._pack.game, "scenario": self._scenario, "card": EVENTS[0], "sequence": {}}
        try:
            self._rulebook.read_position(start | position | {"spaces": spaces, TRACKS: tracks})
        except ImpossibleError as error:
            raise UserError(error.plain) from None
