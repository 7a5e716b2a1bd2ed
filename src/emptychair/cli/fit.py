"""`emptychair fit`: play games, fit a pack's model to them, and write it as a file of the pack."""

import os
from contextlib import closing
from pathlib import Path

from rich.console import Console
from rich.progress import track

from emptychair.cli.simulate import bots_for, tell
from emptychair.core.errors import UserError
from emptychair.core.files import using
from emptychair.core.reading import Json
from emptychair.core.writing import write_whole
from emptychair.lab.extras import require
from emptychair.lab.jobs import game_with, pack_of
from emptychair.lab.model_file import model_text
from emptychair.lab.self_play import SelfPlay
from emptychair.lab.simulation import open_pool, play


def fit_model(
    scenarios: list[str],
    pack: str | None,
    seeds: range,
    rounds: int,
    workers: int | None,
    cluster: str | None,
    out: Path,
) -> None:
    require("scipy", "fit")
    # More threads would add the same numbers in another order, and the seed would not give the same file.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from emptychair.lab.fitting import fit

    bots = bots_for(scenarios[0], pack)
    if any(game_with(scenario).id != bots.game for scenario in scenarios):
        raise UserError("--scenario: they must all belong to one game")
    if not (model := pack_of(bots).foresight):
        raise UserError(
            f"the pack {bots.name!r} lists no facts under [foresight], so there is nothing to fit"
        )
    with using(f"--out {out}"):
        out.open("a", encoding="utf-8").close()
    console, games, factions = Console(stderr=True), list[Json](), len(bots.simulator.factions)
    with closing(open_pool(len(seeds), workers, cluster, tell)) as pool:
        for number, round_seeds in enumerate(_seeds_by_round(seeds, rounds)):
            outcomes = play(SelfPlay(bots, tuple(scenarios), by_model=number > 0), round_seeds, pool)
            title, is_quiet = f"Round {number + 1} of {rounds}", not console.is_terminal
            for played in track(
                outcomes, title, len(round_seeds), console=console, transient=True, disable=is_quiet
            ):
                if played.error:
                    raise UserError(f"the game with seed {played.seed} failed: {played.error}")
                games += played.lines
            with console.status("Fitting"):
                weights = fit(games, model, factions, seeds.start)
            bots = bots.with_model(weights)
    flags = [f"--scenario {scenario}" for scenario in scenarios]
    flags += [f"--games {len(seeds)} --rounds {rounds} --seed {seeds.start}"]
    text = model_text(weights, f"emptychair fit --pack {bots.name} {' '.join(flags)}")
    with using(f"--out {out}"):
        write_whole(out, text.encode())
    print(f"The model is in {out}. Put that file in the pack's folder, in place of any earlier one.")


def _seeds_by_round(seeds: range, rounds: int) -> list[range]:
    """A game by the model takes several times as long, so each later round has a fifth as many."""
    fewer = max(1, len(seeds) // 5)
    starts = range(seeds.stop, seeds.stop + fewer * (rounds - 1), fewer)
    return [seeds, *(range(start, start + fewer) for start in starts)]
