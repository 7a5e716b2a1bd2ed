"""On small random boards, a player can reach exactly the outcomes that the card allows."""

import random

import pytest
from support.allowed import BASE, BOX, COIN, FALLEN, FEW, INSURGENT, MAP, OUT, SITES, TUNNEL, Board
from support.cards_as_read import DIE, SIDES
from support.outcomes import TooManyLinesError, legal_answers, lines, playing
from support.tables import EVERYONE, position

from emptychair.games.fitl.board.pieces import FORCE_POOL, counts_of

BOARDS, MOST_WAYS = 3, 40
"""Boards to compare for each side. One that can be played in more ways than this gives way to a smaller."""
REGIONS = [
    ["hue", "da-nang", "quang-tri-thua-thien", "central-laos", "north-vietnam"],
    ["saigon", "tay-ninh", "kien-phong", "the-parrots-beak", "loc-saigon-can-tho"],
    ["binh-dinh", "pleiku-darlac", "kontum", "southern-laos", "phuoc-long"],
    ["binh-dinh", "khanh-hoa", "kien-phong", "tay-ninh"],
]


def small_position(dice, size):
    """`size` neighbouring spaces and perhaps one more, with few pieces and often few Available."""
    spaces, left = {}, counts_of(FORCE_POOL)
    for id in {*dice.sample(dice.choice(REGIONS), size), dice.choice(dice.choice(REGIONS))}:
        spaces[id] = {}
    for id in sorted(spaces):
        here, board = spaces[id], Board()
        for kind in dice.sample(sorted(COIN | INSURGENT), dice.randint(1 + size // 2, 1 + 2 * size)):
            boxed = kind.replace("_active", "_underground").replace("_tunneled", "")
            number = min(left[boxed], 1 if kind in BASE else dice.choice([1, 1, 2]))
            tunnels = sum(held.get(tunnel, 0) for held in spaces.values() for tunnel in TUNNEL)
            if number and board.takes(kind, id) and not (kind in TUNNEL and tunnels == 6):
                here[kind] = board[id, kind] = number
                left[boxed] -= number
        if SITES[id].get("population"):
            here |= {"support": dice.randint(-2, 2), "terror": dice.choice([0, 0, 1])}
    casualties = {kind: min(left[kind], dice.choice([0, 0, 1, 2])) for kind in ("us_troops", "us_bases")}
    # The rest of the map is not in play, so Out of Play soaks up what should not be Available.
    short = dice.random() < 0.7
    spare = {kind: number - casualties.get(kind, 0) for kind, number in left.items()}
    out = {
        k: max(0, n - dice.randint(0, min(size, 2))) if short else min(n, dice.choice([0, 0, 1]))
        for k, n in spare.items()
    }
    tracks = {"trail": dice.randint(0, 4), "patronage": dice.choice([0, 3, 20]), "vc_resources": 7}
    return position(spaces, tracks=tracks, casualties=casualties, out_of_play=out)


def as_board(position):
    places = position["spaces"] | {FALLEN: position["casualties"], OUT: position["out_of_play"]}
    board = Board({(place, name): n for place, held in places.items() for name, n in held.items()})
    board.update({(BOX, kind): number for kind, number in counts_of(FORCE_POOL).items()})
    for (place, name), number in list(board.items()):
        if place != BOX and name in COIN | INSURGENT:
            board[BOX, name.replace("_active", "_underground").replace("_tunneled", "")] -= number
    board.update(
        {("tracks", name): value for name, value in position["tracks"].items() if name != "agitate_total"}
    )
    return board


def compare(card, side, faction, start, most):
    """The outcomes that only the app reaches, and those that only the card allows."""
    focus = frozenset(start["spaces"])
    was_narrowed = False

    def in_focus(question):
        nonlocal was_narrowed
        answers = legal_answers(question)
        spaces = {answer for answer in answers if isinstance(answer, str)} & MAP
        was_narrowed |= len(spaces) > FEW
        return answers if len(spaces) <= FEW else [one for one in answers if one not in spaces - focus]

    ends = lines(start, playing(card, side, faction), dice=DIE, most=most, answers_to=in_focus)
    reached = {as_board(end).key() for _, end in ends}
    if not reached:
        return None  # Every way leads to a space outside the position.
    board = as_board(start).changed(actor=faction, focus=focus)
    allowed = {after.key() for after in SIDES[card, side](board)}
    odd = {
        key for key in reached ^ allowed if not (was_narrowed and {at for (at, _), _ in key} & MAP - focus)
    }
    return [
        [dict(key - board.key()) | {"gone": board.key() - key} for key in odd & keys]
        for keys in (reached, allowed)
    ]


@pytest.mark.parametrize(("card", "side"), sorted(SIDES))
def test_a_player_reaches_every_outcome_that_the_card_allows_and_no_other(card, side):
    compared, size = 0, 3
    for seed in range(60):
        dice = random.Random(f"{card} {side} {seed}")
        start, faction = small_position(dice, size), dice.choice(EVERYONE)
        try:
            differences = compare(card, side, faction, start, MOST_WAYS + 5 * seed)
        except TooManyLinesError:
            size = max(0, size - 1)
            continue
        if differences is None:
            continue
        assert differences == [[], []], (faction, start)
        if (compared := compared + 1) == BOARDS:
            break
    assert compared
