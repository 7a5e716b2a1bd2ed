"""A bot that keeps to a plan: it gives the plan's answers, and the printed ones where the plan has none."""

from collections.abc import Mapping

from emptychair.bot.pack.columns import Row
from emptychair.bot.play.answers import PAYMENTS, Topic
from emptychair.bot.play.columns import take_as_planned
from emptychair.core.groups import NO_KINDS, Group, Kinds, size, some, split
from emptychair.core.spaces import Space, Spaces
from emptychair.rules.bot.decisions import USUAL_PAYMENTS, Bot
from emptychair.rules.bot.stops import left_out
from emptychair.rules.deeds import NOWHERE
from emptychair.rules.purposes import Purpose

_PAYMENTS = USUAL_PAYMENTS, 2 * USUAL_PAYMENTS, 4 * USUAL_PAYMENTS


def _topic(purpose: Purpose, *more: str | Space | None) -> Topic:
    return purpose.name or purpose.id, *more


class PlannedBot(Bot):
    def space(
        self,
        among: Spaces,
        purpose: Purpose,
        *,
        optional: bool = False,
        at: Space | None = None,
        kinds: Kinds = NO_KINDS,
    ) -> Space | None:
        if not (self.planned and among):
            return super().space(among, purpose, optional=optional, at=at, kinds=kinds)
        topic = _topic(purpose)
        if (space := self.planned.wanted(topic, among)) is not None:
            self._attend(purpose, at)
            space = take_as_planned(self.facts, space, purpose.prompt, among)
        else:
            left = among & ~self.planned.unwanted(topic) if optional else among
            if left != among and self.play.trace.on:
                self.play.trace.add(left_out(self.facts, among & ~left, purpose.prompt))
            space = super().space(left, purpose, optional=optional, at=at, kinds=kinds)
        self.planned.note(topic, among, NOWHERE if space is None else space, is_optional=optional)
        return space

    def best(self, column: list[Row], candidates: Spaces, about: str) -> Space:
        if not self.planned:
            return super().best(column, candidates, about)
        if (space := self.planned.wanted((about,), candidates)) is None:
            space = super().best(column, candidates, about)
        else:
            space = take_as_planned(self.facts, space, about, candidates)
        self.planned.note((about,), candidates, space, is_optional=False)
        return space

    def pieces(
        self, pool: Group, most: int, purpose: Purpose, *, least: int | None = None, at: Space | None = None
    ) -> Group:
        """Where only some of the pieces are to be taken, a plan may name the kind that goes first."""
        if self.planned and least is None and not self.step and 0 < most < size(pool):
            kinds = self._kinds_of_piece(pool)
            if len(kinds) > 1 and (first := self.planned.choice(_topic(purpose, "kind"), NO_KINDS, kinds)):
                taken = super().pieces(pool & first, most, purpose, at=at)
                return taken + super().pieces(pool & ~first, most - size(taken), purpose, at=at)
        return super().pieces(pool, most, purpose, least=least, at=at)

    def _kinds_of_piece(self, pool: Group) -> list[Kinds]:
        """Both faces of a piece count as one kind, since the printed order knows which should go first."""
        by_piece: dict[Group, Kinds] = {}
        for single, _ in split(pool):
            piece = self.state.forces.boxed(some(1, single))
            by_piece[piece] = by_piece.get(piece, NO_KINDS) | single
        return list(by_piece.values())

    def number(self, least: int, most: int, purpose: Purpose, *, at: Space | None = None) -> int:
        printed = super().number(least, most, purpose, at=at)
        if not self.planned or least >= most:
            return printed
        if (count := self._attend(purpose, at).count) and count.rolls and not self.stands_in:
            most = printed  # Such a roll limits a bot as Resources limit a player.
        ends = {end: number for end, number in (("least", least), ("most", most)) if number != printed}
        return ends.get(self.planned.choice(_topic(purpose, "number", at), "", list(ends)), printed)

    def option(self, labels: Mapping[str, str], purpose: Purpose, *, at: Space | None = None) -> str:
        printed = super().option(labels, purpose, at=at)
        if not self.planned:
            return printed
        return self.planned.choice(_topic(purpose, "option", at), printed, list(labels))

    def pays_again(self, paid: int) -> bool:
        if not self.planned or paid < USUAL_PAYMENTS:
            return super().pays_again(paid)
        return paid < self.planned.choice(PAYMENTS, USUAL_PAYMENTS, _PAYMENTS)
