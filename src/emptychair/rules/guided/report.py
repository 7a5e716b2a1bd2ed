"""A guided turn's report. With no board to compare, what to do on the table is what the bot said to do."""

from collections.abc import Iterator, Sequence

from emptychair.bot.pack.schema import Pack
from emptychair.bot.play.reasons import explain
from emptychair.core.grammar import listing
from emptychair.core.ledger import Line, Passage, plain_lines
from emptychair.core.records import (
    Acted,
    Aside,
    Cards,
    CarriedOut,
    Chose,
    EventPlayed,
    Relied,
    RoundNamed,
    TurnBegun,
)
from emptychair.core.report import Change, Reason, Report
from emptychair.core.sequence import ACTIONS
from emptychair.core.story import Story
from emptychair.core.trace import Record
from emptychair.rules import state
from emptychair.rules.guided.board import State
from emptychair.rules.report import Reporter, told_changes
from emptychair.rules.report.off_map import cylinder_changes


class GuidedReporter(Reporter):
    def __init__(self, pack: Pack | None) -> None:
        self._pack = pack

    def report(self, before: state.State, after: state.State, trace: Sequence[Record]) -> Report:
        assert isinstance(after, State)
        words = self.wording(after.board, trace)
        reasons = (*explain(trace, words.names, words.own_words), *self._relied_on(trace))
        return Report(_headline(after, trace), told_changes(trace), reasons)

    def story(self, before: state.State, after: state.State, trace: Sequence[Record]) -> Story:
        """With no board, the app cannot tell what mattered, so the headline stands alone."""
        return Story()

    def lines(self, passage: Passage[state.State], orders: Sequence[Change] = ()) -> list[Line]:
        """After a jump, the app can only add what differs in the things that it keeps."""
        changes = list(orders)
        if passage.is_jump and not passage.done:
            changes += cylinder_changes(passage.old_rest, passage.new_rest)
            changes += _told_differences(passage.old_rest, passage.new_rest)
        return plain_lines(changes)

    def _relied_on(self, trace: Sequence[Record]) -> Iterator[Reason]:
        for index, record in enumerate(trace):
            if not (isinstance(record, Relied) and self._pack):
                continue
            places: dict[str, list[str]] = {}
            for name, space, value in record.facts:
                fact, place = self._pack.facts[name], self._pack.space_names.get(space, "Tracks")
                places.setdefault(place, []).append(f"{fact.name} {fact.shown(value)}")
            yield Reason(0, "Facts that it relied on", index)
            for place, said in sorted(places.items()):
                yield Reason(1, f"{place}: {', '.join(said)}", index)


def _headline(after: State, trace: Sequence[Record]) -> str:
    cards, factions, done = after.board.cards, after.board.factions, []
    for record in trace:
        if isinstance(record, EventPlayed):
            done.append(", ".join(filter(None, [cards[record.card].title, record.side])))
        elif isinstance(record, CarriedOut):
            done.append(record.activity)
    what = f" ({listing(list(dict.fromkeys(done)))})" if done else ""
    for record in reversed(trace):
        match record:
            case Acted(faction, action) | Chose(faction, action):
                return f"{factions[faction].name}: {ACTIONS[action]}{what}"
            case TurnBegun(faction=faction):
                return f"The turn of {factions[faction].name}"
            case Cards(card=card, next_card=following):
                then = f", and then {cards[following]}" if following else ""
                return f"Card {after.cards_played}: {cards[card]}{then}"
            case RoundNamed(title=title):
                return title
            case Aside(faction=faction):
                return f"{factions[faction].name}, outside a turn"
    return ""


def _told_differences(shown: state.State, wanted: state.State) -> Iterator[Change]:
    for (name, place), value in sorted(wanted.told.items(), key=lambda item: item[0][::-1]):
        if (old := shown.told.get((name, place), value)) != value:
            text = f"{name.replace('_', ' ').capitalize()}: {old} → {value}"
            yield Change(place.replace("-", " ").title() or "Tracks", text, "fact")
