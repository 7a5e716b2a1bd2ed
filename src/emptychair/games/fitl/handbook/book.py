"""Fire in the Lake's topics, with what the game in progress changes in them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.wording import amount, words
from emptychair.bot.pack.instructions import Step
from emptychair.core.grammar import capitalised
from emptychair.core.sequence import Replies
from emptychair.core.spaces import Space
from emptychair.games.fitl.board.cards import CARDS, PIVOTAL_OF
from emptychair.games.fitl.board.lasting import CAPABILITIES, EFFECTS, LEADERS, MINH
from emptychair.games.fitl.board.pieces import ARVN, NVA, NVA_BASES, US, US_BASES, US_TROOPS, VC_BASES
from emptychair.games.fitl.board.spaces import EVERYWHERE, POPULATION
from emptychair.games.fitl.board.state import BOARD, State
from emptychair.games.fitl.catalogue import ACTIVITIES, OPERATIONS, SPECIALS
from emptychair.games.fitl.handbook.aids import AIDS
from emptychair.games.fitl.handbook.cards import UNTIL, card_topic, nearness
from emptychair.games.fitl.handbook.changes import changes
from emptychair.games.fitl.handbook.course import AIMS, COUP_CARD, PHASES, TERMS
from emptychair.games.fitl.report import effect_name, leader_name
from emptychair.handbook.aids import activity_topic
from emptychair.handbook.book import Handbook
from emptychair.handbook.scores import Share, from_spaces
from emptychair.handbook.topics import BOT_TABLES, NOW, PLAY, Item, Part, Topic, topic_id
from emptychair.rules.menu import menu_class

_NAMES = {id: faction.name for id, faction in BOARD.factions.items()}
_PHASE_WORDS = {
    "victory": "win winner threshold margin tie end",
    "resources": "income earnings",
    "support": "pacify agitate",
    "commitment": "withdraw",
}
_STEP_NAMES = {"move": "Move pieces in", "search": "Search the LoCs"}
"""Where a player's button would read oddly as a bot's step."""
_BOT_RULES: dict[str, tuple[Callable[[Expression], str], str]] = {
    "trail_shortcut": (words, "If {}, NVA Marches between any two spaces in or beside Laos and Cambodia."),
    "trail_steps": (amount, "Further steps along the Trail in any other March: {}."),
    "tax_per_population": (amount, "Tax adds {} to the Agitate Total for each Population."),
    "agitate_total": (amount, "At the start, and at a Reset that finds it at 0, the Agitate Total is {}."),
    "pivotal": (words, "A bot that could play its Pivotal Event does so if {}."),
    "support_budget": (amount, "With no ARVN Resources kept, the steps of Pacifying at a Coup are {}."),
}
_ORDERS = {
    "place": "Placing",
    "remove_enemy": "Removing an enemy",
    "remove_own": "Removing its own",
    "air_lift": "Boarding an Air Lift",
}


class FitlHandbook(Handbook):
    state: State | None

    def rules(self) -> list[Topic]:
        activities = [
            activity_topic(
                kind,
                self._as_changed(kind.name, AIDS[kind.name].parts()),
                AIDS[kind.name],
                OPERATIONS,
                _NAMES,
            )
            for kind in (*OPERATIONS, *SPECIALS)
        ]
        phases = [
            Topic(
                topic_id("phase", name),
                PLAY,
                f"{name.title()} Phase",
                self._as_changed(name, aid.parts()),
                f"{aid.purpose} · Rule {aid.rule}",
                f"coup {_PHASE_WORDS.get(name, '')}",
            )
            for name, aid in PHASES.items()
        ]
        parts = [Part(paragraphs=COUP_CARD, links=[phase.id for phase in phases])]
        coup = Topic(topic_id("play", "round"), PLAY, "Coup Round", parts, "Rule 2.4 and 6.0", "phases order")
        return [*self._now(), *activities, coup, *phases, *sorted(TERMS, key=lambda topic: topic.title)]

    def sequence(self) -> Topic:
        topic = super().sequence()
        links = [topic_id("term", name) for name in ("pass", "limited-operation", "monsoon", "pivotal-event")]
        return replace(topic, caption="Rule 2.3", parts=[*topic.parts, Part(links=links)])

    def replies(self) -> Replies:
        return BOARD.replies

    def events(self) -> list[Topic]:
        return [card_topic(self, card) for card in CARDS.values()]

    def aim(self, faction: str) -> list[Part]:
        wins = f"It wins at a Coup with a score above {BOARD.factions[faction].threshold}."
        return [Part(paragraphs=[f"{AIMS[faction]} {wins}"], links=[topic_id("phase", "victory")])]

    def shares(self, faction: str) -> list[Share]:
        state = self.state
        assert state

        def leaning(space: Space) -> int:
            return POPULATION[space] * abs(state.support[space])

        if faction == US:
            return [
                from_spaces("Total Support", state.at_support, leaning),
                Share("Available US Troops", state.available(US_TROOPS)),
                Share("Available US Bases", state.available(US_BASES)),
            ]
        if faction == ARVN:
            controlled = from_spaces(
                "Population under COIN Control", state.coin_control, POPULATION.__getitem__
            )
            return [controlled, Share("Patronage", state.tracks["patronage"])]
        kinds = NVA_BASES if faction == NVA else VC_BASES
        bases = from_spaces(f"{_NAMES[faction]} Bases", EVERYWHERE, lambda space: state.count(kinds, space))
        if faction == NVA:
            return [
                from_spaces("Population under NVA Control", state.nva_control, POPULATION.__getitem__),
                bases,
            ]
        return [from_spaces("Total Opposition", state.at_opposition, leaning), bases]

    def step_name(self, activity: str, step: Step) -> str:
        if not step.do or step.says != step.do.replace("_", " ").capitalize():
            return step.says
        kind = ACTIVITIES[activity]
        return _STEP_NAMES.get(step.do) or menu_class(kind).deeds[step.do].label or kind.title

    def bots_own_rules(self) -> list[Topic]:
        values, orders = self.pack.values, self.pack.data.get("piece_orders", {})
        lines = [text.format(say(values[name])) for name, (say, text) in _BOT_RULES.items() if name in values]
        parts = [Part(paragraphs=["A player's pieces are hit before a bot's."])]
        parts += [
            Part(heading, [capitalised(", then ".join(map(self._kinds, orders[name])) + ".")])
            for name, heading in _ORDERS.items()
            if name in orders
        ]
        return [
            Topic(topic_id("bot", "rules"), BOT_TABLES, "The bots' own rules", [Part(paragraphs=lines)]),
            Topic(topic_id("bot", "pieces"), BOT_TABLES, "Bots' piece priorities", parts, also="order"),
        ]

    def _kinds(self, entry: str | list[str]) -> str:
        if isinstance(entry, list):
            return f"{' and '.join(map(self._kinds, entry))} in turn"
        return BOARD.forces.name(self.pack.vocabulary.pieces[entry], 2, face=True)

    # The cards in play

    def _in_play(self) -> Iterator[tuple[str, str, Mapping[str, Any]]]:
        """Each one's name, how long it lasts, and the rule values that it sets."""
        if not (state := self.state):
            return
        for effect in state.lasting:
            yield (
                effect_name(effect),
                UNTIL["Capability" if effect in CAPABILITIES else "Momentum"],
                EFFECTS[effect],
            )
        leader = state.leaders[0] if state.leaders else MINH
        if leader in LEADERS and not state.leader_flipped:
            yield leader_name(state), UNTIL["Leader"], LEADERS[leader]

    def _as_changed(self, name: str, parts: list[Part]) -> list[Part]:
        now = [
            Item(change.text, [f"{card}, {until}"])
            for card, until, values in self._in_play()
            for change in changes(values)
            if name in change.activities
        ]
        cards = [(card, values) for (card, _), values in EFFECTS.items()] + [*LEADERS.items()]
        links = [
            topic_id("event", card)
            for card, values in cards
            if card and any(name in change.activities for change in changes(values))
        ]
        notice = [Part("Changed in this game", items=now, is_notice=True)] if now else []
        return [*notice, *parts, Part("Cards that can change it", links=list(dict.fromkeys(links)))]

    def _now(self) -> Iterator[Topic]:
        if not (state := self.state):
            return
        items = [
            Item(f"{card}, {until}", [change.text for change in changes(values)])
            for card, until, values in self._in_play()
        ]
        links = [topic_id("event", card) for card, _ in state.lasting]
        part = Part(paragraphs=[] if items else ["No card changes the rules now."], items=items, links=links)
        yield Topic(topic_id("now", "lasting"), NOW, "Lasting effects", [part], also="in play current")
        if held := BOARD.in_order(state.pivotal):
            parts = [
                Part(
                    f"{_NAMES[id]}: {CARDS[PIVOTAL_OF[id]].title}",
                    *nearness(state, id),
                    links=[topic_id("event", PIVOTAL_OF[id])],
                )
                for id in held
            ]
            yield Topic(topic_id("now", "held"), NOW, "Pivotal Events in hand", parts, "How near each one is")
