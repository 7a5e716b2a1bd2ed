"""The steps of a guided game: a new card, a faction's turn, and what goes on outside a turn."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.chart import CHART_TERMS, Chart, ChartRow, Outlook
from emptychair.bot.pack.fields import EFFECTIVE
from emptychair.bot.pack.outline import chart_line
from emptychair.bot.pack.status import USABLE
from emptychair.bot.play.eligibility import chart_actions
from emptychair.core.grammar import capitalised
from emptychair.core.questions import Choice
from emptychair.core.records import (
    Acted,
    Aside,
    CardNamed,
    ChartRead,
    Chose,
    Learned,
    Note,
    RoundNamed,
    Told,
    TurnBegun,
)
from emptychair.core.sequence import ACTIONS, EVENT, OP_ONLY, OP_SPECIAL, PASS
from emptychair.core.sequence import Sequence as Cylinders
from emptychair.games.guided.by_hand import ByHand
from emptychair.games.guided.events import BotEvent, name_card, ratings_of
from emptychair.games.guided.follower import GuidedTurn
from emptychair.games.guided.owner import DoneByHandError, Owner
from emptychair.games.guided.sides import play_cards

_ALL_ACTIONS = tuple(action for action in ACTIONS if action != PASS)
_STEPS = "!steps:"


def turn_card(owner: Owner) -> None:
    state = owner.sheet.state
    is_new = not (state.asks_next and state.card)
    if is_new:
        if state.card:
            state.set_sequence(state.sequence().for_next_card(state.factions))
        state.card = state.next_card or name_card(owner, "Which card is played now?", may_skip=False)
    state.next_card = None
    state.next_card = name_card(owner, "Which card comes after it?", may_skip=True)
    state.cards_played += is_new
    state.asks_next = False
    assert state.card
    owner.sheet.trace.add(CardNamed(state.card.title, state.next_card.title if state.next_card else None))


def run_aside(owner: Owner) -> None:
    state = owner.sheet.state
    ByHand(owner).run(f"{state.factions[owner.sheet.faction]}, outside a turn", [], [Choice("done", "Done")])
    owner.sheet.trace.add(Aside(owner.sheet.faction))
    state.aside = None


def play_round(owner: Owner) -> None:
    """The owner plays the round from the rules, and calls on any bot's columns."""
    sheet, state = owner.sheet, owner.sheet.state
    assert state.card
    heading, done = f"{state.card.title} round", list[str]()
    chores = {"!eligible": "Make every faction eligible", "!shuffle": "Shuffle the bot deck"}
    bots = [Choice(id, f"Columns and moves for {name}") for id, name in state.factions.items()]
    bots = [choice for choice in bots if choice.id not in state.players]
    steps = {
        _STEPS + id: Choice(_STEPS + id, f"Follow the steps of {state.factions[id]}")
        for id in (bot.id for bot in bots)
        if sheet.pack.level(f"round_steps.{id}", sheet.pack.round_steps.get(id)) in USABLE
    }
    while True:
        offered = [Choice("!done", "The round is over"), *steps.values(), *bots]
        offered += [Choice(id, label) for id, label in chores.items() if label not in done]
        lines = ["Play it from the rules.", *(f"Done: {label}" for label in done)]
        if (answer := owner.pick("round", heading, offered, lines)) == "!done":
            break
        if answer in chores:
            done.append(chores[answer])
            sheet.trace.add(Note(chores[answer]))
        if answer == "!eligible":
            state.set_sequence(Cylinders(frozenset(state.factions)))
        elif answer == "!shuffle":
            state.bot_deck = sheet.chance.shuffled(state.bot_deck)
        else:
            sheet.faction = answer.removeprefix(_STEPS)
            sheet.turn |= {f"acting.{faction}": faction == sheet.faction for faction in state.factions}
            if steps.pop(answer, None):
                _follow_round_steps(owner)
            else:
                ByHand(owner).run(f"{heading}: {state.factions[answer]}", [], [Choice("done", "Done")])
    sheet.trace.add(RoundNamed(heading))
    state.card = None


def _follow_round_steps(owner: Owner) -> None:
    turn = GuidedTurn(owner, OP_ONLY)
    for name in owner.sheet.pack.round_steps[owner.sheet.faction]:
        turn.take_up(None)
        turn.operate(name, more=True)


def take_turn(owner: Owner) -> None:
    sheet, state = owner.sheet, owner.sheet.state
    sheet.trace.add(TurnBegun(sheet.faction))
    if sheet.faction in state.players or sheet.faction not in sheet.pack.factions:
        name = state.factions[sheet.faction]
        action = _ask_action(owner, f"What does {name} do?", title=f"{name}: what do you do?")
    else:
        action = _BotTurn(owner).play()
    state.set_sequence(state.sequence().after(sheet.faction, action))
    sheet.trace.add(Acted(sheet.faction, action))


def _open_actions(owner: Owner) -> Sequence[str] | None:
    """None if the pack does not say."""
    rules, acted = owner.sheet.pack.sequence, owner.sheet.state.acted
    return rules.after.get(acted[0].action) if acted else rules.first


def _ask_action(owner: Owner, heading: str, lines: Sequence[str] = (), **more: Any) -> str:
    """The owner has the rules, so every action is on offer, with the expected ones first."""
    usual = [*(_open_actions(owner) or _ALL_ACTIONS), PASS]
    choices = [Choice(action, ACTIONS[action]) for action in usual]
    choices += [Choice(id, ACTIONS[id], "if the rules allow it") for id in _ALL_ACTIONS if id not in usual]
    return owner.pick("action", heading, choices, lines, **more)


