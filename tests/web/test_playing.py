"""Games played through the page alone, in a real browser."""

import json
from random import Random

import pytest
from playwright.sync_api import expect
from web.harness import LAPTOP, PHONE, SHORT_PHONE

from emptychair.table.demo import worked_turn


def load(player, position, name="position.json"):
    player.page.goto(player.url)
    file = {"name": name, "mimeType": "application/json", "buffer": json.dumps(position).encode()}
    player.page.set_input_files("#import", file)
    player.page.wait_for_selector("[data-game]")
    return player.go_on()


def worked_position(**fields):
    """NVA is due to act, on card 41, and no Pivotal Event can come first."""
    return worked_turn("trung").before | {"pivotal": []} | fields


def nva_player():
    position = worked_position(players=["nva"])
    spaces = position["spaces"] | {"the-fishhook": {}, "the-parrots-beak": {}}
    return position | {"spaces": spaces, "tracks": position["tracks"] | {"nva_resources": 10}}


@pytest.mark.parametrize(("size", "faction"), [(PHONE, "vc"), (LAPTOP, "us")], ids=["phone", "laptop"])
def test_a_whole_short_game(device, size, faction):
    player, random = device(size).start([faction], seed=11, play_on=True), Random(1)
    for _ in range(1500):
        if not player.move(random):
            break
    assert player.text(".result h2").endswith("wins")
    assert player.page.locator(".result polyline").count() == 4
    assert player.page.locator(".result text:text-is('Coup')").count() == 3


def test_a_game_starts_in_two_taps(phone):
    phone.page.goto(phone.url)
    phone.press("New game")
    phone.press("Start")
    assert (phone.taps, phone.text("#headline")) == (2, "Set up the Short scenario")


def test_a_bot_turn_is_one_tap_and_its_reasons_one_more(phone):
    load(phone, worked_position())
    phone.tap("#go")
    assert phone.text("#headline").startswith("NVA")
    phone.tap("#show-map")
    assert phone.has("#map .label.lit")
    assert phone.page.locator(".checklist li a").count() == phone.page.locator("li:has(.holds)").count() > 0
    phone.tap(".checklist a")
    phone.tap("#in-full > summary")
    assert phone.has(".because")
    assert phone.has(".path .taken")
    assert "Eligibility chart" in phone.text("#panel")


def test_the_lesson_leads_to_why_which_draws_the_card_and_lights_what_each_row_left(phone):
    phone.page.goto(phone.url)
    phone.press("Learn to play")
    while phone.has("#lesson-next"):
        phone.tap("#lesson-next")
    phone.choose("train")
    phone.touch("pleiku-darlac")
    phone.do("pleiku-darlac", "cubes", {"arvn_police": 6})
    while not phone.has("#lesson-why"):
        phone.tap(next(filter(phone.has, ("#lesson-show", "#lesson-next", "#go"))))
    phone.tap("#lesson-why")
    phone.touch("southern-laos")
    phone.tap("#in-full > summary")
    assert phone.text(".path .go.taken") == "Draw another card"
    assert phone.has(".path .untaken")
    assert phone.has(".path [aria-label='Die showing 5']")
    row = phone.page.locator(".column[open] button[data-light]:not(.idle)").nth(1)
    row.click()
    lit = {label.get_attribute("data-space") for label in phone.page.locator(".label.lit").all()}
    assert lit == {*row.get_attribute("data-light").split()}
    assert "southern-laos" in lit

    phone.tap("#overrule")
    phone.touch("central-laos")
    phone.tap("#take-it")
    assert "Central Laos, in place of Southern Laos" in phone.text("#dock .lasting-offer")


def test_a_squeezed_map_leaves_out_no_pieces(device):
    phone = device(SHORT_PHONE)
    phone.page.goto(phone.url)
    phone.press("Learn to play")
    while phone.has("#lesson-next"):
        phone.tap("#lesson-next")
    occupied = phone.page.locator(".label:has(.pile)").count()
    phone.choose("train")
    assert phone.has(".label.faded")
    assert phone.page.locator(".label:has(.pile)").count() == occupied > 20


def test_the_map_answers_and_anything_greyed_says_why(device):
    laptop = load(device(LAPTOP), nva_player())
    laptop.choose("rally")
    laptop.tap("#dock .greyed:has-text('Done')")
    assert laptop.text("#toast").startswith("Done: ")
    laptop.touch("saigon")
    assert "Support" in laptop.text("#refusal")
    laptop.touch("loc-hue-da-nang")
    assert laptop.text("#refusal").startswith("Rally needs")
    laptop.touch("phuoc-long")
    laptop.do("phuoc-long")
    assert "Place 1 NVA Guerrilla" in laptop.text(".checklist > li:has(b:text('Phuoc Long'))")


def test_one_tap_is_one_undo(phone):
    load(phone, nva_player())
    phone.choose("rally")
    phone.tap("#undo")
    assert phone.text("#prompt").endswith("What do you do?")


def test_on_a_phone_a_bots_moves_stay_in_view_until_the_player_is_ready(phone):
    position = worked_position(players=["vc"], sequence={"eligible": ["nva", "vc"]})
    load(phone, position | {"tracks": position["tracks"] | {"vc_resources": 5}}).tap("#go")
    expect(phone.page.locator(".checklist li").first).to_be_in_viewport()
    phone.tap("#go")
    expect(phone.page.locator("#prompt")).to_be_visible()
    expect(phone.page.locator(".card-now").first).to_be_in_viewport()


