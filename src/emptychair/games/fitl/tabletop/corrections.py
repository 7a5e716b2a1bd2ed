"""Corrections, for when the table and the app differ."""

from typing import Any, Literal

from emptychair.bot.pack import Pack
from emptychair.core.errors import UserError
from emptychair.core.reading import Json, Model
from emptychair.core.report import Change, Report
from emptychair.core.sequence import ACTIONS, PASS, Sequence
from emptychair.games.fitl.action import REPLIES, next_faction
from emptychair.games.fitl.cards import CARDS, FAILED_ATTEMPTS, PIVOTAL_OF
from emptychair.games.fitl.coup.round import PHASES, VICTORY
from emptychair.games.fitl.match import ACTION, COUP
from emptychair.games.fitl.pieces import FACTIONS
from emptychair.games.fitl.report.changes import changes_between
from emptychair.games.fitl.scenarios import SCENARIOS
from emptychair.games.fitl.state import TRACKS
from emptychair.games.fitl.tabletop.components import check_bot_cards, missing_bot_cards
from emptychair.games.fitl.tabletop.snapshot import Sitting, read_snapshot, write_snapshot


class Correction(Model):
    position: dict[str, Any] = {}
    """Fields of the position. Objects are merged in, and anything else is replaced."""
    components: dict[str, Any] = {}
    period_events: bool | None = None
    acted: Literal["event", "op_only", "op_special", "limited_op", "pass", "phase"] | None = None
    """The changes are the result of the next action, or the Coup's next phase, played on the table."""


def corrected(before: Sitting, data: Json, pack: Pack) -> tuple[Sitting, Report]:
    correction, snapshot = Correction.read(data), write_snapshot(before)
    old = before.match.state
    options = {"options": {"players_win_early": old.players_win_early, "play_on": old.play_on}}
    edited = snapshot | {
        "position": _merged(snapshot["position"] | options, correction.position),
        "components": snapshot["components"] | correction.components,
    }
    # Both follow from the position, which may no longer allow them.
    after = read_snapshot(edited | {"phase": None, "winner": None})
    new = after.match.state
    if (new.card, new.coups_played) == (old.card, old.coups_played):
        after.match.phase = before.match.phase
    if new.game_over:
        new.winner = old.winner
    check_bot_cards(new, pack)
    if correction.period_events is not None:
        after.match.deck.by_period = correction.period_events
    _follow_seats(before, after, correction, pack)
    if not before.match.is_open and (new.card, new.next_card) != (old.card, old.next_card):
        for field in {"card", "next_card"} - set(correction.position):
            raise UserError(f"position.{field}: no card has been turned up yet, so give both")
    _follow_cards(before, after)
    headline = "Correction"
    if correction.acted == "phase":
        headline = _record_phase(before, after)
    elif correction.acted:
        headline = _record_action(before, after, correction.acted)
    if write_snapshot(after) == snapshot:
        raise UserError("that is how the game stands already")
    read_snapshot(write_snapshot(after))
    return after, Report(headline, (*changes_of(before, after), *_bot_deck(before, after)))


def changes_of(before: Sitting, after: Sitting) -> tuple[Change, ...]:
    """What differs on the board, among the cards that are face up, and in the game's settings."""
    old, new = _described(before), _described(after)
    settings = (
        Change("Game", f"{name}: {old[name]} → {value}", "setting")
        for name, value in new.items()
        if value != old[name]
    )
    return (*changes_between(before.match.state, after.match.state), *settings)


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
    if missing := missing_bot_cards(state, pack):
        if "bot_deck" in correction.position:
            raise UserError(f"position.bot_deck: it has no card for the {pack.cards[missing[0]].faction} bot")
        state.bot_deck = after.generator.shuffled(state.bot_deck + missing)


