"""Each choice for a step's part gives a line that reads as that step, with only that part changed."""

import pytest

from emptychair.editor.cards import read_card
from emptychair.editor.cards.builder import ADD, KEEP, Builder
from emptychair.table.packs.own_pack import OwnPack


class Card:
    def __init__(self, shelf, text, pack="arjuna"):
        self.draft, self.text = OwnPack(shelf, pack).draft(), text

    def steps(self):
        return [line.step for line in read_card(self.draft.trial(), self.text).meanings if line.step]

    def builder(self, index=0):
        return Builder(self.draft, self.steps()[index])

    def choose(self, part, value="", index=0):
        self.text = self.builder(index).rewritten(self.text, part, value)
        typed = self.steps()[index]
        assert not typed.unread
        return {key: part for key, part in typed.step.items() if key not in ("says", "heading")}


def test_a_step_is_built_from_a_bare_heading(shelf):
    card = Card(shelf, "A Raj, AN 3\nDeploy:")
    choices = {"pieces": "sepoys", "count": "2", "limit": "1d3", "where": "City", "not_where": "Protest"}
    for part, value in (choices | {"first": "most Population", "when": "Crisis", "mark": "star"}).items():
        card.choose(part, value)
    assert card.choose("column", "at random") == {
        "do": "sepoys",
        "count": "2",
        "limit": "1d3",
        "where": "(city) and (not (protest))",
        "column": [{"most": "population"}],
        "when": "crisis",
        "mark": "star",
    }


@pytest.mark.parametrize(
    ("pack", "text"),
    [
        ("arjuna", "A Raj\nDeploy: Place 2 cubes in\nCities, max 2"),
        ("arjuna", "A Raj\nSweep using Move Priorities"),
        ("arjuna", "U Revolutionaries\nSpecial Activity:\na. If Crisis: Infiltrate to replace a Sepoy"),
        ("lanterns", "C Smugglers\nLand:\n* Place Cargo where 2+ Cargo, using land"),
    ],
)
def test_every_choice_on_offer_comes_back_as_the_one_chosen(shelf, pack, text):
    card = Card(shelf, text, pack)
    builder = card.builder()
    title = card.steps()[0].entry["title"]
    for part in builder.panel("doing").parts:
        options = builder.panel(part).options
        for option in (*options[:3], *options[3:][-2:]):
            card.text = builder.rewritten(text, part, option.value)
            (typed,) = card.steps()
            assert (typed.unread, typed.entry["title"]) == ([], title), card.text
            if not (part == "pieces" and option.value in ("cubes", "troops", "sepoys") and title == "Deploy"):
                assert card.builder().panel(part).chosen == [option.value], card.text


def test_an_unread_line_starts_from_what_was_understood(shelf):
    card = Card(shelf, "A Raj\nDeploy:\n1. Place 1 Troop in 2 spaces, where the monsoon is late, at random")
    assert card.steps()[0].unread == ["the monsoon is late"]
    step = card.choose(KEEP)
    assert (step["do"], step["count"], step["limit"]) == ("troops", "1", "2")
    assert "“the monsoon is late”" in card.text


def test_a_step_is_added_below_another(shelf):
    card = Card(shelf, "A Raj\nDeploy:\n1. Place Troops\nAA\nDraw")
    card.choose(ADD)
    assert [typed.step["do"] for typed in card.steps()] == ["troops", "place"]
