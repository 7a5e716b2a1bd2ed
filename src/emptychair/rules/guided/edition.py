"""A guided game at the shared tabletop. Any pack that declares its factions and facts can be played so."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from emptychair.bot.pack.schema import Pack, per_pack
from emptychair.core.chance import Generator
from emptychair.core.errors import UserError, quoted, unknown
from emptychair.core.questions import Answers, Question
from emptychair.core.reading import Json, Model
from emptychair.core.records import Aside, Cards, Relied
from emptychair.core.report import Change, Report
from emptychair.core.view import NextStep, SetUp
from emptychair.rules.bot.by_hand import assist
from emptychair.rules.bot.deck import whole_deck
from emptychair.rules.guided.board import NO_MAP, GuidedBox, State, board_of, map_of
from emptychair.rules.guided.naming_cards import name_card
from emptychair.rules.guided.round import DONE
from emptychair.rules.guided.rulebook import GuidedRulebook
from emptychair.rules.guided.seats import BotSeat
from emptychair.rules.guided.sheet_file import SheetFile, write_sheet_file
from emptychair.rules.guided.view import GuidedViewer
from emptychair.rules.rulebook import Rulebook
from emptychair.rules.seat import Play
from emptychair.rules.sequence.match import NEW_CARD, OPENING, ROUND
from emptychair.rules.tabletop.card_tops import stored_top
from emptychair.rules.tabletop.edition import Edition
from emptychair.rules.tabletop.snapshot import FromTheBox, Sitting, read_snapshot
from emptychair.rules.tabletop.viewer import Viewer
from emptychair.rules.told import tell


class _NewGame(Model):
    players: list[str] = []
    dice: Literal["virtual", "real"] = "virtual"


class GuidedEdition(Edition):
    special_activities = ()

    def __init__(self, game: str) -> None:
        self._game = game

    def claims(self, data: Json) -> bool:
        box = data.get("box")
        return "factions" in box if isinstance(box, dict) else "scenario" not in data

    def read(self, snapshot: object, pack: Pack | None) -> Sitting:
        if not (isinstance(snapshot, dict) and "box" in snapshot):
            snapshot = self._sheet_file(snapshot, "snapshot", pack)
        box = GuidedBox.of(snapshot)
        return read_snapshot(self.rulebook_for(box, pack), snapshot, box)

    def rulebook_for(self, box: FromTheBox | None, pack: Pack | None) -> Rulebook:
        assert box
        return (_rulebooks_of(pack) if pack else _WITHOUT_A_PACK)(self._game, box.key)

    def box_in(self, pack: Pack, sitting: Sitting | None = None) -> FromTheBox:
        assert sitting
        box = sitting.box
        assert isinstance(box, GuidedBox)
        tops = {card: stored_top(pack, top.title, box.factions, top) or top for card, top in box.tops.items()}
        return GuidedBox(factions=box.factions, round=pack.symbols.round, tops=tops)

    def viewer(self, rulebook: Rulebook) -> Viewer:
        return GuidedViewer(rulebook.board)

    def set_up_choices(self) -> SetUp:
        """The factions depend on the pack."""
        return SetUp({}, {})

    def begin(self, options: Json, pack: Pack, seed: int) -> Sitting:
        chosen = _NewGame.read(options)
        for faction in chosen.players:
            if faction not in pack.factions:
                raise UserError(unknown("faction", faction, pack.factions))
        factions = {id: faction.name for id, faction in pack.factions.items()}
        start = {
            "game": self._game,
            "factions": factions,
            "eligible": sorted(factions),
            **chosen.model_dump(),
        }
        return self.join(start, pack, seed, None)

    def join(self, position: object, pack: Pack, seed: int, seen: list[int] | None) -> Sitting:
        sitting = self.read(self._sheet_file(position, "position", pack), pack)
        sitting.generator, state = Generator(seed), sitting.match.state
        state.bot_deck = state.bot_deck or sitting.generator.shuffled(list(whole_deck(pack)))
        return sitting

    def set_up_report(self, sitting: Sitting, pack: Pack, *, is_under_way: bool) -> Report:
        first = Change("The table", "Set the game up as its rules say. The app keeps no board.", "set_up")
        return Report(f"Start {pack.title}", (first,))

    def own_step(self, sitting: Sitting) -> NextStep | None:
        match, state = sitting.match, _state_of(sitting)
        if state.aside:
            return NextStep("player", "Run a column", state.aside)
        if state.asks_next and match.is_open:
            return NextStep("card", "Name the next card")
        if match.next_step() == ROUND:
            return NextStep(ROUND, f"Play the {state.board.round_name} round", may_ask_first=True)
        return None

    def advance(self, sitting: Sitting, start_play: Callable[[Answers], Play], answers: Answers) -> None:
        amending = _Amending(answers)
        play = amending.play = start_play(amending)
        try:
            _take_step(sitting, play)
        finally:
            amending.amend()
            if relied_on := play.owner.relied_on:
                play.trace.add(Relied([(*cell, value) for cell, value in relied_on.items()]))

    def position(self, sitting: Sitting) -> Json:
        return write_sheet_file(sitting)

    def _sheet_file(self, data: object, path: str, pack: Pack | None) -> Json:
        sheet = SheetFile.read(data, path)
        if sheet.game != self._game:
            raise UserError(f"{path}.game: should be {self._game!r}, not {quoted(sheet.game)}")
        return sheet.snapshot(pack.symbols.round) if pack else sheet.snapshot()


def _take_step(sitting: Sitting, play: Play) -> None:
    match, state, owner = sitting.match, _state_of(sitting), play.owner
    if state.aside:
        bot = BotSeat(play, state.aside, owner.pack)
        assist(bot, f"aside/{state.aside}", f"{bot.name}, outside a turn", [], [DONE])
        play.trace.add(Aside(state.aside))
        state.aside = None
    elif state.asks_next and match.is_open:
        state.next_card = None
        state.next_card, state.asks_next = name_card(owner, sitting, state.card), False
        play.trace.add(Cards(state.card, state.next_card))
    elif match.advance(play, lambda _: name_card(owner, sitting, state.next_card)) in (OPENING, NEW_CARD):
        state.cards_played += 1
        # The cards' numbers are used again and again, so none is remembered.
        state.round_pile, match.deck.seen = (), []


def _state_of(sitting: Sitting) -> State:
    assert isinstance(sitting.match.state, State)
    return sitting.match.state


class _Amending:
    """Passes a turn's questions on, and takes up a fact that was given in mid-turn when its moment comes."""

    play: Play

    def __init__(self, answers: Answers) -> None:
        self._answers, self._asked = answers, 0

    def answer(self, question: Question) -> object:
        self.amend(self._asked)
        self._asked += 1
        return self._answers.answer(question)

    def amend(self, answers_given: float = float("inf")) -> None:
        state, pack = self.play.state, self.play.owner.pack
        while state.amendments and state.amendments[0].after <= answers_given:
            one, state.amendments = state.amendments[0], state.amendments[1:]
            if one.fact in pack.facts and one.space in (None, *state.map.ids):
                tell(state, pack, one.fact, state.map.index.get(one.space or ""), one.value)


def _rulebooks(pack: Pack | None) -> Callable[[str, str], Rulebook]:
    @lru_cache(maxsize=16)
    def rulebook(game: str, box: str) -> Rulebook:
        board = board_of(game, GuidedBox.read(json.loads(box)), map_of(pack) if pack else NO_MAP)
        return GuidedRulebook(board, pack)

    return rulebook


_rulebooks_of, _WITHOUT_A_PACK = per_pack(_rulebooks), _rulebooks(None)
