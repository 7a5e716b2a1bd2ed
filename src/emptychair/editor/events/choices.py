"""The choices that the builder offers for each part of a clause."""

from collections.abc import Iterable, Iterator

from emptychair.bot.language.vocabulary import EventThings
from emptychair.bot.pack.clause_words import box_name, level_name
from emptychair.bot.pack.clauses import LEVELS
from emptychair.bot.pack.schema import Pack
from emptychair.core.grammar import capitalised
from emptychair.core.reading import Json
from emptychair.editor.draft import Draft
from emptychair.editor.events.places import SpaceTest
from emptychair.editor.events.verbs import BETWEEN_BOXES, VERBS
from emptychair.editor.preview import Option
from emptychair.editor.text import spaced

FIELD = "!"
"""Begins a choice that sets another field than its part's own, as in `!spaces=2` or `!each`."""
_NUMBERS = ("1", "2", "3", "4", "5", "6")
_AMOUNTS = (*_NUMBERS, "8", "10")
_DICE = {"1d6": "A die roll", "1d3": "Half a die roll"}
_WITH_PIECES = ("place", "remove", "replace", "flip")


def options_for(draft: Draft, clause: Json, part: str) -> list[Option]:
    pack, verb = draft.pack, clause.get("do", "")
    things, factions = _things(pack), [Option(id, seat.name) for id, seat in pack.factions.items()]
    match part:
        case "do":
            return [Option(id, one.label) for id, one in VERBS.items() if _suits(things, id)]
        case "count":
            return list(_amounts(pack, verb))
        case "pieces":
            return _pieces(pack, things, verb)
        case "into":
            ratios = [Option(f"!for_each={n}", n, "How many for each, if not 1") for n in _NUMBERS[1:3]]
            return [*_pieces(pack, things, "place"), *ratios]
        case "level":
            return [Option(id, level_name(id)) for id in reversed(LEVELS)]
        case "marker":
            return _facts(pack, things.markers)
        case "track" | "to_track":
            return _facts(pack, things.tracks)
        case "activity":
            titles = pack.vocabulary.titles or {title: title for title in draft.activities}
            special = Option("!special", "With a Special Activity", "For any Operation")
            return [Option("", "Any Operation"), *(Option(*pair) for pair in titles.items()), special]
        case "factions":
            now = [Option("!at_once", "At once, on this card", "When")] if verb == "eligible" else []
            return [Option("", "Whoever plays the Event"), *factions, *now]
        case "until":
            return [Option("round", f"Until the next {pack.symbols.round} Round"), Option("end", "All game")]
        case "where":
            return [*_numbers_of_spaces(verb), *SpaceTest(draft, clause.get(part, "")).options()]
        case "origin":
            adjacent = Option("!from_adjacent", "Only adjacent spaces")
            return [adjacent, *SpaceTest(draft, clause.get(part, "")).options()]
        case "named":
            return list(_named(pack, has_names="named" in clause))
        case "from_box" | "to_box":
            boxes = [Option(id, box_name(id)) for id in things.boxes]
            return boxes if verb == BETWEEN_BOXES else [Option("", "As usual"), *boxes]
        case "up_to":
            exactly = [Option("!exactly", "A bot needs that many spaces")] if "spaces" in clause else []
            return [Option("!up_to", "Up to that many"), *exactly]
        case "by":
            return [Option("", "Whoever plays the Event"), *factions]
        case "column":
            names = dict.fromkeys(draft.column_names("all"))
            return [Option("", "The one for its kind of action"), *(Option(n, spaced(n)) for n in names)]
        case "when":
            return list(_conditions(pack))
    return []


def _things(pack: Pack) -> EventThings:
    """With no board in the app, any fact that can change will do."""
    if things := pack.vocabulary.event_things:
        return things
    changing = [id for id, fact in pack.facts.items() if fact.about == "space" and not fact.permanent]
    return EventThings(
        pieces=[id for id in changing if not pack.facts[id].is_flag],
        markers=changing,
        tracks=[id for id, fact in pack.facts.items() if fact.about == "track"],
        boxes=("available", "out_of_play", "casualties"),
    )


def _suits(things: EventThings, verb: str) -> bool:
    """A pack that has no fact for a thing cannot say what happens to it."""
    stocks = {"pieces": things.pieces, "marker": things.markers, "track": things.tracks}
    return all(stocks[part] for part in VERBS[verb].asked if part in stocks)


def _facts(pack: Pack, ids: Iterable[str]) -> list[Option]:
    return [Option(id, capitalised(pack.facts[id].name)) for id in ids if id in pack.facts]


def _pieces(pack: Pack, things: EventThings, verb: str) -> list[Option]:
    groups = [id for id in pack.facts if id in pack.vocabulary.groups]
    options = _facts(pack, groups if groups and verb in ("place", "flip") else [*groups, *things.pieces])
    faces = [option for option in options if option.label.startswith(("Active ", "Underground "))]
    if verb == "flip":
        return faces or options
    return [option for option in options if verb != "place" or option not in faces]


def _amounts(pack: Pack, verb: str) -> Iterator[Option]:
    if verb == "track":
        yield from (Option(number, f"+{number}", "Up") for number in _AMOUNTS)
        yield Option("1d6", "+ a die roll", "Up")
        yield from (Option(f"-{number}", f"−{number}", "Down") for number in _AMOUNTS)
        yield Option("0 - 1d6", "− a die roll", "Down")
        yield Option("!sets", "It goes to the number", "Or")
        return
    yield from (Option(number, number) for number in _NUMBERS)
    if verb in ("remove", "replace", "move", "flip", "unmark", BETWEEN_BOXES):
        yield Option("!all", "All")
    yield from (Option(*pair) for pair in _DICE.items())
    for id, fact in pack.facts.items():
        if fact.permanent and not fact.is_flag and "where" in VERBS[verb].asked:
            yield Option(id, f"Its {fact.name}")


def _numbers_of_spaces(verb: str) -> Iterator[Option]:
    group = "In how many spaces"
    if verb in (*_WITH_PIECES, "free"):
        yield Option("!spaces=", "Any number" if verb == "free" else "In total", group)
    yield from (Option(f"!spaces={number}", number, group) for number in _NUMBERS[:4])
    yield Option("!each", "Each", group)


def _named(pack: Pack, *, has_names: bool) -> Iterator[Option]:
    those = "Of the spaces named" if has_names else "Of the spaces in the clause before"
    if not has_names:
        yield Option("!near=same", "The same", those)
    yield Option("!near=adjacent", "Next to them", those)
    yield Option("!near=around", "In or next to them", those)
    yield Option("!near=elsewhere", "Any other", those)
    names = [space.name for space in pack.map.values() if not space.removed] or list(pack.spaces)
    yield from (Option(name, name, "By name") for name in sorted(names))


def _conditions(pack: Pack) -> Iterator[Option]:
    yield Option("", "Always")
    for id, fact in pack.facts.items():
        if fact.about == "track" and fact.is_flag:
            yield from (Option(id, capitalised(fact.name)), Option(f"not {id}", f"Not {fact.name}"))
    yield from (Option(f"1d6 >= {number}", f"{number}+", "A die shows") for number in _NUMBERS[1:])
    yield from (Option(f"1d6 <= {number}", f"{number} or less", "A die shows") for number in _NUMBERS[:5])
