import pytest
from support.tables import event, position


@pytest.mark.parametrize("card", [11, 13, 14, 18, 19, 20])
@pytest.mark.parametrize("side", ["unshaded", "shaded"])
def test_a_capability_comes_into_play(card, side):
    assert event(card, side, "us", position())["lasting"] == [{"card": card, "side": side}]


def test_12_unshaded_exposes_guerrillas_abroad_and_takes_a_base_without_a_tunnel():
    start = position(
        {
            "north-vietnam": {"nva_guerrillas_underground": 2, "nva_tunneled_bases": 1},
            "sihanoukville": {"vc_guerrillas_underground": 1, "nva_bases": 2},
            "tay-ninh": {"vc_guerrillas_underground": 1, "nva_bases": 1},
        }
    )
    assert event(12, "unshaded", "us", start)["spaces"] == {
        "north-vietnam": {"nva_guerrillas_active": 2, "nva_tunneled_bases": 1},
        "sihanoukville": {"vc_guerrillas_active": 1, "nva_bases": 1},
        "tay-ninh": {"vc_guerrillas_underground": 1, "nva_bases": 1},
    }


def test_12_shaded_places_a_base_where_there_is_room_and_hides_three_guerrillas():
    start = position(
        {
            "north-vietnam": {"nva_bases": 2},
            "central-laos": {"nva_guerrillas_active": 2},
            "tay-ninh": {"nva_guerrillas_active": 2},
        }
    )
    assert event(12, "shaded", "nva", start, ["tay-ninh", 2])["spaces"] == {
        "north-vietnam": {"nva_bases": 2},
        "central-laos": {"nva_guerrillas_active": 1, "nva_guerrillas_underground": 1, "nva_bases": 1},
        "tay-ninh": {"nva_guerrillas_underground": 2},
    }


def test_15_unshaded_comes_into_play():
    after = event(15, "unshaded", "us", position())
    assert after["lasting"] == [{"card": 15, "side": "unshaded"}]
    assert not after["sequence"]["stay_eligible"]


def test_15_shaded_keeps_the_executing_faction_eligible():
    after = event(15, "shaded", "vc", position())
    assert after["lasting"] == [{"card": 15, "side": "shaded"}]
    assert after["sequence"]["stay_eligible"] == ["vc"]


def test_16_unshaded_adds_aid_and_comes_into_play():
    after = event(16, "unshaded", "arvn", position())
    assert (after["tracks"]["aid"], after["lasting"]) == (30, [{"card": 16, "side": "unshaded"}])


def test_16_shaded_cuts_aid_and_shifts_a_space_with_troops_and_police():
    start = position({"hue": {"us_troops": 1, "arvn_police": 1, "support": 2}, "saigon": {"arvn_police": 1}})
    after = event(16, "shaded", "vc", start)
    assert (after["tracks"]["aid"], after["spaces"]["hue"]["support"], after["lasting"]) == (10, 1, [])


def test_17_unshaded_keeps_the_executing_faction_eligible():
    after = event(17, "unshaded", "arvn", position())
    assert after["lasting"] == [{"card": 17, "side": "unshaded"}]
    assert after["sequence"]["stay_eligible"] == ["arvn"]


def test_17_shaded_trades_an_underground_guerrilla_for_a_base():
    hue = {"us_troops": 2, "us_bases": 1, "arvn_bases": 1, "vc_guerrillas_underground": 1}
    start = position({"hue": hue, "saigon": {"us_bases": 1, "vc_guerrillas_active": 1}})
    after = event(17, "shaded", "nva", start, [{"us_bases": 1}])
    assert (after["spaces"]["hue"], after["casualties"]) == (
        {"us_troops": 2, "arvn_bases": 1},
        {"us_bases": 1},
    )
