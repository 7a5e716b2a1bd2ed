"""A player's seat. Its menus come from the app's second-hand rules, so the table can always overrule them."""

from emptychair.bot.pack.clause_words import clause_words, option_words, side_words
from emptychair.core.groups import Kinds
from emptychair.core.questions import Choice
from emptychair.core.records import EventPlayed
from emptychair.core.sequence import EVENT
from emptychair.games.gandhi.actions.base import Play
from emptychair.games.gandhi.board.pieces import ALL_PIECES
from emptychair.games.gandhi.catalogue import OPERATIONS, SPECIALS
from emptychair.games.gandhi.events.clauses import Clauses
from emptychair.rules.events.entered import options_of
from emptychair.rules.owner import ENTER_CHANGES, HandedOver
from emptychair.rules.player import seat
from emptychair.rules.purposes import Purpose

_WHICH = Purpose("option", "The Event offers a choice. Which do you take?")
_DONE = Choice(EVENT, "Done: Event", "with nothing more to enter")


class PlayerSeat(seat.PlayerSeat):
    operations, specials = OPERATIONS, SPECIALS
    recalls = False
    play: Play

    def enemies(self) -> Kinds:
        return super().enemies() & ALL_PIECES

    def event_summary(self, card: int, side: str) -> str:
        pack = self.play.owner.pack
        return side_words(pack, options_of(pack, self.state.board.cards[card], side)) or "See the card."

    def play_event(self, side: str) -> None:
        pack, card = self.play.owner.pack, self.state.board.cards[self.state.card]
        options, lines = options_of(pack, card, side), ["Carry it out from the card."]
        labels = {str(index): option_words(pack, option) for index, option in enumerate(options)}
        chosen = self.option(labels, _WHICH) if options else ""
        self.play.trace.add(
            EventPlayed(self.faction, card.number, side, labels.get(chosen, "as the card says"))
        )
        if options:
            if not (rest := Clauses(self).carry_out(options[int(chosen)].in_order)):
                return
            lines = ["Carry this out by hand:", *(clause_words(pack, clause) for clause in rest)]
        entry = ("event", card.top.title, side) if card.top and not options else ()
        heading = f"{card}, {side}"
        self.play.owner.chore(
            "by_hand/event", heading, lines, [_DONE], edits_board=ENTER_CHANGES, entry=entry
        )
        raise HandedOver(action=EVENT)
