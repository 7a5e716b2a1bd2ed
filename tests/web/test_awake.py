"""The screen stays on during a game, and its switch never says so falsely."""

from playwright.sync_api import expect

_WAKE_LOCK = """window.held = 0;
if (navigator.wakeLock) navigator.wakeLock.request = async () => {
    if (window.isSavingPower) throw new DOMException("", "NotAllowedError");
    held++;
    return (window.last = {release: () => held--});
};"""
_OLD_IOS_HOME_SCREEN = "navigator.standalone = true; delete window.Iterator;"


def at_the_switch(phone, script=""):
    phone.page.add_init_script(_WAKE_LOCK + script)
    phone.start()
    phone.page.goto(phone.page.url.partition("?")[0] + "/settings")
    return phone.page.locator("#awake")


def test_the_screen_stays_awake_in_a_game_unless_that_is_switched_off(phone):
    switch = at_the_switch(phone, "navigator.standalone = true;")
    seen = []
    for _ in range(3):
        seen.append((phone.page.evaluate("held"), switch.is_checked()))
        phone.tap("#awake")
    assert seen == [(1, True), (0, False), (1, True)]
    phone.tap("#awake")
    phone.page.evaluate("history.pushState(null, '', '/'), dispatchEvent(new PopStateEvent('popstate'))")
    phone.page.wait_for_selector("#app:not([data-game])")
    assert phone.page.evaluate("held") == 0


def test_a_lock_that_is_refused_or_taken_back_shows_as_off_until_it_is_granted_again(phone):
    switch = at_the_switch(phone, "window.isSavingPower = true;")
    expect(switch).not_to_be_checked()
    assert "refused" in phone.text("#awake-note")
    phone.page.evaluate("isSavingPower = false")
    phone.tap("#awake")
    assert (phone.page.evaluate("held"), switch.is_checked(), phone.text("#awake-note")) == (1, True, "")
    phone.page.evaluate("last.release(), last.onrelease()")
    expect(switch).not_to_be_checked()
    phone.page.evaluate("document.dispatchEvent(new Event('shown'))")
    assert (phone.page.evaluate("held"), switch.is_checked()) == (1, True)


def test_a_home_screen_app_before_ios_18_4_is_told_that_it_cannot(phone):
    phone.page.add_init_script(_OLD_IOS_HOME_SCREEN)
    switch = at_the_switch(phone)
    assert (switch.is_checked(), switch.is_disabled()) == (False, True)
    assert "iOS 18.4" in phone.text("#awake-note")
