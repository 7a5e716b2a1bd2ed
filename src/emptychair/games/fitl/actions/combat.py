"""Removing enemy pieces: the order in which they fall, and the Assault in one space (3.2.4)."""

from functools import partial

from emptychair.core.groups import (
    ANY_KIND,
    NO_KINDS,
    NOBODY,
    Group,
    Kinds,
    Order,
    count,
    kinds_in,
    size,
    some,
    split,
    take,
)
from emptychair.core.records import Note
from emptychair.core.spaces import Space, holds
from emptychair.games.fitl.actions.base import Seat, Turn
from emptychair.games.fitl.actions.targets import choose_targets
from emptychair.games.fitl.board.pieces import (
    ACTIVE_GUERRILLAS,
    ARVN,
    ARVN_CUBES,
    ARVN_POLICE,
    ARVN_TROOPS,
    BASES,
    COIN_BASES,
    COIN_FORCES,
    GUERRILLAS,
    INSURGENT_BASES,
    INSURGENT_FORCES,
    NVA_TROOPS,
    PLAIN_BASES,
    TUNNELS,
    UNDERGROUND_GUERRILLAS,
    US,
    US_BASES,
    US_TROOPS,
    VC,
)
from emptychair.games.fitl.board.routes import ROADS
from emptychair.games.fitl.board.spaces import HIGHLANDS, LOWLANDS, NAMES, POPULATION, PROVINCES
from emptychair.rules.board import ACTIVE_OPPOSITION
from emptychair.rules.purposes import REMOVE_ENEMY, Purpose

ARVN_CUBES_A_HIT, ARVN_CUBES_IN_HIGHLAND = 2, 3
US_HITS_AT_BASE, US_TROOPS_IN_HIGHLAND = 2, 2
AID_FOR_BASE = 6
TUNNEL_ROLL = 4
Layers = tuple[Kinds, ...]
"""Kinds of piece in the order they fall. Each layer shields those after it."""

COIN_LAYERS: Layers = (COIN_FORCES, COIN_BASES)
RAIDED_LAYERS: Layers = (INSURGENT_FORCES, PLAIN_BASES)
IN_THE_OPEN = NVA_TROOPS | ACTIVE_GUERRILLAS
_FALLING = Order((single,) for layer in (INSURGENT_FORCES, PLAIN_BASES) for single, _ in split(layer))

BOOST = Purpose("boost", "Remove 2 extra pieces here with M-48 Patton?")
BASE_FIRST = Purpose("base_first", "Remove a Base first here with Abrams?")
_UNDERGROUND = Purpose(
    "underground", "Remove an Underground Guerrilla here with Search and Destroy?", usual="yes"
)
BOOST_HITS = 2


def exposed_layers(pieces: Group, *, through_tunnels: bool = False) -> Layers:
    return (
        NVA_TROOPS,
        ACTIVE_GUERRILLAS,
        exposed_kinds(pieces, through_tunnels=through_tunnels) & INSURGENT_BASES,
    )


def exposed_kinds(pieces: Group, *, through_tunnels: bool = False) -> Kinds:
    """What Assault and Air Strike can reach. An Underground Guerrilla shields the Bases."""
    if pieces & UNDERGROUND_GUERRILLAS:
        return IN_THE_OPEN
    return IN_THE_OPEN | (INSURGENT_BASES if through_tunnels else PLAIN_BASES)


def exposed(pieces: Group, *, through_tunnels: bool = False) -> int:
    return (pieces & exposed_kinds(pieces, through_tunnels=through_tunnels)) % 255


def hit(seat: Seat, space: Space, hits: int, layers: Layers, targets: Kinds = ANY_KIND) -> Group:
    """Remove up to `hits` pieces layer by layer, as the seat chooses, and return them."""
    state, fallen = seat.state, NOBODY
    for pool in _within_reach(state.pieces[space], layers, targets):
        if pool and (left := hits - size(fallen)) > 0:
            fallen += state.kill(seat.pieces(pool, left, REMOVE_ENEMY, at=space), space)
    return fallen


def aim(seat: Seat, space: Space, hits: int, layers: Layers) -> Kinds:
    """The `targets` of some hits in an Operation or Special Activity, which may spare one enemy."""
    return choose_targets(seat, space, partial(_tally, seat.state.pieces[space], hits, layers))


