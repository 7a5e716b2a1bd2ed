"""Corrections, for when the table and the app differ."""

from typing import Annotated, Any, Literal

from pydantic import Field

from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError
from emptychair.core.grammar import whose
from emptychair.core.groups import Kinds
from emptychair.core.reading import Json, Model
from emptychair.core.released_names import ROUND_PILE
from emptychair.core.report import Report
from emptychair.core.sequence import ACTIONS, PASS
from emptychair.core.trace import Trace
from emptychair.core.view import Outcome
from emptychair.rules.board import ACTIVE_OPPOSITION, ACTIVE_SUPPORT
from emptychair.rules.position import ShortageError, in_plain_words
from emptychair.rules.report.checklist import checklist
from emptychair.rules.rulebook import check_bot_cards, check_levels
from emptychair.rules.sequence.action import next_faction
from emptychair.rules.sequence.match import ACTION, STAND_INS, Match
from emptychair.rules.state import State
from emptychair.rules.tabletop.differences import changes_of, correction_headline
from emptychair.rules.tabletop.edition import Edition
from emptychair.rules.tabletop.following import deal_as_the_pack_has_it, following_the_pack, with_new_tops
from emptychair.rules.tabletop.rounds import follow_round, judge, record_phase
from emptychair.rules.tabletop.seats import follow_bots, follow_tracks, open_to_new_seats
from emptychair.rules.tabletop.snapshot import Sitting, read_snapshot, write_snapshot
from emptychair.rules.tabletop.told_corrections import ToldFacts, correct_facts

NO_CHANGE = "that is how the game stands already"


class Correction(Model):
    """The one model of a correction, for every game."""

    position: dict[str, Any] = {}
    """Fields of the position. Objects are merged in, and anything else is replaced."""
    components: dict[str, Any] = {}
    period_events: bool | None = None
    acted: Literal["event", "op_only", "op_special", "limited_op", "pass", "phase"] | None = None
    """The changes are the result of the next action, or a Round's next phase, played on the table."""
    die: Annotated[int, Field(ge=1, le=6)] | None = None
    """The face rolled for a new bot's own track. Without it the app rolls."""
    facts: ToldFacts | None = None
    """What the app knows only on the owner's word."""
    forget_cards: bool = False
    """The cards on show are to be turned up again, as one was wrong."""
    shuffle: bool = False
    """Of the bot deck."""
    reread: bool = False
    """Take the map and the tops of the cards on show from the pack again."""
    entered: dict[str, str] = {}
    """For a bot card that went by its place in the box, the name under which it is now in the pack."""

    @property
    def follows_the_pack(self) -> bool:
        return self.reread or bool(self.entered)


def correct_snapshot(edition: Edition, snapshot: Json, correction: Json, pack: Pack) -> Outcome:
    """Raises UserError if the correction is malformed, changes nothing or is impossible."""
    wanted, before = Correction.read(correction), edition.read(snapshot, pack)
    if wanted.follows_the_pack:
        outcome = following_the_pack(edition, before, pack, wanted.entered)
        if outcome.snapshot == write_snapshot(edition.read(snapshot, pack)):
            raise UserError(NO_CHANGE)
        return outcome
    deal_as_the_pack_has_it(before, pack)
    after, report = corrected(before, wanted, pack)
    trace = after.match.state.trace.records
    return Outcome(write_snapshot(with_new_tops(edition, after, pack)), trace, report)


def corrected(before: Sitting, correction: Correction, pack: Pack) -> tuple[Sitting, Report]:
    """Raises UserError, in a player's words if a form or a typed line could have sent the data."""
    with in_plain_words():
        try:
            return _corrected(before, correction, pack)
        except ShortageError as error:
            raise UserError(_shortage(before.match.state, error.piece)) from None


def carried_back(correction: Json, on_table: Sitting, start: Sitting) -> Json:
    """A correction to the table in mid-turn, as the same difference to the position before that turn.

    Raises UserError if a track would have had to start the turn beyond its ends.
    """
    board = start.match.state.board

    def back(given: Any, shown: Any, earlier: Any, key: str) -> Any:
        if isinstance(given, dict):
            return {k: back(v, (shown or {}).get(k), (earlier or {}).get(k), k) for k, v in given.items()}
        if type(given) is not int or shown == earlier:
            return given
        value = given - (shown or 0) + (earlier or 0)
        if (track := board.tracks.get(key)) and not track.least <= value <= track.most:
            raise UserError(
                f"This turn has moved {track.name} from {earlier} to {shown}, so it cannot stand at "
                f"{given} now. Finish the turn, and correct it then."
            )
        return max(ACTIVE_OPPOSITION, min(ACTIVE_SUPPORT, value)) if key == "support" else max(0, value)

    shown, earlier = (one.match.rulebook.write_position(one.match.state) for one in (on_table, start))
    return correction | {"position": back(correction.get("position", {}), shown, earlier, "")}


