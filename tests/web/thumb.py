"""The thumb of `support.thumb`, on a real page. The same steps can then be counted in a browser."""

import json

_IS_IN_SIGHT = """(label) => {
    const { x, y, width, height } = (label.querySelector(".item") ?? label).getBoundingClientRect();
    return label.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def open_space(player, space):
    label = player.page.locator(f".label[data-space={space}]")
    if label.evaluate(_IS_IN_SIGHT):
        return player.touch(space)
    # A finger would drag the map to it first. The keyboard does that by itself.
    label.press("Enter")
    player.taps += 1
    return player.settle()


def _selector(tag="", **attributes):
    wanted = "".join(f"[{name}={json.dumps(value)}]" for name, value in attributes.items())
    return f"#app {tag}{wanted}:not(:disabled)"


class BrowserThumb:
    """`player` counts the taps."""

    def __init__(self, player):
        self._player, self._page = player, player.page

    def find(self, **wanted):
        return self._player.has(_selector(**wanted))

    def tap(self, **wanted):
        if wanted.get("name") == "at" and self._player.has(f"button[hidden][data-about='{wanted['value']}']"):
            open_space(self._player, wanted["value"])
        else:
            self._player.tap(_selector(**wanted))

    def enter(self, name, value):
        """A menu takes two taps. A typed number takes one, and one for each digit."""
        field, text = self._page.locator(_selector(name=name)).first, json.dumps(value)
        kind, held = field.evaluate("field => [field.type, field.value]")
        if kind in ("radio", "checkbox"):
            if kind == "checkbox" or not self._player.has(f"{_selector(name=name, value=text)}:checked"):
                self.tap(name=name, value=text)
        elif held != text and kind == "select-one":
            field.select_option(value=text)
            self._player.taps += 2
        elif held != text:
            field.fill(text)
            self._player.taps += 1 + len(text)
