"""Asks which card has come up in a guided game, where the app has no list of the deck."""

import re

from emptychair.bot.pack.outline import event_name
from emptychair.core.names import slug
from emptychair.core.owner_questions import TYPED
from emptychair.core.questions import EVENT_CARD, Choice
from emptychair.rules.guided.board import EVENT_SLOTS, ROUND_SLOTS
from emptychair.rules.owner import Owner
from emptychair.rules.tabletop.card_tops import read_top
from emptychair.rules.tabletop.snapshot import Sitting

_KNOWN = "card:"
_SKIP = Choice("!skip", "Leave it unnamed")
_NUMBER = Choice("!number", "Give its number")
_ROUND = "!round"


def name_card(owner: Owner, sitting: Sitting, after: int | None) -> int | None:
    """The number that the card goes by. `after` is the card before it, which makes this one optional."""
    assert sitting.box
    state, pack = sitting.match.state, owner.pack
    top = sitting.box.top_of(after) if after else None
    titles = sorted(title for title in pack.event_cards if not (top and title == top.title))
    choices = [
        *(Choice(_KNOWN + title, title) for title in titles),
        Choice(_ROUND, f"A {pack.symbols.round} card"),
    ]
    if after:
        heading = f"Which card comes after {event_name(top.title) if top else state.board.round_name}?"
        answer = owner.pick(
            f"{EVENT_CARD}/next", heading, [_SKIP, *choices, _NUMBER], typed="Its title or number"
        )
    else:
        heading = "Which card is played now?"
        answer = owner.pick(
            f"{EVENT_CARD}/current", heading, [*choices, _NUMBER], typed="Its title or number"
        )
    if answer == _SKIP.id:
        return None
    if answer == _NUMBER.id:
        answer = TYPED + str(owner.count(f"{EVENT_CARD}/number", "Which number is on the card?", 1, 999))
    title = answer.removeprefix(TYPED if answer.startswith(TYPED) else _KNOWN)
    names_a_round = re.fullmatch(rf"(an?-)?{re.escape(slug(pack.symbols.round))}(-card|-round)?", slug(title))
    is_round = answer == _ROUND or (names_a_round and answer.startswith(TYPED))
    slots = ROUND_SLOTS if is_round else EVENT_SLOTS
    number = next(slot for slot in slots if slot not in (state.card, state.next_card))
    if not is_round:
        title = next((known for known in pack.event_cards if slug(known) == slug(title)), title)
        factions = {id: faction.name for id, faction in state.board.factions.items()}
        sitting.box = sitting.box.with_tops({str(number): read_top(owner, title, factions, in_pairs=False)})
    return number
