from support.toy import ASH, BIRCH, CEDAR, DALE, DOGS, NEIGHBOURS, SHEEP, entry, group, records, scope

from emptychair.bot.pack.moves import MoveTable
from emptychair.bot.play.moves import Mover
from emptychair.core.groups import size
from emptychair.core.spaces import set_of

ANYWHERE = 0b1111
ALL = {}
DOGS_FIRST = ((DOGS,), (SHEEP,))


class Walk:
    """The toy game's route: sheep and dogs go one field, once."""

    kinds = SHEEP | DOGS

    def __init__(self, cells, room):
        self.cells, self.left, self.arrived = cells, room, [0] * len(cells)

    @property
    def spent(self):
        return [space for space, pieces in enumerate(self.arrived) if pieces]

    def sources(self, destination):
        return set_of(NEIGHBOURS[destination])

    def unmoved(self, origin):
        return (self.cells[origin] & self.kinds) - self.arrived[origin]

    def allowed(self, pieces, order):
        return pieces

    def room(self):
        return self.left

    def carry(self, origin, destination, pieces):
        self.cells[origin] -= pieces
        self.cells[destination] += pieces
        self.arrived[destination] += pieces
        self.left -= size(pieces)


def mover(view, *, keep=(), move=(ALL,), room=99, **fields):
    def rows(given):
        return {str(index): {"says": f"row {index}"} | row for index, row in enumerate(given)}

    data = {
        "origin_column": {"most": "sheep"},
        "another_origin": "true",
        "keep": rows(keep),
        "move": rows(move),
    }
    keeps = fields.pop("keeps_what_it_can", False)
    table, walk = entry(MoveTable, data | fields), Walk(view.cells, room)
    return Mover(table, view, walk, DOGS_FIRST, DOGS_FIRST, table.origin_column, keeps_what_it_can=keeps)


def filled(*cells, dice=(), useful_only=False, **table):
    """Ash, Birch and Cedar after a move to Birch, which is the same with and without a trace."""
    views = [scope(*cells, dice=dice, traced=traced) for traced in (True, False)]
    for view in views:
        mover(view, **table).fill(BIRCH, ANYWHERE, useful_only=useful_only)
    assert views[0].cells == views[1].cells
    return views[0].cells[:DALE]


def test_pieces_move_one_at_a_time_in_order_until_the_test_holds():
    after = filled(group(3, 1, wolves=1), move=[{"until": "sheep + dogs >= 2"}])
    assert after == [group(2, wolves=1), group(1, 1), 0]


def test_every_keep_row_is_carried_out_and_counts_what_is_kept_already():
    keep = [{"pieces": "sheep", "until": "sheep"}, {"until": "sheep + dogs >= 2"}]
    assert filled(group(3, 2), keep=keep) == [group(1, 1), group(2, 1), 0]


def test_every_move_row_is_carried_out():
    move = [{"pieces": "sheep", "at_most": 2}, {"pieces": "dogs", "until": "dogs"}]
    assert filled(group(3, 2), move=move)[BIRCH] == group(2, 1)


def test_a_keep_that_cannot_be_met_is_ignored():
    assert filled(group(2, wolves=2), keep=[{"until": "sheep > wolves"}])[BIRCH] == group(2)


def test_a_bot_that_keeps_what_it_can_keeps_all_unless_the_row_is_only_if_possible():
    outnumber, pieces = {"until": "sheep > wolves"}, group(2, wolves=2)
    assert filled(pieces, keep=[outnumber], keeps_what_it_can=True)[BIRCH] == 0
    assert filled(pieces, keep=[outnumber | {"if_possible": True}], keeps_what_it_can=True)[BIRCH] == group(2)


def test_a_row_may_be_for_other_factions_other_times_or_other_destinations():
    for condition in ({"factions": ["blue"]}, {"during": "rain"}, {"toward": "not hill"}):
        assert filled(group(2), keep=[condition])[BIRCH] == group(2)
        assert filled(group(2), move=[condition])[BIRCH] == 0


def test_origins_are_taken_best_first_until_the_destination_has_enough():
    assert filled(group(2), 0, group(3), move=[{"until": "sheep >= 4"}]) == [group(1), group(4), 0]


def test_the_table_decides_whether_to_take_another_origin():
    assert filled(group(2), 0, group(3), another_origin="sheep < 3") == [group(2), group(3), 0]


def test_the_table_can_rule_origins_out():
    assert filled(group(2), 0, group(3, wolves=1), origins="not wolves")[BIRCH] == group(2)


def test_an_origin_with_nothing_wanted_can_be_passed_over():
    table = {"move": [{"pieces": "dogs"}], "another_origin": "false"}
    assert filled(group(1, 1), 0, group(3), **table)[BIRCH] == 0
    assert filled(group(1, 1), 0, group(3), **table, useful_only=True)[BIRCH] == group(dogs=1)


def test_no_more_move_than_the_rules_have_room_for():
    assert filled(group(2), 0, group(3), room=4)[BIRCH] == group(4)


def test_a_row_can_hang_on_a_roll():
    move = [{"when": "1d6 <= origin.sheep"}]
    assert [filled(group(3), move=move, dice=[face])[BIRCH] for face in (3, 4)] == [group(3), 0]


def test_asking_whether_anything_might_move_rolls_and_records_nothing():
    view = scope(group(3), dice=[])
    moving = mover(view, move=[{"when": "1d6 <= origin.sheep"}])
    assert [moving.might_fill(1 << space, ANYWHERE) for space in (BIRCH, CEDAR)] == [True, False]
    assert view.trace.records == []


def test_pieces_that_have_moved_are_the_first_to_stay():
    view = scope(group(2), group(3))
    moving = mover(view, keep=[{"toward": "not hill", "until": "sheep >= 2"}])
    moving.fill(BIRCH, 1 << ASH)
    moving.fill(CEDAR, ANYWHERE)
    assert view.cells == [0, group(2), group(3), 0]


def test_the_trace_says_how_many_each_row_kept_and_sent():
    view = scope(group(3))
    mover(view, keep=[{"at_most": 1}]).fill(BIRCH, ANYWHERE)
    settled = records(view, "keep") + records(view, "send")
    assert [(record["space"], record["number"]) for record in settled] == [("ash", 1), ("birch", 2)]
