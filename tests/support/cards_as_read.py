"""What each side allows, read from the card and its tip. A die shows `DIE`.

Left out are the sides that grant an action or a phase, and those that only put a card into play or flip
one. Eligibility and lasting effects are not modelled.
"""

from support.allowed import *  # noqa: F403

# ruff: noqa: F405

DIE = 2
MEKONG = {"loc-saigon-can-tho", "loc-can-tho-chau-doc", "loc-can-tho-long-phu"}
ACTIVE = {kind for kind in COIN | INSURGENT if kind.endswith("active")}
MILITIA = RANGER | IRREGULAR | POLICE


def having(kinds, among=MAP, least=1):
    return lambda b: b.having(kinds, least) & among


def track(name, times=1):
    return lambda b: times * b["tracks", name]


def fallen(b):
    return b.count(US, FALLEN)


def shifts(number, where, toward, levels=1):
    return in_spaces(number, where, lambda s: shift(s, toward, levels))


def sets(number, where, level, *, up_to=False):
    return in_spaces(number, where, lambda s: set_to(s, level), up_to=up_to)


def support_in(among):
    return lambda b: b.level(1, 2) & among


def replace(number, old, new, among):
    once = in_one(having(old, among), lambda s: then(remove(1, old, {s}), place(1, new, {s})))
    return then(*[once] * number)


def cash_in(amount):
    return given(lambda b: add(patronage=-amount, arvn_resources=min(amount, b["tracks", "patronage"])))


