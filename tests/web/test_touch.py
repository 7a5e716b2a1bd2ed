"""A player's turn on the board, at 390x720. Taps count from the turn's first screen until it is done."""

import pytest
from support.tables import position
from web.harness import LAPTOP, SHORT_PHONE
from web.test_playing import load, nva_player

HOMES = {id: {"us_troops": 4} for id in ["saigon", "hue", "kontum"]}
BATTLES = {key: {"us_troops": 1, "nva_troops": 4} for key in ["tay-ninh", "binh-dinh"]}


@pytest.fixture
def phone(device):
    return device(SHORT_PHONE)


def to_act(player, faction, spaces, **fields):
    load(player, position(spaces, players=[faction], sequence={"eligible": [faction]}, pivotal=[], **fields))
    player.taps = 0
    return player


def to_phase(player, faction, spaces, phase):
    """The first screen of a phase of the Coup Round."""
    to_act(player, faction, spaces, card=125, leaders=[])
    while phase not in player.text("#go"):
        player.tap("#go")
        while player.has("button[value=done]"):
            player.choose("done")
    player.taps = 0
    player.tap("#go")


def move(player, origin, destination, number=None):
    player.touch(origin)
    if number:
        player.tap(f"#hand [type=radio][value='{number}']")
    player.touch(destination)


def finish(player):
    if not player.has("#go"):
        player.choose("done")
    assert player.has("#go")


def holds(player, space):
    """What a screen reader is told of a space."""
    if player.has("#show-map[aria-pressed=false]:visible"):
        player.page.click("#show-map")
    return player.page.get_attribute(f".label[data-space={space}]", "aria-label")


def lit_up(player):
    labels = player.page.locator(".label.legal").all()
    return {
        label.get_attribute("data-space"): "".join(label.locator(".cost").all_text_contents())
        for label in labels
    }


def test_an_air_lift_of_five_troops_from_two_spaces(phone):
    to_act(phone, "us", HOMES | BATTLES).choose("air_lift")
    move(phone, "saigon", "tay-ninh", 3)
    phone.touch("hue")
    phone.tap("[aria-label$='Straight to Tay Ninh'] button:text-is('2')")
    phone.choose("done")
    assert phone.taps <= 7
    assert ("6 US Troops" in holds(phone, "tay-ninh"), "2 US Troops" in holds(phone, "hue")) == (True, True)


def test_a_commitment_that_places_six_troops_in_two_spaces_and_withdraws_two(phone):
    to_phase(phone, "us", HOMES, "Commitment")
    for number, space in ((4, "hue"), (2, "kontum")):
        phone.tap(f"[aria-label='US Troops, From Available'] a:text-is('{number}')")
        phone.touch(space)
    phone.touch("saigon")
    phone.tap("#hand [type=radio][value='2']")
    phone.choose("available")
    finish(phone)
    assert phone.taps <= 9
    for space, number in {"hue": 8, "kontum": 6, "saigon": 2}.items():
        assert f"{number} US Troops" in holds(phone, space)


def test_an_assault_in_two_spaces_with_an_air_lift_of_two_groups(phone):
    to_act(phone, "us", HOMES | BATTLES).choose("assault")
    phone.choose("air_lift")
    move(phone, "saigon", "tay-ninh")
    move(phone, "hue", "binh-dinh", 3)
    phone.choose("done")
    phone.do("tay-ninh")
    phone.do("binh-dinh")
    finish(phone)
    assert "Air Lift to Tay Ninh and Binh Dinh; Assault in Tay Ninh and Binh Dinh" in phone.text("#panel")
    assert phone.taps <= 11


def test_a_march_into_five_spaces_from_six_origins_with_infiltrate_in_two(phone):
    moves = {
        "north-vietnam": "quang-tri-thua-thien",
        "central-laos": "quang-tri-thua-thien",
        "southern-laos": "pleiku-darlac",
        "the-fishhook": "phuoc-long",
        "the-parrots-beak": "tay-ninh",
        "sihanoukville": "kien-giang-an-xuyen",
    }
    spaces = {origin: {"nva_troops": 3} for origin in moves}
    to_act(phone, "nva", spaces | {id: {"nva_bases": 1} for id in ["northeast-cambodia", "kien-phong"]})
    phone.choose("march")
    for origin, destination in moves.items():
        move(phone, origin, destination)
    phone.choose("infiltrate")
    for space in ("northeast-cambodia", "kien-phong"):
        phone.touch(space)
        phone.tap("#sheet [name=answers] >> nth=-1")
    finish(phone)
    assert "Infiltrate in Northeast Cambodia and Kien Phong" in phone.text("#panel")
    assert phone.taps <= 21


