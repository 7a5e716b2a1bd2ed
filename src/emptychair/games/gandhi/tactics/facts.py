"""The scope that a bot's expressions read. What the board cannot answer, the owner judges."""

from collections.abc import Sequence
from typing import Any

from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.chart import CHART_TERMS
from emptychair.core.grammar import capitalised
from emptychair.core.groups import NOBODY, Group, size
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each, holds
from emptychair.games.gandhi.actions.base import Play
from emptychair.games.gandhi.actions.tracks import protests_left
from emptychair.games.gandhi.board.state import State
from emptychair.games.gandhi.tactics.vocabulary import OF_A_SPACE, OF_THE_GAME, OF_THE_MAP, OF_THE_SIDES
from emptychair.rules.bot import facts
from emptychair.rules.seat import Seat

_ALSO_KNOWN = ("free_to_move", "available_protest", "base_room")


class _Neighbours(Sequence[Any]):
    """Each space's neighbours, once the owner has confirmed them."""

    def __init__(self, play: Play) -> None:
        self._play = play

    def __len__(self) -> int:
        return len(self._play.state.map.ids)

    def __getitem__(self, space: Any) -> Any:
        self._play.owner.confirm_neighbours(self._play.state.map.everywhere)
        return self._play.state.map.neighbours[space]


class Facts(facts.Facts):
    state: State

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        assert isinstance(seat.play, Play)
        self._play, self._owner, self.neighbours = seat.play, seat.play.owner, _Neighbours(seat.play)
        self.among = NO_SPACES
        """The spaces that are being compared, so that one question can settle a fact for them all."""
        self._judged: dict[tuple[str, Space | None, object], int] = {}

    def read(self, name: str, space: Space | None, pieces: Group) -> int:
        state = self.state
        if space is None:
            return self._of_the_game(name)
        if name in OF_A_SPACE:
            return OF_A_SPACE[name](state, space, pieces)
        if name in OF_THE_MAP or name in OF_THE_SIDES:
            self._owner.confirm_spaces(self._lot_of(space))
            if name in OF_THE_SIDES:
                return OF_THE_SIDES[name](state, space, pieces, self.own)
            return OF_THE_MAP[name](state, space, pieces)
        if name == "base_room":
            self._owner.confirm_spaces(self._lot_of(space))
            return bool(self._play.with_room_for_a_base(1 << space))
        if name == "free_to_move":
            return size(self.spares.get(space, NOBODY))
        if name == "selected":
            return bool(self.activity and holds(self.activity.selected, space))
        return self._judge_space(name, space)

    def needs_judging(self, node: Node) -> bool:
        """Whether it reads a fact of a space that only the owner can see."""
        facts = self._owner.pack.facts
        names = (
            part.name for part in node.walk() if part.name in facts and "space" in facts[part.name].about
        )
        return any(name not in (*OF_A_SPACE, *OF_THE_MAP, *OF_THE_SIDES, *_ALSO_KNOWN) for name in names)

    def _of_the_game(self, name: str) -> int:
        kind, _, faction = name.partition(".")
        if name in OF_THE_GAME:
            self._owner.confirm_spaces(self.state.map.everywhere * name.endswith("_score"))
            return OF_THE_GAME[name](self.state)
        if name in CHART_TERMS and callable(read := CHART_TERMS[name].read):
            return read(self)
        if kind in ("player", "acting"):
            return faction in (self.state.players if kind == "player" else (self.faction,))
        match name:
            case "available_protest":
                return max(0, protests_left(self._play))
            case "spaces_selected":
                return self.activity.selected.bit_count() if self.activity else 0
            case "has_operated":
                return self.turn.has_operated
            case "limited":
                return self.turn.grant.spaces == 1
        key, fact = (name, None, self.state.changes), self._owner.pack.facts[name]
        if key not in self._judged and not self.is_musing:
            heading = capitalised(f"{fact.name}?")
            is_flag = fact.is_flag
            self._judged[key] = (
                self._owner.confirms("test", heading)
                if is_flag
                else self._owner.count("fact", heading, fact.least, fact.most)
            )
        return self._judged.get(key, fact.least)

    def _lot_of(self, space: Space) -> Spaces:
        return self.among if holds(self.among, space) else self.state.map.everywhere

    def _judge_space(self, name: str, space: Space) -> int:
        """An answer holds until the space's pieces change."""
        owner, atlas, fact = self._owner, self.state.map, self._owner.pack.facts[name]
        if (told := owner.pack.spaces.get(atlas.names[space], {}).get(name)) is not None:
            return told
        key = name, space, self.cells[space]
        if key in self._judged or self.is_musing:
            return self._judged.get(key, fact.least)
        if not fact.is_flag:
            heading = f"{atlas.names[space]}: {fact.name}?"
            self._judged[key] = owner.count("fact", heading, fact.least, fact.most)
            return self._judged[key]
        asked = [one for one in each(self._lot_of(space)) if (name, one, self.cells[one]) not in self._judged]
        labels = {atlas.ids[one]: atlas.names[one] for one in asked}
        fitting = owner.several("spaces", f"{capitalised(fact.name)}: in which of these spaces?", labels)
        self._judged |= {(name, one, self.cells[one]): atlas.ids[one] in fitting for one in asked}
        return self._judged[key]
