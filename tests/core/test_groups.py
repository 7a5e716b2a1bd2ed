from hypothesis import given, settings
from hypothesis import strategies as st

from emptychair.core.groups import common, count, kind, kinds_in, size, some, split, take, without
from emptychair.core.spaces import each, holds, set_of

KINDS = A, B, C = kind(0), kind(1), kind(17)
NUMBERS = st.tuples(*[st.integers(0, 84)] * 3)
quick = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def group(*numbers):
    return sum(map(some, numbers, KINDS))


@quick
@given(NUMBERS)
def test_a_group_holds_the_numbers_that_went_into_it(numbers):
    pieces = group(*numbers)
    present = {single: number for single, number in zip(KINDS, numbers, strict=True) if number}
    assert dict(split(pieces)) == present
    assert kinds_in(pieces) == sum(present)
    assert (size(pieces), count(pieces, A | C)) == (sum(numbers), numbers[0] + numbers[2])


@quick
@given(NUMBERS, NUMBERS)
def test_common_and_without_work_kind_by_kind(ours, theirs):
    shared = group(*map(min, ours, theirs))
    assert common(group(*ours), group(*theirs)) == shared
    assert without(group(*ours), group(*theirs)) == group(*ours) - shared


def test_a_group_can_hold_254_pieces():
    assert size(group(200, 50, 4)) == 254


def test_pieces_are_taken_in_order_and_kinds_in_one_tier_take_turns():
    taken = [take(number, group(3, 1, 1), ((C,), (A, B))) for number in (0, 1, 2, 3, 4, 9)]
    assert taken == [0, group(0, 0, 1), group(1, 0, 1), group(1, 1, 1), group(2, 1, 1), group(3, 1, 1)]


@quick
@given(st.sets(st.integers(0, 70)))
def test_a_set_of_spaces_lists_its_members_in_order(members):
    spaces = set_of(members)
    assert list(each(spaces)) == sorted(members) == [space for space in range(71) if holds(spaces, space)]
