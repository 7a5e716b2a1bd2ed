"""How often the higher levels and the coach win, how true a stated chance is, and what a review marks.

Usage: .venv/bin/python bench/levels.py strength [--scenario S] [--level L] [--seat F] [--games N] [--seed K]
       .venv/bin/python bench/levels.py chances [--positions N] [--games N] [--seed K]
       .venv/bin/python bench/levels.py blunders [--games N] [--seed K]
"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import fmean, stdev

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from support.sittings import GAME, act, start

from emptychair.ahead.grades import GOOD
from emptychair.ahead.planner import ByLevel
from emptychair.ahead.stated import stated_chances
from emptychair.bot.play.plans import SHARP
from emptychair.cli.simulate import bots_for
from emptychair.core.errors import UserError
from emptychair.games.shelf import Shelf
from emptychair.lab.intervals import share
from emptychair.lab.jobs import WholeGame
from emptychair.lab.self_play import Seating, positions
from emptychair.rules.simulator import with_bots_in_every_seat
from emptychair.table.hints import play_hint
from emptychair.table.review import graded, review
from emptychair.table.saves.store import Store

TURNS_REVIEWED, BLUNDERS = 6, (1, 4)
"""A blunder is planted at the first chance from each of those turns on."""


def with_interval(times: int, of: int) -> str:
    value, low, high = share(times, of)
    return f"{times} of {of}, {value:.1%} ({low:.1%} to {high:.1%})"


def mean_in_points(values: list[float], sign: str = "") -> str:
    mean, reach = 100 * fmean(values), 196 * stdev(values) / len(values) ** 0.5
    return f"{mean:{sign}.1f} ({mean - reach:{sign}.1f} to {mean + reach:{sign}.1f})"


def strength(options: argparse.Namespace) -> None:
    """One seat changes level, against three printed bots. A seed deals the same cards at every level."""
    bots = bots_for(options.scenario, None)
    seeds, seats = range(options.seed, options.seed + options.games), options.seat or bots.simulator.factions

    def winners(levels: dict[str, str]) -> list[str]:
        game = WholeGame(bots, options.scenario, levels=levels)
        return [game.play(seed).lines[0]["winner"] for seed in seeds]

    printed, wins, gains = winners({}), [], []
    for seat in seats:
        began = time.process_time()
        wins.append([winner == seat for winner in winners({seat: options.level})])
        gains.append([won - (winner == seat) for won, winner in zip(wins[-1], printed, strict=True)])
        usual, cost = printed.count(seat) / len(seeds), (time.process_time() - began) / len(seeds)
        print(
            f"{seat}: {with_interval(sum(wins[-1]), len(seeds))}; printed {usual:.1%};"
            f" gain {mean_in_points(gains[-1], '+')}; {cost:.2f} CPU-s a game",
            flush=True,
        )
    # The seats share their seeds, so a seed's games count as one observation.
    won, gained = ([fmean(games) for games in zip(*rows, strict=True)] for rows in (wins, gains))
    print(f"mean: {mean_in_points(won)}; gain {mean_in_points(gained, '+')}")


def chances(options: argparse.Namespace) -> None:
    """Each position is picked at random from its own game. Half have a player, and half have sharp bots."""
    rulebook, pack, gaps = GAME.simulator.rulebook, Shelf().pack(GAME), []
    for seed in range(options.seed, options.seed + options.positions):
        random = Random(seed)
        players = frozenset(random.sample(list(rulebook.board.factions), random.randrange(2)))
        seating = Seating(players, planner=random.choice([None, ByLevel(rulebook, SHARP)]))
        game = positions(rulebook, pack, GAME.scenarios[seed % len(GAME.scenarios)], seed, seating)
        match, wins = random.choice([match.copy() for match, _ in game]), Counter()
        for number in range(options.games):
            rest, play = with_bots_in_every_seat(match.copy(), pack, number)
            while not rest.state.game_over:
                rest.advance(play)
            wins[rest.state.winner] += 1
        stated = stated_chances(match, pack)
        gaps.append(max(abs(chance - wins[id] / options.games) for id, chance in stated.items()))
        print(f"seed {seed}: {dict(wins)}, widest gap {100 * gaps[-1]:.1f}", flush=True)
    within = with_interval(sum(gap <= 0.1 for gap in gaps), len(gaps))
    print(f"Widest gap: mean {mean_in_points(gaps)}, most {100 * max(gaps):.1f}. Within 10 points: {within}")


def blunder(table, random: Random) -> str | None:
    """Plays the enemy's side of the Event, or spends a whole turn on one random space, if either is open."""
    question, state = table.view().question, GAME.tabletop.read(table.view().snapshot).match.state
    rating = table.pack.ratings_by_number.get(state.card, {}).get(question.faction)
    offered, head = [choice.id for choice in question.choices], table.saved.head
    if "event" in offered and rating and state.board.cards[state.card].two_sided and random.random() < 0.5:
        kind = "the enemy's side"
        table.answer("event", "shaded" if rating.side == "unshaded" else "unshaded")
    elif "op_special" in state.sequence.open_actions(state.board.replies):
        kind = "one random space"
        operations = [
            one.name for one in GAME.simulator.rulebook.player_seat.operations if one.name in offered
        ]
        table.answer(random.choice(operations))
        if table.saved.head == head and (
            spaces := [one.id for one in table.view().question.choices if one.is_space]
        ):
            table.answer(random.choice(spaces))
    else:
        return None
    while table.saved.head == head:
        if any(choice.id == "done" for choice in getattr(table.view().question, "choices", ())):
            table.answer("done")
        else:
            act(table, random.random())
    return kind


