"""Puts into words how a corrected game differs from the one before it."""

from collections.abc import Iterator

from emptychair.bot.play.plans import PRINTED
from emptychair.core.grammar import listing, whose
from emptychair.core.report import Change
from emptychair.rules.tabletop.snapshot import Sitting
from emptychair.rules.victory import ranking, winners

_MOST_NAMED = 3


def changes_of(before: Sitting, after: Sitting) -> tuple[Change, ...]:
    """What differs on the board, among the cards that are face up, and in the game's settings."""
    old, new = _described(before), _described(after)
    settings = (
        Change("Game", f"{name}: {old[name]} → {value}", "setting")
        for name, value in new.items()
        if value != old[name]
    )
    return (*after.match.rulebook.reporter.changes(before.match.state, after.match.state), *settings)


def correction_headline(before: Sitting, edited: Sitting) -> str:
    """Names what the owner corrected. `edited` has their changes, and nothing yet that follows from them."""
    subjects = list(dict.fromkeys(_subjects(before, edited)))
    return f"Correction: {listing(subjects, _MOST_NAMED)}" if subjects else "Correction"


def _subjects(before: Sitting, edited: Sitting) -> Iterator[str]:
    old, new = before.match.state, edited.match.state
    board = new.board
    if taken_over := board.names(old.players - new.players):
        yield f"the bot plays {listing(taken_over)}"
    if taken_up := board.names(new.players - old.players):
        yield f"a person plays {listing(taken_up)}"
    changes = before.match.rulebook.reporter.changes(old, new)
    on_cards = [change.text for change in changes if change.heading == "Cards"]
    for change in changes:
        if change.kind == "track":
            if old.is_tracked(change.data["track"]):
                yield board.tracks[change.data["track"]].name
        elif change.heading == "Boxes":
            boxes = (board.map.places[change.data[end]] for end in ("origin", "destination"))
            yield from (board.map.names[box] for box in boxes if box != board.map.available)
        elif change.heading == "Cards" and len(on_cards) == 1:
            yield change.text.replace(":", " –")
        elif change.kind != "score":
            yield change.heading
    if new.bot_deck != old.bot_deck and new.understudies == old.understudies:
        yield "Bot deck"
    earlier = _described(before)
    for name, value in _described(edited).items():
        if value == earlier[name]:
            continue
        if name in ("Card", "Next card"):
            yield f"the {name.lower()} is {value}"
        elif old.players == new.players:  # A change of seats brings other settings along.
            yield name


def _described(sitting: Sitting) -> dict[str, str]:
    match, real = sitting.match, sitting.components
    state, board, yes_or_no = match.state, match.state.board, {False: "no", True: "yes"}
    return {
        "Scenario": state.scenario.title(),
        "Card": str(board.cards[state.card]) if match.is_open else "none",
        "Next card": str(board.cards[state.next_card]) if state.next_card and match.is_open else "none",
        f"{board.round_name}s played": str(state.rounds_played),
        f"Last card was a {board.round_name}": yes_or_no[state.previous_was_round],
        "Game over": winners(state, state.winner or ranking(state)[0]) if state.game_over else "no",
        **{f.name: "player" if id in state.players else "bot" for id, f in board.factions.items()},
        **{
            f"One person plays {listing(board.names(pair))}": yes_or_no[pair in state.people]
            for pair in board.pairs
        },
        **{f"{f.name}'s level": state.levels.get(id, PRINTED) for id, f in board.factions.items()},
        **{
            f"{whose(f.name)} bot": "the Understudy" if id in state.understudies else "your printed cards"
            for id, f in board.factions.items()
        },
        "Reminders": "; ".join(reminder.text for reminder in state.reminders) or "none",
        "Harder solo finish": yes_or_no[state.must_lead],
        "Players may win early": yes_or_no[state.players_win_early],
        "Play on after a bot's win": yes_or_no[state.play_on],
        "Period Events": yes_or_no[match.deck.by_period],
        "Event deck": real.events,
        "Bot cards": real.bot_deck,
        "Dice": real.dice,
        "Board and pieces": real.board,
        "Show the bots' ratings": yes_or_no[real.show_ratings],
        "Practice": yes_or_no[real.practice],
        "Lesson": yes_or_no[real.lesson],
    }
