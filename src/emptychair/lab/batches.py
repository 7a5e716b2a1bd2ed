"""Games as arrays, a few whole games to a batch. Needs the extra `lab`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from emptychair.bot.pack.foresight import card_slots
from emptychair.core.reading import Json

Array = NDArray[np.float32]

_GAMES_IN_A_BATCH = 24
_MARGINS_A_UNIT = 5, 8
"""For the margins at the next Round, and at the end."""


@dataclass
class Batch:
    board: Array
    """For each position, the numbers that are read on the board and then the sums over its spaces."""
    spaces: NDArray[np.float16]
    """A row for each space, for as long as its contents last."""
    which_space: "csr_array[np.float32]"
    comings: "csr_array[np.float32]"
    """For each position, 1 for the rows of `spaces` that begin with it and −1 for those that have ended."""
    cards: "csr_array[np.float32]"
    lengths: list[int]
    """Of its games."""
    winners: Array
    margins_to_come: Array
    """How far each margin will move by the next Round, and by the end."""

    def summed(self, by_row: Array) -> Array:
        """Over the spaces of each position."""
        return np.cumsum(self.comings @ by_row, axis=0, dtype=np.float32)

    def spread(self, by_position: Array) -> Array:
        """The slopes for the rows of `spaces`, from those for `summed`."""
        return self.comings.T @ np.cumsum(by_position[::-1], axis=0)[::-1]


class Batches:
    def __init__(self, games: Sequence[Json], sums: int, factions: int) -> None:
        """The first `sums` numbers of each space are also summed over the board."""
        self.space_ids = sorted({id for game in games for id in game["space_ids"]})
        self.titles = sorted({title for game in games for _, title, _ in game["cards"]})
        self._sums, self._factions = sums, factions
        self._card_numbers = {title: number for number, title in enumerate(self.titles)}
        self._space_numbers = {id: number for number, id in enumerate(self.space_ids)}
        starts = range(0, len(games), _GAMES_IN_A_BATCH)
        self.all = [self._batch(games[start : start + _GAMES_IN_A_BATCH]) for start in starts]

    def _batch(self, games: Sequence[Json]) -> Batch:
        lengths, slots = [game["positions"] for game in games], card_slots(self._factions)
        starts, positions = np.cumsum([0, *lengths[:-1]]), sum(lengths)
        stays, cards = [], []
        for game, start in zip(games, starts, strict=True):
            stay = np.frombuffer(game["stays"], np.int32).reshape(-1, 3) + np.array([0, start, start])
            stay[:, 0] = np.array([self._space_numbers[id] for id in game["space_ids"]])[stay[:, 0]]
            stays.append(stay)
            cards += [
                (start + at, self._card_numbers[title] * slots + slot) for at, title, slot in game["cards"]
            ]
        space, first, after = np.concatenate(stays).T
        rows, lasts = np.arange(len(space)), after < positions
        comings = _ones(first, rows, (positions, len(rows))) - _ones(
            after[lasts], rows[lasts], (positions, len(rows))
        )
        spaces = _joined(games, "spaces", len(rows))
        sums = np.cumsum(comings @ spaces[:, : self._sums], axis=0)
        at, term = np.array(cards, int).reshape(-1, 2).T
        return Batch(
            np.hstack([_joined(games, "board", positions), sums]),
            spaces.astype(np.float16),
            _ones(rows, space, (len(rows), len(self.space_ids))),
            comings,
            _ones(at, term, (positions, len(self.titles) * slots)),
            lengths,
            np.eye(self._factions, dtype=np.float32)[[game["winner"] for game in games]],
            np.concatenate([_margins_to_come(game) for game in games]),
        )


def _joined(games: Sequence[Json], part: str, rows: int) -> Array:
    return np.concatenate([np.frombuffer(game[part], np.float32) for game in games]).reshape(rows, -1)


def _ones(
    rows: NDArray[np.int_], columns: NDArray[np.int_], shape: tuple[int, int]
) -> "csr_array[np.float32]":
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)


def _margins_to_come(game: Json) -> Array:
    table = _joined([game], "margins", game["positions"])
    rounds, margins = table[:, 0], table[:, 1:]
    at_round = margins[np.searchsorted(rounds, rounds, side="right") - 1]
    moves = (at_round - margins) / _MARGINS_A_UNIT[0], (game["last_margins"] - margins) / _MARGINS_A_UNIT[1]
    return np.hstack(moves).astype(np.float32)
