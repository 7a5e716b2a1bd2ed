"""Only games/ knows a game's names. The rest of the product learns them from the game."""

import re

import pytest
from support.command import emptychair
from support.source import source_files

from emptychair.games.fitl.board.pieces import FACTIONS, KIND_BY_ID
from emptychair.games.fitl.board.spaces import IDS, NAMES
from emptychair.games.fitl.catalogue import OPERATIONS, SPECIALS
from emptychair.games.registry import installed_games


def names():
    yield from (
        "Fire in the Lake",
        "Trưng",
        "Gandhi",
        "Arjuna",
        "Raj",
        "Congress",
        "League",
        "Revolutionaries",
    )
    yield from ("Troops?", "Guerrillas?", "Police", "Rangers?", "Irregulars?", "Patronage", "Trail")
    yield from (*KIND_BY_ID, *IDS, *NAMES[: len(IDS)], *(kind.title for kind in OPERATIONS + SPECIALS))
    for faction in FACTIONS:
        # In lower case, `us` is also an English word.
        yield from (faction.upper(), f"(?<=[\"'.-]){faction}")
    for game in installed_games().values():
        # An understudy is the engine's own word for a whole bot that can take any seat.
        yield from game.shipped_packs().keys() - {"understudy"}
        yield from (f"(?<=scenario ){scenario}" for scenario in game.scenarios)
    yield from installed_games().keys() - {"guided"}


GAME_WORDS = {
    *("coup", "leader", "terror", "monsoon", "pivotal", "econ", "sabotage", "tunnel", "patronage", "agitate"),
    *("fitl", "trung", "arvn", "nva", "vc", "saigon", "guerrilla", "ranger", "irregular", "troop"),
    *("gandhi", "arjuna", "raj", "sepoy", "viceroy", "unrest", "restraint", "satyagraha"),
}


def words_in(text):
    """In lower case and singular, with `snake_case` and `CamelCase` names taken apart."""
    return {word.lower().removesuffix("s") for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", text)}


def test_a_games_word_is_found_in_any_case_and_inside_a_name():
    assert words_in("is_coup TerrorSet LEADERS TypeError couple") & GAME_WORDS == {"coup", "terror", "leader"}


def test_the_shared_layers_use_no_word_of_one_game_but_in_the_released_names():
    found = [
        (path, sorted(words))
        for path, text in source_files(".py", ".html", ".js", ".css")
        if not path.startswith(("games/", "core/released_names.py"))
        if (words := words_in(f"{path} {text}") & GAME_WORDS)
    ]
    assert found == []


def test_no_game_faction_piece_space_or_operation_is_named_outside_games():
    name = re.compile(rf"\b(?:{'|'.join(names())})\b")
    found = [
        (path, match[0])
        for path, text in source_files(".py", ".html", ".js", ".css")
        if not path.startswith("games/")
        for match in name.finditer(text)
    ]
    assert found == []


@pytest.mark.parametrize(
    ("command", "offered"),
    [("new", "short, medium, full"), ("simulate", "short, medium, full"), ("demo", "trung, arjuna")],
)
def test_help_lists_what_the_games_offer(command, offered):
    assert offered in " ".join(emptychair(command, "--help").out.split())


def test_help_shows_each_flag_whole_and_with_no_value_that_it_does_not_take():
    assert " --period-capabilities Start with " in " ".join(emptychair("new", "--help").out.split())
