"""Says how a column decided one pick: why the winner won, and why any other candidate lost."""

from emptychair.bot.pack.columns import A_SPACE_THAT, AMONG
from emptychair.bot.play.picks import Names
from emptychair.core.grammar import listing
from emptychair.core.records import RowApplied, SpacePicked

_COMPARATIVES = {
    "the most ": "more ",
    "the fewest ": "fewer ",
    "the highest ": "a higher ",
    "the lowest ": "a lower ",
}


def only_candidate(pick: SpacePicked) -> str:
    if pick.is_planned:
        return "the choice of its look ahead"
    return f"the only candidate that {pick.wanted}" if pick.wanted else "the only candidate"


def why_it_won(pick: SpacePicked, names: Names, *, is_origin: bool, is_mid_turn: bool) -> str:
    """`is_mid_turn` says that the board has changed since the turn began."""
    subject = names[pick.space] if is_origin else "it"
    opening = subject if is_origin else "It"
    if pick.in_place_of:
        return f"That was your choice, in place of {names[pick.in_place_of]}."
    if len(pick.candidates) == 1:
        is_last_origin = is_origin and not pick.is_planned
        return f"{opening} was {'the only origin left' if is_last_origin else only_candidate(pick)}."
    given, left, deciding = pick.candidates, pick.candidates, None
    for row in pick.rows:
        if len(row.left) < len(left):
            given, deciding = left, row
        left = row.left
    if len(left) > 1 or deciding is None:
        others = listing([names[id] for id in left if id != pick.space], 3)
        return f"{opening} tied with {others} on every row, and won a random draw."
    rivals = "still tied" if len(given) < len(pick.candidates) else "origins" if is_origin else "candidates"
    merit, _, kind = deciding.text.partition(AMONG)
    fit = len(given) - len(deciding.unfit or ())
    if fit == 1:
        return f"Spaces that {kind} come first, and of the {len(given)} {rivals} {subject} was the only one."
    pool = f"Of the {fit} {rivals} that {kind}" if deciding.unfit else f"Of the {fit} {rivals}"
    value = _value(deciding, is_mid_turn=is_mid_turn)
    if not _is_readable(deciding):
        claim = f"{subject} is best on the row “{deciding.text}”{value}"
    elif merit.startswith(A_SPACE_THAT):
        claim = f"only {subject} {merit.removeprefix(A_SPACE_THAT)}"
    else:
        claim = f"{subject} has {merit}{value}"
    return f"{pool}, {claim}.{_runner_up(pick, names)}"


def why_it_lost(space: str, pick: SpacePicked, names: Names, *, is_mid_turn: bool) -> str:
    winner = names[pick.space]
    if space == pick.in_place_of:
        return f"It picked {names[space]}, and you overruled it with {winner}."
    if pick.in_place_of:
        return f"You chose {winner} for it."
    row = next((row for row in pick.rows if space not in row.left), None)
    if row is None:
        return f"{names[space]} tied with {winner} on every row, and lost a random draw."
    merit, _, kind = row.text.partition(AMONG)
    value = _value(row, is_mid_turn=is_mid_turn)
    if space in (row.unfit or ()):
        return f"It preferred {winner}, since spaces that {kind} come first."
    if not _is_readable(row):
        return f"It preferred {winner}, which is better on the row “{row.text}”{value}."
    if merit.startswith(A_SPACE_THAT):
        return f"It preferred {winner}, which {merit.removeprefix(A_SPACE_THAT)}."
    extreme = next(words for words in _COMPARATIVES if merit.startswith(words))
    return f"It preferred {winner}, which has {_COMPARATIVES[extreme]}{merit.removeprefix(extreme)}{value}."


def _is_readable(row: RowApplied) -> bool:
    """Any other row is quoted whole: one in an owner's words, or one whose condition may have decided."""
    is_known = AMONG not in row.text or row.unfit is not None
    return is_known and row.text.startswith((A_SPACE_THAT, *_COMPARATIVES))


def _value(row: RowApplied, *, is_mid_turn: bool) -> str:
    if row.value is None:
        return ""
    is_count = not row.text.startswith(("the highest", "the lowest"))
    return f" ({row.value} at that moment)" if is_mid_turn and is_count else f" ({row.value})"


def _runner_up(pick: SpacePicked, names: Names) -> str:
    if not pick.runner_up:
        return ""
    value = "" if pick.runner_up_value is None else f" ({pick.runner_up_value})"
    if pick.level_with_it:
        return f" Runners-up: {names[pick.runner_up]} and {pick.level_with_it} more{value}."
    return f" Runner-up: {names[pick.runner_up]}{value}."
