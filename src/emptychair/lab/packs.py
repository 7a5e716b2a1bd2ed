"""Checks a pack against its game."""

from collections.abc import Iterator

from emptychair.bot.pack.cross_checks import _guides
from emptychair.bot.pack.review import Finding, review
from emptychair.bot.pack.schema import Pack, Place
from emptychair.bot.pack.status import COMPLETE, USABLE
from emptychair.core.errors import unknown
from emptychair.core.reading import dotted
from emptychair.games.lookup import game_of
from emptychair.games.registry import Game
from emptychair.lab.new_pack import start_pack
from emptychair.rules.simulator import Simulator

__all__ = ["game_of", "levels", "slips_in", "start_pack"]


def slips_in(pack: Pack, game: Game) -> list[str]:
    """What loading lets pass, each as its place and its cause."""
    # A simulated game has no owner to ask, so there an unfinished entry is a fault.
    is_simulated = game.simulator and (pack.is_whole or not game.simulator.rulebook.board.understudy)
    unfinished = (
        [] if is_simulated else [entry for entry, level in levels(pack).items() if level not in USABLE]
    )
    findings = [
        (place, cause)
        for place, cause in review(pack)
        if not any(_bears_on(entry, place) for entry in unfinished)
    ]
    if game.simulator and is_simulated:
        findings += _gaps(pack, game.simulator)
    return [f"{dotted(place)}: {cause}" for place, cause in findings]


def _idle_guides(pack: Pack, game: Game) -> list[str]:
    """Guides for questions that the game never asks. They do nothing, so they are no fault."""
    known = {*game.vocabulary.questions, *game.vocabulary.activities}
    return [
        f"{dotted(place)}: {unknown('question', place[-1], sorted(known))}"
        for place, _, _ in _guides(pack)
        if place[-1] not in known
    ]


def levels(pack: Pack) -> dict[str, str]:
    """The entries that are not complete. The owner reads those from the box."""
    entries: dict[str, object] = {f"chart.{part}": rows for part, rows in pack.chart}
    for name, card in pack.cards.items():
        entries |= {f"cards.{name}.front": card.front, f"cards.{name}.back": card.back}
    for owner, columns in pack.columns.items():
        entries |= {f"columns.{owner}.{name}": rows for name, rows in columns.items()}
    found = {entry: pack.level(entry, content) for entry, content in entries.items()}
    found |= {entry: status.level for entry, status in pack.status.items() if entry not in found}
    return {entry: level for entry, level in found.items() if level != COMPLETE}


def _bears_on(entry: str, place: Place) -> bool:
    """An unfinished side leaves its whole card in doubt."""
    whole = ".".join(map(str, place[:2]))
    return entry == whole or entry.startswith(f"{whole}.")


def _gaps(pack: Pack, simulator: Simulator) -> Iterator[Finding]:
    for id, faction in simulator.factions.items():
        if not any(card.faction == id for card in pack.cards.values()):
            yield ("cards",), f"missing: {faction.name} has no card"
        for name in faction.columns:
            if name not in pack.columns.get(id, {}) and name not in pack.columns.get("all", {}):
                yield ("columns", id, name), "missing: the bot would choose among all spaces at random"
    for number, card in simulator.events.items():
        ratings, notes = pack.ratings.get(number, {}), pack.events.get(number)
        if unrated := [faction.name for id, faction in simulator.factions.items() if id not in ratings]:
            yield ("ratings", number), f"missing: {card.title} has no rating for {', '.join(unrated)}"
        wanted = {rating.side for rating in ratings.values() if rating.level != "ignored"}
        for side in sorted({side if side in card.sides else card.sides[0] for side in wanted}):
            if not getattr(notes, side, None):
                yield ("events", number, side), "missing: a bot rates this side, and could not judge it"
