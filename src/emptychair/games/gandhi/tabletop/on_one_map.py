"""The kit's tabletop on one map, with the chores that come between its steps."""

from typing import Any

from emptychair.core.questions import Answers
from emptychair.core.records import Note
from emptychair.games.gandhi.actions.base import Play
from emptychair.games.gandhi.board.cards import EVENTS
from emptychair.games.gandhi.rulebook import GandhiRulebook
from emptychair.games.gandhi.tabletop.chores import enter_set_up, name_card, read_top
from emptychair.games.gandhi.tabletop.glance import GandhiViewer
from emptychair.rules.sequence.match import Match
from emptychair.rules.tabletop import RulesTabletop
from emptychair.rules.tabletop.snapshot import Sitting


class OnOneMap(RulesTabletop):
    rulebook: GandhiRulebook

    def __init__(self, rulebook: GandhiRulebook, *, is_laid_out: bool) -> None:
        super().__init__(rulebook, GandhiViewer(rulebook))
        self.is_laid_out = is_laid_out

    def unread(self, match: Match) -> list[int]:
        """The Events on show whose tops the app has not been told."""
        return [card for card in match.face_up if card in EVENTS and card not in self.rulebook.tops]

    def advance(self, sitting: Sitting, play: Any, answers: Answers) -> None:
        assert isinstance(play, Play)
        match, owner = sitting.match, play.owner
        if not self.is_laid_out:
            enter_set_up(owner, play.state)
            play.trace.add(Note("The set-up is entered", is_news=True))
            return
        if not self.unread(match):
            is_real = sitting.components.events == "real"
            match.advance(play, (lambda prompt: name_card(owner, match, prompt)) if is_real else None)
        for card in self.unread(match):
            read_top(owner, card)
