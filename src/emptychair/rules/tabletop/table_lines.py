"""What the real table must be told, to get from one saved position to another."""

from dataclasses import replace

from emptychair.core.ledger import Line, Passage, plain_lines
from emptychair.core.report import Change
from emptychair.rules.report.checklist import checklist
from emptychair.rules.tabletop.following import on_map_of, rescored, taken_off
from emptychair.rules.tabletop.snapshot import Sitting


def table_lines(passage: Passage[Sitting]) -> list[Line]:
    old_map, new_map, old, new = passage[:4]
    reporter, state = new_map.match.rulebook.reporter, new_map.match.state
    if new.components.board == "virtual":
        return []
    if old.components.board == "virtual":
        return plain_lines(checklist(state, reporter.own_set_up(state)))
    undone, done, edited = passage.undone, passage.done, list[Change]()
    if old_map.box and not old_map.box.has_map_of(new_map.box):
        undone, done = (), ()
        edited += taken_off(old_map.match.state, on_map_of(new_map, old_map).match.state)
        edited += rescored(old.match.state, on_map_of(new_map, old).match.state)
    orders = [replace(order, text=f"Take back: {order.text}") for order in reversed(undone)]
    orders = [order for order in (*orders, *done) if order.kind in ("deck", "deed")]
    if passage.is_jump and new.components.events == "real" and _face_up(old) != _face_up(new):
        text = f"Face up: {_face_up(new) or 'none'}. Any other goes back where it was"
        orders.append(Change("Cards", text, "deck"))
    was, now, was_beside, is_beside = (
        on_map_of(new_map, sitting).match.state for sitting in (old_map, new_map, old, new)
    )
    states = Passage(was, now, was_beside, is_beside, undone, done, passage.is_jump)
    return [*plain_lines(edited), *reporter.lines(states, orders)]


def _face_up(sitting: Sitting) -> str:
    cards = sitting.match.state.board.cards
    return ", then ".join(str(cards[card]) for card in sitting.match.face_up)