def blunders(options: argparse.Namespace) -> None:
    """Medium games, with the seats in turn. The player follows the hint in every other turn."""
    turns, marked = Counter(), Counter()
    for seed in range(options.seed, options.seed + options.games):
        random, seat, kinds, owed = Random(seed), list(GAME.simulator.factions)[seed % 4], {}, 0
        with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
            table = start(
                store, scenario="medium", seed=seed, players=[seat], components={"board": "virtual"}
            )
            while len(kinds) < TURNS_REVIEWED and (view := table.view()).step.kind != "over":
                if view.question and view.question.purpose == "action":
                    owed += len(kinds) in BLUNDERS
                    if kind := owed and blunder(table, random):
                        owed -= 1
                    else:
                        play_hint(table)
                    kinds[table.saved.head] = kind or "the hint"
                elif view.is_a_players_choice:
                    try:
                        play_hint(table)
                    except UserError:  # The coach has no hint for a trump, or within another's turn.
                        act(table, seed)
                else:
                    act(table, seed)
            for one in graded(table, [own for own in review(table).own_turns if own.turn.id in kinds]):
                turns[kinds[one.turn.id]] += 1
                marked[kinds[one.turn.id]] += one.grade.verdict != GOOD
    for kind in sorted(turns):
        print(f"Marked, of {kind}: {with_interval(marked[kind], turns[kind])}")
    del turns["the hint"], marked["the hint"]
    print(f"Marked, of all blunders: {with_interval(marked.total(), turns.total())}")


def main() -> None:
    parts = {part.__name__: part for part in (strength, chances, blunders)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=parts)
    parser.add_argument("--scenario", default="medium")
    parser.add_argument("--level", default="expert", choices=("sharp", "expert", "coach"))
    parser.add_argument("--seat", action="append", help="it may be repeated; without it, each seat in turn")
    parser.add_argument("--positions", type=int, default=100)
    parser.add_argument("--games", type=int, help="300, or 1,000 from each position, or 50 with blunders")
    parser.add_argument("--seed", type=int, default=0, help="the model was fitted on seeds from 1,000,000 up")
    options = parser.parse_args()
    options.games = options.games or {"strength": 300, "chances": 1000, "blunders": 50}[options.part]
    parts[options.part](options)


if __name__ == "__main__":
    main()
