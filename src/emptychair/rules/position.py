"""A position as JSON, checked on the way in. The models here are read with a `Board` as their context."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, Field, ValidationInfo

from emptychair.bot.pack.facts import MAX_FACTIONS
from emptychair.bot.play.plans import LEVELS, above_printed
from emptychair.core.errors import UnknownNameError, UserError, quoted
from emptychair.core.groups import NOBODY, Group, Kinds, count, joined, some, split
from emptychair.core.reading import Json, Model
from emptychair.core.released_names import PREVIOUS_WAS_ROUND, ROUND_PILE, ROUNDS_PLAYED
from emptychair.core.sequence import Sequence
from emptychair.core.spaces import Space, holds
from emptychair.rules.board import Board
from emptychair.rules.cards import Reminder
from emptychair.rules.state import State

S = TypeVar("S", bound=State)


class ImpossibleError(UserError):
    """A position that no game could reach. The message names the field, and `plain` is for a player."""

    def __init__(self, field: str, cause: str, plain: str) -> None:
        super().__init__(f"{field}: {cause}")
        self.plain = plain


class ShortageError(ImpossibleError):
    """More of a piece than the game has."""

    def __init__(self, field: str, board: Board, piece: Kinds) -> None:
        pool = f"the game has only {count(board.forces.pool, piece)} {board.forces.name(piece, face=False)}"
        super().__init__(field, f"too many: {pool}", pool)
        self.piece = piece


@contextmanager
def in_plain_words() -> Iterator[None]:
    """Words the refusal of a position for a player."""
    try:
        yield
    except ImpossibleError as error:
        raise UserError(error.plain) from None


def insist(condition: object, field: str, cause: str, about: str = "", *, plain: str = "") -> None:
    """A player reads `plain`, or else the cause after what it is `about`."""
    if not condition:
        raise ImpossibleError(field, cause, plain or ": ".join(filter(None, [about, cause])))


def _one_of(what: str, known: Callable[[Board], Collection[str]]) -> AfterValidator:
    def check(name: str, info: ValidationInfo[Board]) -> str:
        if name not in (names := known(info.context)):
            raise UnknownNameError(what, name, names)
        return name

    return AfterValidator(check)


def _among(cards: Callable[[Board], Collection[int]]) -> AfterValidator:
    def check(number: int, info: ValidationInfo[Board]) -> int:
        if number not in (numbers := cards(info.context)):
            bound = f"at least {min(numbers)}" if number < min(numbers) else f"at most {max(numbers)}"
            raise ValueError(f"should be {bound}, not {quoted(number)}")
        return number

    return AfterValidator(check)


def _this_game(name: str, info: ValidationInfo[Board]) -> str:
    if name != info.context.game:
        raise ValueError(f"should be {info.context.game!r}, not {quoted(name)}")
    return name


def _distinct(items: list[object]) -> list[object]:
    for index, item in enumerate(items):
        if item in items[:index]:
            raise ValueError(f"{quoted(item)} is listed twice")
    return items


Faction = Annotated[str, _one_of("faction", lambda board: board.factions)]
Factions = Annotated[list[Faction], Field(max_length=MAX_FACTIONS), AfterValidator(_distinct)]
People = Annotated[list[Factions], Field(max_length=4)]
Level = Annotated[str, _one_of("level", lambda _: LEVELS)]
Levels = dict[Faction, Level]
CardNumber = Annotated[int, _among(lambda board: board.cards)]
BoxContents = dict[Annotated[str, _one_of("piece", lambda board: board.forces.by_id)], int]
_Content = Annotated[
    str, _one_of("piece or marker", lambda board: [*board.forces.by_id, "support", *board.markers])
]


class _Acted(Model):
    faction: Faction
    action: Literal["event", "op_only", "op_special", "limited_op"]


class _Sequence(Model):
    eligible: Factions = []
    acted: list[_Acted] = []
    passed: Factions = []
    stay_eligible: Factions = []
    forced_ineligible: Factions = []


class _Options(Model):
    players_win_early: bool | None = None
    play_on: bool = False
    must_lead: bool = False
    levels: Levels = {}


class Position(Model):
    """A game adds a `BoxContents` for each of its boxes, and fields for whatever else its position holds."""

    format: Literal[1] = 1
    game: Annotated[str, AfterValidator(_this_game)]
    scenario: Annotated[str, _one_of("scenario", lambda board: board.scenarios)]
    players: Factions = []
    people: People = []
    options: _Options | None = None
    card: CardNumber
    next_card: CardNumber | None = None
    rounds_played: Annotated[int, Field(ge=0, alias=ROUNDS_PLAYED)] = 0
    previous_was_round: Annotated[bool, Field(alias=PREVIOUS_WAS_ROUND)] = False
    sequence: _Sequence
    tracks: dict[Annotated[str, _one_of("track", lambda board: board.tracks)], int]
    round_pile: Annotated[
        list[Annotated[int, _among(lambda board: board.round_cards)]],
        AfterValidator(_distinct),
        Field(alias=ROUND_PILE),
    ] = []
    spaces: dict[Annotated[str, _one_of("space", lambda board: board.map.index)], dict[_Content, int]]
    bot_deck: Annotated[list[str], Field(max_length=500), AfterValidator(_distinct)] = []
    game_over: bool = False
    understudies: Factions = []
    reminders: Annotated[list[Reminder], Field(max_length=50)] = []

    def fill_own(self, state: Any) -> None:
        """Put the game's own fields into a state."""

    @classmethod
    def own_fields(cls, state: Any) -> Json:
        return {}

    @classmethod
    def state_of(cls, data: object, kind: type[S], board: Board, path: str = "position") -> S:
        """Raises UserError, naming the field, if the data is malformed or no game could reach it."""
        given = cls.read(data, path, context=board)
        state = kind(board, given.scenario, frozenset(given.players))
        try:
            _fill(state, given)
        except ImpossibleError as error:
            error.args = (f"{path}.{error}" if path else str(error),)
            raise
        return state

    @classmethod
    def write(cls, state: State) -> Json:
        places, in_order = state.map, state.board.in_order
        position: Json = {
            "game": state.board.game,
            "scenario": state.scenario,
            "players": in_order(state.players),
            "card": state.card,
            "next_card": state.next_card,
            ROUNDS_PLAYED: state.rounds_played,
            PREVIOUS_WAS_ROUND: state.previous_was_round,
            "sequence": write_sequence(state.sequence, state.board),
            "tracks": {track: value for track, value in state.tracks.items() if state.is_tracked(track)},
            ROUND_PILE: list(state.round_pile),
            **cls.own_fields(state),
            **{places.place_ids[box]: state.forces.counts_of(state.pieces[box]) for box in places.boxes},
            "spaces": {id: held for id, space in places.index.items() if (held := _contents(state, space))},
            "bot_deck": list(state.bot_deck),
            "game_over": state.game_over,
        }
        if state.understudies:
            position["understudies"] = in_order(state.understudies)
        if state.reminders:
            position["reminders"] = [reminder.model_dump() for reminder in state.reminders]
        people = state.people
        if len(people) < len(state.players):
            position["people"] = [in_order(held) for held in people]
        if state.play_on or state.must_lead or state.players_win_early != (len(people) != 1):
            position["options"] = {"players_win_early": state.players_win_early, "play_on": state.play_on}
            position["options"] |= {"must_lead": True} if state.must_lead else {}
        if state.levels:
            position["options"] = position.get("options", {}) | {"levels": dict(sorted(state.levels.items()))}
        return position


