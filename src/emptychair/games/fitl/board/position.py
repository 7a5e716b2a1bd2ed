"""What this game adds to a position's JSON: the format in docs/step.md."""

from typing import Annotated, Literal

from pydantic import Field

from emptychair.core.reading import Json, Model
from emptychair.games.fitl.board.cards import CARDS
from emptychair.games.fitl.board.lasting import EFFECTS
from emptychair.games.fitl.board.state import BOARD, State
from emptychair.rules.position import BoxContents, CardNumber, Factions, Position, insist


class _Lasting(Model):
    card: CardNumber
    side: Literal["unshaded", "shaded"]


class FitlPosition(Position):
    us_policy: Literal["jfk", "lbj", "nixon"]
    leader_flipped: bool = False
    pivotal: Factions = []
    peace_talks: bool = False
    lasting: Annotated[list[_Lasting], Field(max_length=len(EFFECTS))] = []
    casualties: BoxContents = {}
    out_of_play: BoxContents = {}

    def fill_own(self, state: State) -> None:
        effects = tuple((effect.card, effect.side) for effect in self.lasting)
        for index, (card, side) in enumerate(effects):
            field, plain = f"lasting[{index}]", f"Only one side of {CARDS[card]} can be in play."
            insist((card, side) in EFFECTS, field, f"the {side} side of card {card} has no lasting effect")
            insist(card not in dict(effects[:index]), field, f"card {card} is listed twice", plain=plain)
        state.us_policy, state.pivotal = self.us_policy, frozenset(self.pivotal)
        state.peace_talks, state.leader_flipped = self.peace_talks, self.leader_flipped
        state.set_lasting(effects)

    @classmethod
    def own_fields(cls, state: State) -> Json:
        return {
            "us_policy": state.us_policy,
            "leader_flipped": state.leader_flipped,
            "pivotal": BOARD.in_order(state.pivotal),
            "peace_talks": state.peace_talks,
            "lasting": [{"card": card, "side": side} for card, side in state.lasting],
        }


def read_position(data: object, path: str = "position") -> State:
    return FitlPosition.state_of(data, State, BOARD, path)


write_position = FitlPosition.write
