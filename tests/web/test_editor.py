"""The pack editor on a phone."""


def drawn(phone):
    phone.page.wait_for_selector("#drawing:not([aria-busy]) li")


def tap_part(phone, within, words):
    phone.page.locator(f"{within} button", has_text=words).first.click()
    drawn(phone)


def test_an_unread_step_is_finished_by_tapping_its_parts(phone):
    page = phone.page
    phone.go_to("/packs/arjuna/card")
    page.fill(
        "textarea", "Card Q, Raj, AN 3\nDeploy:\n1. Place one Troop even in Cities, max 2\n2. Place cubes"
    )
    page.wait_for_selector("#drawing .warning:has-text('cannot account for')")
    tap_part(phone, ".built-sentence", "Place")
    tap_part(phone, ".built-options", "Place Sepoys")
    tap_part(phone, ".built-sentence", "City")
    tap_part(phone, ".built-parts", "Where not")
    page.fill("#own-words", "2+ Unrest")
    page.press("#own-words", "Enter")
    drawn(phone)
    assert page.input_value("textarea").splitlines()[2:] == [
        "1. Place Sepoys, where City, except where 2+ Unrest, max 2",
        "2. Place cubes",
    ]
    assert phone.text(".built-sentence").startswith("Place Sepoys in up to 2 spaces that are a City and ")
    assert not phone.has("#drawing .warning")
