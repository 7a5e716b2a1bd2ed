"""Each Event, Pivotal Event and Coup card as a topic."""

from collections.abc import Iterator

from emptychair.bot.language.wording import words
from emptychair.games.fitl import pivotal
from emptychair.games.fitl.board.lasting import CAPABILITIES, EFFECTS, LEADERS
from emptychair.games.fitl.board.pieces import ARVN, NVA, NVA_TROOPS, US, US_TROOPS, VC, VC_GUERRILLAS
from emptychair.games.fitl.board.spaces import SOUTH
from emptychair.games.fitl.board.state import BOARD, State
from emptychair.games.fitl.events import EVENTS
from emptychair.games.fitl.handbook.changes import changes
from emptychair.games.fitl.tabletop.notes import COUP_EFFECTS, PRECONDITIONS
from emptychair.handbook import topics
from emptychair.handbook.book import Handbook
from emptychair.handbook.topics import Item, Part, Topic, topic_id
from emptychair.rules.cards import Card

UNTIL = {
    "Capability": "for the rest of the game",
    "Momentum": "until the next Coup Round's Reset",
    "Leader": "until another leader takes over",
}


def card_topic(book: Handbook, card: Card) -> Topic:
    state: State | None = book.state
    status, id = book.card_status(card.number), topic_id("event", card.number)
    if card.is_round:
        return Topic(id, topics.EVENTS, str(card), [_coup(card)], _joined("Coup", status), "card")
    parts = [_side(card, side) for side in card.sides]
    for side in card.sides:
        if state and (card.number, side) in state.lasting:
            status = f"{side.title()} in play, {UNTIL[_kind(card, side)]}"
    if card.owner:
        needs = f"It needs {pivotal.LEADER_CARDS} cards in the leader box, and {PRECONDITIONS[card.owner]}."
        parts.append(Part("To play it", [needs], links=[topic_id("term", "pivotal-event")]))
        if state and card.owner in state.pivotal:
            status = "In hand"
            parts.append(Part("How near it is", *nearness(state, card.owner)))
        elif state and card.number != state.card:
            status = "No longer in hand" if state.setting.set_up.get("pivotal") else "Not in this scenario"
    if not book.sitting or book.sitting.components.show_ratings:
        parts += _for_the_bots(book, card)
    order = ", ".join(BOARD.factions[faction].name for faction in card.order)
    also = f"card {BOARD.factions[card.owner].name} pivotal" if card.owner else "card"
    return Topic(id, topics.EVENTS, str(card), parts, _joined(order, status), also)


def nearness(state: State, faction: str) -> tuple[list[str], list[Item]]:
    """Whether a Pivotal Event could be played, and how its conditions stand."""
    us_troops = state.on_map(US_TROOPS)
    us_score = pivotal.US_SCORE_AT_PEACE_TALKS if state.peace_talks else pivotal.US_SCORE
    what, now, needed = {
        US: ("The US score", state.score(US), f"more than {us_score}"),
        ARVN: ("US Troops on the map", us_troops, f"fewer than {pivotal.FEW_US_TROOPS}"),
        NVA: ("NVA Troops on the map", state.on_map(NVA_TROOPS), f"more than the {us_troops} US Troops"),
        VC: (
            "VC Guerrillas in South Vietnam",
            state.on_map(VC_GUERRILLAS, SOUTH),
            f"more than {pivotal.MANY_VC_GUERRILLAS}",
        ),
    }[faction]
    if faction in pivotal.able_to_pivot(state):
        verdict = "It can be played now."
    elif pivotal.meets_precondition(state, faction):
        verdict = (
            "Its conditions are met. It needs its owner Eligible at the start of a card, outside Monsoon."
        )
    else:
        verdict = "It cannot be played yet."
    box = Item("Cards in the leader box", [f"It needs {pivotal.LEADER_CARDS}."], str(len(state.leaders)))
    return [verdict], [box, Item(what, [f"It needs {needed}."], str(now))]


def _kind(card: Card, side: str) -> str:
    return "Capability" if (card.number, side) in CAPABILITIES else "Momentum"


def _side(card: Card, side: str) -> Part:
    heading, summary = side.title() if card.two_sided else "", EVENTS[card.number, side].summary
    if (card.number, side) not in EFFECTS:
        return Part(heading, [summary])
    exactly = [change.text for change in changes(EFFECTS[card.number, side])]
    return Part(heading, [summary], [Item(f"It lasts {UNTIL[_kind(card, side)]}.", exactly)])


def _coup(card: Card) -> Part:
    lines = [change.text for change in changes(LEADERS.get(card.number, {}))]
    if lines:
        lines.append(f"That lasts {UNTIL['Leader']}.")
    else:
        lines = [f"{COUP_EFFECTS.get(card.number, 'This leader changes no rule')}."]
    return Part(paragraphs=lines, links=[topic_id("play", "round"), topic_id("term", "leader")])


def _for_the_bots(book: Handbook, card: Card) -> Iterator[Part]:
    pack, key = book.pack, str(card.number)
    ratings = []
    for faction, rating in pack.ratings.get(key, {}).items():
        side = f", {rating.side}" if card.two_sided and rating.level != "ignored" else ""
        ratings.append(Item(BOARD.factions[faction].name, value=rating.level.title() + side))
    if ratings:
        yield Part("How the bots rate it", items=ratings)
    tests = []
    for side, notes in pack.events.get(key, ()):
        lead = f"{side.title()}: if" if card.two_sided else "If"
        if notes and notes.effective:
            further = " A routine of the app's own tests it further." if notes.tactic else ""
            tests.append(f"{lead} {words(notes.effective)}.{further}")
    if tests:
        yield Part("When a bot finds it effective", tests, is_aside=True)


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
