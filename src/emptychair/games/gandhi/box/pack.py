"""What this game's board takes from a pack: the map, the rulings and the tops of the Events."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated

from pydantic import ConfigDict, Field, TypeAdapter

from emptychair.bot.pack.cross_checks import Faults
from emptychair.bot.pack.schema import Pack, per_pack
from emptychair.core.errors import unknown
from emptychair.core.names import slug
from emptychair.games.gandhi.board.cards import EVENTS
from emptychair.games.gandhi.board.pieces import FACTIONS
from emptychair.games.gandhi.board.spaces import BOXES, MAX_SPACES, Printed, SpaceId
from emptychair.games.gandhi.box.rulings import RULINGS
from emptychair.rules.cards import Top
from emptychair.rules.tabletop.card_tops import stored_top

FACTION_NAMES = {id: faction.name for id, faction in FACTIONS.items()}


class Drafted(Printed):
    confirmed: bool = False
    """The owner has checked its kind, worth and faith against the board."""
    neighbours_confirmed: bool = False
    removed: bool = False


@cache
def _map_model() -> TypeAdapter[dict[str, Drafted]]:
    table = Annotated[dict[SpaceId, Drafted], Field(max_length=2 * MAX_SPACES)]
    return TypeAdapter(table, config=ConfigDict(strict=True))


def read_map(table: object) -> Mapping[str, Drafted]:
    return _map_model().validate_python(table)


def faults_in_box(pack: Pack) -> Faults:
    for topic, answers in pack.rulings.items():
        for part, answer in answers.items():
            place, id = ("rulings", topic, part), f"{topic}.{part}"
            if not (ruling := RULINGS.get(id)):
                yield place, unknown("ruling", id, RULINGS)
            elif isinstance(answer, list) != ruling.takes_several:
                yield place, f"the ruling {id} takes {'a list' if ruling.takes_several else 'one answer'}"
            else:
                for given in [answer] if isinstance(answer, str) else answer:
                    if given not in ruling.offered:
                        yield place, unknown(f"answer for the ruling {id}", given, ruling.offered)
    for title, known in pack.numbers.items():
        for part, number in known.items():
            if number not in EVENTS:
                yield ("numbers", title, part), f"should be {EVENTS[0]} to {EVENTS[-1]}, not {number}"
    names = [slug(space.name) for space in printed(pack).values()]
    if pack.map and not 0 < len(names) <= MAX_SPACES:
        yield (), f"the map needs 1 to {MAX_SPACES} spaces"
    if len(set(names)) < len(names) or {"available", *map(slug, BOXES.values())} & {*names, *pack.map}:
        yield (), "two places on the map have the same name"


@per_pack
def printed(pack: Pack) -> dict[str, Printed]:
    """The map. What the owner told a game without the board outranks the draft."""
    told = {slug(name): facts for name, facts in pack.spaces.items()}
    kept = {id: space for id, space in pack.map.items() if not space.removed}
    spaces = {}
    for id, space in kept.items():
        facts = {} if space.confirmed else told.get(slug(space.name), {})
        spaces[id] = Printed(
            name=space.name,
            kind=space.kind,
            worth=min(facts.get("population", space.worth), 9),
            muslim=bool(facts.get("muslim", space.muslim)),
            next_to=[other for other in space.next_to if other in kept and other != id],
            at=space.at,
            spot=space.spot,
        )
    return spaces


def title_of(pack: Pack, number: int) -> str:
    """The name of an Event in this pack."""
    titles = [title for title, known in pack.numbers.items() if known.get("card") == number]
    is_known_by_number = str(number) in pack.event_cards and not {*titles} & pack.event_cards.keys()
    return str(number) if is_known_by_number or not titles else titles[-1]


@per_pack
def tops(pack: Pack) -> dict[int, Top]:
    """Of the Events whose whole top is known."""
    found = {number: stored_top(pack, title_of(pack, number), FACTION_NAMES) for number in EVENTS}
    return {number: top for number, top in found.items() if top}
