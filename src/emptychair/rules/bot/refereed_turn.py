"""Puts a bot's action, its card and each test on that card to the turn's referee, who must be there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from emptychair.bot.play.reasons import with_numbers
from emptychair.core.decisions import Decision, Verdict
from emptychair.core.grammar import capitalised, listing
from emptychair.core.questions import Choice
from emptychair.core.records import Finding, Overruled, Practised, Roll, Tested
from emptychair.core.sequence import ACTIONS, LIMITED_OP, OP_ONLY, OP_SPECIAL, PASS
from emptychair.core.trace import of_kind
from emptychair.rules.bot.decisions import Bot
from emptychair.rules.bot.deck import decks_by_faction

_YES_OR_NO = (Choice("yes", "Yes"), Choice("no", "No"))


def refereed_action(bot: Bot, own: str, open_actions: Sequence[str]) -> str:
    allowed, is_first = {own, PASS, *open_actions}, not bot.state.sequence.acted
    if OP_SPECIAL in allowed and not is_first:
        allowed |= {OP_ONLY, LIMITED_OP}
    choices = tuple(Choice(id, label) for id, label in ACTIONS.items() if id in allowed)
    if len(choices) == 1:
        return own
    which, last = "first" if is_first else "second", bot.play.trace.records[-1]
    prompt = f"{bot.name}, {which} to act: which action?"
    decision = Decision("action", bot.faction, prompt, choices, () if bot.plan else (own,))
    grounds = "No earlier row of its chart applies."
    if isinstance(last, Tested) and last.holds:
        grounds = f"That is the first row of its chart to apply: {_found(last)}."
    return _settled(bot, decision, own, grounds, () if bot.plan else ("chart", which)).taken


def refereed_cards(bot: Bot, drawn: Iterator[str]) -> Iterator[str]:
    """A card that is taken in place of the one drawn goes to the bottom of the deck after it."""
    deck, cards = bot.state.bot_deck, decks_by_faction(bot.pack)[bot.faction]
    choices = tuple(Choice(name, f"Card {name}") for name in cards if name in deck and name in bot.pack.cards)
    for own in drawn:
        taken = own
        if own in bot.pack.cards and len(choices) > 1:
            decision = Decision("card", bot.faction, "Which bot card does it draw?", choices, ())
            taken = _settled(bot, decision, own, "", ()).taken
        if taken != own:
            deck.append(deck.pop(deck.index(taken)))
        yield taken


def refereed_test(bot: Bot, heading: str) -> bool:
    """Whether the test that has just been recorded is to count as passed. `heading` names its card."""
    records = bot.play.trace.records
    at, test = len(records) - 1, records[-1]
    assert isinstance(test, Tested)
    rolls = of_kind(Roll, takewhile(lambda record: isinstance(record, Roll), reversed(records[:at])))
    faces = [str(face) for roll in reversed(rolls) if roll.reason in test.text for face in roll.faces]
    prompt = f"{heading}: {test.text}?" + (f" (the dice show {listing(faces)})" if faces else "")
    own = "yes" if test.holds else "no"
    decision = Decision("test", bot.faction, prompt, _YES_OR_NO, (own,))
    if _settled(bot, decision, own, f"{capitalised(_found(test))}.", ("card",)).taken == own:
        return test.holds
    records[at] = replace(test, holds=not test.holds, findings=[Finding("you said so", not test.holds)])
    return not test.holds


def _settled(bot: Bot, decision: Decision, own: str, grounds: str, entry: tuple[str, ...]) -> Verdict:
    trace, prompt, label = bot.play.trace, decision.prompt, decision.label
    assert trace.referee
    verdict = trace.referee.settle(decision, lambda: own)
    if verdict.guess:
        trace.add(Practised(prompt, label(verdict.guess), label(own), verdict.guess == own, grounds))
    if verdict.taken != own:
        trace.add(Overruled(bot.faction, decision.kind, prompt, label(own), label(verdict.taken), entry))
    return verdict


def _found(test: Tested) -> str:
    return listing([with_numbers(finding) for finding in test.findings if not finding.is_moot])
