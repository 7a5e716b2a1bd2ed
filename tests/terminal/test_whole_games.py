"""Whole games through the real command.

A twin of the game is played at random through `Table`. What a person would type for each of its
answers is piped to the command, which must come to the same end.
"""

from random import Random

import pytest
from support.random_player import RandomPlayer

from emptychair.core.questions import Amounts, Number
from emptychair.games.fitl.cards import COUPS
from emptychair.games.registry import installed_games
from emptychair.games.shelf import Shelf
from emptychair.table.store import Store
from emptychair.table.table import new_game


def typed(question, answer):
    if isinstance(question, Number):
        return str(answer)
    if isinstance(question, Amounts):
        return ", ".join(f"{number} {question.labels[id]}" for id, number in answer.items()) or "none"
    choice = next(choice for choice in question.choices if choice.id == answer)
    if question.purpose == "tie":
        return " ".join(die[0] for die in choice.note.split(" then "))
    return choice.id if question.purpose == "event_card" else choice.label.upper()


def play_twin(folder, options, seed):
    """The lines to type, the purposes of the questions, and the position at the end."""
    table = new_game(Store(folder), Shelf(), "twin", installed_games()["fitl"], options, seed=seed)
    player, deck, lines, purposes = RandomPlayer(seed), Random(seed), [], []
    while (view := table.view()).step.kind != "over":
        if not (question := view.question):
            lines.append("")
            table.go()
            continue
        purposes.append(question.purpose)
        if question.purpose == "event_card":
            is_coup = purposes.count("event_card") % 9 == 0
            fresh = [choice.id for choice in question.choices if not choice.note]
            answer = deck.choice([card for card in fresh if (int(card) in COUPS) == is_coup])
        else:
            answer = player.answer(question)
        lines.append(typed(question, answer))
        table.answer(answer)
    table.store.close()
    return lines, purposes, table.tabletop.position(view.snapshot)


@pytest.mark.parametrize("faction", ["us", "arvn", "nva", "vc"])
def test_a_short_game_as_each_faction(terminal, tmp_path, faction):
    options = {
        "scenario": "short",
        "players": [faction],
        "play_on": True,
        "components": {"events": "virtual"},
    }
    lines, purposes, end = play_twin(tmp_path / "twin", options, 7)
    flags = ["--play", faction, "--seed", "7", "--events", "virtual", "--play-on"]
    terminal.run("new", "game", "--scenario", "short", *flags)
    half = len(lines) // 2
    screen = terminal.play(*lines[:half]) + terminal.play(*lines[half:])
    assert "The game is over" in screen
    assert screen.count("type: check") >= 3
    assert terminal.position() == end
    assert end["coups_played"] == 3
    assert purposes.count("action") > 5


def test_a_medium_game_with_real_dice_and_both_real_decks(terminal, tmp_path):
    real = {"events": "real", "bot_deck": "real", "dice": "real"}
    options = {"scenario": "medium", "players": ["nva"], "play_on": True, "components": real}
    lines, purposes, end = play_twin(tmp_path / "twin", options, 2)
    flags = ["--play", "nva", "--seed", "2", "--dice", "real", "--bot-deck", "real", "--play-on"]
    terminal.run("new", "game", "--scenario", "medium", *flags)
    assert "The game is over" in terminal.play(*lines)
    assert terminal.position() == end
    assert {"event_card", "bot_card", "die", "tie"} <= set(purposes)
