"""The vocabulary's facts of a space as sets of spaces, which a bot can test all at once.

Each is Python source, with `c` for the scope. None of these facts is ever below 0.
"""

from collections.abc import Mapping

from emptychair.core.groups import Kinds
from emptychair.games.fitl.actions.combat import IN_THE_OPEN
from emptychair.games.fitl.board import pieces as kinds


def _having(mask: Kinds | str) -> str:
    if isinstance(mask, str):
        return f"c.state.having({mask})"
    return f"({' | '.join(f'c.holding[{index}]' for index in kinds.FORCES.indexes[mask])})"


def where(groups: Mapping[str, Kinds]) -> dict[str, str]:
    """Exactly the spaces in which a fact is not 0."""
    return {
        **{name: _having(mask) for name, mask in groups.items()},
        **{
            f"{side}_{name}": _having(f"{groups[name]} & c.{side}")
            for side in ("own", "enemy")
            for name in ("pieces", "bases", "guerrillas", "troops", "underground_guerrillas")
        },
        "asked": _having("c.asked"),
        "support": "c.state.at_support",
        "total_support": "c.state.at_support",
        "opposition": "c.state.at_opposition",
        "total_opposition": "c.state.at_opposition",
        "coin_control": "c.state.coin_control",
        "nva_control": "c.state.nva_control",
        "selected": "(c.activity.selected if c.activity else 0)",
    }


ONLY_IN = {
    "active_support": "c.state.at_support",
    "active_opposition": "c.state.at_opposition",
    "us_firepower": _having(kinds.US_TROOPS),
    "coin_firepower": _having(kinds.US_TROOPS),
    "arvn_firepower": _having(kinds.ARVN_CUBES),
    "exposed": _having(IN_THE_OPEN | kinds.PLAIN_BASES),
    "vulnerable": _having(IN_THE_OPEN | kinds.PLAIN_BASES),
    "us_assault_hurts": f"{_having(kinds.INSURGENT_PIECES)} & {_having(kinds.COIN_CUBES)}",
    "arvn_assault_hurts": f"{_having(kinds.INSURGENT_PIECES)} & {_having(kinds.COIN_CUBES)}",
    "arvn_assault_takes_control": f"{_having(kinds.ARVN_CUBES)} & ~c.state.coin_control",
    "us_sweep_finds": _having(kinds.UNDERGROUND_GUERRILLAS),
    "arvn_sweep_finds": _having(kinds.UNDERGROUND_GUERRILLAS),
    "unmoved_nva_troops": _having(kinds.NVA_TROOPS),
}
"""Some spaces outside which a fact is 0."""
