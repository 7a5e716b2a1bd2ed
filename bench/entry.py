"""Counts the taps that it takes to enter a whole bot on a phone, beside typing or pasting its text.

Run it as `python bench/entry.py`. It needs Chromium on PATH. The bot is made up, and has Trưng's size.
"""

import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from support import printed_bot
from web.harness import PHONE, Player, Server, launch

from emptychair.games.shelf import Shelf
from emptychair.table.packs.own_pack import OwnPack


class Typist(Player):
    characters = 0

    def paste(self, name, text):
        """A tap puts the cursor in the box. A new text first takes two more, to select the old one."""
        field = f"[name={name}]"
        self.taps += 2 * bool(self.page.input_value(field))
        self.tap(field)
        self.page.fill(field, text)
        self.characters += len(text)
        typed = time.perf_counter()
        self.page.wait_for_selector("#drawing:not([aria-busy])", state="attached")
        return time.perf_counter() - typed

    def enter(self, link, text):
        self.tap(link)
        self.paste("text", text)
        self.tap("#save")


def main():
    with tempfile.TemporaryDirectory() as home, Server(home) as server, sync_playwright() as playwright:
        owner, counts = Typist(launch(playwright).new_context(**PHONE).new_page(), server.url), {}

        def done(part):
            assert owner.has("#new-cards"), owner.text("#toast")
            counts[part] = owner.taps - sum(counts.values())

        owner.go_to("/guided")
        owner.tap("a[href='/packs/arjuna']")
        done("Opening the pack")
        for faction, (headings, rows) in printed_bot.TABLES.items():
            owner.tap(f"#table-{faction}")
            owner.paste("headings", "\n".join(headings))
            owner.paste("rows", "\n".join(rows))
            wanted = {f"{at}.{column}" for at, columns in enumerate(rows.values()) for column in columns}
            for cell in owner.page.locator("[name=bullet]").evaluate_all(
                "all => all.map((one) => [one.value, one.checked])"
            ):
                if (cell[0] in wanted) != cell[1]:
                    owner.tap(f"[name=bullet][value='{cell[0]}']")
            owner.tap("#save")
        done("Four tables")
        owner.tap("#new-cards")
        waited = owner.paste("text", printed_bot.deck())
        previewed = time.perf_counter()
        owner.tap("#save")
        saved = time.perf_counter()
        done("24 cards")
        for which, text in printed_bot.CHART.items():
            owner.enter(f"a[href*='/list/chart'][href$='{which}']", text)
        owner.enter("a[href*='/list/moves']", printed_bot.MOVES)
        done("Chart and move priorities")
        for faction in printed_bot.TABLES:
            owner.enter(f"a[href$='/list/priorities?faction={faction}']", printed_bot.PRIORITIES)
            owner.enter(f"a[href$='/list/round?faction={faction}']", printed_bot.ROUND)
            owner.enter(f"a[href$='/list/effective?faction={faction}']", "It must change the board.")
        done("Piece Priorities, round steps and effectiveness checks")
        pack = OwnPack(Shelf(Path(home) / "packs"), "arjuna").load()
        columns = [rows for own in pack.columns.values() for rows in own.values() if rows]
        assert len(pack.cards) == 24
        assert all(card.front and card.back for card in pack.cards.values())
        for part, taps in counts.items():
            print(f"{part}: {taps}")
        print(f"In all: {owner.taps} taps and {owner.characters:,} characters")
        print(f"The tables have {len(columns)} columns and {sum(map(len, columns))} bullets")
        print(f"The deck's preview took {waited:.1f} s, and saving it {saved - previewed:.1f} s")


if __name__ == "__main__":
    main()
