"""A fitted model as a file of a pack."""

import tomli_w

from emptychair.core.reading import Json

_HEAD = "# The fitted model of who will win. `emptychair fit` writes this file, so do not edit it.\n\n"


def model_text(weights: Json, command: str) -> str:
    tables = {name: [_as_text(row) for row in rows] for name, rows in weights.items()}
    return _HEAD + tomli_w.dumps({"foresight": {"fitted_by": command, **tables}}, indent=2)


def _as_text(row: str | list[float]) -> str:
    return row if isinstance(row, str) else " ".join(f"{weight + 0:g}" for weight in row)
