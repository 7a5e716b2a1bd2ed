"""Worked turns. Their pack is kept off the shelf, so what is made up for them reaches no real game."""

import json

from emptychair.core.questions import Recorded
from emptychair.games.guided.game import GuidedGame
from emptychair.games.registry import Example


def play_example(game: GuidedGame, name: str) -> Example:
    folder = game.folder / "examples"
    script = json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))
    pack = game.load_pack(str(folder / f"{name}.toml"), game.shipped_packs())
    snapshot, reports = game.tabletop.adopt(script["position"], pack, 0).snapshot, []
    for turn in script["turns"]:
        outcome = game.tabletop.play(snapshot, pack, Recorded(), turn["dice"], turn["ties"])
        assert outcome.question is None
        snapshot = outcome.snapshot
        reports.append(outcome.report)
    made_up = dict.fromkeys(status.note for status in pack.status.values() if status.level == "made up")
    return Example(script["intro"], reports, [*filter(None, made_up), *script["made_up"]])
