"""On a phone with its bars, 390x720, nothing that is needed is hidden."""

import pytest
from playwright.sync_api import expect
from web.harness import SHORT_PHONE
from web.test_playing import load, worked_position
from web.test_touch import to_act

_IS_ON_TOP = """(part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const middle = (left + right) / 2;
    return [top + 2, bottom - 2].every((y) => part.contains(document.elementFromPoint(middle, y)));
}"""
_OVERPRINTED = """() => {
    const walker = document.createTreeWalker(document.querySelector(".strip"), NodeFilter.SHOW_TEXT);
    const words = [];
    while (walker.nextNode()) {
        const node = walker.currentNode, range = document.createRange();
        if (!node.data.trim() || node.parentElement.closest(".unseen")) continue;
        range.selectNode(node);
        if (node.parentElement.checkVisibility()) words.push([node.data, range.getBoundingClientRect()]);
    }
    for (const tool of document.querySelectorAll(".bar .icon")) {
        if (tool.checkVisibility()) words.push(["a button", tool.getBoundingClientRect()]);
    }
    const middle = (box) => (box.top + box.bottom) / 2;
    const meet = (a, b) =>
        a.left < b.right - 1 && b.left < a.right - 1 && a.top < middle(b) && middle(b) < a.bottom;
    const pairs = words.flatMap((one, index) => words.slice(0, index).map((other) => [one, other]));
    return [words.length, pairs.filter(([a, b]) => meet(a[1], b[1])).map(([a, b]) => [a[0], b[0]])];
}"""


@pytest.fixture
def phone(device):
    return device(SHORT_PHONE)


def is_in_sight(player, selector):
    """Wholly, with no scrolling and nothing over it."""
    parts = player.page.locator(selector).all()
    return bool(parts) and all(part.evaluate(_IS_ON_TOP) for part in parts)


def test_a_mix_of_troops_and_police_can_be_confirmed_without_scrolling(phone):
    to_act(phone, "arvn", {"hue": {"arvn_police": 1}}).choose("train")
    phone.touch("saigon")
    phone.do("saigon", "cubes")
    for piece, number in (("arvn_troops", 4), ("arvn_police", 2)):
        assert is_in_sight(phone, f"[name='amount.{piece}']")
        phone.page.check(f"[name='amount.{piece}'][value='{number}']")
    assert is_in_sight(phone, "#confirm")
    phone.tap("#confirm")
    assert all(words in phone.text(".checklist") for words in ("Place 4 ARVN Troops", "Place 2 Police"))
    assert is_in_sight(phone, ".checklist .steps")


def test_the_card_pads_readout_stays_in_sight_under_unticked_lines(phone):
    load(phone, worked_position()).tap("#go")
    while not phone.has("#pad"):
        if phone.page.locator("[data-line]").count() > 1:
            phone.tap("[data-line]")
        phone.tap("#go")
    assert phone.page.locator("[data-line]:not(:checked)").count() >= 4
    phone.tap("[data-key='5']")
    assert is_in_sight(phone, "#pad #prompt, #card-search, .matches .best, .keys button")


def test_a_rally_has_most_of_the_screen_for_its_spaces(phone):
    to_act(phone, "vc", {"tay-ninh": {"vc_guerrillas_underground": 3}}).choose("rally")
    for space in ("hue", "tay-ninh"):
        assert phone.page.locator("#map").bounding_box()["height"] >= 360
        phone.touch(space)
        assert is_in_sight(phone, "#sheet button")
        phone.tap("#sheet button")
    assert phone.page.locator("#map").bounding_box()["height"] >= 360


@pytest.mark.parametrize("percent", [100, 150, 200])
def test_large_text_does_not_overprint_the_scores(phone, percent):
    load(phone, worked_position()).tap("#go")
    phone.page.evaluate(f"document.documentElement.style.fontSize = '{percent}%'")
    words, overprinted = phone.page.evaluate(_OVERPRINTED)
    assert (words >= 12, overprinted) == (True, [])
    assert is_in_sight(phone, "#go")
    spills = "(parts) => parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.id)"
    assert phone.page.locator("#panel, .moved > *").evaluate_all(spills) == []


def test_a_long_list_goes_on_in_one_tap_and_says_how_much_lies_below(phone):
    load(phone, worked_position()).tap("#go")
    assert is_in_sight(phone, "#go, #more-lines")
    assert "take all" in phone.text(".checklist") or "leave" in phone.text(".checklist")
    while phone.page.is_enabled("#more-lines"):
        before = phone.text("#more-lines")
        phone.tap("#more-lines")
        expect(phone.page.locator("#more-lines")).not_to_have_text(before, use_inner_text=True)
    assert is_in_sight(phone, ".checklist > li:last-child")
    revision = phone.revision
    phone.tap("#go")
    assert phone.revision == revision + 1


def test_the_long_names_of_gandhis_actions_stay_inside_their_buttons(phone):
    phone.go_to("/new?game=gandhi")
    phone.press("Name and more options")
    phone.page.fill("[name=seed]", "1")
    for box in phone.page.locator("[name=players]").all():
        box.set_checked(box.get_attribute("value") == "congress")
    phone.press("Start")
    if not phone.has(".operations"):
        phone.press("Play until my turn")
    assert "Demonstrate" in phone.text(".operations")
    spills = (
        "(parts) => parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.value)"
    )
    assert phone.page.locator("#dock button").evaluate_all(spills) == []
