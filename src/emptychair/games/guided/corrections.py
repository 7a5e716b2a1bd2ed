"""What the owner can change between turns: the sheet, the cylinders, the cards and the seats."""

from collections.abc import Iterator
from typing import Literal

from emptychair.bot.pack.fields import Value
from emptychair.bot.pack.outline import event_name
from emptychair.core.errors import UserError, quoted
from emptychair.core.reading import Model
from emptychair.core.report import Change
from emptychair.core.sequence import ACTIONS
from emptychair.core.spaces import Space
from emptychair.games.guided.deck import with_entered
from emptychair.games.guided.sheet import Sheet
from emptychair.games.guided.state import Amendment, Shown

STANDINGS = {
    "eligible": "Eligible now",
    "ineligible": "Ineligible now",
    "stay_eligible": "Eligible on the next card",
    "forced_ineligible": "Ineligible through the next card",
}


class Correction(Model):
    spaces: dict[str, dict[str, Value | None]] = {}
    """By a space's id. Null makes a fact unknown again."""
    tracks: dict[str, Value | None] = {}
    standing: dict[str, Literal["eligible", "ineligible", "stay_eligible", "forced_ineligible"]] = {}
    players: list[str] | None = None
    dice: Literal["virtual", "real"] | None = None
    forget: Literal["card", "next_card"] | None = None
    """Name the card again, as it was the wrong one."""
    name_next: bool = False
    """Ask now which card is next, whether or not it has been named."""
    reread: bool = False
    """Take the tops of the cards on the table from the pack again."""
    shuffle: bool = False
    entered: dict[str, str] = {}
    """For a bot card that went by its place in the box, the name under which it is now in the pack."""
    aside: str | None = None
    winner: str | None = None
    after: int | None = None
    """The facts are as they stand once the turn under way has had this many answers."""


def correct(sheet: Sheet, wanted: Correction) -> Iterator[Change]:
    """Make the changes, and say what they were. Raises UserError for a name or value that does not fit."""
    state = sheet.state
    for faction in filter(None, [*wanted.standing, *(wanted.players or ()), wanted.aside, wanted.winner]):
        if faction not in state.factions:
            raise UserError(
                f"that faction is not in this game, which has {', '.join(state.factions.values())}"
            )
    yield from _facts(sheet, None, wanted.tracks, wanted.after)
    for id, values in wanted.spaces.items():
        if id not in sheet.ids:
            raise UserError("that space is not in the pack")
        yield from _facts(sheet, Space(sheet.ids.index(id)), values, wanted.after)
    for faction, standing in wanted.standing.items():
        _stand(sheet, faction, standing)
        yield Change("Sequence of play", f"{state.factions[faction]}: {STANDINGS[standing]}", "cylinder")
    if wanted.players is not None and set(wanted.players) != set(state.players):
        state.players = [faction for faction in state.factions if faction in wanted.players]
        yield Change(
            "Seats", f"Players: {', '.join(state.factions[id] for id in state.players) or 'none'}", "seat"
        )
    if wanted.dice and wanted.dice != state.dice:
        state.dice = wanted.dice
        yield Change("Dice", f"The dice are {wanted.dice}", "dice")
    if wanted.forget:
        yield Change("Cards", _forget(sheet, wanted.forget), "card")
    if wanted.name_next:
        if state.card is None:
            raise UserError("name the current card first")
        state.asks_next = True
        yield Change("Cards", "The next card is to be named", "card")
    if wanted.reread:
        yield from _reread(sheet)
    if wanted.shuffle:
        state.bot_deck = sheet.chance.shuffled(state.bot_deck)
        yield Change("Cards", "The bot deck is shuffled", "card")
    for place, name in wanted.entered.items():
        if place not in state.bot_deck or name not in sheet.pack.cards:
            raise UserError(f"{quoted(name)} has no place waiting for it in the bot deck")
        state.bot_deck = with_entered(state.bot_deck, place, name)
        yield Change("Cards", f"Bot card {name} is now in the pack", "card")
    if wanted.aside:
        state.aside = wanted.aside
        yield Change("Outside a turn", f"Columns and moves for {state.factions[wanted.aside]}", "aside")
    if wanted.winner:
        state.winner = wanted.winner
        yield Change("The end", f"{state.factions[wanted.winner]} won", "winner")


def _facts(
    sheet: Sheet, space: Space | None, values: dict[str, int | None], after: int | None
) -> Iterator[Change]:
    about, place = ("track", "Tracks") if space is None else ("space", sheet.names[space])
    facts = {name: fact for name, fact in sheet.pack.facts.items() if fact.about == about}
    for name, value in values.items():
        if name not in facts:
            raise UserError(f"{place}: the pack has no such {'track' if space is None else 'fact'}")
        fact, before = facts[name], sheet.value(name, space)
        if value is not None and not fact.least <= value <= fact.most:
            raise UserError(f"{place}: {fact.name} runs from {fact.least} to {fact.most}, not {value}")
        if after is not None and not fact.permanent:
            id = None if space is None else sheet.ids[space]
            sheet.state.amendments.append(Amendment(after=after, space=id, fact=name, value=value))
            yield Change(place, f"{fact.name} is now {fact.shown(value)}", "fact")
            continue
        # A value that comes with the app cannot be cleared, only replaced.
        shipped = sheet.pack.below.get("spaces", {}).get(place) if fact.permanent else None
        now = int(shipped[name]) if value is None and shipped and name in shipped else value
        if now != before:
            sheet.write(name, space, value)
            yield Change(place, f"{fact.name}: {fact.shown(before)} → {fact.shown(now)}", "fact")


def _stand(sheet: Sheet, faction: str, standing: str) -> None:
    state = sheet.state
    if standing == "stay_eligible":
        state.set_sequence(state.sequence().keeping_eligible(faction))
    elif standing == "forced_ineligible":
        state.set_sequence(state.sequence().barring(faction))
    elif (now := state.standing(faction)) in ACTIONS:
        raise UserError(f"{state.factions[faction]} has acted on this card ({ACTIONS[now]}); undo that first")
    else:
        state.eligible = sorted(
            {*state.eligible} - {faction} | ({faction} if standing == "eligible" else set())
        )
        state.passed = [other for other in state.passed if other != faction]


def _reread(sheet: Sheet) -> Iterator[Change]:
    state = sheet.state
    for which in ("card", "next_card"):
        card = getattr(state, which)
        if card and not card.is_round and (known := sheet.pack.event_cards.get(card.title)):
            top = {
                part: [faction for faction in factions if faction in state.factions]
                for part in ("order", "critical", "other_side")
                if (factions := getattr(known, part)) is not None
            }
            if (new := Shown.read(card.model_dump() | top)) != card:
                setattr(state, which, new)
                yield Change("Cards", f"{event_name(card.title)} is as the pack now has it", "card")


def _forget(sheet: Sheet, which: str) -> str:
    state = sheet.state
    if (card := getattr(state, which)) is None:
        raise UserError("that card has not been named")
    if which == "card":
        if state.acted or state.passed:
            raise UserError("a faction has acted on this card; undo that first")
        state.card, state.cards_played, state.asks_next = None, state.cards_played - 1, False
    state.next_card = None
    return f"{event_name(card.title)} is taken back, to be named again"