class _BotTurn:
    def __init__(self, owner: Owner) -> None:
        self._owner, self._sheet, self._state = owner, owner.sheet, owner.sheet.state
        self._name = self._state.factions[self._sheet.faction]
        self._event = BotEvent(owner)

    def play(self) -> str:
        """Returns the action that the sequence of play records."""
        action: str | None = None
        self._owner.in_turn = True
        try:
            for action in self._choose():
                self._sheet.trace.add(Chose(self._sheet.faction, action))
                if done := self._carry_out(action):
                    return done
                action = None
            return PASS
        except DoneByHandError:
            self._owner.in_turn = False
            self._sheet.trace.add(Told(None, "By hand", "You finished the turn"))
            if action and (action != OP_SPECIAL or self._state.acted):
                return action
            return _ask_action(self._owner, f"What did {self._name} do?")

    def _carry_out(self, action: str) -> str | None:
        """None if no card gave the bot anything to do."""
        if action == EVENT:
            self._event.play()
        if action in (EVENT, PASS):
            return action
        turn = GuidedTurn(self._owner, action)
        play_cards(self._owner, turn)
        if not turn.has_acted():
            return None
        return (
            OP_ONLY if action == OP_SPECIAL and not (self._state.acted or turn.has_used_special) else action
        )

    def _choose(self) -> Iterator[str]:
        owner, sheet, state, pack = self._owner, self._sheet, self._state, self._sheet.pack
        which = "second" if state.acted else "first"
        rows: list[ChartRow] = getattr(pack.chart, which)
        is_whole = pack.level(f"chart.{which}", rows) in USABLE
        open_actions = _open_actions(owner)
        if open_actions is None and is_whole:
            open_actions = self._learn_replies()
        outlook = self._outlook(tuple(open_actions or ()))
        if is_whole:
            guided = [self._guided(row) for row in rows]
            yield from chart_actions(Chart.model_construct(first=guided, second=guided), sheet, outlook)
            return
        sheet.trace.add(ChartRead(sheet.faction, first=outlook.is_first))
        said = ["event.critical", *["event.critical_for_next"] * bool(outlook.follower)]
        said += ["next_card.critical", "next_card.first"] * bool(state.next_card)
        facts = [sheet.words(Node("term", name=name), denied=not sheet.turn[name]) for name in said]
        lead, lines = "Read the eligibility chart from the box.", []
        if sheet.faction in pack.effective:
            lines.append(f"Effectiveness: {self._event.check_words}")
        known = ("The app knows only these rows:", *(f"• {chart_line(row)}" for row in rows)) if rows else ()
        lines += known
        yield _ask_action(
            owner,
            f"{self._name} is {which} to act",
            [lead, f"{capitalised('; '.join(facts))}.", *lines],
            title=f"{self._name}, {which} to act",
            shown=[lead, *self._chart_facts(outlook), *lines],
            entry=("chart", which),
            reminder=known,
        )

    def _chart_facts(self, outlook: Outlook) -> list[str]:
        """What a chart asks that the app knows, a line to a card."""

        def rated(term: str) -> str:
            return "Critical" if self._sheet.turn[term] else "not Critical"

        side = outlook.ratings[outlook.faction].side
        lines = [f"This Event: {rated('event.critical')} for it." + f" Its side is {side}." * bool(side)]
        lines += ["It does not perform this Event."] * outlook.rated("ignored", outlook.faction)
        if outlook.follower:
            follower = self._state.factions[outlook.follower]
            lines.append(f"For {follower}, next to act: {rated('event.critical_for_next')}.")
        if self._state.next_card:
            first = "would" if outlook.leads_next_card else "would not"
            lines.append(f"Next card: {rated('next_card.critical')} for it, and it {first} be first.")
        return lines

    def _learn_replies(self) -> list[str]:
        first = self._state.acted[0].action
        heading = f"After {ACTIONS[first]}, what may the second faction do, besides Pass?"
        labels, title = (
            {id: ACTIONS[id] for id in _ALL_ACTIONS},
            f"{heading}\nSee the rules. This is asked once.",
        )
        replies = self._owner.several("replies", heading, labels, title=title)
        self._sheet.trace.add(Learned(("sequence", "after", first), replies))
        return replies

    def _outlook(self, open_actions: tuple[str, ...]) -> Outlook:
        """Also puts on the sheet whatever the chart can ask without the owner."""
        sheet, state = self._sheet, self._state
        assert state.card
        outlook = sheet.outlook = Outlook(
            sheet.faction,
            state.sequence(),
            tuple(state.card.order),
            tuple(state.next_card.order if state.next_card else ()),
            open_actions,
            ratings_of(sheet.pack, state.card),
            ratings_of(sheet.pack, state.next_card),
        )
        for name, term in CHART_TERMS.items():
            if name != EFFECTIVE and callable(term.read) and (state.next_card or "next_card" not in name):
                sheet.turn[name] = int(term.read(sheet))
        return outlook

    def _guided(self, row: ChartRow) -> ChartRow:
        if not row.test:
            return row
        test = self._owner.stand_in(row.test.node, partial(self._holds, row.test.node, ACTIONS[row.action]))
        return row.model_copy(update={"test": test})

    def _holds(self, test: Node, about: str) -> bool:
        if self._sheet.holds(test) is None and any(part.name == EFFECTIVE for part in test.walk()):
            self._sheet.turn[EFFECTIVE] = self._event.is_effective
        return self._owner.holds(test, f"Eligibility chart: {about}")