def _within_reach(pieces: Group, layers: Layers, targets: Kinds) -> list[Group]:
    """The targets in each layer. Forces that are spared still shield Bases, whoever owns them."""
    pools, spared = [], NOBODY
    for layer in layers:
        pools.append(NOBODY if spared and layer & BASES else pieces & layer & targets)
        spared += pieces & layer & ~targets & ~BASES
    return pools


def _tally(pieces: Group, hits: int, layers: Layers, targets: Kinds) -> tuple[int, ...]:
    """How many pieces of each layer would fall."""
    numbers: list[int] = []
    for pool in _within_reach(pieces, layers, targets):
        numbers.append(max(0, min(size(pool), hits - sum(numbers))))
    return tuple(numbers)


def assault_cubes(space: Space, faction: str, as_us: Kinds = NO_KINDS) -> Kinds:
    if as_us or faction == US:
        return US_TROOPS | as_us
    return ARVN_CUBES if ROADS >> space & 1 else ARVN_TROOPS


def firepower(space: Space, pieces: Group, faction: str, as_us: Kinds = NO_KINDS) -> int:
    """The hits that an Assault by these pieces scores, before capabilities."""
    if not (cubes := (pieces & assault_cubes(space, faction, as_us)) % 255):
        return 0
    if faction == ARVN and not as_us:
        return cubes // (ARVN_CUBES_IN_HIGHLAND if HIGHLANDS >> space & 1 else ARVN_CUBES_A_HIT)
    if pieces & US_BASES:
        return cubes * US_HITS_AT_BASE
    return cubes // US_TROOPS_IN_HIGHLAND if HIGHLANDS >> space & 1 else cubes


def may_boost(turn: Turn, space: Space, pieces: Group) -> bool:
    return (
        turn.used["boost"] < turn.seat.state.rules.assault_boosts
        and not holds(LOWLANDS, space)
        and pieces & (US_TROOPS | turn.grant.as_us) != 0
    )


def may_take_base_first(turn: Turn) -> bool:
    return turn.used["base_first"] < turn.seat.state.rules.assault_bases_first


def would_hurt(turn: Turn, space: Space, pieces: Group, faction: str) -> bool:
    """Whether an Assault on these pieces would remove one, or threaten a Tunnel."""
    grant = turn.grant
    enemies = pieces & grant.targets & (INSURGENT_FORCES | INSURGENT_BASES)
    if not enemies:
        return False
    hits = firepower(space, pieces, faction, grant.as_us)
    if faction == US or grant.as_us:
        hits += may_boost(turn, space, pieces)
        if turn.seat.state.rules.assault_finds_underground and enemies & UNDERGROUND_GUERRILLAS:
            return hits > 0 or pieces & US_TROOPS != 0
        if may_take_base_first(turn) and enemies & PLAIN_BASES:
            return hits > 0
    is_shielded = pieces & INSURGENT_FORCES & (UNDERGROUND_GUERRILLAS | ~grant.targets)
    return hits > 0 and (enemies & IN_THE_OPEN if is_shielded else enemies) != 0


def left_by_us_assault(turn: Turn, space: Space, pieces: Group) -> Group:
    """The pieces that would stand after a US Assault, without the extra hits that a player may decline."""
    hits = firepower(space, pieces, US)
    if turn.seat.state.rules.assault_finds_underground and pieces & UNDERGROUND_GUERRILLAS:
        pieces, hits = pieces - take(1, pieces & UNDERGROUND_GUERRILLAS, _FALLING), max(0, hits - 1)
    return pieces - take(hits, pieces & exposed_kinds(pieces), _FALLING)


def would_matter(turn: Turn, space: Space, faction: str) -> bool:
    """Whether an Assault would hurt, or at least shift Support under shaded Search and Destroy."""
    state = turn.seat.state
    can_shift = POPULATION[space] > 0 and state.support[space] > ACTIVE_OPPOSITION
    return would_hurt(turn, space, state.pieces[space], faction) or (can_shift and _shifts(turn, space))


