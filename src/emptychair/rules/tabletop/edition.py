"""What one game, or one way to play it, adds to the shared tabletop."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from emptychair.bot.pack.schema import Pack
from emptychair.core.chance import Chance, Generator
from emptychair.core.errors import UserError, unknown
from emptychair.core.questions import Answers, Recorded
from emptychair.core.reading import Json
from emptychair.core.report import Report
from emptychair.core.trace import Trace
from emptychair.core.view import NextStep, SetUp
from emptychair.rules.rulebook import Rulebook, check_bot_cards, check_levels
from emptychair.rules.seat import Play
from emptychair.rules.sequence.deck import EventDeck
from emptychair.rules.sequence.match import Match, set_up
from emptychair.rules.tabletop.components import ask_event_card, missing_bot_cards
from emptychair.rules.tabletop.new_game import NewGame, lay_out
from emptychair.rules.tabletop.snapshot import Components, FromTheBox, Sitting, read_snapshot
from emptychair.rules.tabletop.viewer import Viewer


class Edition:
    """As it stands, this serves a game of which the app knows the whole box.

    A game that depends on what its owner has entered builds its rulebook from a `FromTheBox`, which each
    snapshot carries, so that a saved turn can be read whatever becomes of the pack.
    """

    new_game = NewGame
    options: Mapping[str, tuple[str, str]] = {}
    """The switches of `new_game` that are offered, in words."""

    def __init__(self, rulebook: Rulebook, viewer: Viewer, special_activities: Collection[str] = ()) -> None:
        self.rulebook, self._viewer, self.special_activities = rulebook, viewer, special_activities

    # Which rulebook a game is played by

    def claims(self, data: Json) -> bool:
        """Whether a snapshot, a position or a new game's options are for this edition."""
        return True

    def read(self, snapshot: object, pack: Pack | None) -> Sitting:
        """Raises UserError naming the field. Without a pack, the sitting cannot be played."""
        return read_snapshot(self.rulebook, snapshot)

    def rulebook_for(self, box: FromTheBox | None, pack: Pack | None) -> Rulebook:
        return self.rulebook

    def box_in(self, pack: Pack, sitting: Sitting | None = None) -> FromTheBox | None:
        """As the pack has it now, for a new game or for the cards that a sitting has on show."""
        return None

    def new_box(self, pack: Pack, start: Json) -> FromTheBox | None:
        """`start` is a new game's options, or its position."""
        return self.box_in(pack)

    def viewer(self, rulebook: Rulebook) -> Viewer:
        return self._viewer

    # Beginning a game

    def set_up_choices(self) -> SetUp:
        board = self.rulebook.board
        scenarios = {id: f"{id.title()} ({s.piles} {board.round_name}s)" for id, s in board.scenarios.items()}
        factions = {id: faction.name for id, faction in board.factions.items()}
        return SetUp(scenarios, factions, [board.in_order(pair) for pair in board.pairs], self.options)

    def begin(self, options: Json, pack: Pack, seed: int) -> Sitting:
        """Raises UserError for a bad option."""
        box = self.new_box(pack, options)
        rulebook, chance = self.rulebook_for(box, pack), Chance(Generator(seed), Trace(on=False))
        chosen = self.new_game.read(options, context=rulebook.board)
        if chosen.scenario not in rulebook.board.scenarios:
            raise UserError(unknown("scenario", chosen.scenario, rulebook.board.scenarios))
        if chosen.understudies and not rulebook.board.understudy:
            raise UserError("This game has no understudy.")
        players, understudies = frozenset(chosen.players), frozenset(chosen.understudies)
        match = set_up(rulebook, chosen.scenario, players, pack, chance, understudies)
        chosen.apply(match.state)
        check_levels(match.state, pack)
        match.deck.by_period = chosen.period_events
        real = chosen.components or Components()
        if real.board == "virtual":
            real = real.model_copy(update=dict.fromkeys(("events", "bot_deck", "dice"), "virtual"))
        # Real dice and cards are asked for in the first step. Until then, virtual cards stand in.
        deck, tracks = match.deck.copy(), dict(match.state.tracks)
        match.advance(rulebook.start_play(match.state, pack, chance, Recorded()))
        if real.dice == "real":
            match.state.tracks = tracks
        if "real" in (real.events, real.dice):
            match.is_open, match.deck = False, deck
        return Sitting(match, chance.generator, real, box=box)

    def join(self, position: object, pack: Pack, seed: int, seen: list[int] | None) -> Sitting:
        """A game under way. Raises UserError if the position is bad."""
        box = self.new_box(pack, position if isinstance(position, dict) else {})
        rulebook, generator = self.rulebook_for(box, pack), Generator(seed)
        state = rulebook.read_position(position)
        if not box:
            check_bot_cards(state, pack)
            if missing := missing_bot_cards(state, pack):
                state.bot_deck = generator.shuffled(state.bot_deck + missing)
        deck = EventDeck(Generator(generator.below(2**64)), drawn=None if seen is None else len(seen))
        match = Match(rulebook, state, deck, is_open=seen != [])
        deck.seen = match.face_up if seen is None else seen
        return Sitting(match, generator, Components(), box=box)

    def set_up_report(self, sitting: Sitting, pack: Pack, *, is_under_way: bool) -> Report:
        headline = f"Set up the {sitting.match.state.scenario.title()} scenario"
        return Report("Start from a game under way" if is_under_way else headline, lay_out(sitting))

    # Playing

    def own_step(self, sitting: Sitting) -> NextStep | None:
        """A step of its own that is due, such as something that the owner must enter first."""
        return None

    def advance(self, sitting: Sitting, start_play: Callable[[Answers], Play], answers: Answers) -> None:
        """Take the next step."""
        is_real = sitting.components.events == "real"
        dealer = partial(ask_event_card, answers, sitting.match) if is_real else None
        sitting.match.advance(start_play(answers), dealer)

    def position(self, sitting: Sitting) -> Json:
        """For an export. It has no victory options, which belong to the game and not to the board."""
        position = sitting.match.rulebook.write_position(sitting.match.state)
        position.pop("options", None)
        return position
