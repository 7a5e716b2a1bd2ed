"""A correction in the middle of a turn, when the real table already shows some of that turn's moves."""

from contextlib import suppress

from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError
from emptychair.core.reading import Json
from emptychair.core.report import Report
from emptychair.core.view import Corrected
from emptychair.rules.tabletop.corrections import Correction, carried_back, correct_snapshot
from emptychair.rules.tabletop.edition import Edition
from emptychair.rules.tabletop.following import FOLLOWS_THE_PACK, following_the_pack, on_map_of
from emptychair.rules.tabletop.snapshot import Sitting, write_snapshot


def with_board_of(edition: Edition, snapshot: Json, on_table: Json) -> Sitting:
    """The first snapshot, with the map and the tracks of the second."""
    sitting = edition.read(snapshot, None)
    sitting.match.state.take_board_of(on_map_of(sitting, edition.read(on_table, None)).match.state)
    return sitting


def correct_mid_turn(
    edition: Edition, snapshot: Json, on_table: Json, markers: Json, correction: Json, pack: Pack
) -> Corrected:
    """`snapshot` is from before the turn, and `markers` has the tracks as the table was last told them."""
    wanted = Correction.read(correction)
    if wanted.follows_the_pack:
        outcome = correct_snapshot(edition, snapshot, correction, pack)
        shown, told = (
            following_the_pack(edition, edition.read(one, pack), pack, wanted.entered)
            for one in (on_table, markers)
        )
        lines = [change for change in shown.report.changes if change.heading != "Tracks"]
        lines += [change for change in outcome.report.changes if change.heading == "Tracks"]
        outcome = outcome._replace(report=Report(FOLLOWS_THE_PACK, tuple(lines)))
        return Corrected(outcome, shown.snapshot, told.snapshot, keeps_answers=True)
    start, table = edition.read(snapshot, pack), with_board_of(edition, snapshot, on_table)
    if wanted.acted:
        # The turn ends here, so the cards that it drew and the dice that it rolled stay used.
        so_far = edition.read(on_table, None)
        table.match.state.bot_deck, table.generator = so_far.match.state.bot_deck, so_far.generator
    after = correct_snapshot(edition, write_snapshot(table), correction, pack)
    if wanted.acted:
        return Corrected(after, after.snapshot, after.snapshot, keeps_answers=False)
    carried, earlier = carried_back(correction, table, start), snapshot
    # What the turn itself has placed cannot be taken from before it. The ledger then asks for it again.
    with suppress(UserError):
        earlier = correct_snapshot(edition, snapshot, carried, pack).snapshot
    told_tracks = edition.read(earlier, None)
    state = told_tracks.match.state
    state.tracks |= edition.read(markers, None).match.state.tracks | wanted.position.get("tracks", {})
    return Corrected(
        after._replace(snapshot=earlier), after.snapshot, write_snapshot(told_tracks), keeps_answers=True
    )