def test_a_train_in_three_spaces_with_pacify_and_govern_in_two(phone):
    held = {"arvn_troops": 1, "arvn_police": 1}
    governed = {id: {"arvn_police": 1, "support": 1} for id in ["binh-dinh", "kien-phong", "khanh-hoa"]}
    to_act(phone, "arvn", dict.fromkeys(["hue", "saigon", "kontum"], held) | governed).choose("train")
    for space in ("hue", "saigon", "kontum"):
        phone.touch(space)
        phone.do(space, "cubes", {"arvn_troops": 6})
    phone.touch("hue")
    phone.do("hue", "pacify", 2)
    phone.choose("govern")
    for space in ("binh-dinh", "kien-phong"):
        phone.do(space, "aid")
    finish(phone)
    assert "Govern in Binh Dinh and Kien Phong" in phone.text("#panel")
    assert phone.taps <= 13


def test_a_redeploy_of_three_groups(phone):
    moves = {"tay-ninh": "saigon", "binh-dinh": "hue", "kien-phong": "saigon"}
    to_phase(phone, "arvn", {origin: {"arvn_troops": 3} for origin in moves}, "Redeploy")
    for origin, destination in moves.items():
        move(phone, origin, destination)
    finish(phone)
    assert "Commitment" in phone.text("#go")
    assert phone.taps <= 8


def test_a_rally_in_three_spaces_with_bases(phone):
    load(phone, nva_player()).taps = 0
    phone.choose("rally")
    for space in ("northeast-cambodia", "sihanoukville", "southern-laos"):
        phone.touch(space)
        phone.tap("#sheet [value*='\"guerrillas\"']:has-text('2')")
    assert "NVA Resources: 10 → 7" in phone.text(".tallies")
    finish(phone)
    assert "Rally in Northeast Cambodia, Sihanoukville and Southern Laos" in phone.text("#panel")
    assert phone.taps <= 8


def test_a_stack_lights_up_its_neighbours_with_what_each_costs_and_one_undo_takes_a_move_back(phone):
    to_act(phone, "vc", {key: {"vc_guerrillas_underground": 2} for key in ["hue", "quang-nam"]}).choose(
        "march"
    )
    phone.touch("hue")
    assert lit_up(phone) == {"quang-tri-thua-thien": "1", "loc-hue-da-nang": "", "loc-hue-khe-sanh": ""}
    phone.touch("quang-tri-thua-thien")
    phone.touch("quang-nam")
    assert [lit_up(phone)[space] for space in ("quang-tri-thua-thien", "da-nang")] == ["paid", "1"]
    phone.tap("#undo")
    assert "2 Underground VC Guerrillas" in holds(phone, "hue")


def test_spaces_that_cost_the_same_show_the_score_that_each_can_change(phone):
    supports = {"saigon": 1, "hue": 0, "kien-phong": -2, "ba-xuyen": -1}
    spaces = {id: {"vc_guerrillas_underground": 1, "support": level} for id, level in supports.items()}
    to_act(phone, "vc", spaces).choose("terror")
    assert lit_up(phone) == {"saigon": "US −6", "hue": "VC +2", "kien-phong": "", "ba-xuyen": "VC +1"}
    assert phone.text("#prompt").endswith("which costs 1")


def test_the_destination_may_come_first(phone):
    to_act(phone, "vc", {"hue": {"vc_guerrillas_underground": 3}, "saigon": {"vc_guerrillas_active": 1}})
    phone.choose("march")
    phone.touch("quang-tri-thua-thien")
    phone.tap("[aria-label$='From Hue'] button:text-is('2')")
    assert "2 Underground VC Guerrillas" in holds(phone, "quang-tri-thua-thien")


