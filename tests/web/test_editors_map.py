"""The map in the pack editor."""

from playwright.sync_api import expect
from web.harness import Server


def test_a_new_space_is_placed_and_joined_by_taps_and_the_drawing_follows_at_once(device, tmp_path):
    with Server(tmp_path) as server:
        phone = device(at=server)
        page = phone.page
        phone.go_to("/packs/arjuna/box/space:")
        page.fill("[name=name]", "Goa & <Diu>")
        page.select_option("[name=kind]", label="City")
        page.locator("#map").scroll_into_view_if_needed()
        box = page.locator("#map").bounding_box()
        x, y = box["x"] + box["width"] * 0.15, box["y"] + box["height"] * 0.8
        page.mouse.click(x, y)
        page.wait_for_selector("#map:not([aria-busy])")
        city = page.locator(".ground.disc[data-space=added-1] .fill").bounding_box()
        assert abs(city["x"] + city["width"] / 2 - x) < 2 > abs(city["y"] + city["height"] / 2 - y)
        expect(page.locator(".label[data-space=added-1] .name")).to_have_text("Goa & <Diu>")
        assert not page.get_attribute(".link", "d")

        phone.tap(".label[data-space=mysore]")
        expect(page.locator(".link")).not_to_have_attribute("d", "")
        phone.tap("#save")
        assert "Next to Mysore" in phone.text("a:has-text('Goa'):visible")
        phone.tap(".label[data-space=added-1]")
        phone.tap("#ask_to_remove")
        phone.tap("#remove")
        assert (phone.has(".label[data-space=mysore]"), phone.has("[data-space=added-1]")) == (True, False)
