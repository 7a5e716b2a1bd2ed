"""The two published turns, played on the board."""

import json
from pathlib import Path

from emptychair.core.chance import Chance, Generator, ScriptedChance
from emptychair.core.questions import Recorded
from emptychair.core.trace import Trace
from emptychair.games.gandhi.actions.base import Play
from emptychair.games.gandhi.box.owner import RIGHT
from emptychair.games.gandhi.rulebook import rulebook_of
from emptychair.games.registry import Example, Game


def play_example(game: Game, script: Path) -> Example:
    """Its pack is kept off the shelf, so what is made up for it reaches no real game."""
    given = json.loads(script.read_text(encoding="utf-8"))
    pack = game.load_pack(str(script.with_suffix(".toml")), game.shipped_packs())
    rulebook, reports, whys = rulebook_of(pack), [], []
    state = rulebook.read_position(given["position"])
    for turn in given["turns"]:
        before = state.copy()
        chance = ScriptedChance(turn["dice"], turn["ties"], Chance(Generator(0), Trace()))
        trusts_the_draft = Recorded([RIGHT.id] * len(pack.map))
        play = rulebook.start_play(state, pack, chance, trusts_the_draft)
        assert isinstance(play, Play)
        rulebook.take_next_action(play)
        reports.append(rulebook.report(before, state, chance.trace.records))
        whys.append(rulebook.why(chance.trace.records))
    made_up = dict.fromkeys(status.note for status in pack.status.values() if status.level == "made up")
    return Example(given["intro"], reports, whys, [*filter(None, made_up), *given["made_up"]])
