"""What can be corrected, as fields for a form."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from emptychair.bot.play.plans import LEVELS, PRINTED
from emptychair.core.grammar import listing
from emptychair.core.groups import ANY_KIND, Group, Kinds, count
from emptychair.core.released_names import ROUND_PILE, ROUNDS_PLAYED
from emptychair.core.sequence import ACTIONS, PASS
from emptychair.core.spaces import Space, holds
from emptychair.core.view import OPTION_FIELDS, SEAT_FIELDS, Asked, Field, Form
from emptychair.rules.board import SUPPORT_NAMES, Board
from emptychair.rules.sequence.match import ACTION, ROUND, Match
from emptychair.rules.state import State
from emptychair.rules.tabletop.snapshot import Sitting

YES_OR_NO = [(True, "Yes"), (False, "No")]
_SOURCES = [("real", "Real"), ("virtual", "Virtual")]

Options = Sequence[tuple[object, str]]


def one(path: str, label: str, value: object, options: Iterable[tuple[object, str]]) -> Field:
    return Field(path, label, value, kind="one", options=list(options))


def some(path: str, label: str, value: Sequence[object], options: Options) -> Field:
    return Field(path, label, value, kind="some", options=options)


def space_form(board: Board, space: Space, pieces: Group, level: int, numbers: Sequence[int]) -> Form:
    path, forces = f"position.spaces.{board.map.ids[space]}.", board.forces
    most = max(piece.in_box for piece in forces.pieces.values())
    markers = [one(path + "support", "Support", level, sorted(SUPPORT_NAMES.items(), reverse=True))]
    for (id, marker), number in zip(board.markers.items(), numbers, strict=True):
        if holds(marker.places, space):
            markers.append(Field(path + id, marker.names("or"), number, min(marker.most, marker.per_space)))
    return {"Markers": markers} | {
        faction.name: [
            Field(path + piece.id, forces.name(single), count(pieces, single), most)
            for single, piece in forces.pieces.items()
            if single & faction.pieces
        ]
        for faction in board.factions.values()
    }


def game_form(sitting: Sitting, on_cards: Sequence[Field], own: Form, in_boxes: Mapping[int, Kinds]) -> Form:
    """`on_cards` and `own` are the fields that the game adds."""
    state = sitting.match.state
    tracks = [
        Field(f"position.tracks.{id}", track.name, state.tracks[id], track.most, track.least)
        for id, track in state.board.tracks.items()
        if state.is_tracked(id)
    ]
    return {
        "Tracks": tracks,
        "Cards": [*_cards(sitting.match), *on_cards, *_reminders(state)],
        "Eligibility": _sequence(sitting.match),
        **own,
        **{state.map.names[box]: _box(state, box, in_boxes.get(box, ANY_KIND)) for box in state.map.boxes},
        SEAT_FIELDS: _players(sitting),
        OPTION_FIELDS: _options(sitting),
    }


def level_fields(state: State) -> list[Field]:
    first = "Basic" if state.board.understudy else PRINTED.title()  # An understudy is printed nowhere.
    levels = [(level, first if level == PRINTED else level.title()) for level in LEVELS]
    return [
        one(f"position.options.levels.{id}", f"{faction.name}'s level", state.levels.get(id, PRINTED), levels)
        for id, faction in state.board.factions.items()
        if id not in state.players
    ]


def factions(board: Board, path: str, label: str, chosen: Iterable[str]) -> Field:
    return some(path, label, sorted(chosen), [(id, faction.name) for id, faction in board.factions.items()])


@lru_cache(maxsize=8)
def _card_names(board: Board) -> Options:
    return [(number, str(card)) for number, card in board.cards.items()]


def _cards(match: Match) -> list[Field]:
    state, board, names = match.state, match.state.board, _card_names(match.state.board)
    card, next_card = (state.card, state.next_card) if match.is_open else (None, None)
    unturned = [] if match.is_open else [(None, "Not turned up yet")]
    most_rounds, under = state.setting.piles - (not state.game_over), state.round_pile[1:]
    tops = [
        ([top, *(other for other in under if other != top)], str(board.cards[top]))
        for top in board.round_cards
    ]
    return [
        one("position.card", "Current card", card, [*unturned, *names]),
        one("position.next_card", "Next card", next_card, [*(unturned or [(None, "None")]), *names]),
        Field(f"position.{ROUNDS_PLAYED}", f"{board.round_name}s played", state.rounds_played, most_rounds),
        one(
            f"position.{ROUND_PILE}",
            f"Top of the {board.round_box}",
            list(state.round_pile),
            [([], "Empty"), *tops],
        ),
    ]


def _sequence(match: Match) -> list[Field]:
    board, sequence, path = match.state.board, match.state.sequence, "position.sequence."
    acted = [
        ({"faction": faction, "action": action}, f"{board.factions[faction].name}: {ACTIONS[action]}")
        for faction, action in sequence.acted
    ]
    played: tuple[str, None, Options] = (
        (
            f"The {board.round_name}'s next phase was played on the table",
            None,
            [(None, "No"), ("phase", "Yes")],
        )
        if match.state.card in board.round_cards
        else (
            "The next faction acted on the table",
            None,
            [(None, "No"), *((id, ACTIONS[id]) for id in (*sequence.open_actions(board.replies), PASS))],
        )
    )
    return [
        *([one("acted", *played)] if match.next_step() in (ACTION, ROUND) else []),
        factions(board, path + "eligible", "Eligible", sequence.eligible),
        some(path + "acted", "Acted", [value for value, _ in acted], acted),
        factions(board, path + "passed", "Passed", sequence.passed),
        factions(board, path + "stay_eligible", "Eligible on the next card", sequence.stay_eligible),
        factions(
            board, path + "forced_ineligible", "Ineligible on the next card", sequence.forced_ineligible
        ),
    ]


def _box(state: State, box: Space, usual: Kinds) -> list[Field]:
    path, forces = f"position.{state.map.place_ids[box]}.", state.forces
    return [
        Field(path + piece.id, forces.name(single, face=False), state.count(single, box), piece.in_box)
        for single, piece in forces.pieces.items()
        if (single & usual & ~state.board.barred[box] and piece.in_box) or state.count(single, box)
    ]


def _players(sitting: Sitting) -> list[Field]:
    state, board = sitting.match.state, sitting.match.state.board
    pairs = [(board.in_order(pair), listing(board.names(pair))) for pair in board.pairs]
    held = [board.in_order(pair) for pair in board.pairs if pair in state.people]
    return [
        factions(board, "position.players", "Played by people", state.players),
        *([some("position.people", "One person plays both", held, pairs)] if pairs else []),
        *_understudies(state),
        *(field for id in board.tracks if not state.is_tracked(id) for field in _idle_track(sitting, id)),
    ]


def _understudies(state: State) -> list[Field]:
    label = "Bots that are the Understudy (our own cards), and not your printed cards"
    field = factions(state.board, "position.understudies", label, state.understudies)
    return [field] if state.board.understudy else []


def _reminders(state: State) -> list[Field]:
    options = [(reminder.model_dump(), reminder.text) for reminder in state.reminders]
    return (
        [some("position.reminders", "Still in effect", [one for one, _ in options], options)]
        if options
        else []
    )


def _idle_track(sitting: Sitting, id: str) -> list[Field]:
    """What a change of seats needs to know of a track that is not kept now."""
    board, last = sitting.match.state.board, sitting.idle_tracks.get(id)
    name, most, least, _, bot, _ = board.tracks[id]
    path, prompt = f"position.tracks.{id}", f"{name} now counts. Where does it stand?"
    if not bot:
        label = f"{name}, if a person takes {' or '.join(board.names(board.spenders[id]))}"
        asked = Asked(board.in_order(board.spenders[id]), for_player=True, prompt=prompt)
        return [Field(path, label, last, most, least, asked=asked)]
    asked, case = (
        Asked([bot], for_player=False, prompt=prompt),
        f"{name}, if the bot takes {board.factions[bot].name}",
    )
    if last is not None:
        return [Field(path, case, last, most, least, asked=asked)]
    total = Field(path, f"{case} and it is not to be rolled", None, most, least)
    if sitting.components.dice != "real":
        return [total]
    faces = [(None, "Let the app roll"), *((face, str(face)) for face in range(1, 7))]
    die = one("die", f"Your die for the {case}", None, faces)
    return [replace(die, asked=asked._replace(prompt=f"Roll a die for the {name}. Which face is it?")), total]


def _options(sitting: Sitting) -> list[Field]:
    real, state = sitting.components, sitting.match.state
    return [
        one("components.events", "Event deck", real.events, _SOURCES),
        one("components.bot_deck", "Bot cards", real.bot_deck, _SOURCES),
        one("components.dice", "Dice", real.dice, _SOURCES),
        one("components.board", "Board and pieces", real.board, _SOURCES),
        one("components.show_ratings", "Show how the bots rate each card", real.show_ratings, YES_OR_NO),
        one(
            "components.practice", "Practice: I run the bots, and the app checks me", real.practice, YES_OR_NO
        ),
        one("period_events", "Period Events only", sitting.match.deck.by_period, YES_OR_NO),
        one(
            "position.options.players_win_early", "Players may win early", state.players_win_early, YES_OR_NO
        ),
        one("position.options.play_on", "Play on after a bot's win", state.play_on, YES_OR_NO),
        one("position.options.must_lead", "Harder solo finish", state.must_lead, YES_OR_NO),
    ]