def test_a_patched_map_is_the_same_as_a_fresh_one(device):
    laptop, random = device(LAPTOP).start(["vc"], seed=3), Random(2)
    drawn = """() => [...document.querySelectorAll(".labels *")].map((part) =>
        [part.getAttribute("d"), part.textContent,
            [...part.classList].filter((name) => name != "pointed").sort()])"""
    for _ in range(3):
        for _ in range(8):
            laptop.move(random)
        laptop.settle()
        patched = laptop.page.evaluate(drawn)
        laptop.page.reload()
        assert patched == laptop.page.evaluate(drawn)


def test_undo_says_what_to_put_back_and_redo_returns(phone):
    load(phone, worked_position())
    before = phone.text(".strip")
    phone.tap("#go")
    after = phone.text(".strip")
    phone.tap("#undo")
    assert "NVA to Eligible" in phone.text(".jump")
    assert phone.text(".strip") == before != after
    phone.tap("#redo")
    assert phone.text(".strip") == after


def test_a_correction_by_tapping_a_space_keeps_the_other_branch(device):
    laptop = load(device(LAPTOP), worked_position())
    laptop.tap("#go")
    played = laptop.text("#headline")
    laptop.tap("#undo")
    laptop.tap(".label[data-space=hue] .name")
    assert "Quang Tri" in laptop.text("#panel")
    laptop.press("Correct this space")
    laptop.tap("[aria-label='More: Police']")
    laptop.tap("#save")
    assert "1 Police: Available → Hue" in laptop.text("#panel")
    laptop.tap("#tab-history")
    laptop.tap("#branches summary")
    laptop.press(played)
    assert "1 turn after turn 0, played" in laptop.text("#panel")
    laptop.press(played)
    laptop.tap("[name=turn]")
    assert "Remove 1 Police to Available" in laptop.text(".jump >> nth=-1")


def test_an_impossible_correction_is_refused_and_the_form_kept(phone):
    load(phone, worked_position())
    phone.page.goto(phone.page.url + "/spaces/saigon/correct")
    phone.page.fill("[name$=us_bases]", "3")
    phone.tap("#save")
    assert phone.text("#toast") == "No US Base is Available. Take it from its old space first."
    assert (phone.revision, phone.page.input_value("[name$=us_bases]")) == (0, "3")


def test_the_table_check_leads_to_a_correction_of_just_one_track(phone):
    load(phone, worked_position())
    phone.tap("#tab-settings")
    phone.tap("#check")
    phone.press("Something differs")
    assert "Aid: 30" in phone.text(".checklist")
    phone.press("Something differs")
    phone.press("Correct something else")
    phone.tap("#save")
    assert phone.text("#toast") == "Nothing was changed"
    phone.tap("[aria-label='Fewer: Aid']")
    phone.tap("#save")
    phone.tap("#matches")
    assert phone.text("#headline") == "Correction: Aid"


def test_an_exported_game_imports_with_its_history(phone):
    load(phone, worked_position()).tap("#go")
    played = phone.text("#headline")
    phone.tap("#tab-settings")
    phone.tap("#saved-game summary")
    with phone.page.expect_download() as download:
        phone.tap("#export")
    phone.tap("#delete summary")
    phone.tap("#delete button")
    load(phone, json.loads(download.value.path().read_bytes()), "again.json")
    assert (phone.page.text_content("h1"), phone.text("#headline")) == ("again", played)
    assert phone.page.is_enabled("#undo")


def test_real_cards_by_number_pad_and_by_title_then_real_dice(phone):
    phone.start(real=["events", "dice"]).tap("#go")
    for key in "41":
        phone.tap(f"[data-key='{key}']")
    phone.tap("#take-card")
    phone.page.fill("#card-search", "brinks")
    phone.choose("97")
    while phone.has(".faces"):
        phone.tap(".faces [value='5']")
    assert phone.text(".card-now") == "Card 41 Bombing Pause Next: Brinks Hotel"
    phone.tap("#go")
    while phone.has("#answer"):
        dice = ":is(.rolled, #roll) [type=radio][value='5']"
        for die in phone.page.locator(dice).all()[:-1]:
            die.check()
        if phone.has(dice):
            phone.tap(f"{dice} >> nth=-1")
        else:
            phone.tap(".faces [value='5']" if phone.has(".faces") else "button[name=answer]")
    phone.tap("#why")
    assert {die.get_attribute("aria-label") for die in phone.page.locator(".die").all()} == {"Die showing 5"}


def test_two_devices_stay_in_step(phone, device):
    load(phone, worked_position())
    laptop = device(LAPTOP)
    laptop.page.goto(phone.page.url)
    phone.tap("#go")
    expect(laptop.page.locator("#headline")).to_have_text(phone.text("#headline"))
    laptop.tap("#undo")
    expect(phone.page.locator(".jump")).to_contain_text("Undone")


def test_the_map_pans_and_pinches_by_touch(phone):
    load(phone, worked_position()).tap("#show-map")
    touch, box = phone.page.context.new_cdp_session(phone.page), phone.page.locator("#map").bounding_box()

    def gesture(*steps):
        for kind, xs in zip(("touchStart", "touchMove", "touchEnd"), (*steps, ()), strict=True):
            points = [{"x": x, "y": box["y"] + 100, "id": id} for id, x in enumerate(xs)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return phone.page.locator(".under .land").bounding_box()

    before = phone.page.locator(".under .land").bounding_box()
    pinched = gesture((170, 220), (120, 270))
    assert pinched["width"] > 1.3 * before["width"]
    assert gesture((200,), (140,))["x"] < pinched["x"]
    assert "/spaces" not in phone.page.url
