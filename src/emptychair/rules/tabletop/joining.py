"""Joining a game that is under way on the owner's table."""

from dataclasses import replace

from emptychair.core.errors import UserError
from emptychair.core.reading import Json
from emptychair.core.released_names import ROUND_PILE
from emptychair.core.sequence import ACTIONS, LIMITED_OP, PASS
from emptychair.core.view import Field, Form
from emptychair.rules.board import Board
from emptychair.rules.tabletop.corrections import merged
from emptychair.rules.tabletop.fields import one, some
from emptychair.rules.tabletop.snapshot import Sitting

_ACTORS = {"first": "Acted first on this card", "second": "Acted second"}


def emptied(sitting: Sitting) -> Sitting:
    """A new game with every piece Available, no marker on the map, and no card turned up."""
    match, places = sitting.match, sitting.match.state.map
    bare: Json = {name: {} for name in ("spaces", *(places.place_ids[box] for box in places.boxes))}
    state = match.rulebook.read_position(match.rulebook.write_position(match.state) | bare)
    return replace(sitting, match=replace(match, state=state, is_open=False))


def joining_form(corrections: Form, board: Board) -> Form:
    """A correction changes what has happened. These fields can also say what the app has never seen."""
    return {
        title: [wider for field in fields for wider in _widened(field, board)]
        for title, fields in corrections.items()
    }


def _widened(field: Field, board: Board) -> list[Field]:
    if field.path == f"position.{ROUND_PILE}":
        cards = [(number, str(board.cards[number])) for number in board.round_cards]
        return [
            some(field.path, f"In the {board.round_box}", field.value, cards),
            one("top", "On top there", None, [(None, "The one added last"), *cards]),
        ]
    if field.path == "position.sequence.acted":
        return [one(path, label, None, _actions(board, path)) for path, label in _ACTORS.items()]
    return [field]


def _actions(board: Board, actor: str) -> list[tuple[object, str]]:
    closed = (PASS, LIMITED_OP) if actor == "first" else (PASS,)
    return [
        (None, "Nobody"),
        *(
            ({"faction": id, "action": action}, f"{faction.name}: {label}")
            for id, faction in board.factions.items()
            for action, label in ACTIONS.items()
            if action not in closed
        ),
    ]


def position_entered(empty: Sitting, entered: Json) -> Json:
    """`entered` holds the fields of `joining_form` that differ from the empty board."""
    state, given = empty.match.state, entered.get("position", {})
    if not given.get("card") or not (given.get("next_card") or given["card"] in state.board.round_cards):
        raise UserError("Under Cards, give the current card and the next.")
    if entered.get("second") and not entered.get("first"):
        raise UserError("Under Eligibility, say who acted first.")
    position: Json = merged(empty.match.rulebook.write_position(state) | {"next_card": None}, given)
    sequence = position["sequence"]
    sequence["acted"] = [entered[actor] for actor in _ACTORS if entered.get(actor)]
    gone = [*sequence["passed"], *(one["faction"] for one in sequence["acted"])]
    sequence["eligible"] = [faction for faction in sequence["eligible"] if faction not in gone]
    position[ROUND_PILE] = _pile(position[ROUND_PILE], state.round_pile, entered.get("top"), state.board)
    return position


def _pile(cards: list[int], at_start: tuple[int, ...], top: int | None, board: Board) -> list[int]:
    """Top first. The cards that the scenario began with lie at the bottom."""
    added = [card for card in cards if card not in at_start]
    if len(added) > 1 and not top:
        raise UserError(f"Under Cards, say which card is on top in the {board.round_box}.")
    return list(dict.fromkeys([*([top] if top else []), *added, *cards]))
