"""Gandhi's topics. Each says that it is second-hand, and which of its rulings nobody has confirmed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from emptychair.core.sequence import Replies
from emptychair.core.spaces import Space
from emptychair.games.gandhi.board.pieces import (
    CONGRESS,
    FACTIONS,
    LEAGUE,
    RAJ,
    REVOLUTIONARIES,
    REVOLUTIONARY_BASES,
)
from emptychair.games.gandhi.board.scenarios import PRACTICE
from emptychair.games.gandhi.board.state import MUSLIM_STATE, UNREST
from emptychair.games.gandhi.box.rulings import RULINGS
from emptychair.games.gandhi.catalogue import ACTIVITIES, OPERATIONS
from emptychair.games.gandhi.handbook.aids import AIDS, PHASES, TERMS
from emptychair.games.gandhi.rulebook import blank_rulebook
from emptychair.handbook.aids import activity_topic
from emptychair.handbook.book import Handbook
from emptychair.handbook.scores import Share, from_spaces
from emptychair.handbook.topics import BOT_TABLES, PLAY, Item, Part, Topic, term, topic_id

SECOND_HAND = "This is second-hand, and your rulebook outranks it."
_NAMES = {id: faction.name for id, faction in FACTIONS.items()}
_AIMS = {
    RAJ: "The Raj scores Total Support, plus the Population under Raj Control.",
    CONGRESS: "Congress scores Total Opposition.",
    LEAGUE: "The League scores the Opposition in Muslim spaces, plus twice the Population of Muslim States.",
    REVOLUTIONARIES: "The Revolutionaries score the Population of the spaces with Unrest, plus their Bases.",
}
_CAMPAIGN = (
    "A Campaign card gives no warning. As soon as it is turned up it changes places with the current card,"
    " and these phases follow in order."
)


class GandhiHandbook(Handbook):
    def rules(self) -> list[Topic]:
        topics = []
        for name, aid in AIDS.items():
            kind = ACTIVITIES[name]
            pays_for_sepoys = RAJ in kind.factions and not kind.is_special
            parts = [*aid.parts(), *self._rulings(f"{aid.rule} 3.2" if pays_for_sepoys else aid.rule)]
            topic = activity_topic(kind, parts, aid, OPERATIONS, _NAMES)
            # Which Operations it goes with is one of its rulings.
            topics.append(replace(topic, caption=topic.caption.replace(", with any Operation", "")))
        phases = [
            Topic(
                topic_id("phase", name),
                PLAY,
                f"{name.title()} Phase",
                [*aid.parts(), *self._rulings(aid.rule)],
                f"{aid.purpose} · Rule {aid.rule}",
                "campaign round",
            )
            for name, aid in PHASES.items()
        ]
        parts = [Part(paragraphs=[_CAMPAIGN], links=[phase.id for phase in phases])]
        topics += [
            Topic(topic_id("play", "round"), PLAY, "Campaign Round", parts, "Rule 2.4 and 6.0"),
            *phases,
        ]
        for title, (rule, text) in sorted(TERMS.items()):
            topic = term(title, text, rule)
            topics.append(replace(topic, parts=[*topic.parts, *self._rulings(rule)]))
        passing = (
            f"A faction that Passes stays Eligible. The Raj gains {FACTIONS[RAJ].pass_gain} Resources, and"
            f" the Revolutionaries {FACTIONS[REVOLUTIONARIES].pass_gain}. Congress or the League may take an"
            " Activist from Out of Play to Available."
        )
        topics.append(term("Pass", passing, "2.3.3"))
        of_bots = " ".join(ruling.rule for ruling in RULINGS.values() if ruling.rule.startswith("8."))
        topics.append(
            Topic(topic_id("bot", "rules"), BOT_TABLES, "The bots' own rules", [*self._rulings(of_bots)])
        )
        return [*map(_second_hand, topics)]

    def sequence(self) -> Topic:
        return _second_hand(replace(super().sequence(), caption="Rule 2.3"))

    def events(self) -> Sequence[Topic]:
        """A practice game has none of the owner's cards."""
        return [topic for topic in super().events() if not self._is_practice or topic.id.startswith("event.")]

    @property
    def _is_practice(self) -> bool:
        return bool(self.state) and self.state.scenario == PRACTICE

    def replies(self) -> Replies:
        return super().replies() if self.state else blank_rulebook().board.replies

    def aim(self, faction: str) -> list[Part]:
        wins = f"To win in a Campaign Round, that must be above {FACTIONS[faction].threshold}."
        return [
            Part(paragraphs=[f"{_AIMS[faction]} {wins} {SECOND_HAND}"], links=[topic_id("phase", "victory")])
        ]

    def shares(self, faction: str) -> list[Share]:
        state = self.state
        population = state.map.population

        def leaning(space: Space) -> int:
            return int(population[space] * abs(state.support[space]))

        if faction == RAJ:
            return [
                from_spaces("Total Support", state.at_support, leaning),
                from_spaces("Population under Raj Control", state.controlled, population.__getitem__),
            ]
        if faction == CONGRESS:
            return [from_spaces("Total Opposition", state.at_opposition, leaning)]
        if faction == LEAGUE:
            return [
                from_spaces("Opposition in Muslim spaces", state.at_opposition & state.map.muslim, leaning),
                from_spaces("Muslim States", state.marked(MUSLIM_STATE), lambda space: 2 * population[space]),
            ]
        return [
            from_spaces("Population with Unrest", state.marked(UNREST), population.__getitem__),
            from_spaces("Bases", state.map.everywhere, lambda space: state.count(REVOLUTIONARY_BASES, space)),
        ]

    def _rulings(self, rules: str) -> Iterator[Part]:
        """Those on the rules of these numbers. A practice game plays by the app's assumptions alone."""
        numbers, settled, unconfirmed = re.findall(r"\d+(?:\.\d+)+", rules), [], []
        for id, ruling in RULINGS.items():
            if ruling.rule not in numbers:
                continue
            topic, _, part = id.partition(".")
            answer = None if self._is_practice else self.pack.rulings.get(topic, {}).get(part)
            guess = ruling.default if ruling.assumed is None else ruling.assumed
            if answer is not None:
                settled.append(Item(ruling.question, [f"{ruling.said(answer)}."]))
            else:
                unconfirmed.append(Item(ruling.question, [f"The app's guess: {ruling.said(guess or [])}."]))
        if settled:
            yield Part("As you have ruled", items=settled)
        if unconfirmed:
            yield Part("Unconfirmed", items=unconfirmed, is_notice=True)


def _second_hand(topic: Topic) -> Topic:
    """The caption shows wherever the topic is listed."""
    caption = " · ".join(filter(None, [topic.caption, "Second-hand"]))
    return replace(topic, caption=caption, parts=[*topic.parts, Part(paragraphs=[SECOND_HAND])])
