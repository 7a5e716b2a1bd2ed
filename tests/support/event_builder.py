"""An owner at the Event builder, who taps buttons by their words, with no browser."""

import re
from html import unescape

_BUTTON = (
    r'(?s)data-built="([^"]+)"|'
    r'<button type="button" data-part="(\w+)"(?: data-value="([^"]*)")?[^>]*>([^<]*)<'
)


class EventScreen:
    def __init__(self, visitor, address):
        self._visitor, self.body = visitor, visitor.get(address).body
        self._action = unescape(re.search(r'action="([^"]+)" class="stack previewed"', self.body)[1])
        head = self.body.partition('id="drawing"')[0].rpartition("<form")[2]
        self._fields = {
            name: unescape(value) for name, value in re.findall(r'name="(\w+)" value="([^"]*)"', head)
        }

    def buttons(self):
        """Each one's words, with the fields that it sends."""
        place, found = "", []
        for button in re.finditer(_BUTTON, self.body):
            if button[1]:
                place = button[1]
                continue
            value = {} if button[3] is None else {"value": unescape(button[3])}
            found.append((unescape(button[4]), {"step": place, "part": button[2]} | value))
        return found

    def tap(self, *labels):
        """Of two buttons with the same words, the last is tapped."""
        for label in labels:
            buttons = dict(self.buttons())
            assert label in buttons, list(buttons)
            self.send(**buttons[label])
        return self

    def type(self, words):
        panel = next(
            fields
            for _, fields in self.buttons()
            if f'id="use-words" data-part="{fields["part"]}"' in self.body
        )
        place = re.findall(r'data-built="([^"]+)"', self.body.partition('id="use-words"')[0])[-1]
        return self.send(step=place, part=panel["part"], value=words)

    def send(self, **fields):
        shown = self._post(preview="on", **fields)
        assert shown.status == 200, re.search('id="error".*', shown.body)[0]
        self.body = shown.body
        return self

    def sentences(self):
        sentences = re.findall(r'(?s)<div class="built-sentence">(.*?)</div>', self.body)
        return [" ".join(unescape(re.sub(r"<[^>]+>", " ", one)).split()) for one in sentences]

    def save(self, **fields):
        return self._post(**fields)

    def _post(self, **fields):
        text = unescape(re.search(r'id="new-text" value="([^"]*)"', self.body)[1])
        return self._visitor.post(self._action, **self._fields | {"text": text} | fields)
