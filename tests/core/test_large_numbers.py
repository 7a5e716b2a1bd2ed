from emptychair.core.reading import parse_json


def test_a_large_whole_number_written_with_a_point_keeps_every_digit():
    assert parse_json("[18446744073709551557.0]") == [18446744073709551557]
