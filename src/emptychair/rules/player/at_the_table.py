"""The seat of a person who plays on the table, by their own rulebook, and then tells the app."""

from collections.abc import Iterator

from emptychair.core.questions import Choice
from emptychair.core.sequence import ACTIONS, PASS
from emptychair.rules.owner import HandedOver
from emptychair.rules.player.seat import PlayerSeat


def ending(action: str, *, has_board: bool, is_minor: bool = False) -> Choice:
    """The answer that closes a turn which was played on the table."""
    if action == PASS:
        return Choice(PASS, ACTIONS[PASS])
    note = "with nothing to enter" if has_board else ""
    return Choice(action, f"Done: {ACTIONS[action]}", note, is_minor=is_minor)


class SeatAtTheTable(PlayerSeat):
    """The rules can still put single questions to it, as in a bot's turn."""

    recalls = False

    def choose_actions(self, open_actions: tuple[str, ...]) -> Iterator[str]:
        if (action := self.action_taken(open_actions)) != PASS:
            raise HandedOver(action=action)
        yield PASS

    def action_taken(self, open_actions: tuple[str, ...]) -> str:
        return self.play.owner.chore(
            "by_hand/turn",
            f"Your turn as {self.name}",
            ["Play it on the table, by your rulebook."],
            [ending(action, has_board=True, is_minor=True) for action in (PASS, *open_actions)],
            edits_board="I did it on the table",
        )

    def event_summary(self, card: int, side: str) -> str:
        return "see the card"

    def play_event(self, side: str) -> None:
        """The app has no Event to try out."""
