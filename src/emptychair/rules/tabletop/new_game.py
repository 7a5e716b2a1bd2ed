"""The choices for a new game, and the list of what to lay out for it."""

from typing import Any

from emptychair.bot.play.plans import above_printed
from emptychair.core.errors import UserError
from emptychair.core.grammar import listing
from emptychair.core.reading import Model
from emptychair.core.report import Change
from emptychair.rules.position import Factions, Levels, People, in_plain_words, seat_people
from emptychair.rules.report.checklist import checklist
from emptychair.rules.tabletop.components import printed_bots
from emptychair.rules.tabletop.snapshot import Components, Sitting


class NewGame(Model):
    scenario: str
    players: Factions = []
    people: People = []
    period_events: bool = False
    players_win_early: bool | None = None
    """By default a player may win before the last Round unless playing alone."""
    play_on: bool = False
    must_lead: bool = False
    levels: Levels = {}
    understudies: Factions = []
    components: Components | None = None

    @property
    def is_harder(self) -> bool:
        return self.must_lead

    def apply(self, state: Any) -> None:
        """Raises UserError if the choices do not go together."""
        with in_plain_words():
            seat_people(state, self.people)
        if self.is_harder and len(state.people) != 1:
            raise UserError("The difficulty options are for a game that one person plays alone.")
        for name in state.board.names(state.players & self.levels.keys()):
            raise UserError(f"{name} is played by a person, so it has no level.")
        state.levels = above_printed(self.levels)
        state.play_on, state.must_lead = self.play_on, self.must_lead
        if self.players_win_early is not None:
            state.players_win_early = self.players_win_early


def lay_out(sitting: Sitting) -> tuple[Change, ...]:
    match, real, state = sitting.match, sitting.components, sitting.match.state
    board, lines = state.board, [*match.rulebook.reporter.own_set_up(state)]
    if match.is_open:
        lines.append(f"Face up: {', then '.join(str(board.cards[card]) for card in match.face_up)}")
    elif real.events == "real":
        lines += _event_deck(sitting)
    if real.bot_deck == "real" and (bots := board.names(printed_bots(state))):
        lines.append(f"Bot deck: shuffle the cards of {listing(bots)} together")
    return checklist(state, lines)


def _event_deck(sitting: Sitting) -> list[str]:
    state = sitting.match.state
    board, scenario = state.board, state.setting
    round_cards = ", ".join(str(card) for card in board.round_cards if card not in state.round_pile)
    how = f"shuffled with one {board.round_name} card from {round_cards}"
    if scenario.round_among < scenario.events_per_pile:
        how = f"with one {board.round_name} card near its bottom, as the rulebook says"
    lines = [f"Deck: {scenario.piles} piles of {scenario.events_per_pile} Events, each {how}"]
    if sitting.match.deck.by_period:
        lines.append(f"Periods of the piles, top first: {', '.join(map(str, scenario.periods))}")
    if state.cards_in_play() != state.round_pile:
        lines.append("Leave the cards in play out of the deck")
    return lines
