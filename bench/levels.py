"""How much more often the higher levels win, how long they think, and whether stated chances come true.

Usage: .venv/bin/python bench/levels.py strength [--scenario S] [--games N] [--seed K]
       .venv/bin/python bench/levels.py calibration [--games N] [--seed K]
"""

import argparse
import time
from collections import Counter, defaultdict
from math import sqrt
from statistics import median, quantiles

from emptychair.ahead import planner
from emptychair.ahead.chances import chances
from emptychair.bot.play.plans import EXPERT, PRINTED, SHARP
from emptychair.games.fitl.game import FireInTheLake
from emptychair.games.shelf import Shelf
from emptychair.lab.intervals import ENOUGH, Sample
from emptychair.lab.self_play import positions

GAME = FireInTheLake()
PACK, FACTIONS = Shelf().pack(GAME), list(GAME.simulator.factions)


def time_decisions() -> dict[str, list[float]]:
    """From now on, the milliseconds of CPU that each decision takes, by level."""
    spent, weigh = defaultdict(list), planner.weigh

    def timed(observation, faction, level):
        start = time.process_time()
        weighings = weigh(observation, faction, level)
        spent[level].append(1000 * (time.process_time() - start))
        return weighings

    planner.weigh = timed
    return spent


def points(sample: Sample, parts: int = 1) -> str:
    value, low, high = (
        None if number is None else f"{100 * number / parts:+.1f}" for number in sample.mean()
    )
    return f"{value} ({low} to {high})" if low else f"{value} (an interval takes {ENOUGH} games)"


def strength(options: argparse.Namespace) -> None:
    """One seat changes level, against three printed bots.

    A seed deals the same Event cards at every level.
    """
    spent, seeds = time_decisions(), range(options.seed, options.seed + options.games)

    def won(faction: str, level: str, seed: int) -> bool:
        return GAME.simulator.play(options.scenario, PACK, seed, levels={faction: level}).winner == faction

    printed = [GAME.simulator.play(options.scenario, PACK, seed).winner for seed in seeds]
    wins = {(faction, PRINTED): [winner == faction for winner in printed] for faction in FACTIONS}
    wins |= {
        (faction, level): [won(faction, level, seed) for seed in seeds]
        for level in (SHARP, EXPERT)
        for faction in FACTIONS
    }
    print(
        f"{options.games} {options.scenario} games a seat from seed {options.seed}; gains in points,"
        f" with 95% intervals"
    )
    for name, seats in [*((faction, [faction]) for faction in FACTIONS), ("mean", FACTIONS)]:
        # The seats share their seeds, so a seed's four games count as one observation.
        totals = {
            level: [*map(sum, zip(*(wins[seat, level] for seat in seats), strict=True))]
            for level in (PRINTED, SHARP, EXPERT)
        }
        cells = [f"{level} {sum(won) / len(won) / len(seats):.1%}" for level, won in totals.items()]
        for better, worse in ((SHARP, PRINTED), (EXPERT, PRINTED), (EXPERT, SHARP)):
            gains = Sample()
            for more, fewer in zip(totals[better], totals[worse], strict=True):
                gains.add(more - fewer)
            cells.append(f"{better} − {worse} {points(gains, len(seats))}")
        print(f"{name}: {', '.join(cells)}")
    for level, times in spent.items():
        print(
            f"{level}: {len(times):,} decisions, median {median(times):.0f} ms, 95th percentile"
            f" {quantiles(times, n=20)[-1]:.0f} ms, most {max(times):.0f} ms"
        )


def calibration(options: argparse.Namespace) -> None:
    """Every faction's chance in every position of games of printed bots, with the scenarios taking turns."""
    games: dict[int, list[tuple[int, int]]] = defaultdict(list)
    stated: Counter[int] = Counter()
    for seed in range(options.seed, options.seed + options.games):
        scenario, given, won = GAME.scenarios[seed % len(GAME.scenarios)], Counter(), Counter()
        said = [
            (match.state, chances(seat, match.deck))
            for match, seat in positions(GAME.simulator.rulebook, PACK, scenario, seed)
        ]
        for state, row in said:
            for faction, chance in row.items():
                given[tenths := round(10 * chance)] += 1
                won[tenths] += faction == state.winner
                stated[tenths] += chance
        for tenths in given:
            games[tenths].append((won[tenths], given[tenths]))
    for tenths, counts in sorted(games.items()):
        won, given = map(sum, zip(*counts, strict=True))
        # A game's positions share its winner, so the interval counts games.
        reach = 1.96 * sqrt(sum((wins - won / given * times) ** 2 for wins, times in counts)) / given
        print(
            f"about {tenths / 10:.0%}: {given:,} stated, mean {stated[tenths] / given:.1%}, won"
            f" {won / given:.1%} ± {100 * reach:.1f}"
        )


def main() -> None:
    parts = {part.__name__: part for part in (strength, calibration)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=parts)
    parser.add_argument("--scenario", default="medium", choices=GAME.scenarios)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0, help="the model was fitted on seeds from 1,000,000 up")
    options = parser.parse_args()
    parts[options.part](options)


if __name__ == "__main__":
    main()
