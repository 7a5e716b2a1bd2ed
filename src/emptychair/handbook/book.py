"""Everything that can be looked up in one game."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from emptychair.bot.pack.clause_words import side_words
from emptychair.bot.pack.event_cards import EventCard, Heading
from emptychair.bot.pack.instructions import Step
from emptychair.bot.pack.outline import event_name
from emptychair.bot.pack.schema import Pack
from emptychair.core.grammar import capitalised, listing
from emptychair.core.sequence import ACTIONS, EVENT, OP_ONLY, OP_SPECIAL, Replies
from emptychair.handbook.bots import CHART, HOW_ROWS_WORK, HOW_TO_READ, BotTopics
from emptychair.handbook.scores import Share, score_part, scoring_spaces
from emptychair.handbook.topics import (
    BOT_CARDS,
    BOT_STEPS,
    EVENTS,
    FACTIONS,
    OPERATIONS,
    PLAY,
    SECTIONS,
    SPECIALS,
    Item,
    Part,
    Topic,
    term,
    topic_id,
)
from emptychair.rules.cards import Card, Top
from emptychair.rules.tabletop.snapshot import Sitting

SEQUENCE = topic_id("play", "sequence")
_UNDERSTUDY = "The Understudy, a bot of our own"
_FAMILY_TERMS = {
    "Eligible": "A faction that may act on the current card. One that acts on a card is Ineligible for the"
    " next, and is Eligible again on the one after that.",
    "Limited Operation": "An Operation in a single space, with no Special Activity.",
    "Activation": "A bot keeps no Resources. After each space that a player would pay for, it goes on only if"
    " a die is above the Activation Number on its card.",
    "Critical": "The bot's highest rating for an Event.",
}


class Handbook:
    """As it stands, this serves a game that is only a pack. A game with rules overrides what it knows.

    `sitting` is the game in progress, if there is one.
    """

    def __init__(self, pack: Pack, sitting: Sitting | None = None) -> None:
        self.pack, self.sitting = pack, sitting
        self.state: Any = sitting.match.state if sitting else None

    def topics(self) -> list[Topic]:
        """In the order of their sections. Of two with one id, the game's own is kept."""
        own = [*self.rules(), *self.events(), *self.bot_topics()]
        glossary = _FAMILY_TERMS | dict(self.pack.vocabulary.glossary)
        usual = [
            *(self._faction(id, own) for id in self.pack.factions),
            self.sequence(),
            _how_bots_play(),
            *(term(capitalised(word), meaning) for word, meaning in glossary.items()),
        ]
        by_id = {topic.id: topic for topic in (*usual, *own)}
        return sorted(by_id.values(), key=lambda topic: SECTIONS.index(topic.section))

    def bot_topics(self) -> list[Topic]:
        """Of the bots that the seats really have."""
        own = [*self._of_pack(self.pack), *self.bots_own_rules()]
        if not (self.state and (taken := self.state.understudies)):
            return own
        understudy, is_mixed = (
            self.state.board.understudy(),
            bool(self.pack.factions.keys() - self.state.players - taken),
        )
        standing_in = [
            replace(topic, caption=" · ".join(filter(None, [topic.caption, _UNDERSTUDY])))
            for topic in self._of_pack(understudy, is_second=is_mixed)
            if taken.issuperset(topic.factions)
        ]
        return [*standing_in, *(topic for topic in own if is_mixed and taken.isdisjoint(topic.factions))]

    def _of_pack(self, pack: Pack, *, is_second: bool = False) -> Sequence[Topic]:
        key = type(self), is_second
        if key not in pack.derived:
            pack.derived[key] = BotTopics(pack, self.step_name, is_second=is_second).all()
        return list(pack.derived[key])

    # What a game overrides

    def rules(self) -> Sequence[Topic]:
        """Its Operations, Special Activities, Round and terms."""
        return ()

    def bots_own_rules(self) -> Sequence[Topic]:
        return ()

    def aim(self, faction: str) -> Sequence[Part]:
        """How a faction scores, in any position."""
        return ()

    def shares(self, faction: str) -> Sequence[Share]:
        """What adds up to its score now. There are none where the score is only on the table."""
        return ()

    def step_name(self, activity: str, step: Step) -> str:
        return step.says

    def replies(self) -> Replies:
        return self.state.board.replies if self.state else {}

    def events(self) -> Sequence[Topic]:
        """Those that the owner has entered, and any of our own that stand in for the rest."""
        cards = self.state.board.cards.values() if self.state else ()
        practice = [self._practice_event(card, card.event) for card in cards if card.event]
        covered = {card.top.title for card in cards if card.event and card.top}
        return [
            *practice,
            *(self._entered_event(title) for title in self.pack.event_cards if title not in covered),
        ]

    def sequence(self) -> Topic:
        cards = [
            "One Event card is in play, and the next is on show. The Eligible factions take their turns in"
            " the order along the top of the card. Each acts or Passes.",
            "The card ends when two have acted, or when nobody is left. Those that acted are Ineligible for"
            " the next card, and everyone else is Eligible for it.",
        ]
        first = (
            "The first to act plays the Event, an Operation alone, or an Operation with a Special Activity."
        )
        replies: Mapping[str, Sequence[str]] = self.replies()
        items = [
            Item(f"After {ACTIONS[action]}, the second may choose {listing(names, joiner='or')}.")
            for action in (OP_ONLY, OP_SPECIAL, EVENT)
            if (names := [ACTIONS[reply] for reply in replies.get(action, ())])
        ]
        parts = [Part("On each card", cards), Part("First and second", [first], items)]
        return Topic(SEQUENCE, PLAY, "Sequence of play", parts, also="turn order eligible options 1st 2nd")

    # What every game has

    def card_status(self, card: int | None) -> str:
        """Whether a card has come up in the game in progress."""
        if not self.sitting:
            return ""
        match = self.sitting.match
        if card is not None and card in match.face_up:
            return "The current card" if card == self.state.card else "The next card"
        if card in match.deck.seen or card in self.state.cards_in_play():
            return "Played earlier"
        return (
            "Not turned up yet" if match.deck.drawn is not None else "Not seen since the app joined the game"
        )

    def _practice_event(self, card: Card, event: EventCard) -> Topic:
        sides = _sides(self.state.board.understudy(), event)
        parts = [Part(paragraphs=["This Event is our own invention, and is not on any card."]), *sides]
        return self._event(topic_id("event", card.number), str(card), parts, card.top or event, card.number)

    def _entered_event(self, title: str) -> Topic:
        cards = self.state.board.cards.values() if self.state else ()
        number = self.pack.numbers.get(title, {}).get("card", int(title) if title.isdecimal() else None)
        number = next((card.number for card in cards if card.top and card.top.title == title), number)
        event = self.pack.event_cards[title]
        return self._event(
            topic_id("entered", title), event_name(title), _sides(self.pack, event), event, number
        )

    def _event(self, id: str, title: str, parts: list[Part], top: Top | Heading, number: int | None) -> Topic:
        def names(ids: Sequence[str] | None) -> list[str]:
            return [self.pack.factions[id].name for id in ids or () if id in self.pack.factions]

        marks = (
            ("Critical for", top.critical),
            ("The other side for", top.other_side),
            ("Ignored by", top.ignored),
        )
        ratings = [f"{lead} {listing(names(ids))}." for lead, ids in marks if ids]
        caption = " · ".join(filter(None, [", ".join(names(top.order)), self.card_status(number)]))
        return Topic(
            id,
            EVENTS,
            title,
            [*parts, Part("How the bots rate it", ratings)],
            caption,
            f"card {number or ''}",
        )

    def _faction(self, id: str, topics: Sequence[Topic]) -> Topic:
        shares = self.shares(id) if self.state and self.state.board.is_kept else ()
        parts = [score_part(self.state, id, shares)] if shares else []
        parts += self.aim(id)
        for section in (OPERATIONS, SPECIALS, BOT_CARDS, BOT_STEPS):
            if links := [topic.id for topic in topics if topic.section == section and id in topic.factions]:
                parts.append(Part(section, links=links))
        topic = Topic(topic_id("faction", id), FACTIONS, self.pack.factions[id].name, parts, factions=[id])
        if self.aim(id):
            topic = replace(topic, also="score victory win points goal threshold")
        if not shares:
            return topic
        caption = f"{self.state.board.factions[id].marker}: {self.state.score(id)}"
        return replace(topic, caption=caption, lit=scoring_spaces(self.state, shares))


def _sides(pack: Pack, event: EventCard) -> list[Part]:
    return [
        Part(side, [side_words(pack, options) if options else "Not entered. Read it from your card."])
        for side, options in (("Unshaded", event.unshaded), ("Shaded", event.shaded))
    ]


def _how_bots_play() -> Topic:
    def parts() -> Iterator[Part]:
        yield Part(
            "The action", ["The eligibility chart picks the Event, an Operation or a Pass."], links=[CHART]
        )
        yield Part("The card", [f"For an Operation, the bot draws one of its own cards. {HOW_TO_READ}"])
        yield Part("The spaces", [f"Each step names a column of priorities. {HOW_ROWS_WORK}"])
        yield Part("How far it goes", [_FAMILY_TERMS["Activation"]])

    return Topic(topic_id("play", "bots"), PLAY, "How a bot decides", list(parts()), also="non-player solo")
