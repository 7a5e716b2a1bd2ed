"""Tells a finished turn as a story, from its trace and the positions before and after it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from emptychair.core.grammar import does, listing, whose
from emptychair.core.records import Acted, DeedDone, EventPlayed, Note, Phase, RoundCard, TurnBegun, Victory
from emptychair.core.sequence import LIMITED_OP, PASS
from emptychair.core.story import News, Scene, Story
from emptychair.core.trace import Record, of_kind
from emptychair.rules.board import Board
from emptychair.rules.report.news import MOST_WORDS, Differences, ranked, score_changes
from emptychair.rules.report.scenes import scenes
from emptychair.rules.state import State
from emptychair.rules.victory import win_of

_MOST_NEWS = 6


def story(before: State, after: State, trace: Sequence[Record], own_news: Iterable[News]) -> Story:
    """`own_news` is about whatever the game adds to a position."""
    board, turns, events = after.board, of_kind(TurnBegun, trace), of_kind(EventPlayed, trace)
    actor, deed = turns[-1].faction if turns else None, _deed(board, trace)
    differences = Differences(before, after, trace, actor, may_withdraw=bool(events))
    sequence = list(_of_the_sequence(board, trace))
    news = ranked([*sequence, *differences.thresholds(), *differences.news(), *own_news], before, after)
    if actor and not news:
        news = [News(f"{whose(board.factions[actor].name)} turn changes nothing.")]
    is_interruption = any(one.kind == "interruption" for one in news)
    make_scenes = partial(_scenes, before, trace, actor, deed, sequence)
    return Story(actor, deed, is_interruption, news[:_MOST_NEWS], score_changes(before, after), make_scenes)


def _scenes(
    before: State, trace: Sequence[Record], actor: str | None, deed: str, sequence: Sequence[News]
) -> Iterator[Scene]:
    """An Event is announced before its effects are shown, and an outcome after them."""
    for event in of_kind(EventPlayed, trace)[:1]:
        opening = next(one for one in sequence if one.kind in ("event", "interruption"))
        yield Scene(actor, deed, opening.title, event.summary)
    if not any(one.kind == "pass" for one in sequence):
        yield from scenes(before, trace, actor, deed)
    for one in sequence:
        if one.kind in ("pass", "win", "round"):
            yield Scene(actor, deed, one.title, end=len(trace))


def _deed(board: Board, trace: Sequence[Record]) -> str:
    if phases := [phase.name for phase in of_kind(Phase, trace)]:
        return board.title_of(phases[0]) if len(phases) == 1 else f"{board.round_name} Round"
    if of_kind(RoundCard, trace):
        return board.round_name
    for event in of_kind(EventPlayed, trace)[:1]:
        card = board.cards[event.card]
        return (
            board.held_name if card.owner else f"{card.title}, {event.side}" if card.two_sided else card.title
        )
    actions = [acted.action for acted in of_kind(Acted, trace)]
    activities = listing(list(dict.fromkeys(deed.activity for deed in of_kind(DeedDone, trace))))
    return "Pass" if PASS in actions else f"Limited {activities}" if LIMITED_OP in actions else activities


def _of_the_sequence(board: Board, trace: Sequence[Record]) -> Iterator[News]:
    for won in of_kind(Victory, trace):
        yield News(
            f"{win_of(board, [won.faction, won.partner or won.faction])} the game.", kind="win", weight=999
        )
    for event in of_kind(EventPlayed, trace)[:1]:
        card, plays = board.cards[event.card], does(board.factions[event.faction].name, "plays", "play")
        if card.owner:
            yield News(f"{plays} {card.title}, its {board.held_name}.", kind="interruption", weight=500)
        else:
            yield News(f"{plays} {card.title}.", kind="event", weight=0.2)
    for note in of_kind(Note, trace) if of_kind(RoundCard, trace) else ():
        if note.is_news and len(note.text.split()) <= MOST_WORDS:
            yield News(f"{note.text.removesuffix('.')}.", kind="round", weight=2)
    for acted in of_kind(Acted, trace):
        if acted.action == PASS:
            yield News(
                f"{does(board.factions[acted.faction].name, 'passes', 'pass')}.", kind="pass", weight=500
            )
