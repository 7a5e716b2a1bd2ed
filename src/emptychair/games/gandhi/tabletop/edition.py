"""Gandhi with its board in the app, on the map and with the cards that one owner has entered."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import cast

from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError
from emptychair.core.questions import Answers
from emptychair.core.reading import Json
from emptychair.core.records import Note
from emptychair.core.report import Change, Report
from emptychair.core.view import NextStep, SetUp
from emptychair.games.gandhi.actions.base import Play
from emptychair.games.gandhi.board.cards import EVENTS, cards_of
from emptychair.games.gandhi.board.scenarios import PRACTICE, scenarios_of
from emptychair.games.gandhi.box.pack import FACTION_NAMES, printed, tops
from emptychair.games.gandhi.catalogue import SPECIALS
from emptychair.games.gandhi.rulebook import GandhiRulebook, blank_rulebook, practice_rulebook
from emptychair.games.gandhi.tabletop.setup_questions import (
    OTHER_MARKS,
    enter_set_up,
    name_card,
    title_so_far,
)
from emptychair.games.gandhi.tabletop.snapshot import GandhiBox, fitted
from emptychair.games.gandhi.tabletop.viewer import NOT_THE_GAME, SECOND_HAND, GandhiViewer
from emptychair.rules import seat
from emptychair.rules.rulebook import Rulebook
from emptychair.rules.tabletop.card_tops import read_top
from emptychair.rules.tabletop.edition import Edition
from emptychair.rules.tabletop.snapshot import FromTheBox, Sitting, read_snapshot
from emptychair.rules.tabletop.viewer import Viewer


class GandhiEdition(Edition):
    def __init__(self) -> None:
        super().__init__(blank_rulebook(), GandhiViewer(blank_rulebook()), {kind.name for kind in SPECIALS})

    def read(self, snapshot: object, pack: Pack | None) -> Sitting:
        box = GandhiBox.of(snapshot if isinstance(snapshot, dict) else {})
        return read_snapshot(self.rulebook_for(box, pack), snapshot, box)

    def rulebook_for(self, box: FromTheBox | None, pack: Pack | None) -> Rulebook:
        assert box
        return _rulebook(box.key)

    def box_in(self, pack: Pack, sitting: Sitting | None = None) -> FromTheBox:
        if sitting and _is_practice(sitting):
            return cast(FromTheBox, sitting.box)
        if not printed(pack):
            raise UserError(f"the pack {pack.name!r} has no map")
        if not (sitting and sitting.box):
            return GandhiBox.model_construct(map=printed(pack))
        showing = {str(card): tops(pack)[card] for card in sitting.match.face_up if card in tops(pack)}
        return sitting.box.changed(map=printed(pack)).with_tops(showing)

    def new_box(self, pack: Pack, start: Json) -> FromTheBox:
        return GandhiBox(is_practice=True) if start.get("scenario") == PRACTICE else self.box_in(pack)

    def viewer(self, rulebook: Rulebook) -> Viewer:
        assert isinstance(rulebook, GandhiRulebook)
        return _viewer(rulebook)

    def set_up_choices(self) -> SetUp:
        usual = super().set_up_choices()
        return replace(
            usual,
            scenarios={PRACTICE: "Practice (needs no box)", **usual.scenarios},
            notice=SECOND_HAND,
            on_screen={PRACTICE: NOT_THE_GAME},
            bots=("Understudy", "Arjuna"),
        )

    def begin(self, options: Json, pack: Pack, seed: int) -> Sitting:
        if options.get("scenario") == PRACTICE:
            return super().begin(options | {"components": {"board": "virtual"}}, pack, seed)
        sitting = super().begin(options, pack, seed)
        match = sitting.match
        if given := pack.set_ups.get(match.state.scenario, {}).get("position"):
            position = match.rulebook.write_position(match.state)
            spaces, tracks = fitted(given.get("spaces", {}), printed(pack)), given.get("tracks", {})
            position |= given | {"spaces": spaces, "tracks": match.state.tracks | tracks}
            match.state = match.rulebook.read_position(position)
        elif sitting.box:
            sitting.box = sitting.box.changed(is_laid_out=False)
        return sitting

    def set_up_report(self, sitting: Sitting, pack: Pack, *, is_under_way: bool) -> Report:
        report = super().set_up_report(sitting, pack, is_under_way=is_under_way)
        if _is_practice(sitting):
            return replace(report, changes=(Change("Practice", NOT_THE_GAME, "set_up"), *report.changes))
        if not sitting.box or sitting.box.is_laid_out:
            return report
        cards = [change for change in report.changes if change.heading == "Cards"]
        board = Change("The board", "Set it up as your rulebook says. You will enter it here once.", "set_up")
        return replace(report, changes=(*cards, board))

    def own_step(self, sitting: Sitting) -> NextStep | None:
        if sitting.box and not sitting.box.is_laid_out:
            return NextStep("card", "Enter the set-up")
        return NextStep("card", "Enter the card's top") if _unread(sitting) else None

    def advance(self, sitting: Sitting, start_play: Callable[[Answers], seat.Play], answers: Answers) -> None:
        play, match = start_play(answers), sitting.match
        assert isinstance(play, Play)
        assert sitting.box
        owner = play.owner
        if not sitting.box.is_laid_out:
            enter_set_up(owner, play.state)
            play.trace.add(Note("The set-up is entered", is_news=True))
            sitting.box = sitting.box.changed(is_laid_out=True)
            return
        if _unread(sitting):
            play.trace.add(Note("The card's top is entered", is_news=True))
        elif sitting.components.events == "real" and not _is_practice(sitting):
            match.advance(play, lambda prompt: name_card(owner, match, prompt))
        else:
            match.advance(play)
        for card in _unread(sitting):
            top = read_top(owner, title_so_far(owner, card), FACTION_NAMES, advice=OTHER_MARKS, in_pairs=True)
            sitting.box = sitting.box.with_tops({str(card): top})


def _unread(sitting: Sitting) -> list[int]:
    """The Events on show whose tops the game has not been told."""
    box = sitting.box
    if _is_practice(sitting):
        return []
    return [card for card in sitting.match.face_up if card in EVENTS and not (box and box.top_of(card))]


def _is_practice(sitting: Sitting) -> bool:
    return sitting.match.state.scenario == PRACTICE


@lru_cache(maxsize=16)
def _rulebook(key: str) -> GandhiRulebook:
    box = GandhiBox.read(json.loads(key))
    if box.is_practice:
        return practice_rulebook()
    box.check_factions(FACTION_NAMES)
    cards = cards_of({int(number): top for number, top in box.tops.items()})
    return GandhiRulebook(box.map, cards, scenarios_of({}))


_viewer = lru_cache(maxsize=16)(GandhiViewer)
