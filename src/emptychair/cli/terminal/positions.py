"""A position in words: the standing, the cards, and the pieces by space or by faction."""

from collections.abc import Iterable

from emptychair.cli.terminal.console import Console
from emptychair.cli.terminal.names import Named, one_of
from emptychair.cli.text import labelled
from emptychair.core.view import Faction, Place, PositionView


def places(glance: PositionView) -> list[Named[Place]]:
    return [(place, [place.name, place.full_name or place.id]) for place in (*glance.spaces, *glance.boxes)]


def factions(glance: PositionView) -> list[Named[Faction]]:
    return [(seat, [seat.name, seat.id]) for seat in glance.factions]


def contents(place: Place) -> str:
    if place.facts:
        return (
            _listed(f"{fact.label} {fact.text}" for fact in place.facts if fact.value is not None)
            or "nothing"
        )
    markers = _listed([*place.markers, *place.unmarked])
    return "; ".join(filter(None, [_listed(place.pieces) or "no pieces", markers]))


def show_status(console: Console, glance: PositionView) -> None:
    console.heading(" · ".join([glance.title, *glance.notes]))
    width = max(len(seat.name) for seat in glance.factions)
    for seat in glance.factions:
        who, score = f"{seat.name:<{width}} {'player' if seat.is_player else 'bot':<6}", seat.score
        who += f"{score.value:>3} against {score.threshold:<3}{score.margin:>+4}" if score else ""
        console.lines(labelled(who, seat.cylinder, len(who)), "bold" if score and score.margin > 0 else "")
    tracks = _listed(f"{track.label} {track.text}" for track in glance.tracks)
    lasting = (f"{effect.kind}, {effect.name}: {effect.summary}" for effect in glance.lasting)
    for line in filter(None, [tracks, glance.held, *lasting]):
        console.say(line, 1)
    show_cards(console, glance, in_full=True)
    if glance.alert:
        console.say(glance.alert, 1, "bold")


def show_cards(console: Console, glance: PositionView, *, in_full: bool) -> None:
    """Unless `in_full`, only the current card has its Event spelled out."""
    names = {seat.id: seat.name for seat in glance.factions}
    gap = ", " if any(" " in name for name in names.values()) else " "
    for card in glance.cards:
        order = glance.round_name if card.is_round else gap.join(names[id] for id in card.order)
        said = " · ".join(filter(None, [card.name, order, *card.remarks]))
        console.lines(labelled("Next" if card.is_next else "Now", said, 4), "cyan")
        for side, summary in card.sides.items() if in_full or not card.is_next else ():
            console.lines(labelled("", f"{side.title()}: {summary}" if len(card.sides) > 1 else summary, 4))
        if ratings := "; ".join(f"{names[id]} {rating}" for id, rating in card.ratings.items()):
            console.lines(labelled("", f"Bots: {ratings}", 4), "dim")
    if remarks := ". ".join(filter(None, [glance.season, glance.outlook])):
        console.say(remarks, 1)


def show_pieces(console: Console, glance: PositionView, which: str) -> None:
    """Every occupied space, or the one space, box or faction that `which` names."""
    everywhere = [*glance.spaces, *glance.boxes]
    if not which:
        console.heading("Pieces by space" if glance.boxes else "What the app knows")
        rows = [
            (place.name, contents(place))
            for place in everywhere
            if place.pieces or place.markers or place.facts
        ]
        rows += [] if glance.boxes else [("Tracks", _listed(f"{t.label} {t.text}" for t in glance.tracks))]
    elif isinstance(
        chosen := one_of(which, [*factions(glance), *places(glance)], "space or faction"), Faction
    ):
        console.heading(
            chosen.name + (f" · {chosen.score.marker}: {chosen.score.value}" if chosen.score else "")
        )
        rows = [
            (place.name, _listed(piece for piece in place.pieces if piece.faction == chosen.id))
            for place in everywhere
        ]
    else:
        assert isinstance(chosen, Place)
        nature = _listed(filter(None, [chosen.terrain, chosen.worth]))
        console.heading(" · ".join(filter(None, [chosen.full_name or chosen.name, nature])))
        console.say(contents(chosen), 1)
        if beside := _listed(space.name for space in glance.spaces if space.id in chosen.neighbours):
            console.say(f"Next to: {beside}", 1, "dim")
        return
    console.lines(line for name, text in rows if text for line in labelled(name, text, 18))


def _listed(things: Iterable[object]) -> str:
    return ", ".join(map(str, things))
