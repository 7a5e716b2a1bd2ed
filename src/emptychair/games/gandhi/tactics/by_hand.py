"""While the owner plays a bot from the box, the app still rolls, runs its columns and breaks ties."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from emptychair.bot.play.columns import choose
from emptychair.core.chance import AskedChance
from emptychair.core.grammar import listing
from emptychair.core.questions import Choice
from emptychair.core.records import ActivityBegun, BotCard, TrackSet
from emptychair.core.sequence import ACTIONS, EVENT, LIMITED_OP, OP_ONLY, OP_SPECIAL, PASS
from emptychair.core.spaces import NO_SPACES, Space
from emptychair.core.trace import of_kind
from emptychair.games.gandhi.board.state import CRISIS
from emptychair.games.guided.deck import label_of
from emptychair.games.guided.owner import DoneByHandError

if TYPE_CHECKING:
    from emptychair.games.gandhi.tactics.seat import BotSeat

_COLUMN = "!column:"
_TIE = Choice("!count", "Break a tie", then=tuple(Choice(str(count), str(count)) for count in range(2, 7)))
_AGAIN = Choice("!dice", "Roll the dice again")


class PlayedByHand(Exception):
    """The owner has carried out a faction's action on the table."""

    def __init__(self, action: str) -> None:
        super().__init__(action)
        self.action = action


def ending(action: str, *, is_minor: bool = False) -> Choice:
    if action == PASS:
        return Choice(PASS, ACTIONS[PASS])
    return Choice(action, f"Done: {ACTIONS[action]}", "with nothing to enter", is_minor=is_minor)


def where_it_stopped(bot: "BotSeat", reason: str) -> str:
    """For an owner who takes over in the middle of a turn."""
    records = bot.play.trace.records
    parts = [reason] if reason else []
    for drawn in of_kind(BotCard, records)[-1:]:
        begun = of_kind(ActivityBegun, records[records.index(drawn) :])
        at = f", at {begun[-1].activity}" if begun else ""
        parts.append(f"It is on the {drawn.side} of card {label_of(bot.owner.pack, drawn.card)}{at}")
    return ". ".join([*parts, "Finish its turn on the table."])


def finish_by_hand(bot: "BotSeat", lead: str, entry: tuple[str, ...] = (), *ways_out: Choice) -> None:
    """Raises PlayedByHand, unless the owner takes one of the ways out."""
    action, is_first = bot.action, not bot.state.sequence.acted
    actions = (
        [action, *[OP_ONLY] * (action == OP_SPECIAL and is_first)]
        if action
        else [*bot.state.sequence.open_actions(bot.state.board.replies), PASS]
    )
    endings = [ending(id) for id in actions]
    lines = [
        lead,
        *_tracks_moved(bot),
        *["One space only, and no Special Activity."] * (action == LIMITED_OP),
    ]
    answer = assist(
        bot, f"{bot.name}: {ACTIONS.get(action, 'its turn')}", lines, [*endings, *ways_out], entry
    )
    if answer in ACTIONS:
        raise PlayedByHand(answer)


def assist(
    bot: "BotSeat", heading: str, lines: Sequence[str], endings: Sequence[Choice], entry: tuple[str, ...] = ()
) -> str:
    """One screen that comes back after each thing that the app does. Returns the ending that is taken."""
    atlas, dice, result = bot.state.map, _dice(bot), ""
    picked: dict[str, list[Space]] = {}
    lit: Space | None = None
    tools = [Choice(_COLUMN + name, f"Pick a space: {name}") for name in bot.columns.entered()]
    while True:
        said = [*lines, *dice, *filter(None, [result])]
        choices = [*endings, *tools, _TIE, *[_AGAIN] * bool(dice)]
        space = None if lit is None else atlas.ids[lit]
        answer = bot.owner.chore(heading, said, choices, entry=entry, result=result, space=space)
        lit, result = None, ""
        if answer == _AGAIN.id:
            dice = _dice(bot)
        elif answer == _TIE.id:
            tied = bot.owner.count(
                "tied", "How many tie? Count them in alphabetical order.", 2, len(atlas.ids) + 2
            )
            number = bot.play.chance.generator.below(tied) + 1
            result = f"Take number {number} of the {tied}, in alphabetical order"
        elif answer.startswith(_COLUMN):
            name = answer.removeprefix(_COLUMN)
            earlier = picked.setdefault(name, [])
            left = bot.facts.among = atlas.everywhere & ~sum((1 << one for one in earlier), NO_SPACES)
            try:
                bot.owner.confirm_spaces(left)
                lit = choose(bot.columns.named(name), bot.facts, left, name) if left else None
            except DoneByHandError as stop:
                result = ". ".join(filter(None, [str(stop), f"Read the column “{name}” from the box"]))
            if lit is not None:
                before = f", after {listing([atlas.names[one] for one in earlier])}" * bool(earlier)
                result = f"{name}: {atlas.names[lit]}{before}. If the rules do not allow it there, tap again"
                earlier.append(lit)
        else:
            return answer


def _tracks_moved(bot: "BotSeat") -> list[str]:
    """The ledger lists tracks only when a turn ends, and the owner needs them now."""
    moved = {record.track: record.value for record in of_kind(TrackSet, bot.play.trace.records)}
    return [
        f"The Crisis has {'begun' if value else 'ended'}."
        if id == CRISIS
        else f"{bot.state.board.tracks[id].name} now stands at {value}. Put its marker there first."
        for id, value in moved.items()
    ]


def _dice(bot: "BotSeat") -> list[str]:
    """Enough rolls for any card, so that none costs a tap. No two of them share a die."""
    if isinstance(bot.play.chance, AskedChance):
        return []

    def roll(dice: int = 1, sides: int = 6) -> int:
        return sum(bot.play.chance.generator.below(sides) + 1 for _ in range(dice))

    lines = [f"1d6 = {roll()}, 2d6 = {roll(2)}, 3d6 = {roll(3)}, 1d3 = {roll(1, 3)}"]
    is_operating = bot.owner.in_turn and bot.action not in (EVENT, LIMITED_OP)
    if is_operating:
        lines.append(f"Activation rolls, in order: {', '.join(str(roll()) for _ in range(6))}")
    return lines
