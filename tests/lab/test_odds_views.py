"""The odds at the terminal's prompt."""

import re
import subprocess
from contextlib import closing

from support.lab import late_game, start

from emptychair.table.saves.store import Store


def test_the_prompt_offers_odds_and_the_game_stays_as_it_was(home):
    with closing(Store(home)) as store:
        table = late_game(store)
        revision = table.saved.revision
        with start("play", "game", stdin=subprocess.PIPE) as process:
            screen, _ = process.communicate("odds\n")
        table.refresh()
    assert len(re.findall(r"\d+% +\(\d+% to \d+%\)", screen)) == 4
    assert "From 200 games" in screen
    assert "a bot plays every seat from here on, yours too" in screen
    assert table.saved.revision == revision