def write_sequence(sequence: Sequence, board: Board) -> Json:
    return {
        "eligible": board.in_order(sequence.eligible),
        "acted": [{"faction": faction, "action": action} for faction, action in sequence.acted],
        "passed": board.in_order(sequence.passed),
        "stay_eligible": board.in_order(sequence.stay_eligible),
        "forced_ineligible": board.in_order(sequence.forced_ineligible),
    }


def seat_people(state: State, people: list[list[str]]) -> None:
    """Say who holds which of the players' factions. One that is left out has a person to itself."""
    board, listed = state.board, [faction for held in people for faction in held]
    for faction in listed:
        name = board.factions[faction].name
        insist(faction in state.players, "people", f"{name} is played by a bot")
        insist(listed.count(faction) == 1, "people", f"two people cannot both play {name}")
    state.pairs = frozenset(frozenset(held) for held in people if len(held) > 1)
    allowed = ", or ".join(" with ".join(board.names(pair)) for pair in board.pairs) or "only one faction"
    insist(state.pairs <= {*board.pairs}, "people", f"one person can play {allowed}")
    state.players_win_early = len(state.people) != 1


def _contents(state: State, space: Space) -> dict[str, int]:
    contents = state.forces.counts_of(state.pieces[space]) if state.pieces[space] else {}
    if state.support[space]:
        contents["support"] = state.support[space]
    for marker, numbers in state.markers.items():
        if numbers[space]:
            contents[marker] = numbers[space]
    return contents


def _fill(state: State, given: Position) -> None:
    board, word = state.board, state.board.round_name
    seat_people(state, given.people)
    if given.options:
        state.play_on, state.must_lead = given.options.play_on, given.options.must_lead
        levels = above_printed(given.options.levels)
        state.levels = {faction: level for faction, level in levels.items() if faction not in state.players}
        if given.options.players_win_early is not None:
            state.players_win_early = given.options.players_win_early
    cause = f"this {word} card is in the {board.round_box} already"
    insist(given.next_card not in given.round_pile, "next_card", cause, "The next card")
    state.card, state.next_card, state.round_pile = given.card, given.next_card, tuple(given.round_pile)
    rounds = board.scenarios[given.scenario].piles
    insist(
        given.rounds_played < rounds + given.game_over,
        ROUNDS_PLAYED,
        f"this scenario has {rounds} {word}s",
        plain=f"This scenario has {rounds} {word}s, and the game ends with the last of them.",
    )
    state.rounds_played, state.previous_was_round = given.rounds_played, given.previous_was_round
    state.sequence = _sequence(given.sequence, board)
    for id, value in given.tracks.items():
        name, most, least, *_ = board.tracks[id]
        insist(least <= value <= most, f"tracks.{id}", f"runs from {least} to {most}", name)
        state.tracks[id] = value
    for id, track in board.tracks.items():
        # In a set-up, a bot has yet to roll for a track of its own.
        insist(
            id in given.tracks or track.bot or not state.is_tracked(id), f"tracks.{id}", "missing", track.name
        )
    state.bot_deck, state.game_over = list(given.bot_deck), given.game_over
    insist(board.understudy or not given.understudies, "understudies", "this game has no understudy")
    state.understudies, state.reminders = frozenset(given.understudies), tuple(given.reminders)
    given.fill_own(state)
    for box in state.map.boxes:
        _fill_box(state, box, dict(given)[state.map.place_ids[box]])
    for id, contents in given.spaces.items():
        _fill_space(state, state.map.index[id], dict(contents))