def halve(name):
    return add(**{name: lambda b: b["tracks", name] // 2 - b["tracks", name]})


def move(number, kinds, origins, to):
    """To one space, from any of several."""
    once = in_one(origins - {to}, lambda s: place(1, kinds, {to}, s))
    return then(*[once] * number)


def at_most(number, step):
    return then(*[either(NOTHING, step)] * number)


def americal(space):
    from_the_map = remove(1, US_TROOP, MAP) if space == BOX else move(1, US_TROOP, MAP, space)
    return then(remove(2, US_TROOP, {OUT}, space, up_to=True), at_most(2, from_the_map))


def americal_shaded(board, left=None):
    is_first, held = left is None, board.having(US_TROOP) & PROVINCE
    left = held & board.having(VC if board.actor == "vc" else VC - TUNNEL) if is_first else left
    bound, fresh = left & board.having(VC - TUNNEL), left & board.level(2, 1, 0, -1)
    boards = [] if is_first and bound else [board]
    for space in fresh if fresh & bound else left:
        for after in remove(1, VC, {space})(board):
            for done in set_to(space, -2)(after) if after.key() != board.key() else []:
                boards += americal_shaded(done, left - {space}) if is_first else [done]
    return boards


def tribesmen_shaded(board):
    return replace(board.count(IRREGULAR, *board.focus), IRREGULAR, VC_GUERRILLA, MAP)(board)


def hamburger_hill_shaded(board):
    hills = board.having(NVA_BASE | VC_BASE) & HIGHLAND
    digs = {s for s in hills if does_something(flip(1, PLAIN_BASE, {s}), board)}
    hills = digs if digs & board.having(US_TROOP) else hills
    return in_one(hills, lambda s: then(flip(1, PLAIN_BASE, {s}), remove(3, US_TROOP, {s}, FALLEN)))(board)


def clears_one(where, *targets):
    """One space loses what one of the steps takes. A seat may decline only if it would lose only Tunnels."""

    def step(board):
        results = [make(space)(board) for space in where(board) for make in targets]
        changed = [after for boards in results for after in boards if after.key() != board.key()]
        is_forced = any(all(after.key() != board.key() for after in boards) for boards in results)
        return changed if is_forced else [board, *changed]

    return step


def oriskany(board):
    before = board.count(INSURGENT, *NORTH)
    rest = given(lambda b: remove(4 - before + b.count(INSURGENT, *NORTH), COIN | INSURGENT, LAOS))
    return then(remove(4, INSURGENT, NORTH), rest, add(trail=-2))(board)


def trucks_shaded(board):
    bases = board.count({"nva_bases"}, *LAOS | CAMBODIA)
    once = in_one(
        having({"nva_bases"}, LAOS | CAMBODIA), lambda s: place(1, {"nva_bases"}, LAOS | CAMBODIA, s)
    )
    return at_most(bases, once)(board)


def giap(board):
    pairs = board.having(GUERRILLA, 2)

    def trade(space):
        return then(remove(2, GUERRILLA, {space}), place(1, NVA_TROOP, {space}))

    lone = board.having(GUERRILLA) - pairs
    return then(in_spaces(3, pairs, trade), in_spaces(max(0, 3 - len(pairs)), lone, trade))(board)


def pathet_lao_shaded(board):
    camps = sorted(board.having(CUBE) & LAOS)
    posts = {
        "us_troops": SOUTH,
        "arvn_troops": CITY - board.control(NVA) | board.having(US_BASE | ARVN_BASE) & SOUTH | {"saigon"},
        "arvn_police": LOC | board.control(COIN) & SOUTH,
    }
    moves = [place(ALL, {cube}, posts[cube], camp) for cube in posts for camp in camps]
    return (then(*moves) if camps else add(trail=2))(board)


def green_berets(space):
    return then(one_that_can(place(3, IRREGULAR, {space}), place(3, RANGER, {space})), set_to(space, 2))


def lansdale(board):
    def act(space):
        return then(set_to(space, 2), terror(space))

    spaces = {s for s in board.having(COIN) - LOC - {"saigon"} if does_something(act(s), board)}
    return in_one(spaces & board.level(2, 1, 0, -1, -2) or spaces, act)(board)


def lodge_shaded(board):
    before = board.count(ARVN, *board.focus)
    reward = add(patronage=lambda b: 2 * (before - b.count(ARVN, *b.focus)))
    return then(remove(3, ARVN, MAP, up_to=True), reward)(board)


def light_at_the_end(board):
    def withdraw(n):
        shifted = [shifts(1, MAP, -2)] * n
        return then(remove(n, US, MAP), add(patronage=2 * n), *shifted, place(4 * n, NVA_TROOP, ABROAD))

    most = min(4, board.count(US, *board.focus))
    return either(*map(withdraw, range(1, most + 1)))(board) if most else [board]


def to_quoc_shaded(board):
    spaces = board.having(ARVN_TROOP | POLICE, 3)
    losses = [remove(board.count(ARVN_TROOP | POLICE, s) // 3, ARVN_TROOP | POLICE, {s}) for s in spaces]
    return then(*losses, in_spaces(3, spaces, lambda s: place(1, VC_GUERRILLA, {s})))(board)


def bob_hope(board):
    def show(province, city, number):
        return then(place(number, US_TROOP, {city}, province), remove(number // 2, US, {FALLEN}))

    provinces, cities = board.having(US_TROOP) & PROVINCE, board.control(COIN) & CITY
    shows = [show(p, c, n) for p in provinces for c in cities for n in range(board.count(US_TROOP, p) + 1)]
    return either(NOTHING, *shows)(board)


def bob_hope_shaded(faction):
    def leave(space):
        return then(place(1, US_TROOP, CITY, space), place(1, GUERRILLA & OWN[faction], {space}))

    return by(faction, at_most(3, in_one(having(US_TROOP, PROVINCE), leave)))


def sampans(faction):
    landings = near({"can-tho"}) - {"can-tho"}
    ports = sorted(CAMBODIA | {"tay-ninh"})
    return then(*(place(ALL, OWN[faction] - TUNNEL, landings, port, up_to=True) for port in ports))


def long_tan_shaded(board):
    jungles = board.having(VC_GUERRILLA, 2) & JUNGLE
    jungles = jungles & board.having(US_TROOP) & board.having(US_BASE) or jungles
    return in_one(jungles, lambda s: then(*(remove(1, k, {s}, FALLEN) for k in (US_TROOP, US_BASE))))(board)


def cu_chi_shaded(space):
    return then(
        flip(ALL, PLAIN_BASE, {space}), place(1, NVA_GUERRILLA, {space}), place(1, VC_GUERRILLA, {space})
    )


def ruff_puff_shaded(board):
    def police_become(*kinds):
        return then(*(replace(1, POLICE, kind, MAP - CITY) for kind in kinds))

    def base(space):
        return lambda b: [a for a in place(1, VC_BASE, {space})(b.moved("arvn_police", space, BOX)) if a.used]

    def one_base(b):
        return [after for space in b.having(POLICE) - CITY for after in base(space)(b)]

    ways = [
        then(police_become(*[VC_GUERRILLA] * n), one_base, police_become(*[VC_GUERRILLA] * (4 - n)))
        for n in range(5)
    ]
    return either(police_become(*[VC_GUERRILLA] * 5), *ways)(board)


def corps_commanders_shaded(board):
    held = board.having(ARVN)
    areas = [{one, other} for one in held for other in held & near({one})]
    return either(*(remove(DIE, ARVN, area) for area in areas))(board) if held else [board]


def from_anywhere(board, placed):
    """One ARVN piece for Walt Rostow. `placed` is the board before the first, which cannot move again."""
    boards = []
    for origin in (BOX, OUT, *board.having(ARVN)):
        for kind in (k for k in ARVN if min(board[origin, k], placed[origin, k])):
            lifted = board.moved(kind, origin, BOX) if origin != BOX else board
            boxed = kind.replace("_active", "_underground")
            sites = [s for s in board.control(COIN) - {origin} if board.takes(kind, s)]
            boards += [lifted.moved(boxed, BOX, site) for site in sites]
    return boards or [board]


UNSHADED = {
    2: remove(DIE, INSURGENT, LAOS | CAMBODIA),
    3: add(nva_resources=-9),
    5: add(trail=-2, nva_resources=-9),
    9: either(
        at_most(3, either(remove(1, US_TROOP, {OUT}), place(1, US_TROOP, SOUTH, OUT))),
        remove(3, US_TROOP, MAP, up_to=True),
    ),
    10: add(trail=-2, nva_resources=-9),
    12: then(flip(ALL, HIDDEN & INSURGENT, ABROAD), remove(1, NVA_BASE, ABROAD)),
    16: add(aid=10),
    17: NOTHING,
    21: given(lambda b: either(*map(americal, [BOX, *b.focus - NORTH]))),
    22: either(
        *(
            then(
                place(n, US_TROOP, {"da-nang"}, OUT, up_to=True),
                place(6 - n, US_TROOP, {"da-nang"}, up_to=True),
            )
            for n in range(4)
        )
    ),
    24: clears_one(lambda b: near(b.having(US_TROOP)) & PROVINCE & COAST, lambda s: remove(ALL, VC, {s})),
    27: remove(3, VC, lambda b: b.control(COIN)),
    29: remove(4, INSURGENT, having(IRREGULAR)),
    35: add(trail=-3),
    36: given(
        lambda b: either(
            *(
                then(move(4, US_TROOP, MAP, s), remove(1, NVA_BASE | VC_BASE, {s}, even_tunnels=True))
                for s in b.tried(HIGHLAND - NORTH)
            )
        )
    ),
    37: in_one(lambda b: b.having(US_BASE) & b.having(US_TROOP), lambda s: remove(10, NVA_TROOP, near({s}))),
    38: given(
        lambda b: then(
            *(place(ALL, COIN, b.control(COIN) & CITY, s) for s in sorted(LAOS | CAMBODIA)),
            add(arvn_resources=-12),
        )
    ),
    39: oriskany,
    41: then(sets(2, MAP, 1), add(patronage=2)),
    42: then(add(nva_resources=-10), remove(DIE, NVA_TROOP, MAP)),
    43: then(
        one_that_can(remove(2, US_BASE, {OUT}), remove(2, ARVN_BASE, {OUT})),
        either(add(arvn_resources=6), add(aid=12)),
    ),
    46: add(trail=-2),
    48: in_one(
        having(US_BASE | ARVN_BASE, PROVINCE),
        lambda s: then(remove(3, GUERRILLA, {s}, up_to=True), set_to(s, 2)),
    ),
    49: place(6, ARVN, SOUTH),
    51: remove(6, INSURGENT - BASE, ABROAD),
    53: in_spaces(3, SOUTH, lambda s: remove(2, NVA_TROOP, {s}), up_to=True),
    54: remove(2, US_TROOP, {FALLEN}),
    55: then(add(trail=-2), by("nva", remove(4, NVA, LAOS), remove(4, NVA, CAMBODIA))),
    56: giap,
    57: remove(2, US, {FALLEN}),
    58: by("nva", remove(6, NVA, LAOS | NORTH)),
    59: clears_one(lambda b: near(b.having(US_BASE | ARVN_BASE)), lambda s: remove(3, NVA, {s})),
    60: remove(3, US, {OUT}),
    63: then(one_that_can(place(2, US, SOUTH, OUT), cash_in(DIE)), add(aid=6)),
    65: place(4, US, MAP, OUT),
    66: then(add(aid=9, arvn_resources=9), either(place(2, US, SOUTH, OUT, up_to=True), add(patronage=-3))),
    68: in_one(lambda b: PROVINCE - NORTH - b.control(NVA), green_berets),
    71: in_one(having(ARVN, SOUTH), lambda s: then(remove(ALL, NVA_TROOP, {s}), place(3, ARVN_TROOP, {s}))),
    76: given(
        lambda b: add(
            **dict.fromkeys(("nva_resources", "vc_resources"), -len(b.having(NVA) & b.having(VC))),
            patronage=2,
        )
    ),
    77: then(halve("nva_resources"), halve("vc_resources"), remove(5, NVA_TROOP, {BOX}, OUT)),
    78: then(lansdale, add(patronage=1)),
    79: add(aid=20),
    80: light_at_the_end,
    81: replace(DIE, VC_GUERRILLA, MILITIA, SOUTH),
    82: one_that_can(
        remove(3, US, {OUT}, up_to=True), remove(6, ARVN, {OUT}, up_to=True), add(arvn_resources=9, aid=9)
    ),
    83: then(sets(3, lambda b: b.level(1), 2), add(aid=10)),
    84: then(*(in_each(having(NVA, SOUTH), lambda s, k=k: place(1, k, {s})) for k in (ARVN_TROOP, POLICE))),
    85: shifts(3, lambda b: b.control(COIN), 2),
    87: then(place(3, ARVN, near(near(near({"hue"})))), given(lambda b: shifts(3, b.used, 2))),
    88: then(shift("saigon", 2), add(patronage=5)),
    89: then(shift("saigon", 1), add(patronage=6)),
    90: lambda start: [end for b in from_anywhere(start, start) for end in from_anywhere(b, start)],
    91: bob_hope,
    93: remove(4, US, MAP),
    94: one_that_can(
        in_spaces(2, PROVINCE, lambda s: flip(1, PLAIN_BASE, {s})),
        remove(1, TUNNEL, having(US_TROOP), even_tunnels=True),
    ),
    97: either(add(aid=10), cash_in(4)),
    98: one_that_can(
        in_one(PROVINCE, lambda s: place(2, US_TROOP, {s}, OUT)),
        remove(ALL, GUERRILLA, having(US_TROOP, JUNGLE)),
    ),
    100: clears_one(
        having(US_TROOP, LOWLAND), lambda s: remove(ALL, VC, {s}), lambda s: remove(ALL, NVA - NVA_TROOP, {s})
    ),
    102: in_one(lambda b: b.having(TUNNEL) & b.control(COIN), lambda s: remove(ALL, GUERRILLA, {s})),
    105: shifts(4, having(VC, PROVINCE), 2),
    106: in_spaces(
        2,
        near({"saigon"}) & PROVINCE,
        lambda s: then(one_that_can(shift(s, 2), shift(s, -2)), place(1, VC_GUERRILLA | POLICE, {s})),
    ),
    107: add(patronage=lambda b: 6 if b["saigon", "support"] == 2 else 3),
    108: remove(lambda b: 3 if fallen(b) < 3 else 0, US_TROOP, {OUT}),
    109: shifts(ALL, having(VC, CITY), 2),
    110: then(place(2, US, MAP, FALLEN), flip(ALL, ACTIVE & COIN, MAP)),
    112: in_spaces(6, PROVINCE, lambda s: place(1, POLICE, {s})),
    113: place(8, POLICE, SOUTH, up_to=True),
    114: sets(3, lambda b: b.level(0, -1, -2) & CITY, 1, up_to=True),
    115: NOTHING,
    118: in_each(
        lambda b: b.having(VC_GUERRILLA, 2) - b.having(NVA_BASE), lambda s: remove(1, VC_GUERRILLA, {s})
    ),
    119: then(remove(2, US_TROOP, {BOX}, OUT), add(patronage=2)),
    120: place(4, US, MAP, OUT),
    121: then(by("nva", remove(2, NVA_BASE, MAP)), halve("nva_resources"), remove(3, US, {FALLEN})),
    123: then(add(arvn_resources=12, aid=12), remove(ALL, ARVN, {OUT}), place(4, ARVN_TROOP | POLICE, MAP)),
}

SHADED = {
    1: then(add(aid=lambda b: -fallen(b)), remove(ALL, US, {FALLEN}, OUT)),
    2: then(by("nva", place(2, NVA, CAMBODIA)), remove(2, US_TROOP, MAP | {BOX, FALLEN}, OUT), add(aid=-6)),
    3: add(nva_resources=9, trail=lambda b: max(0, 3 - b["tracks", "trail"])),
    6: then(remove(2, US_TROOP, {BOX}, FALLEN), add(trail=2)),
    7: then(add(trail=1), add(trail=lambda b: max(0, 2 - b["tracks", "trail"]), arvn_resources=-9)),
    9: remove(3, US_TROOP, MAP, OUT),
    10: add(arvn_resources=-5),
    12: then(place(1, NVA_BASE, lambda b: b.control(NVA) & ABROAD), flip(3, NVA_GUERRILLA - HIDDEN, MAP)),
    15: NOTHING,
    16: then(add(aid=-10), shifts(1, lambda b: b.having(US_TROOP | ARVN_TROOP) & b.having(POLICE), -2)),
    17: in_one(
        lambda b: b.having(US_BASE | ARVN_BASE) & b.having(HIDDEN & INSURGENT),
        lambda s: then(remove(1, US_BASE | ARVN_BASE, {s}, FALLEN), remove(1, HIDDEN & INSURGENT, {s})),
    ),
    21: americal_shaded,
    22: sets(ALL, support_in(near({"da-nang"})), 0),
    23: in_one(having(TUNNEL), lambda s: remove(DIE, US_TROOP, near({s}), FALLEN)),
    24: in_spaces(3, PROVINCE, lambda s: flip(ALL, VC_GUERRILLA - HIDDEN, {s}), up_to=True),
    25: then(
        in_each(MEKONG, lambda s: place(2, VC_GUERRILLA, {s})),
        in_each(lambda b: {s for s in MEKONG if b.count(VC, s) > b.count(COIN, s)}, terror),
    ),
    26: then(remove(3, IRREGULAR, MAP, FALLEN), given(lambda b: shifts(3, b.used, -2))),
    27: in_spaces(
        2, lambda b: b.control(COIN) & b.having(VC) - {"saigon"}, lambda s: then(terror(s), set_to(s, -2))
    ),
    29: then(tribesmen_shaded, sets(1, lambda b: b.level(0) & HIGHLAND, -2), add(patronage=-3)),
    30: shifts(2, having(US_TROOP, PROVINCE & COAST), -2, 2),
    35: add(trail=1, nva_resources=track("trail", 3)),
    36: hamburger_hill_shaded,
    37: in_one(having(NVA), lambda s: remove(3, US_TROOP, {s}, FALLEN, up_to=True)),
    39: remove(1, US_TROOP, {BOX}, OUT),
    40: remove(3, US_TROOP, {BOX}, FALLEN),
    42: add(nva_resources=10, vc_resources=track("trail")),
    43: then(add(trail=1), one_that_can(add(trail=1), add(nva_resources=10))),
    44: in_one(having(NVA_TROOP, PROVINCE), lambda s: remove(DIE, US_TROOP, near({s}), FALLEN)),
    47: place(10, NVA_TROOP, near(NORTH), up_to=True),
    48: in_one(
        lambda b: b.having(US_BASE | ARVN_BASE) & PROVINCE - b.having(CUBE, 3),
        lambda s: then(remove(1, US_BASE | ARVN_BASE, {s}, FALLEN), set_to(s, -2)),
    ),
    51: add(trail=2, nva_resources=DIE),
    53: then(remove(1, US_BASE, PROVINCE, FALLEN, up_to=True), remove(2, ARVN_BASE, PROVINCE, up_to=True)),
    54: remove(2, US, {FALLEN}, OUT),
    55: then(add(nva_resources=track("trail", 2), vc_resources=track("trail", 2)), trucks_shaded),
    57: then(remove(2, US_TROOP, {BOX}, OUT), add(nva_resources=DIE)),
    58: pathet_lao_shaded,
    60: then(by("nva", place(6, NVA_TROOP, ABROAD)), add(nva_resources=6)),
    62: by("nva", place(12, NVA - BASE, CAMBODIA)),
    63: then(
        sets(1, lambda b: b.level(1, 2) & b.control(COIN) & CITY - {"saigon"}, 0),
        either(add(patronage=4), add(vc_resources=4)),
    ),
    65: remove(DIE, US, MAP, OUT),
    66: then(sets(3, support_in(MAP - {"saigon"}), 0), add(patronage=-3)),
    67: either(NOTHING, in_one(having(VC, COAST), lambda s: place(3, VC, MAP, s, up_to=True))),
    68: then(remove(3, IRREGULAR, MAP), given(lambda b: sets(1, b.used & PROVINCE, -2))),
    70: shifts(3, {"qui-nhon", "phu-bon-phu-yen", "khanh-hoa"}, -2),
    72: then(
        in_each(lambda b: b.level(-2), lambda s: place(1, VC_GUERRILLA, {s})),
        in_each(LAOS | CAMBODIA, lambda s: place(2, NVA_TROOP, {s})),
    ),
    73: remove(3, US, {BOX}, OUT),
    74: add(nva_resources=lambda b: 6 + b.count(ARVN, *LAOS)),
    76: then(
        sets(2, support_in({"hue", "da-nang"}), 0),
        sets(1, support_in(near({"hue", "da-nang"}) & PROVINCE), 0),
    ),
    78: add(patronage=3),
    79: lodge_shaded,
    81: in_one(
        having(MILITIA, HIGHLAND), lambda s: then(remove(ALL, MILITIA, {s}), place(2, VC_GUERRILLA, {s}))
    ),
    82: then(remove(3, US_TROOP, {BOX}, OUT), add(aid=-9)),
    83: then(shifts(2, CITY, -2), add(aid=-15)),
    84: to_quoc_shaded,
    85: then(*(either(*(add(**{t: n}) for n in (2, 0, -2))) for t in ("arvn_resources", "aid", "patronage"))),
    87: then(replace(2, ARVN, VC, near(near({"hue"}))), either(add(patronage=4), add(patronage=-4))),
    88: then(shift("saigon", 0), add(patronage=-5)),
    89: then(place(1, VC, {"saigon"}), shift("saigon", -1), add(patronage=-6)),
    91: either(bob_hope_shaded("nva"), bob_hope_shaded("vc")),
    92: either(sampans("nva"), sampans("vc")),
    93: then(remove(1, US_BASE, {BOX}, OUT), add(aid=-9)),
    95: shifts(3, lambda b: PROVINCE - b.having(POLICE), -2, 2),
    97: in_one(having(VC, CITY), lambda s: then(shift(s, -2, 2), terror(s))),
    98: long_tan_shaded,
    100: in_one(having(VC, LOWLAND), lambda s: then(remove(DIE, CUBE, {s}, FALLEN), place(1, VC, {s}))),
    102: in_one(lambda b: b.having(NVA_BASE | VC_BASE) & PROVINCE or PROVINCE, cu_chi_shaded),
    103: then(remove(3, US_TROOP, {FALLEN}, OUT, up_to=True), add(aid=-6)),
    105: then(shifts(3, having(POLICE, PROVINCE), -2), either(add(patronage=6), add(patronage=-6))),
    107: then(shift("saigon", -2), add(aid=-12)),
    108: remove(lambda b: min(3, fallen(b)), US_TROOP, {BOX}, OUT),
    109: then(place(1, VC_BASE, {"saigon"}), place(1, VC_GUERRILLA, {"saigon"})),
    110: flip(ALL, ACTIVE & INSURGENT, MAP),
    111: shifts(ALL, having(INSURGENT, JUNGLE | HIGHLAND), -2),
    112: in_spaces(3, having(ARVN, PROVINCE), lambda s: then(shift(s, -2), place(1, VC_GUERRILLA, {s}))),
    113: ruff_puff_shaded,
    114: then(shifts(3, {"hue", "da-nang", "saigon"}, -2), place(1, VC, {"saigon"})),
    117: corps_commanders_shaded,
    118: in_spaces(3, MAP, lambda s: place(1, VC, {s})),
    119: then(
        in_one(
            having(US_TROOP, PROVINCE),
            lambda s: then(set_to(s, -2), by("vc", place(1, VC_BASE, {s}), place(1, VC_GUERRILLA, {s}))),
        ),
        add(aid=-6),
    ),
    120: then(remove(1, US_TROOP, {FALLEN}, OUT, up_to=True), remove(ALL, US_BASE, {FALLEN}, OUT)),
}

SIDES = {(card, "unshaded"): step for card, step in UNSHADED.items()}
SIDES |= {(card, "shaded"): step for card, step in SHADED.items()}
