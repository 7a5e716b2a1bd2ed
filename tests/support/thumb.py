"""Someone who can only use what a screen offers, and who counts their taps. It needs no browser."""

import json
from html.parser import HTMLParser
from urllib.parse import urlencode

from emptychair.screens.app import respond
from emptychair.screens.exchange import Request


class _Controls(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found, self.forms, self._form = [], {}, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        control = dict(attributes)
        if tag == "form":
            self._form = control.get("id", len(self.forms))
            self.forms[self._form] = control
        elif tag == "option":
            menu = self.found[-1]
            menu["options"].append(value := control.get("value"))
            if "selected" in control or "value" not in menu:
                menu["value"] = value
        elif tag in ("a", "button", "input", "select"):
            self.found.append({"tag": tag, "form": self._form, "options": [], **control})

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None


class Thumb:
    def __init__(self, visitor, address):
        self._site, self.taps = visitor.site, 0
        self.go_to(address)

    def go_to(self, address, method="GET", body=""):
        shown = respond(self._site, Request(method, address, body.encode(), follows=True))
        assert shown.status == 200, shown.body[-1500:]
        self.address, self.page, self._controls = shown.location or address, shown.body, _Controls(shown.body)

    def find(self, **wanted):
        fitting = (one for one in self._controls.found if wanted.items() <= one.items())
        return next((one for one in fitting if "disabled" not in one), None)

    def tap(self, **wanted):
        """A link, a button, a tick box or one of some choices, found by its attributes."""
        control = self.find(**wanted)
        assert control, f"nothing to tap with {wanted} at {self.address[:80]}"
        self.taps += 1
        if control["tag"] == "a":
            self.go_to(control["href"])
        elif control["tag"] == "button":
            self._send(control)
        elif control["type"] == "checkbox" and "checked" in control:
            del control["checked"]
        else:
            for other in self._controls.found:
                if control["type"] == "radio" and other.get("name") == control["name"]:
                    other.pop("checked", None)
            control["checked"] = None

    def enter(self, name, value):
        """A menu takes two taps. A typed number takes one, and one for each digit."""
        control, text = self.find(name=name), json.dumps(value)
        assert control, f"no field {name}"
        if control.get("type") in ("radio", "checkbox"):
            if control["type"] == "checkbox" or "checked" not in self.find(name=name, value=text):
                self.tap(name=name, value=text)
        elif control["value"] != text:
            assert control["tag"] == "input" or text in control["options"]
            assert control.get("type") != "hidden", f"{name} is not on this screen"
            self.taps += 2 if control["tag"] == "select" else 1 + len(text)
            control["value"] = text

    def _send(self, button):
        form, pairs = self._controls.forms[button["form"]], []
        for one in self._controls.found:
            is_sent = one.get("type") not in ("radio", "checkbox") or "checked" in one
            is_field = one["tag"] in ("input", "select") and one["form"] == button["form"]
            if one.get("value") is not None and "name" in one and ((is_field and is_sent) or one is button):
                pairs.append((one is button, one["name"], one["value"]))
        body = urlencode([(name, value) for _, name, value in sorted(pairs, key=lambda pair: pair[0])])
        action = button.get("formaction", form["action"])
        if button.get("formmethod") == "get":
            self.go_to(f"{action}?{body}")
        else:
            self.go_to(action, "POST", body)