def _follow_cards(before: Sitting, after: Sitting) -> None:
    """Keep count of the cards seen: a corrected card takes the place of the wrong one."""
    old, match = before.match.state, after.match
    state, deck = match.state, match.deck
    if (old.card, old.next_card) == (state.card, state.next_card):
        return
    if state.card == state.next_card:
        raise UserError("position.next_card: it is the same as the current card")
    if state.next_card in PIVOTAL_OF.values():
        raise UserError("position.next_card: a Pivotal Event is not in the deck")
    # A card that has been played out, or put aside for a Pivotal Event, was seen all the same.
    is_discarded = state.card in PIVOTAL_OF.values() or (
        state.card == old.next_card and state.next_card != old.card
    )
    wrong = (old.next_card,) if is_discarded else (old.card, old.next_card)
    kept = [card for card in deck.seen if card not in wrong]
    showing = [card for card in (state.card, state.next_card) if card and card not in PIVOTAL_OF.values()]
    seen = kept + [card for card in showing if card not in kept]
    if deck.drawn is not None:
        deck.drawn = max(0, deck.drawn + len(seen) - len(deck.seen))
    deck.seen, match.is_open = seen, True
    if state.card in PIVOTAL_OF.values():
        state.pivotal -= {faction for faction, card in PIVOTAL_OF.items() if card == state.card}


def _record_phase(before: Sitting, after: Sitting) -> str:
    """Moves the Coup Round on. Pieces, markers and tracks are for the correction to give."""
    match, state = after.match, after.match.state
    if before.match.next_step() != COUP or state.card != before.match.state.card:
        raise UserError("acted: no phase of a Coup Round is due")
    phase = before.match.phase or VICTORY
    if state.card not in state.leaders:
        is_failed = state.card in FAILED_ATTEMPTS
        leaders = (*state.leaders, state.card) if is_failed else (state.card, *state.leaders)
        state.set_leaders(leaders, flipped=is_failed and state.leader_flipped)
    is_final = before.match.state.coups_played + 1 >= SCENARIOS[state.scenario].piles
    is_skipped = phase == VICTORY and state.previous_was_coup
    if state.game_over or is_skipped or phase == ("Redeploy" if is_final else PHASES[-1]):
        match.phase, state.coups_played = None, before.match.state.coups_played + 1
        state.game_over |= is_final
    else:
        match.phase = PHASES[min(PHASES.index(phase) + 1, len(PHASES) - 1)]
    if phase == PHASES[-1]:
        state.sequence = Sequence(frozenset(FACTIONS))
    return f"Coup: {phase} Phase, played on the table"


def _record_action(before: Sitting, after: Sitting, action: str) -> str:
    old, state = before.match.state, after.match.state
    faction = next_faction(old) if before.match.next_step() == ACTION else None
    if faction is None:
        raise UserError("acted: no faction is due to act")
    if action not in (*old.sequence.open_actions(REPLIES), PASS):
        raise UserError(f"acted: {ACTIONS[action]} is not open to {faction.upper()}")
    if faction in dict(state.sequence.acted) or faction in state.sequence.passed:
        raise UserError(f"acted: the corrected sequence has {faction.upper()}'s action already")
    state.sequence = state.sequence.after(faction, action)
    return f"{faction.upper()}: {ACTIONS[action]}, played on the table"


def _bot_deck(before: Sitting, after: Sitting) -> list[Change]:
    """Its order is a secret of a virtual deck, so it is told only when it is corrected."""
    old, new = before.match.state.bot_deck, after.match.state.bot_deck
    return [Change("Game", f"Bot deck: {' '.join(new)}", "setting")] if old != new else []


def _described(sitting: Sitting) -> dict[str, str]:
    match, real = sitting.match, sitting.components
    state, yes_or_no = match.state, ("no", "yes")
    return {
        "Scenario": state.scenario,
        "Card": str(CARDS[state.card]) if match.is_open else "none",
        "Next card": str(CARDS[state.next_card]) if state.next_card and match.is_open else "none",
        "Coups played": str(state.coups_played),
        "Last card was a Coup": yes_or_no[state.previous_was_coup],
        "Game over": yes_or_no[state.game_over],
        **{faction.upper(): "player" if faction in state.players else "bot" for faction in FACTIONS},
        "Players may win early": yes_or_no[state.players_win_early],
        "Play on after a bot's win": yes_or_no[state.play_on],
        "Period Events": yes_or_no[match.deck.by_period],
        "Event deck": real.events,
        "Bot cards": real.bot_deck,
        "Dice": real.dice,
        "Show the bots' ratings": yes_or_no[real.show_ratings],
    }
