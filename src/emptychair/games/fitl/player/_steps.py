"""The choices within an activity as they are shown: each with its cost, its effect and any catch."""

from dataclasses import replace

from emptychair.core.questions import Choice
from emptychair.core.spaces import Space, each
from emptychair.games.fitl.activity import NOWHERE, Activity
from emptychair.games.fitl.catalogue import OPERATIONS
from emptychair.games.fitl.player import _hints, menus
from emptychair.games.fitl.player._trials import Effect, Trials

DONE = "done"

_FORFEITS = {("advise", "aid"): "the 6 Aid", ("patrol", "assault"): "the free Assault"}
"""Deeds that cost nothing and are easily overlooked."""


class Steps:
    def __init__(self, activity: Activity, offers: menus.Offers, trials: Trials) -> None:
        self._activity, self._offers, self._trials = activity, offers, trials
        self._promising: set[Space] = set()

    def spaces(self) -> list[Choice]:
        """Those that would improve the faction's standing come first."""
        choices = {space: self._space(space) for space in each(menus.offered_spaces(self._offers))}
        return _hints.in_reading_order(choices.values(), (choices[space].id for space in self._promising))

    def deeds(self, space: Space) -> list[Choice]:
        deeds = menus.deed_choices(self._activity, self._offers, space)
        # Once pieces have moved, Done hides a Transport's Rangers too.
        same_as_done = "hide" if space == NOWHERE and self._activity.is_done else None
        return [
            replace(self._detailed(deed, deed.id, space), is_minor=deed.id == same_as_done) for deed in deeds
        ]

    def ending(self, *, has_special: bool) -> Choice:
        """`has_special` is whether a Special Activity is on offer beside it."""
        activity = self._activity
        if not activity.is_done:
            return Choice(DONE, "Skip", is_minor=True)
        for (name, deed), forfeit in _FORFEITS.items():
            if activity.name == name and deed in self._offers:
                return Choice(DONE, "Done", f"without {forfeit}", is_minor=True)
        if (
            activity is not activity.turn.operation
            or type(activity) not in OPERATIONS
            or activity.grant.by_event
        ):
            return Choice(DONE, "Done", f"with {activity.title}")
        if not self._trials.closes_quietly(activity):
            label = "Activate Guerrillas" if activity.name == "sweep" else "Done"
            return Choice(DONE, label, "a Special Activity can follow" if has_special else "ends the turn")
        return Choice(DONE, "Done", "ends the turn" + " with no Special Activity" * has_special)

    def _space(self, space: Space) -> Choice:
        choice = menus.priced_space(self._activity, self._offers, space)
        if choice.then:
            return replace(choice, then=tuple(self._detailed(deed, deed.id, space) for deed in choice.then))
        deed = next(name for name, spaces in self._offers.items() if spaces >> space & 1)
        return self._detailed(choice, deed, space)

    def _detailed(self, choice: Choice, deed: str, space: Space) -> Choice:
        activity = self._activity
        if activity.deeds[deed].selects or space == NOWHERE or deed == "ambush":
            effect = self._trials.of_deed(activity, deed, space)
        else:
            found = _hints.at_destination(activity, space)
            effect = Effect(found, bool(found))
        if effect.is_gain and space != NOWHERE:
            self._promising.add(space)
        stage = activity.deeds[deed].stage
        closes = any(activity.deeds[name].stage < stage for name in self._offers)
        note = ", ".join(filter(None, [choice.note, "do this last" * closes]))
        return replace(choice, note=note, detail=effect.text)