def test_pieces_are_dragged_between_spaces_and_boxes_and_fall_back_from_anywhere_else(device):
    laptop = device(LAPTOP)
    to_phase(laptop, "us", HOMES, "Commitment")

    def drag(start, end):
        laptop.page.locator(start).first.drag_to(laptop.page.locator(end).first, steps=3)
        laptop.settle()

    troops = ".label[data-space={}] [data-piece=us_troops]".format
    before = laptop.revision
    drag(troops("hue"), ".label[data-space=tay-ninh]")
    assert (laptop.revision, laptop.has(".lifted")) == (before, False)
    drag(troops("hue"), ".label[data-space=kontum]")
    drag(troops("saigon"), ".box[data-box=available]")
    drag(".box [data-piece=us_bases]", ".label[data-space=hue]")
    assert "8 US Troops" in holds(laptop, "kontum")
    assert ("Troops" in holds(laptop, "saigon"), "1 US Base" in holds(laptop, "hue")) == (False, True)


def test_a_keyboard_moves_pieces_and_reaches_the_reason_for_a_closed_space(device):
    laptop = to_act(
        device(LAPTOP), "vc", {key: {"vc_guerrillas_underground": 3} for key in ["hue", "saigon"]}
    )
    laptop.choose("march")

    def press(*keys):
        for key in keys:
            laptop.page.keyboard.press(key)
            laptop.settle()

    def tab_to(selector):
        for _ in range(40):
            press("Tab")
            if laptop.has(f"{selector}:focus"):
                return
        raise AssertionError(f"Tab never reaches {selector}")

    tab_to(".label[data-space=hue]")
    press("Enter")
    tab_to("#hand [type=radio]")
    press("ArrowRight")
    tab_to(".label[data-space=quang-tri-thua-thien]")
    assert holds(laptop, "quang-tri-thua-thien").endswith("can be chosen; costs 1")
    press("Enter")
    assert "1 Underground VC Guerrilla" in holds(laptop, "quang-tri-thua-thien")
    tab_to(".label[data-space=hue]")
    press(*["ArrowLeft"] * 6, "Enter")
    assert "next to it" in laptop.text("#refusal")


def test_the_same_gesture_corrects_the_board(phone):
    to_act(phone, "us", HOMES | BATTLES).touch("tay-ninh")
    phone.tap("#shift")
    phone.tap("#hand [name='amount.nva_troops'][value='3']")
    phone.tap("#hand [name='amount.us_troops'][value='0']")
    phone.touch("north-vietnam")
    phone.touch("hue")
    phone.choose("casualties")
    phone.tap("#show-boxes")
    assert phone.has("[data-box=casualties] [aria-label='4 US Troops']")
    phone.tap(".box [data-piece=arvn_police]")
    phone.tap("#hand [type=radio][value='2']")
    phone.touch("hue")
    assert holds(phone, "hue") == "Hue, COIN Control, 2 Police"
    assert holds(phone, "north-vietnam") == "North Vietnam, NVA Control, 3 NVA Troops"


def test_a_turn_played_on_the_table_is_repeated_by_touch_and_saved_as_its_action(phone):
    to_act(phone, "us", {"hue": {"us_troops": 2}, "kontum": {"irregulars_active": 1}}).tap("#by-hand")
    move(phone, "hue", "saigon")
    phone.touch("kontum")
    phone.choose("casualties")
    assert phone.has("[data-box=casualties] [aria-label='1 Irregular']")
    assert "2 US Troops" in holds(phone, "saigon")
    phone.choose("op_only")
    assert not phone.has(".checklist .in-space")
    phone.tap("#tab-history")
    assert "Operation Only, played on the table" in phone.text("#panel")


def test_a_space_keeps_the_focus_when_the_map_zooms_away_from_it(device):
    laptop = to_act(device(LAPTOP), "us", HOMES)
    label = laptop.page.locator(".label[data-space=north-vietnam]")
    label.focus()
    for _ in range(3):
        is_shown = label.evaluate(
            """label => {
                document.querySelector("#zoom-in").click();
                return label.checkVisibility({ visibilityProperty: true });
            }"""
        )
        assert is_shown
    laptop.page.wait_for_function("() => !document.querySelector('.label.unplaced')")
    assert laptop.has(".label[data-space=north-vietnam]:focus")
