"""While the owner plays a bot from the box, the app still rolls, runs its columns and breaks ties."""

from collections.abc import Sequence
from typing import NoReturn

from emptychair.bot.pack.columns import Row
from emptychair.core.grammar import capitalised, listing
from emptychair.core.questions import Choice
from emptychair.core.records import TrackSet
from emptychair.core.sequence import ACTIONS, EVENT, LIMITED_OP, OP_ONLY, OP_SPECIAL
from emptychair.core.spaces import NO_SPACES, Space, Spaces, holds
from emptychair.core.trace import of_kind
from emptychair.rules.bot.decisions import Bot
from emptychair.rules.bot.facts import ELSEWHERE
from emptychair.rules.bot.moving_by_owner import pick_origins, tell_moves
from emptychair.rules.bot.picking import FEW, roll_between, space_name
from emptychair.rules.bot.priorities import priority_lines
from emptychair.rules.owner import ENTER_CHANGES, HandedOver
from emptychair.rules.player.at_the_table import ending

_COLUMN = "!column:"
_FROM_THE_BOX = Choice(_COLUMN, "Pick a space with a column from the box")
_MOVES = Choice("!moves", "Run the move priorities")
_TIE = Choice("!count", "Break a tie", then=FEW)
_DICE = Choice("!dice", "Roll the dice again")
_ACTIVATION_ROLLS = 6


def finish_turn(bot: Bot, about: str, heading: str, lines: Sequence[str], entry: tuple[str, ...]) -> NoReturn:
    """The owner carries out the rest of the bot's turn. Raises HandedOver with the action that it took."""
    read_from_box(bot, about, heading, lines, entry, ())
    raise AssertionError("there is no other way out")


def read_from_box(
    bot: Bot, about: str, heading: str, lines: Sequence[str], entry: tuple[str, ...], exits: Sequence[Choice]
) -> str:
    """The same, unless what the owner reads sends the app to one of `exits`, whose id is returned."""
    lines = [*lines, *_tracks_moved(bot)]
    if bot.action == LIMITED_OP:
        lines.append("One space only, and no Special Activity.")
    elif bot.action == OP_ONLY:
        lines.append("No Special Activity is allowed.")
    answer = assist(bot, about, heading, lines, [*endings(bot), *exits], entry)
    if answer in ACTIONS:
        raise HandedOver(action=answer)
    return answer


def endings(bot: Bot) -> list[Choice]:
    """The actions that the bot's turn could count as."""
    actions = [bot.action] if bot.action else [choice.id for choice in bot.action_choices()]
    if bot.action == OP_SPECIAL and not (bot.state.sequence.acted or bot.facts.turn.has_used_special):
        actions.append(OP_ONLY)
    return [ending(action, has_board=bot.state.board.is_kept) for action in actions]


def assist(
    bot: Bot,
    about: str,
    heading: str,
    lines: Sequence[str],
    ways_out: Sequence[Choice],
    entry: tuple[str, ...] = (),
) -> str:
    """One screen that comes back after each thing that the app does. Returns the way out that is taken."""
    tools, has_board = _Tools(bot), bot.state.board.is_kept
    while True:
        answer = bot.owner.chore(
            f"by_hand/{about}",
            heading,
            [*lines, *priority_lines(bot.pack, bot.faction), *tools.lines()],
            [*ways_out, *tools.choices()],
            entry=entry,
            result=tools.result,
            space=tools.lit,
            edits_board=ENTER_CHANGES if has_board else "",
        )
        if any(answer == way.id for way in ways_out):
            return answer
        tools.use(answer)


