"""What this game adds to the view of a position, and to the form that corrects it."""

from dataclasses import replace
from typing import cast

from emptychair.bot.pack.schema import Pack
from emptychair.core.spaces import Space, holds
from emptychair.core.view import CardView, Effect, Faction, Form, Place, PositionView
from emptychair.games.fitl.board.cards import CARDS, PIVOTAL_OF
from emptychair.games.fitl.board.lasting import CAPABILITIES, EFFECTS
from emptychair.games.fitl.board.pieces import COIN_PIECES
from emptychair.games.fitl.board.spaces import ECON, FULL_NAMES, LOCS, OUT_OF_PLAY, POPULATION, TERRAIN
from emptychair.games.fitl.board.state import BOARD, State
from emptychair.games.fitl.catalogue import OPERATIONS
from emptychair.games.fitl.events import EVENTS
from emptychair.games.fitl.pivotal import able_to_pivot
from emptychair.games.fitl.report import POLICIES, effect_name
from emptychair.games.fitl.tabletop import notes
from emptychair.games.fitl.tabletop.looks import LOOKS, the_map
from emptychair.rules.tabletop.fields import YES_OR_NO, factions, game_form, one, some
from emptychair.rules.tabletop.snapshot import Sitting
from emptychair.rules.tabletop.viewer import Contents, Viewer

_EFFECTS = [({"card": card, "side": side}, effect_name((card, side))) for card, side in sorted(EFFECTS)]


class FitlViewer(Viewer):
    summaries = {key: event.summary for key, event in EVENTS.items()}
    looks = LOOKS

    def glance(self, sitting: Sitting, pack: Pack) -> PositionView:
        glance, state = super().glance(sitting, pack), cast("State", sitting.match.state)
        able, is_open = able_to_pivot(state), sitting.match.is_open
        held = [
            f"{id.upper()} (playable)" if id in able else id.upper() for id in BOARD.in_order(state.pivotal)
        ]
        return replace(
            glance,
            map=the_map(),
            lasting=[
                Effect(
                    effect_name(effect),
                    "Capability" if effect in CAPABILITIES else "Momentum",
                    EVENTS[effect].summary.rpartition("Momentum: ")[2],
                )
                for effect in state.lasting
            ],
            season="Monsoon" if is_open and state.is_monsoon else "",
            held=f"Pivotal Events: {', '.join(held)}" if held else "",
            notes=[*glance.notes, *notes.notes(state)],
            advice=notes.advice(state),
            alert=notes.alert(state, is_mid_round=bool(sitting.match.phase)) if is_open else "",
            operations=[kind.name for kind in OPERATIONS],
        )

    def form(self, sitting: Sitting) -> Form:
        state = cast("State", sitting.match.state)
        on_cards = [
            one("position.leader_flipped", "Leader face down", state.leader_flipped, YES_OR_NO),
            one("position.us_policy", "US policy", state.us_policy, POLICIES.items()),
            one("position.peace_talks", "Peace Talks", state.peace_talks, YES_OR_NO),
            factions(BOARD, "position.pivotal", "Holding a Pivotal Event", state.pivotal),
        ]
        in_play = [{"card": card, "side": side} for card, side in state.lasting]
        lasting = {"Lasting effects": [some("position.lasting", "In play", in_play, _EFFECTS)]}
        return game_form(sitting, on_cards, lasting, {OUT_OF_PLAY: COIN_PIECES})

    def faction(self, state: State, id: str) -> Faction:
        faction, verb = super().faction(state, id), "may play" if id in able_to_pivot(state) else "holds"
        held = [f"{verb} {CARDS[PIVOTAL_OF[id]].title}"] if id in state.pivotal else []
        return replace(faction, remarks=[*faction.remarks, *held])

    def card(self, number: int, pack: Pack, rated: set[str], *, is_next: bool) -> CardView:
        card = super().card(number, pack, rated, is_next=is_next)
        return replace(card, effect=notes.COUP_EFFECTS.get(number, ""))

    def space(self, space: Space, held: Contents) -> Place:
        is_loc = holds(LOCS, space)
        worth = ECON[space] if is_loc else POPULATION[space]
        return replace(
            super().space(space, held),
            full_name=FULL_NAMES[space],
            terrain=TERRAIN[space],
            worth=f"{'Econ' if is_loc else 'Population'} {worth}",
        )
