"""The report's first layer: what happened, in a line."""

from collections.abc import Sequence

from emptychair.core.grammar import does, listing, whose
from emptychair.core.records import (
    Acted,
    Cards,
    Chose,
    DeedDone,
    EventPlayed,
    Note,
    Phase,
    RoundCard,
    TurnBegun,
    Victory,
)
from emptychair.core.sequence import LIMITED_OP, PASS
from emptychair.core.trace import Record, of_kind
from emptychair.rules.board import Board
from emptychair.rules.victory import win_of

_SPACES_NAMED = 4


class Wording:
    """Puts the records of one turn into words."""

    def __init__(self, board: Board, trace: Sequence[Record]) -> None:
        self.board, self.trace = board, trace
        self.names = dict(zip(board.map.place_ids, board.map.names, strict=True))
        self.names |= {id: faction.name for id, faction in board.factions.items()}

    def headline(self) -> str:
        trace, cards, word = self.trace, self.board.cards, self.board.round_name
        if won := of_kind(Victory, trace):
            return self._with_news(f"{word}: {self._win(won[-1])} the game")
        if parts := [phase.name for phase in of_kind(Phase, trace)]:
            is_whole = len(parts) > 1 and any(map(self.board.is_a_phase, parts))
            return f"{word} Round" if is_whole else self._with_news(self.board.title_of(listing(parts)))
        if rounds := of_kind(RoundCard, trace):
            return self._with_news(f"{word}: {cards[rounds[-1].card].title}")
        if dealt := of_kind(Cards, trace):
            current, following = dealt[-1].card, dealt[-1].next_card
            lead = "Card " if cards[current].shows_number else ""
            return f"{lead}{cards[current]}" + (f", with {cards[following]} next" if following else "")
        if not (turns := of_kind(TurnBegun, trace)):
            return ". ".join(self._news())
        actions = [record.action for record in trace if isinstance(record, Chose | Acted)]
        who, action = self.names[turns[-1].faction], actions[-1] if actions else None
        if events := of_kind(EventPlayed, trace):
            own = f", its {self.board.held_name}" if cards[events[-1].card].owner else ""
            return self._with_news(f"{does(who, 'plays', 'play')} {self._event(events[-1])}{own}")
        if action == PASS:
            return does(who, "passes", "pass")
        doings = self._doings(of_kind(DeedDone, trace))
        limited = "Limited " if action == LIMITED_OP else ""
        title = f"{who}: {limited}{doings}" if doings else f"{whose(who)} turn"
        return ". ".join([title, *self._news()])

    def preposition(self, deed: DeedDone) -> str | None:
        """The word that joins a deed's activity to its space, or None if the headline leaves it out."""
        return "to" if deed.deed == "move" else "in"

    def own_words(self, record: Record) -> tuple[int, str] | None:
        """A record that is no part of a bot's reasoning, with its depth among the reasons."""
        match record:
            case EventPlayed(summary=summary):
                return 0, f"Event {self._event(record)}: {summary}"
            case RoundCard(card=card):
                return 0, f"{self.board.round_name} card {self.board.cards[card]}"
            case Phase(name=name):
                return 0, f"{name} Phase" if self.board.is_a_phase(name) else name
            case Victory(margins=margins):
                standing = ", ".join(f"{self.names[id]} {margin:+}" for id, margin in margins.items())
                return 0, f"{self._win(record)}. Margins: {standing}"
        return None

    def _win(self, won: Victory) -> str:
        return win_of(self.board, [won.faction, won.partner or won.faction])

    def _news(self) -> list[str]:
        """Causes that a checklist would not show."""
        return [note.text for note in of_kind(Note, self.trace) if note.is_news]

    def _with_news(self, title: str) -> str:
        """Several factions can act in one phase or Event, and the checklist does not say who did what."""
        deeds = of_kind(DeedDone, self.trace)
        news = (
            f"{self.names[faction]}: {self._doings([deed for deed in deeds if deed.faction == faction])}"
            for faction in dict.fromkeys(deed.faction for deed in deeds)
        )
        return ". ".join([title, *news, *self._news()])

    def _event(self, record: EventPlayed) -> str:
        card = self.board.cards[record.card]
        return f"{card}, {record.side}" if card.two_sided else str(card)

    def _doings(self, deeds: Sequence[DeedDone]) -> str:
        doings: dict[str, tuple[str, list[str]]] = {}
        for deed in deeds:
            if word := self.preposition(deed):
                _, names = doings.setdefault(deed.activity, (word, []))
                if deed.space and self.names[deed.space] not in names:
                    names.append(self.names[deed.space])
        return "; ".join(
            f"{activity} {word} {listing(names, _SPACES_NAMED)}" if names else activity
            for activity, (word, names) in doings.items()
        )
