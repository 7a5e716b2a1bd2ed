"""The order of a Campaign Round (6.0), and its Reset.

Each faction's step is a phase of its own, so that what the owner enters for one cannot change an earlier one.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from emptychair.core.records import Note
from emptychair.core.spaces import each
from emptychair.games.gandhi.actions.base import Activity, Play
from emptychair.games.gandhi.actions.jail import free_gandhi, offer_protest
from emptychair.games.gandhi.actions.tracks import settle_crisis
from emptychair.games.gandhi.board.pieces import (
    ACTIVE_GUERRILLAS,
    CONGRESS,
    GUERRILLAS,
    LEAGUE,
    RAJ,
    REVOLUTIONARIES,
)
from emptychair.games.gandhi.board.scenarios import PRACTICE
from emptychair.games.gandhi.board.state import CRISIS, PROGRAMME, PROTEST, RESTRAINT, STRIKE, UNITY, UNREST
from emptychair.games.gandhi.campaign.by_hand import take_over
from emptychair.games.gandhi.campaign.redeploy import Redeploy, withdraw_cubes
from emptychair.games.gandhi.campaign.resources import resources_phase
from emptychair.games.gandhi.campaign.support import FreeBase, Imperialism, Programme
from emptychair.rules.bot.deck import pack_for_seat
from emptychair.rules.owner import HandedOver
from emptychair.rules.sequence.round import VICTORY, Round
from emptychair.rules.victory import is_last_round, ranking


def _conduct(kind: type[Activity], faction: str, play: Play) -> None:
    seat = play.seat(faction)
    play.owner.assumes = faction in play.state.asked
    seat.conduct(kind(seat.new_turn()))


def _open_programme(play: Play) -> None:
    """Gandhi leaves Jail after Imperialism, whoever played the Raj."""
    play.state.add(PROGRAMME, play.state.tracks[UNITY] - play.state.tracks[PROGRAMME])
    free_gandhi(play)


def _programme(faction: str, play: Play) -> None:
    if play.state.tracks[PROGRAMME]:
        _conduct(Programme, faction, play)


def _redeploy_raj(play: Play) -> None:
    if play.state.scenario != PRACTICE:
        play.trace.add(
            Note("A new Viceroy takes over (6.4.1), whose power is for you to apply", is_news=True)
        )
    _conduct(Redeploy, RAJ, play)
    withdraw_cubes(play)


def _reset(play: Play) -> None:
    """6.5"""
    state = play.state
    for marker, spaces in (
        (PROTEST, state.marked(PROTEST)),
        (STRIKE, state.marked(STRIKE)),
        (UNREST, state.marked(UNREST) & ~state.having(GUERRILLAS)),
    ):
        for space in each(spaces):
            state.add_marker(marker, space, -1)
    state.flip_all(ACTIVE_GUERRILLAS)
    for track in (RESTRAINT, UNITY):
        state.add(track, state.setting.piles - state.rounds_played - 1 - state.tracks[track])
    if not state.is_at_breaking_point:
        state.add(CRISIS, -1)
    settle_crisis(play)
    if CONGRESS not in state.players:
        offer_protest(play, "bots.protest")


_STEPS: dict[str, tuple[str, str, Callable[[Play], None]]] = {
    "Resources": ("6.2", "", resources_phase),
    "Imperialism": ("6.3.1", RAJ, partial(_conduct, Imperialism, RAJ)),
    "Jail": ("6.3.1", "", _open_programme),
    "Congress Programme": ("6.3.2", CONGRESS, partial(_programme, CONGRESS)),
    "League Programme": ("6.3.2", LEAGUE, partial(_programme, LEAGUE)),
    "League Base": ("6.3.3", LEAGUE, partial(_conduct, FreeBase, LEAGUE)),
    "Revolutionary Base": ("6.3.4", REVOLUTIONARIES, partial(_conduct, FreeBase, REVOLUTIONARIES)),
    "Raj Redeploy": ("6.4.2", RAJ, _redeploy_raj),
    "Congress Redeploy": ("6.4.3", CONGRESS, partial(_conduct, Redeploy, CONGRESS)),
    "League Redeploy": ("6.4.4", LEAGUE, partial(_conduct, Redeploy, LEAGUE)),
    "Revolutionary Redeploy": ("6.4.5", REVOLUTIONARIES, partial(_conduct, Redeploy, REVOLUTIONARIES)),
    "Reset": ("6.5", "", _reset),
}
"""Each with its rule and the faction that takes it."""


def _play_step(name: str, play: Play) -> None:
    state = play.state
    rule, faction, step = _STEPS[name]
    try:
        step(play)
    except HandedOver as stop:
        take_over(play, name, rule, faction, stop.reason)
    if name == "League Programme":
        state.add(PROGRAMME, -state.tracks[PROGRAMME])
    if name == CAMPAIGN.last_stops_after:
        # The Viceroy leaves before the Redeploy, so that the next can be entered at any point of it (6.4.1).
        state.reminders = tuple(reminder for reminder in state.reminders if reminder.until != "replaced")
    if name == CAMPAIGN.last_stops_after and is_last_round(state):
        _settle_ties(play)


def _settle_ties(play: Play) -> None:
    state = play.state
    best = [faction for faction in ranking(state) if state.margin(faction) == max(state.margins().values())]
    if {faction in state.players for faction in best} == {True, False}:
        try:
            state.bots_win_ties = play.owner.agrees("victory.ties")
        except HandedOver:
            play.trace.add(Note("A bot and a player tie, and your rulebook decides it", is_news=True))


class _Campaign(Round):
    def shuffles_bot_deck(self, play: Play) -> bool:
        return play.owner.agrees_or_sees_to("bots.shuffle")

    def play_phase(self, play: Any, phase: str) -> str | None:
        """Steps run on into one another for as long as the app can play them alone."""
        if phase == VICTORY:
            play.owner.confirm_spaces(play.state.map.everywhere)
        play.changes_before, play.is_unfinished = play.state.changes, False
        following = super().play_phase(play, phase)
        while (
            following
            and not play.is_unfinished
            and _is_same_part(phase, following)
            and _is_known(play, following)
        ):
            phase, following = following, super().play_phase(play, following)
        return following


def _is_same_part(phase: str, following: str) -> bool:
    return phase in _STEPS and _STEPS[phase][0][:3] == _STEPS[following][0][:3]


def _is_known(play: Play, phase: str) -> bool:
    faction = _STEPS[phase][1]
    is_idle = not faction or (phase.endswith("Programme") and not play.state.tracks[PROGRAMME])
    if is_idle or faction in play.state.asked:
        return is_idle
    return pack_for_seat(play.state, play.owner.pack, faction).has_round_steps(faction)


CAMPAIGN = _Campaign({name: partial(_play_step, name) for name in _STEPS}, "Revolutionary Base")
