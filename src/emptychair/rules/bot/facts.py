"""The scope that a bot's expressions read.

What the board holds is read by compiled code. An expression that names an unknown fact goes to the sheet.
"""

from functools import cached_property

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.scope import Scope
from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.chart import CHART_TERMS, Outlook
from emptychair.bot.pack.schema import Pack
from emptychair.core.groups import NO_KINDS, Group, Kinds
from emptychair.core.records import SpacePicked
from emptychair.core.spaces import FIRST_SPACE, NO_SPACES, Space, Spaces, each, holds, set_of
from emptychair.rules.activity import Activity
from emptychair.rules.bot.refereed_spaces import refereed_pick
from emptychair.rules.bot.sheet import Sheet
from emptychair.rules.seat import Seat

ELSEWHERE = Space(126)
"""A space that the app's map does not list."""


class Facts(Scope):
    def __init__(self, seat: Seat, pack: Pack | None = None) -> None:
        state = self.state = seat.state
        super().__init__(seat.faction, seat.play.chance, state.map.ids, state.map.neighbours, state.pieces)
        self.owner, self.pack = seat.play.owner, pack or seat.play.owner.pack
        self.holding = state.holding
        self.own = state.board.factions[seat.faction].pieces
        self.turn = seat.new_turn()
        self.activity: Activity | None = None
        self.outlook = Outlook(seat.faction)
        self.purpose = ""
        self.asked: Kinds = NO_KINDS
        """The kinds of piece that the current question is about."""
        self.target = 0

    among: Spaces = NO_SPACES
    """The spaces that are being compared, so that one question can settle something for them all."""

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self, self.state, self.owner, self.pack)

    def knows(self, expression: Expression) -> bool:
        return not self.unknown or self.unknown.isdisjoint(expression.names)

    def judge(self, test: Node, about: str, space: Space) -> bool:
        return self.sheet.ask_whether(test, about, space)

    def refereed(self, pick: SpacePicked, tied: Spaces, legal: Spaces) -> Space:
        on_the_map = legal & ~(1 << ELSEWHERE)
        return refereed_pick(self, self.state, self.owner.pack, pick, tied, on_the_map)

    def number(self, expression: Expression, about: str, space: Space = FIRST_SPACE) -> int:
        """`about` says what it is for."""
        if not self.knows(expression):
            return self.sheet.ask_number(expression.node, about, space)
        self.reason = about
        return expression.at(self, space)

    def might_pass(self, test: Expression, spaces: Spaces) -> Spaces:
        """Those of some spaces that pass a test, and those of which the app cannot tell."""
        self.among = spaces
        if self.knows(test) and not holds(spaces, ELSEWHERE):
            return test.passing(self, spaces)
        verdicts = ((space, self.sheet.holds(test.node, listed(space))) for space in each(spaces))
        return set_of(space for space, verdict in verdicts if verdict is not False)

    def read(self, name: str, space: Space | None, pieces: Group) -> int:
        """A term that is not compiled inline. A game's subclass adds those that its board holds."""
        if name in CHART_TERMS and callable(read := CHART_TERMS[name].read):
            return read(self)
        kind, _, faction = name.partition(".")
        match kind:
            case "player":
                return faction in self.state.players
            case "acting":
                return faction == self.faction
            case "selected":
                return bool(self.activity and space is not None and holds(self.activity.selected, space))
            case "spaces_selected":
                return self.activity.spaces_used() if self.activity else 0
            case "has_operated":
                return self.turn.has_operated
            case "limited":
                return self.turn.grant.spaces == 1
        # Compiled code reads an unknown fact only where it cannot matter, so any value in range will do.
        return self.sheet.told_range(name, space)[0]


def listed(space: Space) -> Space | None:
    return None if space == ELSEWHERE else space
