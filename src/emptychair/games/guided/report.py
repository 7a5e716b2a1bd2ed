"""A guided turn in the three layers of a report."""

from collections.abc import Iterator, Sequence

from emptychair.bot.pack.outline import event_name
from emptychair.bot.pack.schema import Pack
from emptychair.bot.play.reasons import explain
from emptychair.core.grammar import listing
from emptychair.core.records import (
    Abandoned,
    Acted,
    Aside,
    BotCard,
    CardNamed,
    CarriedOut,
    Chose,
    EventNamed,
    OwnerPicked,
    Relied,
    Roll,
    RoundNamed,
    Tested,
    Told,
    TurnBegun,
)
from emptychair.core.report import Change, Reason, Report
from emptychair.core.sequence import ACTIONS
from emptychair.core.trace import Record, of_kind
from emptychair.games.guided.deck import label_of
from emptychair.games.guided.state import State


def report(pack: Pack, state: State, trace: Sequence[Record]) -> Report:
    names = {**pack.space_names, **state.factions}
    changes = [Change(told.heading, told.text, "deed") for told in of_kind(Told, trace)]
    reasons = explain(trace, names, lambda record: _own_words(pack, record))
    told = [reason for reason in reasons if reason.text]
    return Report(_headline(state, trace), tuple(changes), (*told, *_relied(pack, trace)))


def _headline(state: State, trace: Sequence[Record]) -> str:
    done = [
        one.title if isinstance(one, EventNamed) else one.activity
        for one in trace
        if isinstance(one, EventNamed | CarriedOut)
    ]
    what = f" ({listing(list(dict.fromkeys(done)))})" if done else ""
    for record in reversed(trace):
        match record:
            case Acted(faction, action) | Chose(faction, action):
                return f"{state.factions[faction]}: {ACTIONS[action]}{what}"
            case TurnBegun(faction=faction):
                return f"The turn of {state.factions[faction]}"
            case CardNamed(title=title, next=following):
                then = f", and then {event_name(following)}" if following else ""
                return f"Card {state.cards_played}: {event_name(title)}{then}"
            case RoundNamed(title=title):
                return title
            case Aside(faction=faction):
                return f"{state.factions[faction]}, outside a turn"
    return ""


def _own_words(pack: Pack, record: Record) -> tuple[int, str] | None:
    """An empty text leaves the record out."""
    match record:
        case Tested(text="") | Roll(reason=""):
            return 0, ""
        case BotCard(card=card, side=side):
            if side == "front":
                return 0, f"Bot card {label_of(pack, card)}"
            return 0, f"Flipped to {card * 2 if len(card) == 1 else 'its back'}"
        case Abandoned(reason=reason):
            return 1, f"The card is put aside: {reason}"
        case EventNamed(title=title):
            return 0, f"Event: {title}"
        case OwnerPicked(about=about, tied=tied, space=space):
            names = [pack.space_names[id] for id in tied]
            how = f"at random out of {listing(names)}" if len(tied) > 1 else "as you said"
            return 2, f"{about}: {pack.space_names[space]}, {how}"
    return None


def _relied(pack: Pack, trace: Sequence[Record]) -> Iterator[Reason]:
    for index, record in enumerate(trace):
        if not isinstance(record, Relied):
            continue
        yield Reason(0, "Facts that it relied on", index)
        places: dict[str, list[str]] = {}
        for name, space, value in record.facts:
            fact = pack.facts[name]
            places.setdefault(pack.space_names.get(space, "Tracks"), []).append(
                f"{fact.name} {fact.shown(value)}"
            )
        yield from (Reason(1, f"{place}: {', '.join(said)}", index) for place, said in sorted(places.items()))


def differences(shown: State, wanted: State) -> Iterator[Change]:
    """The app has no board, so it can only say what differs in the things that it keeps."""
    for faction, name in wanted.factions.items():
        if (standing := wanted.standing(faction)) != shown.standing(faction):
            yield Change("Sequence of play", f"{name}: {ACTIONS.get(standing, standing)}", "cylinder")
    if wanted.card and wanted.card != shown.card:
        yield Change("Cards", f"The current card is {event_name(wanted.card.title)}", "card")
    sheets = [("tracks", shown.tracks, wanted.tracks)]
    sheets += [(space, shown.spaces.get(space, {}), cells) for space, cells in wanted.spaces.items()]
    for place, old, new in sheets:
        for name, value in new.items():
            if old.get(name, value) != value:
                text = f"{name.replace('_', ' ').capitalize()}: {old[name]} → {value}"
                yield Change(place.replace("-", " ").title(), text, "fact")
