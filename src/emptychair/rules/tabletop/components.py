"""The two decks on the table: questions about real ones, and what a bot deck must hold."""

from collections.abc import Sequence

from emptychair.bot.pack.schema import Pack
from emptychair.core.grammar import whose
from emptychair.core.questions import BOT_CARD, EVENT_CARD, Answers, Choice, Pick, ask
from emptychair.core.records import BotCard, Note
from emptychair.core.report import Change
from emptychair.core.trace import Record, of_kind
from emptychair.rules.bot.deck import bots_cards, cards_for_seats
from emptychair.rules.seat import Play
from emptychair.rules.sequence.match import Match
from emptychair.rules.sequence.round import SHUFFLED
from emptychair.rules.state import State

_NOT_ENTERED = Choice("!other", "A card that I have not entered")
_YES_OR_NO = (Choice("yes", "Yes"), Choice("no", "No, another card"))


def ask_event_card(answers: Answers, match: Match, prompt: str) -> int:
    """A card that has been seen before is allowed, once the owner confirms it."""
    state, unseen = match.state, set(match.deck.unseen(match.state))
    board, cards = state.board, state.board.cards
    barred = dict.fromkeys(board.held, f"a {board.held_name} is not in the deck")
    barred |= dict.fromkeys(state.round_pile, f"it is in the {board.round_box}")
    barred |= {
        card: "it is face up already" for card in (state.card, state.next_card) if card and card not in barred
    }
    choices = tuple(
        Choice(
            str(number),
            card.title,
            "" if number in unseen else "seen before",
            detail=board.round_name if card.is_round else "",
        )
        for number, card in cards.items()
        if number not in barred
    )
    ruled_out = tuple(
        Choice(
            str(number),
            cards[number].title,
            reason,
            detail=board.round_name if cards[number].is_round else "",
        )
        for number, reason in barred.items()
    )
    if not match.is_open and state.card:
        prompt = f"The first card is {cards[state.card]}. {prompt}"
    question = Pick(faction=None, purpose=EVENT_CARD, prompt=prompt, choices=choices, ruled_out=ruled_out)
    while (card := int(ask(answers, question))) not in unseen:
        query = f"{cards[card]} has come up before in this game. Is it really that card?"
        check = Pick(faction=None, purpose="repeated_card", prompt=query, choices=_YES_OR_NO)
        if ask(answers, check) == "yes":
            break
    return card


def missing_bot_cards(state: State, pack: Pack) -> list[str]:
    """The cards of every bot that has none in the deck."""
    cards = cards_for_seats(state, pack)
    return bots_cards(cards, {cards[name].faction for name in state.bot_deck} | state.players)


def printed_bots(state: State) -> set[str]:
    """The factions whose bots have cards in the box. The understudy's exist only in the app."""
    return state.board.factions.keys() - state.players - state.understudies


def _printed_cards(state: State, pack: Pack, trace: Sequence[Record]) -> list[str]:
    """Those that a turn has drawn."""
    ours = {name for name, card in cards_for_seats(state, pack).items() if card.faction in state.understudies}
    return [drawn.card for drawn in of_kind(BotCard, trace) if drawn.card not in ours]


def ask_bot_card(play: Play, faction: str, cards: list[str]) -> str:
    """The app cannot tell apart the cards that are not entered, so they share one answer."""
    prompt = (
        f"Draw until one of {whose(play.state.board.factions[faction].name)} cards comes up. Which is it?"
    )
    if _printed_cards(play.state, play.owner.pack, play.trace.records):
        prompt = f"That card goes to the bottom of the bot deck. {prompt}"
    unnamed = [card for card in cards if card not in play.owner.pack.cards]
    choices = [Choice(card, card) for card in cards if card not in unnamed]
    if unnamed:
        choices.append(_NOT_ENTERED)
    answer = ask(
        play.owner.answers, Pick(faction=None, purpose=BOT_CARD, prompt=prompt, choices=tuple(choices))
    )
    return unnamed[0] if answer == _NOT_ENTERED.id else str(answer)


def bot_deck_orders(state: State, pack: Pack, trace: Sequence[Record]) -> list[Change]:
    """What a finished turn leaves to do with a real bot deck."""
    if Note(SHUFFLED) in trace and printed_bots(state):
        return [Change("Cards", "Shuffle the bot deck", "deck")]
    texts = [
        f"Put bot card {name} at the bottom of its deck" for name in _printed_cards(state, pack, trace)[-1:]
    ]
    return [Change("Cards", text, "deck") for text in texts]
