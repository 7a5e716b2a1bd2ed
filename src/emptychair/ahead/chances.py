"""Each faction's chance to win from a position, by the pack's model."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import lru_cache
from math import exp, log

from emptychair.ahead.inputs import board_numbers, cards_in_reach, roles_of, space_keys, space_numbers
from emptychair.bot.pack.foresight import Foresight
from emptychair.bot.pack.schema import Pack, per_pack
from emptychair.core.packed_rows import Unpacker, once, packed, weighted_sum
from emptychair.core.spaces import Space
from emptychair.rules.board import Map
from emptychair.rules.bot.seat import BotSeat
from emptychair.rules.sequence.deck import EventDeck

_TERMS_KEPT = 8_000


def chances(seat: BotSeat, deck: EventDeck, looking_ahead: Collection[str] = ()) -> dict[str, float]:
    """Any seat will do. The factions that are not `looking_ahead` are taken to play on as printed."""
    scores = _networks(seat.pack)(seat.state.map).scores(seat, deck, looking_ahead)
    top = max(scores)
    odds = [exp(score - top) for score in scores]
    total = sum(odds)
    return {id: odd / total for id, odd in zip(seat.state.board.factions, odds, strict=True)}


def chance_of(seat: BotSeat, deck: EventDeck) -> float:
    """That of the seat's own side, which looks ahead. A person may hold two factions."""
    held = seat.state.held_with(seat.faction)
    return sum(chance for id, chance in chances(seat, deck, held).items() if id in held)


def log_odds(chance: float) -> float:
    """On this scale a slip counts as much in a lost game as in a close one."""
    chance = max(1e-6, min(1 - 1e-6, chance))
    return log(chance / (1 - chance))


@per_pack
def _networks(pack: Pack) -> Callable[[Map], "_Network"]:
    @lru_cache(maxsize=2)
    def network(_: Map) -> _Network:
        """An owner may change a map, and with it what a space is worth."""
        return _Network(pack.fitted_model())

    return network


class _Network:
    """A move changes few spaces, so the term of a space is kept for as long as its contents recur."""

    def __init__(self, model: Foresight) -> None:
        self._model, self._factions = model, (factions := len(model.outputs))
        width = len(model.outputs[0]) - len(model.units)
        columns = [packed(row[place] for row in model.outputs + model.units) for place in range(width)]
        on_the_board, sums = model.columns(factions)
        self._constant = once(columns[0])
        self._board = [columns[place] for place in on_the_board] + [*map(packed, model.roles)]
        self._sums = [columns[place] for place in sums]
        self._units = [
            packed(row[place] for row in model.outputs) for place in range(width, len(model.outputs[0]))
        ]
        self._space_units = [*map(packed, zip(*model.space_units, strict=True))]
        self._space_terms = [*map(packed, model.space_terms)]
        self._space_constants = dict(zip(model.spaces, map(packed, model.space_constants), strict=True))
        self._cards = dict(zip(model.cards, model.card_terms, strict=True))
        self._unpack, self._unpack_outputs = Unpacker(factions + len(model.units)), Unpacker(factions)
        self._unpack_space = Unpacker(len(model.space_units))
        self._terms: dict[str, dict[tuple[int, ...], int]] = defaultdict(dict)
        """By the faction that looks, since a pack may name a fact that hangs on it."""

    def scores(self, seat: BotSeat, deck: EventDeck, looking_ahead: Collection[str]) -> list[float]:
        factions, terms = self._factions, self._terms[seat.faction]
        numbers = board_numbers(seat, deck, self._model) + roles_of(seat.state, looking_ahead)
        total = self._constant + weighted_sum(numbers, self._board)
        total += sum([terms.get(key) or self._term(seat, key) for key in space_keys(seat.state)])
        sums = self._unpack(total)
        from_units = self._unpack_outputs(weighted_sum(_above_zero(sums[factions:]), self._units))
        parts = [sums[:factions], from_units]
        for title, slot in cards_in_reach(seat.state):
            if row := self._cards.get(title):
                parts.append(row[slot * factions : (slot + 1) * factions])
        return [sum(column) for column in zip(*parts, strict=True)]

    def _term(self, seat: BotSeat, key: tuple[int, ...]) -> int:
        space = Space(key[0])
        numbers = space_numbers(seat, space, self._model)
        constants = once(self._space_constants.get(seat.state.map.ids[space], 0))
        units = _above_zero(self._unpack_space(constants + weighted_sum(numbers, self._space_units)))
        if len(terms := self._terms[seat.faction]) > _TERMS_KEPT:
            terms.clear()
        term = terms[key] = weighted_sum(numbers, self._sums) + weighted_sum(units, self._space_terms)
        return term


def _above_zero(numbers: list[float]) -> list[float]:
    return [number if number > 0 else 0 for number in numbers]
