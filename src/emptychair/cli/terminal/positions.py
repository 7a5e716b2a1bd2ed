"""A glance in words: the standing, the cards, and the pieces by space or by faction."""

from emptychair.cli.terminal.console import Console
from emptychair.cli.terminal.names import Named, one_of
from emptychair.cli.text import labelled
from emptychair.core.reading import Json


def places(glance: Json) -> list[Named[Json]]:
    return [
        (place, [place["name"], place.get("full_name", place["id"])])
        for place in glance["spaces"] + glance["boxes"]
    ]


def factions(glance: Json) -> list[Named[Json]]:
    return [(seat, [seat["name"]]) for seat in glance["factions"]]


def contents(place: Json) -> str:
    terror = place.get("terror") and f"{place['terror']} {place['terror_name']}"
    markers = ", ".join(filter(None, [place.get("control"), place.get("support"), terror]))
    return "; ".join(filter(None, [_listed(place["pieces"]) or "no pieces", markers]))


def show_status(console: Console, glance: Json) -> None:
    console.heading(" · ".join([glance["title"], *glance["notes"]]))
    for seat in glance["factions"]:
        who = f"{seat['name']:<5}{'player' if seat['is_player'] else 'bot':<6}"
        standing = f"{seat['score']:>3} against {seat['threshold']:<3}{seat['margin']:>+4}"
        console.lines(labelled(who + standing, seat["cylinder"], 30), "bold" if seat["margin"] > 0 else "")
    console.say(", ".join(f"{track['name']} {track['value']}" for track in glance["tracks"]), 1)
    if held := [
        seat["name"] + " (playable)" * seat["may_pivot"] for seat in glance["factions"] if seat["pivotal"]
    ]:
        console.say(f"Pivotal Events: {', '.join(held)}", 1)
    for effect in glance["lasting"]:
        console.say(f"{effect['kind']}, {effect['name']}: {effect['summary']}", 1)
    show_cards(console, glance, in_full=True)
    if glance["alert"]:
        console.say(glance["alert"], 1, "bold")


def show_cards(console: Console, glance: Json, *, in_full: bool) -> None:
    """Unless `in_full`, only the current card has its Event spelled out."""
    names = {seat["id"]: seat["name"] for seat in glance["factions"]}
    for when, card in zip(("Now", "Next"), glance["cards"], strict=False):
        order = "Coup" if card["is_coup"] else " ".join(names[id] for id in card["order"])
        console.lines(labelled(when, f"{card['number']} {card['title']} · {order}", 4), "cyan")
        for side, summary in card["sides"].items() if in_full or when == "Now" else ():
            console.lines(labelled("", f"{side.title()}: " * (len(card["sides"]) > 1) + summary, 4))
        if ratings := "; ".join(f"{names[id]} {rating}" for id, rating in card["ratings"].items()):
            console.lines(labelled("", f"Bots: {ratings}", 4), "dim")
    remarks = ["Monsoon"] * glance["is_monsoon"]
    if glance["coup_chance"] is not None:
        remarks.append(f"Chance that the next card turned is a Coup: {glance['coup_chance']:.0%}")
    if remarks:
        console.say(". ".join(remarks), 1)


def show_pieces(console: Console, glance: Json, which: str) -> None:
    """Every occupied space, or the one space, box or faction that `which` names."""
    everywhere = glance["spaces"] + glance["boxes"]
    if not which:
        console.heading("Pieces by space")
        occupied = (
            place for place in everywhere if place["pieces"] or place.get("level") or place.get("terror")
        )
        _show_rows(console, [(place["name"], contents(place)) for place in occupied])
        return
    chosen = one_of(which, factions(glance) + places(glance), "space or faction")
    if chosen in glance["factions"]:
        console.heading(f"{chosen['name']} · {chosen['marker']}: {chosen['score']}")
        own = [
            (place["name"], _listed([piece for piece in place["pieces"] if piece["faction"] == chosen["id"]]))
            for place in everywhere
        ]
        _show_rows(console, [(name, text) for name, text in own if text])
    elif chosen in glance["boxes"]:
        console.heading(chosen["name"])
        console.say(contents(chosen), 1)
    else:
        worth = f"Econ {chosen['econ']}" if chosen["econ"] else f"Population {chosen['population']}"
        console.heading(f"{chosen['full_name']} · {chosen['terrain']}, {worth}")
        console.say(contents(chosen), 1)
        beside = (space["name"] for space in glance["spaces"] if space["id"] in chosen["neighbours"])
        console.say(f"Next to: {', '.join(beside)}", 1, "dim")


def _listed(pieces: list[Json]) -> str:
    return ", ".join(f"{piece['number']} {piece['name']}" for piece in pieces)


def _show_rows(console: Console, rows: list[tuple[str, str]]) -> None:
    console.lines(line for name, text in rows for line in labelled(name, text, 18))
