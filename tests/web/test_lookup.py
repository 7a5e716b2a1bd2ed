"""The search box, on a phone."""

from playwright.sync_api import expect


def test_a_question_is_answered_as_it_is_typed_and_back_returns_to_the_answers(phone):
    phone.start(players=["us"])
    phone.taps = 0
    phone.tap("#lookup")
    assert phone.taps == 1
    expect(phone.page.locator("#sought")).to_be_focused()
    phone.page.keyboard.insert_text("when are marching guerrillas seen")
    expect(phone.page.locator("#found a").first).to_contain_text("more than 3")
    phone.tap("#found a")
    assert phone.text("#headline") == "March"
    phone.page.go_back()
    expect(phone.page.locator("#sought")).to_have_value("when are marching guerrillas seen")

    phone.tap(".score-strip .to-score")
    assert "Total Support" in phone.text("#panel")
    expect(phone.page.locator("#map")).to_be_visible()
