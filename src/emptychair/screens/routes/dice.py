"""Dice and tie-breaks for any table, with no game and nothing entered."""

import secrets

from emptychair.core.errors import UserError
from emptychair.screens.exchange import Response
from emptychair.screens.rendering import render
from emptychair.screens.router import Router, Visit

router = Router("/dice")

DICE = ("1d3", "1d6", "2d6", "3d6")
TIES = range(2, 14)
_EARLIER = 3


def _page(result: str = "", detail: str = "", count: int = 0, earlier: list[str] | None = None) -> Response:
    return render(
        "dice.html", dice=DICE, ties=TIES, result=result, detail=detail, count=count, earlier=earlier or []
    )


@router.get("")
def offer(_: Visit) -> Response:
    return _page()


@router.post("")
def roll(visit: Visit) -> Response:
    """The last few results travel with the form, so that nothing is stored."""
    form = visit.form
    if (dice := form.get("dice", "")) in DICE:
        faces = [1 + secrets.randbelow(int(dice[2])) for _ in range(int(dice[0]))]
        result = sum(faces)
        detail = f"{dice}: {' + '.join(map(str, faces))}" if len(faces) > 1 else dice
    elif (tied := form.number_if_any("tie", "the number that tie")) and tied in TIES:
        result, detail = 1 + secrets.randbelow(tied), f"of the {tied} that tie"
    else:
        raise UserError("tap some dice, or the number of things that tie")
    count = (form.number_if_any("count", "the count of rolls") or 0) + 1
    return _page(str(result), detail, count, form.all("earlier")[:_EARLIER])
