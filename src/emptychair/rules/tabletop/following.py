"""Brings a game into line with an edit of its pack: the map, the cards on show and the bot deck."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from emptychair.bot.pack.schema import Pack
from emptychair.core.chance import Generator
from emptychair.core.grammar import listing
from emptychair.core.groups import NOBODY
from emptychair.core.report import Change, Report
from emptychair.core.spaces import Space, each
from emptychair.core.view import Outcome
from emptychair.rules.bot.deck import bots_cards, cards_for_seats, refreshed, with_entered
from emptychair.rules.report.off_map import victory_marker_changes
from emptychair.rules.rulebook import Rulebook
from emptychair.rules.state import State
from emptychair.rules.tabletop.edition import Edition
from emptychair.rules.tabletop.snapshot import FromTheBox, Sitting, write_snapshot

FOLLOWS_THE_PACK = "This game now follows your pack"


def deal_as_the_pack_has_it(sitting: Sitting, pack: Pack) -> None:
    """Cards that were added to the pack join the bot deck, and those that were removed leave it."""
    state = sitting.match.state
    cards = cards_for_seats(state, pack)
    if not {*bots_cards(cards, state.players)} <= {*state.bot_deck} <= cards.keys():
        state.bot_deck = refreshed(state, pack, Generator(sitting.generator.state))


def played_by(sitting: Sitting, rulebook: Rulebook, box: FromTheBox | None) -> Sitting:
    """The same game by another rulebook. Pieces for which its map has no place become Available."""
    old = sitting.match.state
    state = rulebook.read_position(sitting.match.rulebook.write_position(old) | {"spaces": {}})
    state.winner = old.winner
    for id, space in old.map.index.items():
        if id in state.map.index:
            _copy_space(old, space, state, state.map.index[id])
    return replace(sitting, match=replace(sitting.match, rulebook=rulebook, state=state), box=box)


def _copy_space(old: State, space: Space, new: State, same: Space) -> None:
    """Each primitive refuses what the space cannot hold. Markers come first, since one may bar pieces."""
    for marker, numbers in old.markers.items():
        new.add_marker(marker, same, numbers[space])
    new.set_support(same, old.support[space])
    pieces, forces = old.pieces[space], old.forces
    new.place(forces.boxed(pieces), same)
    new.flip(forces.boxed(pieces & forces.second_faces), same)


def taken_off(before: State, after: State) -> Iterator[Change]:
    """A line for each space that held something for which an edited map has no place."""
    for space in each(before.map.everywhere):
        kept = after.map.index.get(before.map.ids[space])
        pieces = before.pieces[space] - (NOBODY if kept is None else after.pieces[kept])
        names = [before.forces.text(pieces, NOBODY)] if pieces else []
        names += [
            f"the {marker.name} marker"
            for id, marker in before.board.markers.items()
            if before.markers[id][space] and (kept is None or not after.markers[id][kept])
        ]
        if before.support[space] and (kept is None or not after.support[kept]):
            names.append(f"the {'Support' if before.support[space] > 0 else 'Opposition'} marker")
        if names:
            text = f"The edited map has no place here for {listing(names, 9)}. Take that off."
            yield Change(before.map.names[space], text, "set_up")


def rescored(before: State, after: State) -> Iterator[Change]:
    return (Change("Tracks", change.text, "set_up") for change in victory_marker_changes(before, after))


def on_map_of(other: Sitting, sitting: Sitting) -> Sitting:
    """The second sitting, moved to the map of the first if theirs differ."""
    if sitting.box and not sitting.box.has_map_of(other.box):
        return played_by(sitting, other.match.rulebook, other.box)
    return sitting


def _with_box(edition: Edition, sitting: Sitting, box: FromTheBox | None, pack: Pack) -> Sitting:
    return sitting if box == sitting.box else played_by(sitting, edition.rulebook_for(box, pack), box)


def with_new_tops(edition: Edition, sitting: Sitting, pack: Pack) -> Sitting:
    """With what the pack knows of any card on show that the game has not been told of."""
    if not (sitting.box and (known := edition.box_in(pack, sitting))):
        return sitting
    return _with_box(edition, sitting, sitting.box.with_tops(known.tops | sitting.box.tops), pack)


def following_the_pack(edition: Edition, before: Sitting, pack: Pack, entered: Mapping[str, str]) -> Outcome:
    """`entered` has the new name of each bot card that went by its place in the box."""
    after = _with_box(edition, before, edition.box_in(pack, before), pack)
    old, state = before.match.state, after.match.state
    for place, name in entered.items():
        if place in state.bot_deck and name in pack.cards:
            state.bot_deck = with_entered(state.bot_deck, place, name)
    changes = (*taken_off(old, state), *rescored(old, state))
    return Outcome(write_snapshot(after), [], Report(FOLLOWS_THE_PACK, changes))