def _corrected(before: Sitting, correction: Correction, pack: Pack) -> tuple[Sitting, Report]:
    after, fields, rulebook = _edited(before, correction), correction.position, before.match.rulebook
    if after.match.state.understudies != before.match.state.understudies:
        deal_as_the_pack_has_it(after, pack)
    check_bot_cards(after.match.state, pack)
    if after.match.state.levels != before.match.state.levels:
        check_levels(after.match.state, pack)
    follow_tracks(before, after, fields.get("tracks", ()))
    check_cards(after.match.state)
    _forget_or_shuffle(after, correction)
    headline = correction_headline(before, after)
    after.match.state.trace = Trace()
    facts = correct_facts(after.match.state, pack, correction.facts) if correction.facts else []
    follow_round(before.match, after.match, fields, is_played=correction.acted == "phase")
    _follow_cards(before.match, after.match)
    own = after.match.rulebook.follow_correction(before.match, after.match, fields)
    told = follow_bots(before, after, fields, correction.die, pack)
    if correction.acted == "phase":
        headline = record_phase(before.match, after.match)
    elif correction.acted:
        headline = _record_action(before, after, correction.acted)
    judge(after.match)
    if (snapshot := write_snapshot(after)) == write_snapshot(before) and not facts:
        raise UserError(NO_CHANGE)
    read_snapshot(after.match.rulebook, snapshot, after.box)
    rolled = {change.data.get("track") for change in told} - {None}
    changes = [change for change in changes_of(before, after) if change.data.get("track") not in rolled]
    is_laid_out = (before.components.board, after.components.board) == ("virtual", "real")
    lay_out = (
        checklist(after.match.state, rulebook.reporter.own_set_up(after.match.state)) if is_laid_out else ()
    )
    if facts or (own and headline == "Correction"):
        first, *more = [*facts, *own]
        headline = f"{first.heading}: {first.text}" + (f", and {len(more)} more" if more else "")
    if after.box and not after.box.is_laid_out:
        headline = headline.replace("Correction:", "Set-up:")
    return after, Report(headline, (*changes, *facts, *told, *own, *lay_out))


def _forget_or_shuffle(sitting: Sitting, correction: Correction) -> None:
    match, state = sitting.match, sitting.match.state
    if correction.shuffle:
        state.bot_deck = sitting.generator.shuffled(state.bot_deck)
    if correction.forget_cards:
        if state.sequence.acted or state.sequence.passed or match.has_begun_round:
            raise UserError("a faction has acted on this card; undo that first")
        match.is_open, state.card, state.next_card = False, STAND_INS["card"], STAND_INS["next_card"]


def _edited(before: Sitting, correction: Correction) -> Sitting:
    """The game with the corrected fields, before anything that follows from them."""
    snapshot, fields, rulebook = write_snapshot(before), correction.position, before.match.rulebook
    position = merged(open_to_new_seats(before, fields), fields)
    named = {"card", "next_card"} & fields.keys()
    if not before.match.is_open and len(named) == 1:
        raise UserError("No card has been turned up yet, so give both the current card and the next.")
    if not (before.match.is_open or named) and ROUND_PILE in fields:
        # The cards that stand in until then may be on the new Round pile.
        position |= STAND_INS
    components = snapshot["components"] | correction.components
    # The cards of past Rounds may yet change, so the next card is checked against them only at the end.
    edits = {"position": position | {"next_card": None}, "components": components}
    after = read_snapshot(rulebook, snapshot | edits | {"phase": None, "winner": None}, before.box)
    after.match.state.next_card = rulebook.read_position(position | {ROUND_PILE: []}).next_card
    after.match.is_open |= bool(named)
    if correction.period_events is not None:
        after.match.deck.by_period = correction.period_events
    return after


def _shortage(state: State, piece: Kinds) -> str:
    left = state.available(piece)
    name = state.forces.name(piece, max(left, 1), face=False)
    if not left:
        return f"No {name} is Available. Take it from its old space first."
    verb = "is" if left == 1 else "are"
    return f"Only {left} {name} {verb} Available. Take the rest from their old spaces first."


def merged(base: Any, patch: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(patch, dict)):
        return patch
    return base | {key: merged(base.get(key), value) for key, value in patch.items()}


def check_cards(state: State) -> None:
    if state.card == state.next_card:
        raise UserError("The next card is the same as the current card.")
    if state.next_card in state.board.held:
        raise UserError(f"A {state.board.held_name} is not in the deck, so it cannot be the next card.")


def _follow_cards(before: Match, after: Match) -> None:
    """Keep count of the cards seen: a corrected card takes the place of the wrong one."""
    old, state, deck = before.state, after.state, after.deck
    if after.face_up == before.face_up:
        return
    # A card that has been played out, or put aside for one that a faction held, was seen all the same.
    is_discarded = state.card in state.board.held or (
        state.card == old.next_card and state.next_card != old.card
    )
    wrong = (old.next_card,) if is_discarded else (old.card, old.next_card)
    kept = [card for card in deck.seen if card not in wrong]
    showing = [card for card in after.face_up if card not in state.board.held]
    seen = kept + [card for card in showing if card not in kept]
    if deck.drawn is not None:
        deck.drawn = max(0, deck.drawn + len(seen) - len(deck.seen))
    deck.seen = seen


def _record_action(before: Sitting, after: Sitting, action: str) -> str:
    old, state = before.match.state, after.match.state
    faction = next_faction(old) if before.match.next_step() == ACTION else None
    if faction is None:
        raise UserError("No faction is due to act.")
    name = state.board.factions[faction].name
    if action not in (*old.sequence.open_actions(state.board.replies), PASS):
        raise UserError(f"{ACTIONS[action]} is not open to {name}.")
    if faction in dict(state.sequence.acted) or faction in state.sequence.passed:
        raise UserError(f"{whose(name)} cylinder shows its action already, so give the action only once.")
    state.sequence = state.sequence.after(faction, action)
    return f"{name}: {ACTIONS[action]}, played on the table"
