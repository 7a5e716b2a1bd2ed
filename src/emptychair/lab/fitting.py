"""Fits a pack's model of who will win to games that its bots have played. Needs the extra `lab`.

Who won says little of one move, so two other things speak too. A position learns from the model's view of
those after it (temporal differences), and the same units must foresee how the margins will move.
"""

from collections.abc import Sequence
from math import cos, pi

import numpy as np
from scipy.special import softmax

from emptychair.bot.pack.foresight import ROLES, Foresight, card_slots
from emptychair.core.reading import Json
from emptychair.lab.batches import Array, Batch, Batches

UNITS, SPACE_UNITS = 32, 20
PASSES = 12
_MEMORY = 0.88
"""How much of a position's target comes from further on, and not from the model's view of the next."""
_MARGINS_COUNT = 0.05
_RATE = 0.004
_DECAY = {"first": 1e-4, "last": 1e-4, "space": 5e-5, "constants": 2e-5, "cards": 2e-4}
_POOLED = 0.25
"""Brings a sum over all the spaces to about the size of the other inputs."""
_SAMPLE = 40
"""The batches from which the inputs' sizes are taken."""


def fit(games: Sequence[Json], model: Foresight, factions: int, seed: int) -> Json:
    """The weights, as a pack holds them."""
    random = np.random.default_rng(seed % 2**64)
    shuffled = [games[index] for index in random.permutation(len(games))]
    batches = Batches(shuffled, len(model.columns(factions)[1]), factions)
    network = _Network(batches, factions, random)
    means = {name: np.zeros_like(part) for name, part in network.parts.items()}
    squares = {name: np.zeros_like(part) for name, part in network.parts.items()}
    order = np.concatenate([random.permutation(len(batches.all)) for _ in range(PASSES)])
    for step, index in enumerate(order, 1):  # Adam, at a rate that falls to nothing.
        rate = _RATE * min(1, step / 100) * (1 + cos(pi * step / len(order))) / 2
        for name, slope in network.slopes(batches.all[index]).items():
            slope += _DECAY.get(name, 0) * network.parts[name]
            means[name] += 0.1 * (slope - means[name])
            squares[name] += 0.002 * (slope**2 - squares[name])
            network.parts[name] -= rate * means[name] / (np.sqrt(squares[name] / (1 - 0.998**step)) + 1e-7)
    return network.weights(model)


def _targets(chances: Array, batch: Batch) -> Array:
    longest = np.arange(max(batch.lengths))
    ahead = longest[None, :] - longest[:, None]
    shares = np.where(ahead > 0, (1 - _MEMORY) * _MEMORY ** np.maximum(ahead - 1, 0), 0).astype(np.float32)
    games = np.split(chances, np.cumsum(batch.lengths)[:-1])
    return np.concatenate(
        [
            won + shares[: len(game), : len(game)] @ (game - won)
            for game, won in zip(games, batch.winners, strict=True)
        ]
    )


class _Network:
    """Its first layer gives a score for each faction, two margins for each, and then the units' sums."""

    def __init__(self, batches: Batches, factions: int, random: np.random.Generator) -> None:
        self._batches, self._factions, self._heads = batches, factions, 3 * factions
        board = np.concatenate([batch.board for batch in batches.all[:_SAMPLE]])
        spaces = np.concatenate([batch.spaces for batch in batches.all[:_SAMPLE]]).astype(np.float32)
        self._middle, self._spread = board.mean(0), np.maximum(board.std(0), 0.25)
        self._space_spread = np.maximum(spaces.std(0), 0.5)
        self._pooled_middle: Array = np.zeros(SPACE_UNITS, np.float32)
        width, read = board.shape[1] + SPACE_UNITS, spaces.shape[1]
        first = random.normal(0, 0.5 / np.sqrt(width), (width, self._heads + UNITS))
        first[:, : self._heads] = 0
        parts = {
            "space": random.normal(0, 0.7 / np.sqrt(read), (read, SPACE_UNITS)),
            "constants": np.zeros((len(batches.space_ids), SPACE_UNITS)),
            "shared_constants": np.full(SPACE_UNITS, -0.2),
            "first": first,
            "first_constants": np.zeros(self._heads + UNITS),
            "last": random.normal(0, 0.05, (UNITS, self._heads)),
            "cards": np.zeros((len(batches.titles) * card_slots(factions), factions)),
        }
        self.parts = {name: part.astype(np.float32) for name, part in parts.items()}

    def slopes(self, batch: Batch) -> dict[str, Array]:
        parts, factions, heads = self.parts, self._factions, self._heads
        spaces = batch.spaces.astype(np.float32) / self._space_spread
        constants = batch.which_space @ (parts["constants"] + parts["shared_constants"])
        space_units = np.maximum(spaces @ parts["space"] + constants, 0)
        pooled = _POOLED * batch.summed(space_units)
        middle = self._pooled_middle if self._pooled_middle.any() else pooled.mean(0)
        self._pooled_middle = middle + 0.05 * (pooled.mean(0) - middle)
        inputs = np.hstack([(batch.board - self._middle) / self._spread, pooled - middle])
        sums = inputs @ parts["first"] + parts["first_constants"]
        units = np.maximum(sums[:, heads:], 0)
        outputs = sums[:, :heads] + units @ parts["last"]
        chances = softmax(outputs[:, :factions] + batch.cards @ parts["cards"], axis=1)

        margins = _MARGINS_COUNT * np.clip(outputs[:, factions:] - batch.margins_to_come, -2, 2)
        error = np.hstack([chances - _targets(chances, batch), margins]) / np.float32(len(inputs))
        back = np.hstack([error, error @ parts["last"].T * (units > 0)])
        to_pooled = back @ parts["first"][-SPACE_UNITS:].T
        to_spaces = _POOLED * batch.spread(to_pooled - to_pooled.mean(0)) * (space_units > 0)
        return {
            "space": spaces.T @ to_spaces,
            "constants": batch.which_space.T @ to_spaces,
            "shared_constants": to_spaces.sum(0),
            "first": inputs.T @ back,
            "first_constants": back.sum(0),
            "last": units.T @ error,
            "cards": batch.cards.T @ error[:, :factions],
        }

    def weights(self, model: Foresight) -> Json:
        """Over the numbers as they come, for games that do not stray, and without the margins."""
        parts, factions = self.parts, self._factions
        kept = [*range(factions), *range(self._heads, self._heads + UNITS)]
        first = parts["first"][:, kept].astype(np.float64)
        plain, pooled = first[:-SPACE_UNITS] / self._spread[:, None], first[-SPACE_UNITS:]
        on_the_board, sums = model.columns(factions)
        rows = np.zeros((1 + len(on_the_board) + len(sums), len(kept)))
        rows[0] = parts["first_constants"][kept] - self._middle @ plain - self._pooled_middle @ pooled
        rows[on_the_board], rows[sums] = plain[: len(on_the_board)], plain[len(plain) - len(sums) :]
        tables = {
            "units": rows.T[factions:],
            "outputs": np.hstack([rows.T[:factions], parts["last"].T[:factions]]),
            "space_units": parts["space"].T / self._space_spread,
            "space_terms": _POOLED * pooled,
            "space_constants": parts["constants"] + parts["shared_constants"],
            "roles": plain[len(on_the_board) :][: ROLES * factions],
            "card_terms": parts["cards"].reshape(len(self._batches.titles), -1).round(3),
        }
        rounded = {
            name: [[round(float(f"{one:.4g}"), 7) for one in row] for row in table]
            for name, table in tables.items()
        }
        return rounded | {"spaces": self._batches.space_ids, "cards": self._batches.titles}
