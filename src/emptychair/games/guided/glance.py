"""Everything that a view shows of a guided game, in words."""

from emptychair.bot.pack.outline import event_name
from emptychair.core.sequence import ACTIONS
from emptychair.core.spaces import Space
from emptychair.core.view import Card, Faction, Field, Fix, Place, PositionView
from emptychair.games.guided.corrections import STANDINGS
from emptychair.games.guided.events import ratings_of
from emptychair.games.guided.sheet import Sheet
from emptychair.games.guided.state import Shown, State


def glance(sheet: Sheet) -> PositionView:
    state = sheet.state
    factions = [
        Faction(id, name, id in state.players, ACTIONS.get(state.standing(id), state.standing(id).title()))
        for id, name in state.factions.items()
    ]
    return PositionView(
        title=sheet.pack.title,
        factions=factions,
        spaces=[
            Place(sheet.ids[space], sheet.names[space], facts=_facts(sheet, space)) for space in sheet.spaces
        ],
        tracks=_facts(sheet, None),
        cards=[_card(sheet, card) for card in (state.card, state.next_card) if card],
        fixes={
            "Outside a turn": [
                Fix(f"Run a column for {seat.name}", _said(seat, "run"), {"aside": seat.id})
                for seat in factions
            ],
            **{f"{seat.name}: {seat.cylinder}": _faction_fixes(state, seat) for seat in factions},
            "Cards and dice": _table_fixes(state),
        },
    )


def _facts(sheet: Sheet, space: Space | None) -> list[Field]:
    about, path = ("track", "tracks") if space is None else ("space", f"spaces.{sheet.ids[space]}")
    return [
        Field(
            f"{path}.{id}",
            fact.name,
            sheet.value(id, space),
            fact.most,
            fact.least,
            is_permanent=fact.permanent,
        )
        for id, fact in sheet.pack.facts_in_use.items()
        if fact.about == about
    ]


def _card(sheet: Sheet, card: Shown) -> Card:
    names, ratings = sheet.state.factions, ratings_of(sheet.pack, card)
    critical = [id for id in card.order if id in ratings and ratings[id].level == "critical"]
    stored = sheet.pack.event_cards.get(card.title)
    ignored = [id for id in card.order if stored and id in stored.ignored]
    marks = {"Critical": critical, "Other side": card.other_side, "Not performed": ignored}
    remarks = [
        f"{mark} for {'all' if ids == card.order else ', '.join(names[id] for id in ids)}"
        for mark, ids in marks.items()
        if ids
    ]
    is_next = card is not sheet.state.card
    return Card(
        card.title,
        event_name(card.title),
        card.order,
        is_next=is_next,
        is_round=card.is_round,
        remarks=remarks,
    )


def _said(seat: Faction, what: str) -> list[str]:
    return [f"{name} {what.removesuffix(' now')}" for name in (seat.name, seat.id)]


def _faction_fixes(state: State, seat: Faction) -> list[Fix]:
    who, players = "bot" if seat.is_player else "player", sorted({*state.players} ^ {seat.id})
    return [
        *(Fix(label, _said(seat, label), {"standing": {seat.id: id}}) for id, label in STANDINGS.items()),
        Fix(f"Hand it to a {who}", _said(seat, who), {"players": players}),
        Fix("It has won the game", _said(seat, "winner"), {"winner": seat.id}),
    ]


def _table_fixes(state: State) -> list[Fix]:
    dice, label = ("virtual", "Let the app roll") if state.dice == "real" else ("real", "Roll real dice")
    cards = [
        Fix("Name the current card again", ["card"], {"forget": "card"}),
        Fix("Name the next card" + " again" * bool(state.next_card), ["name next card"], {"name_next": True}),
        *[Fix("Take back the next card", ["next card"], {"forget": "next_card"})] * bool(state.next_card),
    ]
    shuffle = Fix("Shuffle the bot deck", ["shuffle"], {"shuffle": True})
    return [*cards * bool(state.card), shuffle, Fix(label, [f"{dice} dice"], {"dice": dice})]
