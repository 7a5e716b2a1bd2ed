"""The seats of a guided game, where the app knows of the sequence of play only what the pack says."""

from collections.abc import Iterator, Sequence

from emptychair.bot.pack.chart import CHART_TERMS
from emptychair.bot.pack.facts import TURN_TERMS
from emptychair.core.questions import Choice
from emptychair.core.sequence import ACTIONS, PASS
from emptychair.rules.bot import seat
from emptychair.rules.bot.card_turn import CardTurn
from emptychair.rules.guided.board import ALL_ACTIONS
from emptychair.rules.player.at_the_table import SeatAtTheTable
from emptychair.rules.seat import Seat

_ABOUT_THE_NEXT_CARD = frozenset(name for name in CHART_TERMS if name.startswith("next_card."))


class PlayerSeat(SeatAtTheTable):
    def action_taken(self, open_actions: tuple[str, ...]) -> str:
        heading = f"{self.name}: what do you do?"
        return self.play.owner.pick(f"action/{self.faction}", heading, _every_action(self))


class BotSeat(seat.BotSeat):
    def unknown_facts(self) -> frozenset[str]:
        """All but those of the turn and the seats."""
        names = self.pack.vocabulary.terms.keys() - CHART_TERMS.keys() - TURN_TERMS.keys()
        unknown = frozenset(name for name in names if not name.startswith(("player.", "acting.")))
        return unknown if self.state.next_card else unknown | _ABOUT_THE_NEXT_CARD

    def choose_actions(self, open_actions: tuple[str, ...]) -> Iterator[str]:
        usual = _usual_actions(self)
        if usual is None and self.chart_rows(is_first=False) is not None:
            usual = self._learn_replies()
        return super().choose_actions(tuple(usual or ()))

    def action_choices(self) -> list[Choice]:
        return _every_action(self)

    def follow_round_steps(self) -> None:
        for name in self.pack.round_steps[self.faction]:
            self.facts.turn = self.new_turn()
            self.activation.reset(0)
            steps = CardTurn(self, self.facts.turn)
            steps.operate(name, more=False)
            if self.pack.instruction(self.faction, name).steps:
                steps.tell_priorities()

    def _learn_replies(self) -> list[str]:
        first = self.state.sequence.acted[0][1]
        prompt = f"After {ACTIONS[first]}, what may the second faction do, besides Pass?"
        labels = {action: ACTIONS[action] for action in ALL_ACTIONS}
        replies = self.owner.several(
            f"replies/{first}", f"{prompt}\nSee the rules. This is asked once.", labels
        )
        self.owner.learn(("sequence", "after", first), replies)
        return replies


def _usual_actions(seat: Seat) -> Sequence[str] | None:
    """None if the pack does not say."""
    rules, acted = seat.play.owner.pack.sequence, seat.state.sequence.acted
    replies: dict[str, Sequence[str]] = dict(rules.after.items())
    return replies.get(acted[0][1]) if acted else rules.first


def _every_action(seat: Seat) -> list[Choice]:
    """The owner has the rules, so every action is on offer, with the expected ones first."""
    usual = [*(_usual_actions(seat) or ALL_ACTIONS), PASS]
    others = [Choice(id, ACTIONS[id], "if the rules allow it") for id in ALL_ACTIONS if id not in usual]
    return [*(Choice(action, ACTIONS[action]) for action in usual), *others]
