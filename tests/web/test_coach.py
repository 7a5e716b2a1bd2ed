from random import Random


def test_a_game_against_thinking_bots_from_set_up_to_coach_and_review(phone):
    page = phone.page
    phone.go_to("/new")
    page.check("[name=level][value=sharp]")
    page.check("[name=no_table][value=on]")
    phone.press("Name and more options")
    assert not page.is_visible("[name='level.us']")
    page.select_option("[name='level.vc']", "expert")
    page.fill("[name=seed]", "2")
    phone.press("Start")
    while not phone.has("#coach"):
        phone.move(Random(0))
        phone.settle()
    revision = phone.revision
    phone.tap("#coach")
    assert phone.has("#play-hint")
    phone.tap("#replies")
    assert "If you Pass" in phone.text("#app")
    phone.tap("#tab-standing")
    assert [phone.text(".standing").count(f"{level} bot") for level in ("sharp", "expert")] == [2, 1]
    assert phone.revision == revision

    phone.tap("#tab-play")
    random = Random(1)
    while phone.move(random):
        pass
    phone.tap("#review")
    assert page.locator(".chart .marked").count() == page.locator("#worst a").count() == 3
    phone.tap("#worst a")
    phone.tap("#try-again")
    assert phone.has("#coach")


def test_the_menu_stays_open_while_a_screen_fills_in(phone):
    def never_final(route):
        page = route.fetch().text()
        route.fulfill(content_type="text/html", body=page.replace("</main>", "<p data-fills-in></p></main>"))

    phone.start(players=["us"])
    while not phone.has("#coach"):
        phone.move(Random(0))
        phone.settle()
    phone.tap("#coach")
    phone.page.route("**/replies*", never_final)
    phone.tap("#replies")
    phone.tap("#menu")
    for _ in range(2):
        phone.page.wait_for_event("response", lambda response: "/replies" in response.url)
    assert phone.page.is_visible("#tab-standing")
    phone.page.unroute_all(behavior="ignoreErrors")


def test_shares_stay_on_one_line_and_why_lists_the_choices_that_were_weighed(phone):
    page = phone.page
    phone.go_to("/new")
    page.check("[name=level][value=expert]")
    page.check("[name=no_table][value=on]")
    phone.press("Name and more options")
    page.fill("[name=seed]", "2")
    phone.press("Start")
    phone.tap("#coach")
    phone.tap("#replies")
    page.wait_for_selector("[data-fills-in]", state="detached", timeout=90_000)
    assert "From 10" in phone.text("#app")
    lines = """(node) => {
        const range = new Range();
        range.selectNodeContents(node);
        return range.getClientRects().length;
    }"""
    assert max(text.evaluate(lines) for text in page.locator(".shares span").all()) > 1
    assert {share.evaluate(lines) for share in page.locator(".shares b").all()} == {1}

    phone.tap("#tab-play")
    phone.choose("pass")
    phone.tap("#go")
    phone.tap("#tab-history")
    phone.press("ARVN: ")
    phone.press("Why?")
    phone.press("The choices that it weighed")
    assert phone.text("#in-full").count(": the best") == 1
    assert " behind" in phone.text("#in-full")