def assault(turn: Turn, space: Space, faction: str) -> None:
    """Resolve an Assault by `faction`'s cubes. The turn's seat makes the choices."""
    seat, grant = turn.seat, turn.grant
    state, rules = seat.state, seat.state.rules
    is_us = faction == US or grant.as_us != 0
    hits = firepower(space, state.pieces[space], faction, grant.as_us)
    fallen = NOBODY
    if is_us:
        hits, fallen = _us_extras(turn, space, hits)
    pieces, left = state.pieces[space], hits - size(fallen)
    layers = exposed_layers(pieces, through_tunnels=grant.through_tunnels)
    tunnels = NO_KINDS if grant.through_tunnels or pieces & UNDERGROUND_GUERRILLAS else TUNNELS

    def tally(kinds: Kinds) -> tuple[int, ...]:
        *falling, tunneled = _tally(pieces, left, (*layers, tunnels), kinds & grant.targets)
        return *falling, min(1, tunneled)

    targets = grant.targets & choose_targets(seat, space, tally, fallen)
    fallen += hit(seat, space, left, layers, targets)
    if hits > size(fallen):
        _attack_tunnel(seat, space, targets)
    state.add("aid", rules.aid_per_guerrilla * count(fallen, GUERRILLAS))
    if not is_us:
        state.add("aid", AID_FOR_BASE * count(fallen, INSURGENT_BASES))
    if is_us and rules.assault_losses:
        risk_troop(seat, space, US_TROOPS, "Cobras")
    if _shifts(turn, space):
        turn.assaulted |= 1 << space
        state.shift(space, -1)


def _shifts(turn: Turn, space: Space) -> bool:
    """A Province shifts once, also when ARVN joins a US Assault."""
    return turn.seat.state.rules.assault_shifts and holds(PROVINCES & ~turn.assaulted, space)


def risk_troop(seat: Seat, space: Space, troops: Kinds, card: str) -> None:
    """If the Troops are of several kinds, VC says which is lost."""
    pool = seat.state.pieces[space] & troops
    if pool and seat.play.chance.roll(f"{card}: 1–3 costs a Troop") <= 3:
        if (kinds := kinds_in(pool)) in (US_TROOPS, ARVN_TROOPS, ARVN_POLICE):
            lost = some(1, kinds)
        else:
            lost = seat.play.seat(VC).pieces(pool, 1, REMOVE_ENEMY, at=space)
        seat.state.kill(lost, space)
        seat.play.trace.add(Note(f"{card}: a Troop is lost in {NAMES[space]}", is_news=True))


def _us_extras(turn: Turn, space: Space, hits: int) -> tuple[int, Group]:
    """Apply the capabilities of a US Assault. Returns its hits, and what they have removed so far."""
    seat, targets = turn.seat, turn.grant.targets
    state = seat.state
    turn.is_boosted = may_boost(turn, space, state.pieces[space]) and seat.confirm(BOOST, at=space)
    if turn.is_boosted:
        turn.used["boost"] += 1
        hits += BOOST_HITS
    fallen = NOBODY
    if state.rules.assault_finds_underground and _takes_underground(turn, space, hits):
        fallen = hit(seat, space, 1, (UNDERGROUND_GUERRILLAS,), targets)
    bases = (INSURGENT_BASES if turn.grant.through_tunnels else PLAIN_BASES) & targets
    turn.hits_left = hits - size(fallen)
    if (
        hits > size(fallen)
        and may_take_base_first(turn)
        and state.pieces[space] & bases
        and state.pieces[space] & INSURGENT_FORCES
        and seat.confirm(BASE_FIRST, at=space)
    ):
        turn.used["base_first"] += 1
        fallen += hit(seat, space, 1, (bases,))
    return hits, fallen


def _takes_underground(turn: Turn, space: Space, hits: int) -> bool:
    """Nobody is asked if the Assault could remove nothing else."""
    seat = turn.seat
    enemies = seat.state.pieces[space] & turn.grant.targets
    others = IN_THE_OPEN | PLAIN_BASES if may_take_base_first(turn) else IN_THE_OPEN
    has_choice = seat.may_spare and hits and enemies & UNDERGROUND_GUERRILLAS and enemies & others
    return not has_choice or seat.confirm(_UNDERGROUND, at=space)


def _attack_tunnel(seat: Seat, space: Space, targets: Kinds) -> None:
    left = seat.state.pieces[space] & targets
    is_open = left & TUNNELS and not seat.state.pieces[space] & INSURGENT_FORCES
    if (
        is_open
        and seat.play.chance.roll(f"{TUNNEL_ROLL}–6 removes a Tunnel in {NAMES[space]}") >= TUNNEL_ROLL
    ):
        purpose = REMOVE_ENEMY.named("tunnel", "Which Base loses its Tunnel?")
        seat.state.flip(seat.pieces(left & TUNNELS, 1, purpose, at=space), space)
