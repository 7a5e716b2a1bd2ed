"""A guided game's Round. The owner plays it from the rules, and calls on any bot's steps and columns."""

from emptychair.core.questions import Choice
from emptychair.core.records import Note, RoundNamed
from emptychair.core.sequence import Sequence
from emptychair.rules.bot.by_hand import assist
from emptychair.rules.guided.seats import BotSeat
from emptychair.rules.seat import Play
from emptychair.rules.sequence.round import VICTORY, Round, shuffle_bot_deck

DONE = Choice("done", "Done")

_OVER = Choice("!done", "The round is over")
_ELIGIBLE = Choice("!eligible", "Make every faction eligible")
_STEPS = "!steps:"


class _RoundOnTheTable(Round):
    def play_phase(self, play: Play, phase: str) -> None:
        state, owner = play.state, play.owner
        heading = f"{state.board.round_name} round"
        bots = {id: seat for id in state.board.factions if isinstance(seat := play.seat(id), BotSeat)}
        offered = [
            _OVER,
            *(
                Choice(_STEPS + id, f"Follow the steps of {bot.name}")
                for id, bot in bots.items()
                if owner.pack.has_round_steps(id)
            ),
            *(Choice(id, f"Columns and moves for {bot.name}") for id, bot in bots.items()),
            _ELIGIBLE,
        ]
        lines = ["Play it from the rules."]
        while (answer := owner.pick("round", heading, offered, lines)) != _OVER.id:
            if answer in bots:
                assist(bots[answer], f"round/{answer}", f"{heading}: {bots[answer].name}", [], [DONE])
                continue
            offered = [choice for choice in offered if choice.id != answer]
            if answer == _ELIGIBLE.id:
                state.sequence = Sequence(frozenset(state.board.factions))
                lines.append(f"Done: {_ELIGIBLE.label}")
                play.trace.add(Note(_ELIGIBLE.label))
            else:
                bots[answer.removeprefix(_STEPS)].follow_round_steps()
        state.reminders = tuple(reminder for reminder in state.reminders if reminder.until != "round")
        shuffle_bot_deck(play)
        play.trace.add(RoundNamed(heading))
        state.pile_round_card(())


ROUND = _RoundOnTheTable({}, last_stops_after=VICTORY)
