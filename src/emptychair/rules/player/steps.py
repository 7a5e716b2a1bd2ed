"""The choices within an activity as they are shown: each with its cost, its effect and any warning."""

from dataclasses import replace

from emptychair.core.grammar import with_article
from emptychair.core.questions import DONE, Choice
from emptychair.core.spaces import Space, each, holds
from emptychair.rules.activity import Activity, Turn
from emptychair.rules.deeds import NOWHERE
from emptychair.rules.funds import Price
from emptychair.rules.menu import menu_of
from emptychair.rules.movement import Movement
from emptychair.rules.player import moves, trials
from emptychair.rules.player.asker import Asker
from emptychair.rules.player.offers import (
    Activities,
    Offers,
    deed_choices,
    offered_spaces,
    only_deed,
    priced_activities,
    priced_space,
)
from emptychair.rules.player.trials import Effect


def activities(seat: Asker, turn: Turn, kinds: Activities) -> list[Choice]:
    """One that has a single space acts there at once, so its choice names the space beforehand."""
    choices, by_name = [], {kind.name: kind for kind in kinds}
    for choice in priced_activities(turn, kinds):
        kind, detail = by_name[choice.id], ""
        if not issubclass(kind, Movement):
            with only_deed(turn, kind) as deed:
                if deed:
                    effect = trials.of_deed(seat, *deed).text if kind.is_special else ""
                    detail = ": ".join(filter(None, [f"in {seat.state.map.names[deed[2]]}", effect]))
        choices.append(replace(choice, detail=detail))
    return choices


class Steps:
    def __init__(self, seat: Asker, activity: Activity, offers: Offers) -> None:
        self._seat, self._activity, self._offers = seat, activity, offers
        self._menu = menu_of(activity)
        self._promising: set[Space] = set()

    def spaces(self) -> list[Choice]:
        """Those that would improve the faction's standing come first."""
        choices = {space: self._space(space) for space in each(offered_spaces(self._offers))}
        return self._seat.in_reading_order(choices, self._promising)

    def deeds(self, space: Space) -> list[Choice]:
        offered = deed_choices(self._activity, self._offers, space)
        return [self._detailed(deed, deed.id, space) for deed in offered]

    def ending(self, *, has_special: bool) -> Choice:
        """`has_special` is whether a Special Activity is on offer beside it."""
        activity = self._activity
        if activity.can_be_idle() and not activity.grant.by_event:
            price = Price(activity.idle_price() or 0, activity.fund)
            note = ", ".join(filter(None, [f"still counts as {with_article(activity.title)}", str(price)]))
            if activity.turn.has_used_special:
                return Choice(DONE, "Done", note)
            return Choice(DONE, "Do nothing", note, is_minor=True)
        if not activity.is_done:
            return Choice(DONE, "Do nothing", is_minor=True)
        for name in self._offers:
            if forfeit := self._menu.deeds[name].forfeit:
                return Choice(DONE, "Done", f"without {forfeit}", is_minor=True)
        is_own = type(activity) in self._seat.operations and not activity.grant.by_event
        if activity is not activity.turn.operation or not is_own:
            return Choice(DONE, "Done", f"with {activity.title}")
        if not trials.closes_quietly(self._seat, activity):
            note = "a Special Activity can follow" if has_special else "ends the turn"
            return Choice(DONE, self._menu.closing_label, note)
        return Choice(
            DONE, "Done", "ends the turn with no Special Activity" if has_special else "ends the turn"
        )

    def _space(self, space: Space) -> Choice:
        choice = priced_space(self._activity, self._offers, space)
        if choice.then:
            deeds = self.deeds(space)
            costs = {deed.cost for deed in deeds}
            is_move = all(deed.is_move for deed in deeds)
            return replace(
                choice, then=tuple(deeds), cost="" if len(costs) > 1 else costs.pop(), is_move=is_move
            )
        deed = next(name for name, spaces in self._offers.items() if holds(spaces, space))
        return self._detailed(choice, deed, space)

    def _detailed(self, choice: Choice, deed: str, space: Space) -> Choice:
        activity, rule = self._activity, self._activity.deeds[deed]
        remark = self._menu.remark(deed, space)
        is_move = self._menu.is_only_a_move(deed, space)
        is_tried = deed != "move" and not is_move
        effect = (
            trials.of_deed(self._seat, activity, deed, space) if is_tried else Effect(remark, bool(remark))
        )
        if effect.is_gain and space != NOWHERE:
            self._promising.add(space)
        closes = any(activity.deeds[name].stage < rule.stage for name in self._offers)
        note = ", ".join(filter(None, [choice.note, "do this last" if closes else ""]))
        cost = moves.short_cost(activity, activity.quote(deed, space), space)
        return replace(
            choice, note=note, detail=effect.text or remark, cost=cost, asks=effect.asks, is_move=is_move
        )
