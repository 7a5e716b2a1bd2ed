"""The owner confirms the app's draft of the map, a few spaces at a time, before anything rests on them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

from emptychair.bot.pack.schema import Pack
from emptychair.core.grammar import listing
from emptychair.core.questions import MAP, Answers, Choice
from emptychair.core.spaces import Spaces, each
from emptychair.core.trace import Trace
from emptychair.games.gandhi.board.spaces import Atlas
from emptychair.games.gandhi.box.assumptions import ASSUMED
from emptychair.games.gandhi.box.rulings import RULINGS
from emptychair.rules import owner

RIGHT = Choice("right", "Yes, it matches my board")
_FOR_NOW = replace(owner.ASSUME, label="Use the app's map for now", note="It stays marked as unconfirmed")


class Owner(owner.Owner):
    def __init__(
        self, pack: Pack, atlas: Atlas, answers: Answers, trace: Trace, *, is_practice: bool
    ) -> None:
        super().__init__(pack, answers, trace, RULINGS)
        self._atlas, self._is_practice = atlas, is_practice
        doubted = () if is_practice else atlas.ids
        self._doubts = {
            part: atlas.named(*(id for id in doubted if not getattr(pack.map.get(id), part, False)))
            for part in ("confirmed", "neighbours_confirmed")
        }

    def absent(self, trace: Trace) -> Self:
        twin = super().absent(trace)
        twin._doubts = dict(self._doubts)
        return twin

    def ruling(self, id: str) -> Any:
        """The practice game's rules are the app's assumptions, whatever the owner's rulebook says."""
        if self._is_practice:
            return ASSUMED.get(id, RULINGS[id].default)
        return super().ruling(id)

    def ruling_so_far(self, id: str) -> Any:
        return self.ruling(id) if self._is_practice else super().ruling_so_far(id)

    @property
    def doubts_a_space(self) -> bool:
        return bool(self._doubts["confirmed"])

    def confirm_spaces(self, spaces: Spaces) -> None:
        """Before their kind, Population or faith decides anything."""
        if doubts := spaces & self._doubts["confirmed"]:
            alike: dict[str, list[str]] = {}
            for space in (self._atlas.printed[space] for space in each(doubts)):
                alike.setdefault(space.facts, []).append(space.name)
            lines = (f"{facts}: {listing(sorted(names), 99)}" for facts, names in alike.items())
            self._confirm("confirmed", doubts, lines)

    def confirm_neighbours(self, spaces: Spaces) -> None:
        if doubts := spaces & self._doubts["neighbours_confirmed"]:
            names, neighbours = self._atlas.names, self._atlas.neighbours
            lines = (
                f"{names[space]}: next to {listing([names[n] for n in neighbours[space]], 99) or 'nothing'}"
                for space in each(doubts)
            )
            self._confirm("neighbours_confirmed", doubts, lines)

    def _confirm(self, part: str, spaces: Spaces, lines: Iterable[str]) -> None:
        ids = [self._atlas.ids[space] for space in each(spaces)]
        heading = "The app's map is a model's draft. Does this match your board?"
        self._doubts[part] &= ~spaces
        if not (self.assumes or self.is_away or self.has_accepted(MAP)):
            purpose, choices = f"{MAP}/{part}/{','.join(ids)}", [RIGHT, _FOR_NOW]
            if self.chore(purpose, heading, sorted(lines), choices, entry=("box", "map")) == RIGHT.id:
                for id in ids:
                    self.learn(("map", id, part), True)
                return
            self.accept(MAP)
        self.note_assumed(MAP, "The map is a model's draft, which you have not checked against your board")
