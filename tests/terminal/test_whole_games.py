"""Whole games through the real command.

A twin of the game is played at random. What a person would type for each of its
answers is piped to the command, which must come to the same end.
"""

from random import Random

import pytest
from support.random_player import RandomPlayer
from support.tables import pack

from emptychair.core.questions import Amounts, Number
from emptychair.games.fitl.board.cards import COUPS
from emptychair.games.fitl.tabletop import TABLETOP


def typed(question, answer):
    if isinstance(question, Number):
        return str(answer)
    if isinstance(question, Amounts):
        return ", ".join(f"{number} {question.labels[id]}" for id, number in answer.items()) or "none"
    choice = next(choice for choice in question.choices if choice.id == answer)
    if question.purpose == "tie" and answer != "app":
        return " ".join(die[0] for die in choice.note.split(" then "))
    return choice.id if question.purpose == "event_card" else choice.label.upper()


class Twin:
    """A whole game, with the lines to type, the purposes of its questions and its last position."""

    def __init__(self, options, seed):
        self.lines, self.purposes = [], []
        self._player, self._deck = RandomPlayer(seed), Random(seed)
        tabletop = TABLETOP
        snapshot = tabletop.new(options, pack(), seed).snapshot
        while (step := tabletop.next_step(snapshot)).kind != "over":
            start = len(self.lines)
            snapshot = tabletop.play(snapshot, pack(), self).snapshot
            if step.kind in ("bot", "coup") or len(self.lines) == start:
                self.lines.insert(start, "")
        self.end = snapshot["position"]

    def answer(self, question):
        self.purposes.append(question.purpose)
        if question.purpose == "event_card":
            is_coup = self.purposes.count("event_card") % 9 == 0
            fresh = [choice.id for choice in question.choices if not choice.note]
            answer = self._deck.choice([card for card in fresh if (int(card) in COUPS) == is_coup])
        else:
            answer = self._player.answer(question)
        self.lines.append(typed(question, answer))
        return answer


@pytest.mark.parametrize("faction", ["us", "arvn", "nva", "vc"])
def test_a_short_game_as_each_faction(terminal, faction):
    options = {
        "scenario": "short",
        "players": [faction],
        "play_on": True,
        "components": {"events": "virtual"},
    }
    twin = Twin(options, 7)
    flags = ["--play", faction, "--seed", "7", "--events", "virtual", "--play-on"]
    terminal.run("new", "game", "--scenario", "short", *flags)
    half = len(twin.lines) // 2
    screen = terminal.play(*twin.lines[:half]) + terminal.play(*twin.lines[half:])
    assert "The game is over" in screen
    assert screen.count("type: check") >= 2
    assert terminal.position() == twin.end
    assert twin.end["coups_played"] == 3
    assert twin.purposes.count("action") > 5


def test_a_medium_game_with_real_dice_and_both_real_decks(terminal):
    real = {"events": "real", "bot_deck": "real", "dice": "real"}
    options = {"scenario": "medium", "players": ["nva"], "play_on": True, "components": real}
    twin = Twin(options, 2)
    flags = ["--play", "nva", "--seed", "2", "--dice", "real", "--bot-deck", "real", "--play-on"]
    terminal.run("new", "game", "--scenario", "medium", *flags)
    assert "The game is over" in terminal.play(*twin.lines)
    assert terminal.position() == twin.end
    assert {"event_card", "bot_card", "die", "tie"} <= set(twin.purposes)
