"""Everything that a view shows of a guided game, in words."""

from emptychair.core.reading import Json
from emptychair.core.sequence import ACTIONS
from emptychair.games.guided.events import ratings_of
from emptychair.games.guided.sheet import Sheet
from emptychair.games.guided.state import Shown, _called


def glance(sheet: Sheet) -> Json:
    pack, state = sheet.pack, sheet.state
    facts = [
        {"id": id, **fact.model_dump(), "is_flag": fact.is_flag}
        for id, fact in pack.facts.items()
        if "question" not in fact.about
    ]
    of_spaces = [fact for fact in facts if fact["about"] == "space"]
    return {
        "is_guided": True,
        "title": pack.title,
        "dice": state.dice,
        "factions": [
            {
                "id": id,
                "name": name,
                "is_player": id in state.players,
                "cylinder": ACTIONS.get(state.standing(id), state.standing(id).title()),
            }
            for id, name in state.factions.items()
        ],
        "cards": [_card(sheet, card) for card in (state.card, state.next_card) if card],
        "tracks": [
            fact | {"value": sheet.value(str(fact["id"]))} for fact in facts if fact["about"] == "track"
        ],
        "facts": of_spaces,
        "spaces": [
            {
                "id": sheet.ids[space],
                "name": sheet.names[space],
                "values": {fact["id"]: sheet.value(str(fact["id"]), space) for fact in of_spaces},
            }
            for space in sheet.spaces
        ],
    }


def _card(sheet: Sheet, card: Shown) -> Json:
    names, ratings = sheet.state.factions, ratings_of(sheet.pack, card)
    critical = [id for id in card.order if id in ratings and ratings[id].level == "critical"]
    return {
        "title": card.title,
        "called": _called(card.title),
        "is_round": card.is_round,
        "other_side": [names[id] for id in card.other_side],
        "is_current": card is sheet.state.card,
        "order": [names[id] for id in card.order],
        "critical": [names[id] for id in critical],
    }
