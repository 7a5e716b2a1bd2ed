"""The screens that are used with pieces in the other hand: few taps, and a list that can be relied on."""

from random import Random

from playwright.sync_api import expect
from support.tables import position
from web.test_playing import load, worked_position


def to_act(phone, faction, spaces, **fields):
    load(phone, position(spaces, players=[faction], sequence={"eligible": [faction]}, pivotal=[], **fields))
    phone.taps = 0


def test_the_list_has_the_whole_screen_with_the_map_one_tap_away_and_the_button_in_sight(phone):
    load(phone, worked_position()).tap("#go")
    assert not phone.page.is_visible("#map")
    expect(phone.page.locator("#go")).to_be_in_viewport(ratio=1)
    phone.tap("#show-map")
    first = (
        phone.page.locator(".checklist > li:not([data-light=''])").first.get_attribute("data-light").split()
    )
    expect(phone.page.locator("#map .label.lit")).to_have_count(len(first))


def test_a_tick_shows_on_another_device_and_three_quick_undos_undo_three(device):
    phone, other = device().start(seed=3), device()
    for _ in range(4):
        phone.tap("#go")
    other.page.goto(phone.page.url)
    phone.tap("[data-line]")
    expect(other.page.locator("[data-line]").first).to_be_checked()
    before = phone.revision
    phone.page.click("#undo", click_count=3)
    expect(phone.page.locator("#app")).to_have_attribute("data-revision", str(before + 3))


def test_a_move_made_on_the_table_is_entered_in_the_editor(phone):
    to_act(phone, "arvn", {"hue": {"arvn_police": 1}})
    phone.tap("#by-hand")
    phone.tap("#counts")
    phone.choose("hue")
    phone.tap("[aria-label='More: Police']")
    phone.tap("summary:has-text('Tap each space')")
    phone.choose("saigon")
    phone.tap("[aria-label='More: ARVN Troops']:visible")
    phone.choose("op_only")
    assert not phone.has(".jump")
    phone.tap("#tab-history")
    phone.press("ARVN: Operation Only, played on the table")
    assert all(text in phone.text("#panel") for text in ("1 Police: Available → Hue", "Available → Saigon"))


def test_the_check_keeps_its_place_and_its_ticks_across_a_correction(phone):
    load(phone, worked_position()).tap("#go")
    phone.page.goto(f"{phone.page.url}/check")
    names = phone.page.locator(".checklist b").all_inner_texts()
    phone.tap(".checklist input")
    phone.tap(".checklist a >> nth=1")
    phone.tap("[aria-label='More: Terror or Sabotage']")
    phone.tap("#save")
    assert (len(names), phone.page.locator(".checklist b").all_inner_texts()) == (4, names)
    assert phone.page.locator(".checklist input").first.is_checked()


def test_a_half_filled_form_outlasts_a_move_on_another_device(device):
    phone, other = device().start(seed=3), device()
    other.page.goto(f"{phone.page.url}/correct")
    other.page.fill("[name='position.tracks.patronage']", "44")
    phone.tap("#go")
    expect(other.page.locator("#app")).to_have_attribute("data-revision", str(phone.revision))
    assert other.page.input_value("[name='position.tracks.patronage']") == "44"


def test_the_dice_of_one_roll_are_on_one_screen(phone):
    phone.start(real=["dice"], seed=2)
    while not phone.has("#roll"):
        phone.tap("#go, #answer button")
    before, dice = phone.revision, phone.page.locator("#roll [role=radiogroup]").count()
    for die in range(dice):
        phone.tap(f"[name='die.{die}'][value='2']")
    assert (dice > 1, phone.revision) == (True, before + 1)


def test_without_a_table_the_bots_play_until_my_turn_and_a_log_tells_of_it(phone):
    phone.page.goto(f"{phone.url}/new")
    phone.tap("[name=no_table][value=on]")
    phone.press("Name and more options")
    phone.page.fill("[name=seed]", "4")
    phone.press("Start")
    phone.tap("#go")
    while not phone.has("button[value=pass]"):
        phone.move(Random(0))
        phone.settle()
    assert phone.has("#log li")
    phone.tap("#show-boxes")
    assert "Casualties" in phone.text(".trays")
    assert not phone.has("[data-line]")
    phone.tap("#aid")
    assert "Air Lift" in phone.text("#panel")
