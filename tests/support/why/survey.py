"""Checks every answer of Why? in whole games. From tests/: python -m support.why.survey FIRST_SEED GAMES"""

import re
import statistics
import sys
from collections import Counter
from dataclasses import dataclass, field
from unittest.mock import patch

from emptychair.bot.play.short_reasons import about_spaces, short_reasons
from emptychair.core.records import ActivityBegun, ChartRead, SpacePicked, Stopped
from emptychair.core.trace import of_kind
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.rules.bot import steps as following
from support.whole_games import steps
from support.why.board_words import MAP
from support.why.oracle import Turn
from support.why.stops import checked_stop

_NOT_A_PLAYERS_WORDS = re.compile(r"_|\bloc\b|has not |\dd\d|for destination|this choice|\byou")
_SEATS = ([], ["us"], ["nva"], ["arvn"], ["vc"])


@dataclass
class Survey:
    claims: Counter = field(default_factory=Counter)
    causes: Counter = field(default_factory=Counter)
    lengths: list = field(default_factory=list)

    def play(self, seed):
        """The seed also settles the scenario, and which seat a random player takes."""
        scenario, players = ("short", "medium", "full")[seed % 3], _SEATS[seed % 5]
        with patch.object(following, "why_stopped", checked_stop(following.why_stopped)):
            for _, before, after, trace in steps(scenario, seed, players, traced=True):
                self._check(before, after, trace)

    def _check(self, before, after, trace):
        names, turn = (
            RULEBOOK.reporter.wording(RULEBOOK.board, trace).names,
            Turn(before, after, trace, self.claims),
        )
        first = short_reasons(trace, names, MAP)
        self.lengths += [len(because.text.split()) for because in first]
        self.causes.update(stop.cause for stop in of_kind(Stopped, trace))
        said = set(first)
        if any(isinstance(record, ActivityBegun | ChartRead | SpacePicked) for record in trace):
            said |= {because for space in MAP for because in about_spaces([space], trace, names)}
        for because in sorted(said):
            turn.check(because)
            assert not _NOT_A_PLAYERS_WORDS.search(because.text.partition("the Event: ")[0]), because.text
        listed = {line.get(key) for line in turn.listed for key in ("space", "origin", "destination")}
        assert not (listed & MAP.keys()) - {because.about for because in first}, (
            "a listed space has no reason"
        )


if __name__ == "__main__":
    survey, start = Survey(), int(sys.argv[1])
    for seed in range(start, start + int(sys.argv[2])):
        try:
            survey.play(seed)
        except AssertionError as error:
            print(f"seed {seed}: {error}", flush=True)
    print(f"Sentences: {dict(survey.claims)}. Stops: {dict(survey.causes)}.")
    longest = statistics.quantiles(survey.lengths, n=20)[-1]
    print(f"95% of {len(survey.lengths)} first answers have at most {longest} words.")
