"""Corrections, for when the table and the app differ."""

from typing import Any, Literal

from emptychair.bot.pack import Pack
from emptychair.core.chance import Chance
from emptychair.core.errors import UserError
from emptychair.core.questions import Recorded
from emptychair.core.reading import Json, Model
from emptychair.core.report import Change, Report
from emptychair.core.sequence import ACTIONS, PASS
from emptychair.core.trace import Trace
from emptychair.games.fitl.action import REPLIES, next_faction
from emptychair.games.fitl.cards import CARDS
from emptychair.games.fitl.match import ACTION
from emptychair.games.fitl.pieces import FACTIONS
from emptychair.games.fitl.report.changes import changes_between
from emptychair.games.fitl.seating import start_play
from emptychair.games.fitl.state import TRACKS
from emptychair.games.fitl.tabletop.snapshot import Sitting, read_snapshot, write_snapshot


class Correction(Model):
    position: dict[str, Any] = {}
    """Fields of the position. Objects are merged in, and anything else is replaced."""
    components: dict[str, Any] = {}
    period_events: bool | None = None
    acted: Literal["event", "op_only", "op_special", "limited_op", "pass"] | None = None
    """The changes are the result of this action, which the next faction took on the table."""


def corrected(before: Sitting, data: Json, pack: Pack) -> tuple[Sitting, Report]:
    correction, snapshot = Correction.read(data), write_snapshot(before)
    old = before.match.state
    options = {"options": {"players_win_early": old.players_win_early, "play_on": old.play_on}}
    edited = snapshot | {
        "position": _merged(snapshot["position"] | options, correction.position),
        "components": snapshot["components"] | correction.components,
    }
    after = read_snapshot(edited)
    if correction.period_events is not None:
        after.match.deck.by_period = correction.period_events
    _follow_seats(before, after, correction, pack)
    _follow_cards(before, after)
    headline = _record_action(before, after, correction.acted) if correction.acted else "Correction"
    start_play(after.match.state, pack, Chance(after.generator, Trace(on=False)), Recorded())
    if write_snapshot(after) == snapshot:
        raise UserError("that is how the game stands already")
    return after, Report(headline, (*changes_between(old, after.match.state), *_settings(before, after)))


def _merged(base: Any, patch: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(patch, dict)):
        return patch
    return base | {key: _merged(base.get(key), value) for key, value in patch.items()}


def _follow_seats(before: Sitting, after: Sitting, correction: Correction, pack: Pack) -> None:
    """A seat that changes hands needs its track, and a new bot needs its cards."""
    old, state = before.match.state, after.match.state
    given = correction.position.get("tracks", {})
    for track, name in TRACKS.items():
        if state.is_tracked(track) and not old.is_tracked(track) and track not in given:
            raise UserError(f"position.tracks.{track}: {name} now counts, so it needs a value")
        if track in given and not state.is_tracked(track):
            raise UserError(f"position.tracks.{track}: {name} is not kept with these players")
    held = {pack.cards[name].faction for name in state.bot_deck if name in pack.cards} | state.players
    if missing := [name for name, card in pack.cards.items() if card.faction not in held]:
        if "bot_deck" in correction.position:
            raise UserError(f"position.bot_deck: it has no card for the {pack.cards[missing[0]].faction} bot")
        state.bot_deck = after.generator.shuffled(state.bot_deck + missing)


def _follow_cards(before: Sitting, after: Sitting) -> None:
    """Corrected cards take the places of the wrong ones among those seen."""
    old, match = before.match.state, after.match
    state, deck = match.state, match.deck
    if (old.card, old.next_card) == (state.card, state.next_card):
        return
    if state.card == state.next_card:
        raise UserError("position.next_card: it is the same as the current card")
    kept = [card for card in deck.seen if card not in (old.card, old.next_card)]
    deck.seen = kept + [card for card in (state.card, state.next_card) if card and card not in kept]
    if not match.is_open:
        match.is_open, deck.drawn = True, len(deck.seen)
    if state.card != old.card:
        match.phase = None


def _record_action(before: Sitting, after: Sitting, action: str) -> str:
    old, state = before.match.state, after.match.state
    faction = next_faction(old) if before.match.next_step() == ACTION else None
    if faction is None:
        raise UserError("acted: no faction is due to act")
    if action not in (*old.sequence.open_actions(REPLIES), PASS):
        raise UserError(f"acted: {ACTIONS[action]} is not open to {faction.upper()}")
    state.sequence = state.sequence.after(faction, action)
    return f"{faction.upper()}: {ACTIONS[action]}, played on the table"


def _settings(before: Sitting, after: Sitting) -> list[Change]:
    old, new = _described(before), _described(after)
    return [
        Change("Game", f"{name}: {old[name]} → {value}", "setting")
        for name, value in new.items()
        if value != old[name]
    ]


def _described(sitting: Sitting) -> dict[str, str]:
    match, real = sitting.match, sitting.components
    state, yes_or_no = match.state, ("no", "yes")
    return {
        "Scenario": state.scenario,
        "Card": str(CARDS[state.card]),
        "Next card": str(CARDS[state.next_card]) if state.next_card else "none",
        "Coups played": str(state.coups_played),
        "Last card was a Coup": yes_or_no[state.previous_was_coup],
        "Game over": yes_or_no[state.game_over],
        **{faction.upper(): "player" if faction in state.players else "bot" for faction in FACTIONS},
        "Bot deck": " ".join(state.bot_deck),
        "Players may win early": yes_or_no[state.players_win_early],
        "Play on after a bot's win": yes_or_no[state.play_on],
        "Period Events": yes_or_no[match.deck.by_period],
        "Event deck": real.events,
        "Bot cards": real.bot_deck,
        "Dice": real.dice,
        "Show the bots' ratings": yes_or_no[real.show_ratings],
    }
