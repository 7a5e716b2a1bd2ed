"""The long runs of whole games. In tests/:

    python -m support.soak PART FIRST_SEED GAMES

A failure is printed with its seed, and the run goes on. To repeat one, give that seed and 1 game.
"""

import argparse
import gc
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from support import gandhi_games, practice_games, table_games, whole_games


def _won_by(play):
    return lambda _, seed: Counter({f"wins: {play(seed)}": 1})


def _fitl_bots(scenario, level=None):
    return _won_by(lambda seed: whole_games.bot_game(scenario, seed, level)[0])


def _fitl_players(_, seed):
    return Counter(f"side: {card} {side}" for card, side in whole_games.game_with_players(seed))


PARTS = {
    "short": ("Fire in the Lake, Short, with four printed bots", _fitl_bots("short")),
    "medium": ("the same, Medium", _fitl_bots("medium")),
    "full": ("the same, Full", _fitl_bots("full")),
    "sharp": ("the same, Medium, at the level sharp", _fitl_bots("medium", "sharp")),
    "expert": ("the same, Medium, at the level expert", _fitl_bots("medium", "expert")),
    "players": ("Fire in the Lake with one to four random players", _fitl_players),
    "practice": ("Gandhi's practice game with four Understudies", _won_by(practice_games.bots)),
    "random-seat": ("the same with a random player in each seat in turn", _won_by(practice_games.random)),
    "stand-in": ("Gandhi with a made-up pack's bots", _won_by(lambda seed: gandhi_games.bot_game(seed)[0])),
    "rulings": ("Gandhi with random players and random rulings", _won_by(practice_games.rulings)),
    "fitl-table": ("saved games of Fire in the Lake beside a model table", table_games.fitl_game),
    "gandhi-table": ("the same in Gandhi, with random rulings", table_games.gandhi_game),
}
"""Each plays one game in a folder, checks every position on the way, and counts what happened."""


def soak(part, first, games):
    """Returns the seeds that failed."""
    counts, failed, began = Counter(), [], time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        for played, seed in enumerate(range(first, first + games), 1):
            try:
                counts += PARTS[part][1](Path(folder), seed)
            except Exception:
                failed.append(seed)
                print(f"seed {seed} failed:\n{traceback.format_exc(-6)}", flush=True)
            shutil.rmtree(Path(folder, str(seed)), ignore_errors=True)
            if played % max(10, games // 20) == 0 or played == games:
                cost = (time.process_time() - began) / played
                print(f"{part}: {played} games, {len(failed)} failed, {cost:.3f} CPU-s a game", flush=True)
    print(_summary(counts), *([f"Failed: {failed}"] if failed else []), sep="\n")
    return failed


def _summary(counts):
    wins = {name[6:]: number for name, number in sorted(counts.items()) if name.startswith("wins: ")}
    if wins:
        return ", ".join(
            f"{name} {number} ({number / sum(wins.values()):.1%})" for name, number in wins.items()
        )
    if any(name.startswith("side: ") for name in counts):
        return f"{len(counts)} sides of Events played"
    return ", ".join(f"{number} {name}" for name, number in counts.most_common())


def main():
    parts = "\n".join(f"  {name:14}{about}" for name, (about, _) in PARTS.items())
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=f"parts:\n{parts}", formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("part", choices=PARTS, metavar="PART")
    parser.add_argument("first", type=int, metavar="FIRST_SEED")
    parser.add_argument("games", type=int, metavar="GAMES")
    gc.set_threshold(50_000)  # The collector would otherwise take a tenth of the time.
    return bool(soak(**vars(parser.parse_args())))


if __name__ == "__main__":
    sys.exit(main())
