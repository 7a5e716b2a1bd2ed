"""A bot's seat, with the rules that only this game's bots play by (8.6)."""

from collections.abc import Iterator, Mapping, Sequence

from emptychair.bot.pack.chart import ChartRow, Outlook
from emptychair.bot.pack.instructions import Instruction
from emptychair.core.sequence import PASS
from emptychair.core.spaces import Space, Spaces
from emptychair.games.gandhi.actions.base import Play
from emptychair.games.gandhi.actions.passing import RECRUIT
from emptychair.games.gandhi.actions.support import IMPERIALISM
from emptychair.games.gandhi.actions.tracks import settle_crisis
from emptychair.games.gandhi.board.pieces import NONVIOLENT, RAJ
from emptychair.games.gandhi.box.owner import Owner
from emptychair.games.gandhi.catalogue import ACTIVITIES
from emptychair.games.gandhi.events import effects as board_effects
from emptychair.games.gandhi.events.clauses import Clauses
from emptychair.games.gandhi.operations.rally import WHICH_BOX
from emptychair.games.gandhi.specials.negotiate import CONSENT
from emptychair.games.gandhi.tactics.facts import BOARD_FACTS, Facts
from emptychair.rules.activity import Turn
from emptychair.rules.bot import seat
from emptychair.rules.bot.decisions import Effects
from emptychair.rules.funds import OPERATION, UNLIMITED, Budget, Fund
from emptychair.rules.purposes import Purpose


class BotSeat(seat.BotSeat):
    activities, facts_class, board_facts = ACTIVITIES, Facts, BOARD_FACTS
    clause_turn = Clauses
    facts: Facts
    play: Play
    owner: Owner

    def check_map(self, spaces: Spaces) -> None:
        self.owner.confirm_spaces(spaces)

    def confirm(self, purpose: Purpose, *, at: Space | None = None) -> bool:
        if purpose == RECRUIT:
            return self.owner.agrees_or_sees_to("chart.recruit")
        return purpose != CONSENT  # 8.6.3

    def option(self, labels: Mapping[str, str], purpose: Purpose, *, at: Space | None = None) -> str:
        if purpose == WHICH_BOX and len(labels) > 1:
            return str(self.owner.ruling("rally.bot"))
        return super().option(labels, purpose, at=at)

    # The chart

    def read_chart(self, outlook: Outlook) -> Iterator[str]:
        settle_crisis(self.play)
        for action in super().read_chart(outlook):
            yield action
            if self.owner.ruling("chart.no_card") == PASS:
                yield PASS

    def chart_rows(self, *, is_first: bool) -> Sequence[ChartRow] | None:
        """A summary of the first faction's chart stands until the owner enters their own."""
        rows = super().chart_rows(is_first=is_first)
        return rows or (self.pack.first_eligible if is_first else None) or None

    # Limits and rolls

    def fund(self, use: str = OPERATION, *, free: bool = False) -> Fund:
        if use == IMPERIALISM and not self.stands_in:
            return Budget(self._imperialism_steps)
        return super().fund(use, free=free)

    def rule_value(self, name: str, default: int) -> int:
        """The only one is the count of spaces for Congress and the League."""
        if self.stands_in:
            return default
        limits = {"players": default, "number": self.activation.number or default}
        return limits.get(self.owner.ruling("bots.spaces"), UNLIMITED)

    def activates(self, turn: Turn) -> bool:
        if not (turn.operation and turn.operation.payments):
            return True
        is_free = self.faction in NONVIOLENT and self.owner.ruling("bots.spaces") != "roll"
        return is_free or super().activates(turn)

    def ended_by_failed_roll(self, instruction: Instruction) -> str:
        return "only its use of Sepoys" if self.faction == RAJ else ""  # 8.6.2

    def _imperialism_steps(self) -> int:
        dice, sides = map(int, self.owner.ruling("bots.imperialism").split("d"))
        return self.play.chance.roll("Steps of Imperialism", dice, sides)

    # Effects that the owner has entered

    def apply(self, effects: Effects, space: Space | None = None, moved: Mapping[str, int] = {}) -> None:
        if board_effects.can_apply(effects, in_spaces=space is not None):
            board_effects.apply(self, self.facts, effects, space, moved)
        else:
            super().apply(effects, space)
