"""The one activity of a game whose rules the app does not have: it tells the owner what to do."""

from functools import lru_cache

from emptychair.bot.pack.instructions import Step
from emptychair.core.spaces import NO_SPACES, Space, Spaces, holds
from emptychair.rules.activity import Activity
from emptychair.rules.bot.facts import ELSEWHERE
from emptychair.rules.deeds import Deed
from emptychair.rules.menu import DeedText, Menu

TOLD = ""
"""Its only deed, which stands for whatever a step says."""


class ToldActivity(Activity):
    """Any space might do. It counts as paying for each, so that an Activation roll can follow."""

    def prepare(self) -> None:
        self._unlisted = 0
        """How many of its spaces are not on the app's map."""
        self.destinations: Spaces = NO_SPACES
        """The spaces that pieces have moved to."""

    def list_deeds(self) -> dict[str, Deed]:
        return {TOLD: Deed(where=self.unselected, do=lambda space: None)}

    def spaces_used(self) -> int:
        return (self.selected & self.state.map.everywhere).bit_count() + self._unlisted

    def unselected(self) -> Spaces:
        places = self.state.map
        if self.spaces_left() <= 0 or self.is_closed:
            return NO_SPACES
        return places.everywhere & ~self.selected | (NO_SPACES if places.has_every_space else 1 << ELSEWHERE)

    def open_to(self, step: Step) -> Spaces:
        """A step that can tell a selected space from the others may act in one again."""
        tests = [test for test in (step.legal, step.where) if test]
        revisits = step.repeat or step.mark == "star" or any("selected" in test.names for test in tests)
        return self.unselected() | self.selected if revisits else self.unselected()

    def count_in(self, part: Activity) -> None:
        super().count_in(part)
        self._unlisted += part._unlisted if isinstance(part, ToldActivity) else 0

    def select(self, space: Space, deed: str) -> None:
        if not holds(self.selected, space) or space == ELSEWHERE:
            self._unlisted += space == ELSEWHERE
            self.selected |= 1 << space
        if not self.grant.free:
            self.payments += 1
        self.is_done = True


class ToldMenu(Menu[ToldActivity], of=ToldActivity):
    deeds = {TOLD: DeedText("", "what its card asks")}


@lru_cache(maxsize=256)
def told_activity(name: str, title: str, factions: tuple[str, ...], *, is_special: bool) -> type[Activity]:
    """An Operation or a Special Activity of which the app knows only the name."""
    traits = {"name": name, "title": title, "factions": factions, "is_special": is_special}
    return type("ToldActivity", (ToldActivity,), traits)
