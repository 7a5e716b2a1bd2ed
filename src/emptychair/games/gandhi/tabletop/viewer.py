"""What this game adds to the view of a position."""

from dataclasses import replace
from functools import cached_property
from typing import cast

from emptychair.bot.pack.clause_words import side_words
from emptychair.bot.pack.schema import Pack
from emptychair.core.drawing import Map
from emptychair.core.spaces import Space
from emptychair.core.view import CardView, Form, Place, PositionView
from emptychair.games.gandhi.board.pieces import FACTIONS, RAJ
from emptychair.games.gandhi.board.spaces import KINDS, Printed
from emptychair.games.gandhi.board.state import PROGRAMME, State
from emptychair.games.gandhi.catalogue import OPERATIONS
from emptychair.games.gandhi.rulebook import GandhiRulebook
from emptychair.games.gandhi.tabletop.looks import LOOKS, map_of
from emptychair.games.gandhi.tabletop.snapshot import barred_from
from emptychair.rules.events.entered import options_of
from emptychair.rules.tabletop.snapshot import Sitting
from emptychair.rules.tabletop.viewer import Contents, Viewer

SECOND_HAND = (
    "The app's rules for this game are second-hand, and its map is a model's draft. Your box outranks both. "
    "Where the app is unsure it asks you, once, and keeps your answer."
)
NOT_THE_GAME = (
    "This is not the published game. Its set-up and Events are our own invention, "
    "its map is a model's draft, and its rules are second-hand or assumed."
)
_ADVICE = (
    SECOND_HAND,
    "A Campaign card is played as soon as it shows, so no card warns of it.",
    "The app only reminds you of a Viceroy's power. Apply it on the table, and correct the board.",
)


class GandhiViewer(Viewer):
    looks, printed_bot = LOOKS, "Arjuna"

    def __init__(self, rulebook: GandhiRulebook) -> None:
        super().__init__(rulebook.board)
        self._rulebook = rulebook

    @cached_property
    def _map(self) -> Map:
        return map_of(self._rulebook.printed)

    def glance(self, sitting: Sitting, pack: Pack) -> PositionView:
        glance, state = super().glance(sitting, pack), cast(State, sitting.match.state)
        tracks = [field for field in glance.tracks if field.id != PROGRAMME]
        advice = (NOT_THE_GAME, _ADVICE[1]) if self._rulebook.is_practice else _ADVICE
        season = "Crisis" if state.is_crisis else ""
        office = "" if self._rulebook.is_practice else "Viceroy"
        return replace(
            glance,
            map=self._map,
            tracks=tracks,
            season=season,
            office=office,
            advice=advice,
            operations=[kind.name for kind in OPERATIONS],
        )

    def form(self, sitting: Sitting) -> Form:
        form, is_open = dict(super().form(sitting)), sitting.match.state.tracks[PROGRAMME]
        form["Tracks"] = [field for field in form["Tracks"] if is_open or field.id != PROGRAMME]
        return form

    def card(self, number: int, pack: Pack, rated: set[str], *, is_next: bool) -> CardView:
        card = super().card(number, pack, rated, is_next=is_next)
        if not (top := self.board.cards[number].top):
            return replace(card, order=())
        ratings: dict[str, str] = {
            faction: f"Critical, {'unshaded' if faction in (RAJ, *top.other_side) else 'shaded'}"
            for faction in FACTIONS
            if faction in rated and faction in top.critical
        }
        printed = self.board.cards[number]
        sides = {side: side_words(pack, options_of(pack, printed, side)) for side in printed.sides}
        return replace(
            card,
            id=top.title,
            is_ours=bool(printed.event),
            ratings=ratings,
            sides={side: text for side, text in sides.items() if text},
        )

    def space(self, space: Space, held: Contents) -> Place:
        place = super().space(space, held)
        printed, protest = self._rulebook.printed[place.id], held.markers[0]
        starred = ("congress_activists", "league_activists") if protest or printed.kind == "railway" else ()
        worth = printed.facts.removeprefix(f"{KINDS[printed.kind]}, ")
        return replace(
            place, terrain=printed.kind, worth=worth, starred=starred, form=_fitting(place.form, printed)
        )


def _fitting(form: Form, printed: Printed) -> Form:
    """With the pieces first, and nothing that the space cannot hold."""
    barred = barred_from(printed)
    titles = sorted(form, key=lambda title: title == "Markers")
    return {title: [field for field in form[title] if field.id not in barred] for title in titles}