class _Tools:
    def __init__(self, bot: Bot) -> None:
        self._bot, self._has_board = bot, bot.state.board.is_kept
        self._dice = _dice(bot)
        self._picked: list[Space] = []
        self._by_column: dict[str, Spaces] = {}
        self.result = ""
        self.lit: str | None = None

    def lines(self) -> list[str]:
        names = [self._bot.state.map.names[space] for space in self._picked if space != ELSEWHERE]
        if unlisted := self._picked.count(ELSEWHERE):
            names.append(f"{unlisted} unlisted")
        so_far = f"Spaces so far ({len(self._picked)}): {listing(names)}" if names else ""
        return [*self._dice, *filter(None, [so_far, self.result])]

    def choices(self) -> list[Choice]:
        names = self._bot.pack.column_names(self._bot.faction)
        choices = [Choice(_COLUMN + name, f"Pick a space: {name.replace('_', ' ')}") for name in names]
        if not self._has_board:
            choices += [_FROM_THE_BOX, _MOVES]
        return [*choices, _TIE, _DICE] if self._dice else [*choices, _TIE]

    def use(self, tool: str) -> None:
        """The owner has the turn already, so giving up on a tool only brings the screen back."""
        owner, self.result, self.lit = self._bot.owner, "", None
        may_take_turn, owner.may_take_turn = owner.may_take_turn, False
        try:
            if tool == _DICE.id:
                self._dice = _dice(self._bot)
            elif tool == _TIE.id:
                self.result = roll_between(self._bot.facts)
            elif tool == _MOVES.id:
                self._move()
            else:
                self._pick(tool.removeprefix(_COLUMN), "Which space does the column pick?")
        except HandedOver as stop:
            self.result = f"{stop.reason}. Read it from the box" if stop.reason else ""
        owner.may_take_turn = may_take_turn

    def _pick(self, column: str, about: str) -> Space | None:
        bot, places, name = self._bot, self._bot.state.map, column.replace("_", " ")
        # One column picks a space once, but another may pick it again. One from the box could be any.
        left = places.everywhere & ~self._by_column.get(column, NO_SPACES)
        left |= NO_SPACES if places.has_every_space else 1 << ELSEWHERE
        bot.check_map(left)
        rows = [Row.model_construct(column=column)] if column else None
        space = bot.pick(capitalised(name) or about, left, rows, is_exact=self._has_board)
        if space is None:
            return None
        if column and holds(places.everywhere, space):
            self._by_column[column] = self._by_column.get(column, NO_SPACES) | 1 << space
        if space == ELSEWHERE or space not in self._picked:
            self._picked.append(space)
        bot.order_done(space, f"Selected for {name}" if column else "Selected")
        if self._has_board:
            self.lit = places.ids[space]
            self.result = (
                f"{name}: {space_name(bot.facts, space)}. If the rules do not allow it there, tap again"
            )
        return space

    def _move(self) -> None:
        owner, pack, column = self._bot.owner, self._bot.pack, ""
        if names := pack.column_names(self._bot.faction):
            columns = [*(Choice(_COLUMN + name, name) for name in names), Choice(_COLUMN, "One from the box")]
            column = owner.pick("moves/column", "Which column picks the destination?", columns)
        table = next(iter(pack.moves), None)
        if len(pack.moves) > 1:
            tables = [Choice(name, name.replace("_", " ")) for name in pack.moves]
            table = owner.pick("moves/table", "Which move priorities?", tables)
        if (destination := self._pick(column.removeprefix(_COLUMN), "Destination")) is not None:
            tell_moves(self._bot, pick_origins(self._bot, destination, table), destination)


def _tracks_moved(bot: Bot) -> list[str]:
    """The ledger lists tracks only when a turn ends, and the owner needs them now."""
    moved, lines = {record.track: record.value for record in of_kind(TrackSet, bot.play.trace.records)}, []
    for id, value in moved.items():
        track = bot.state.board.tracks[id]
        if track.most == 1:
            lines.append(f"The {track.name} has {'begun' if value else 'ended'}.")
        else:
            lines.append(f"{track.name} now stands at {value}. Put its marker there first.")
    return lines


def _dice(bot: Bot) -> list[str]:
    """Enough rolls for any card, so that none costs a tap. No two of them share a die."""
    chance = bot.play.chance
    if chance.has_real_dice:
        return []

    def roll(dice: int = 1, sides: int = 6) -> int:
        return sum(chance.generator.below(sides) + 1 for _ in range(dice))

    lines = [f"Dice: 1d6 = {roll()}, 2d6 = {roll(2)}, 3d6 = {roll(3)}, 1d3 = {roll(1, 3)}"]
    if bot.is_in_turn and bot.action not in (EVENT, LIMITED_OP):
        rolls = ", ".join(str(roll()) for _ in range(_ACTIVATION_ROLLS))
        lines.append(f"Activation rolls, in order: {rolls}")
    return lines