def _sequence(given: _Sequence, board: Board) -> Sequence:
    acted = tuple((entry.faction, entry.action) for entry in given.acted)
    insist(
        len(acted) <= 2,
        "sequence.acted",
        "should list at most 2",
        plain="Only two factions can act on a card.",
    )
    listed = [*given.eligible, *given.passed, *(faction for faction, _ in acted)]
    for faction in listed:
        insist(
            listed.count(faction) == 1,
            "sequence",
            f"{faction} is in more than one of eligible, acted and passed",
            plain=f"{board.factions[faction].name} can be in only one of Eligible, Acted and Passed.",
        )
    insist(
        not acted or acted[0][1] in board.replies,
        "sequence.acted",
        "the first action cannot be limited_op",
        plain="The first faction to act cannot take a Limited Operation.",
    )
    fixed = frozenset(given.stay_eligible), frozenset(given.forced_ineligible)
    insist(
        not fixed[0] & fixed[1],
        "sequence",
        "a faction is in both stay_eligible and forced_ineligible",
        plain="A faction cannot be both Eligible and Ineligible on the next card.",
    )
    return Sequence(frozenset(given.eligible), acted, frozenset(given.passed), *fixed)


def _take(state: State, field: str, counts: dict[str, int]) -> Group:
    """The group that some counts describe, once it is known that the force pool has it."""
    group, forces = NOBODY, state.forces
    for name, number in counts.items():
        single = forces.by_id[name]
        first_face = forces.boxed(single)
        insist(number >= 0, f"{field}.{name}", "cannot be negative", forces.name(single))
        if number > state.available(first_face) - count(forces.boxed(group), first_face):
            raise ShortageError(f"{field}.{name}", state.board, first_face)
        group += some(number, single)
    return group


def _fill_box(state: State, box: Space, counts: dict[str, int]) -> None:
    field, forces = state.map.place_ids[box], state.forces
    group = _take(state, field, counts)
    for name in forces.counts_of(group & state.board.barred[box]):
        plain = f"{forces.name(forces.by_id[name], face=False)} never go to {state.map.names[box]}."
        raise ImpossibleError(f"{field}.{name}", "these pieces never go to this box", plain)
    state.move(forces.boxed(group), state.map.available, box)


def _fill_space(state: State, space: Space, contents: dict[str, int]) -> None:
    board, forces = state.board, state.forces
    field, name = f"spaces.{state.map.ids[space]}", state.map.names[space]
    if support := contents.pop("support", 0):
        insist(-2 <= support <= 2, f"{field}.support", "runs from -2 to 2", f"Support in {name}")
        insist(state.map.population[space], f"{field}.support", "a space without Population is Neutral", name)
        state.set_support(space, support)
    for id, marker in board.markers.items():
        if number := contents.pop(id, 0):
            insist(number > 0, f"{field}.{id}", "cannot be negative", f"{marker.name} in {name}")
            cause = f"the game has only {marker.most} markers"
            insist(number <= state.markers_left(id), f"{field}.{id}", cause, marker.names("and"))
            room = state.room_for(id, space)
            cause = f"it can hold {f'at most {room}' if room else 'no'} {marker.name} marker"
            insist(number <= room, f"{field}.{id}", cause, name)
            state.add_marker(id, space, number)
    group = _take(state, field, contents)
    for ban in board.bans:
        insist(not (group & ban.kinds and holds(ban.places, space)), field, ban.reason, name)
    bases, most = count(group, board.bases), board.bases_per_space
    insist(bases <= most, field, f"{bases} Bases; a space holds at most {most}", name)
    refused = forces.boxed(group) - state.place(forces.boxed(group), space)
    insist(not refused, field, f"it cannot hold {forces.text(refused, NOBODY)}" if refused else "", name)
    if turning := forces.boxed(group & forces.second_faces):
        for single, _ in split(forces.turned(turning - state.flip(turning, space))):
            token = forces.pieces[single].token
            kinds = joined(kind for kind, piece in forces.pieces.items() if piece.token == token)
            insist(False, field, f"the game has only {state.on_map(kinds)} {token}s")
