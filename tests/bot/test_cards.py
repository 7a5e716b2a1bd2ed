from support.toy import entry, records, scope

from emptychair.bot.pack.cards import TwoSidedCard
from emptychair.bot.play.cards import draws, play_card, play_deck
from emptychair.bot.play.findings import check

HERD, SHEAR = {"operation": "herd"}, {"operation": "shear"}


class Shepherd:
    """The toy game's hands: they can do the things in `possible`, and list what they did."""

    def __init__(self, *possible, may_add_special=True):
        self.possible, self.may_add_special, self.done = possible, may_add_special, []

    def take_up(self, card):
        pass

    def turn_to(self, side, nodes):
        return None

    def passes(self, node, onward):
        return check(node.test, self.scope, "Card test")

    def obstacle(self, instruction, special):
        return None

    def operate(self, instruction, *, more):
        self.add_special(instruction)
        return bool({"herd", "shear"} & set(self.done))

    def may_add(self, instruction):
        return None if self.may_add_special else "none is allowed"

    def add_special(self, instruction):
        self.done += [instruction] * (instruction in self.possible)
        return instruction in self.possible

    def title(self, instruction):
        return instruction.title()

    def has_acted(self):
        return bool(self.done)


def card(*front, back=(), faction="red"):
    return entry(
        TwoSidedCard, {"faction": faction, "activation": 2, "front": list(front), "back": list(back)}
    )


def played(bot_card, possible=("herd", "shear", "bark", "howl"), *, may_add_special=True, **conditions):
    hands = Shepherd(*possible, may_add_special=may_add_special)
    hands.scope = scope(**conditions)
    assert play_card("A", bot_card, hands.scope, hands) == bool(hands.done)
    return hands.done


def test_cards_are_turned_to_the_back_until_the_factions_own_appears():
    deck, cards = list("ABCD"), {"A": card(faction="blue"), "B": card(), "C": card(), "D": card()}
    assert (next(draws(deck, cards, "red")), deck) == ("B", list("CDAB"))


def test_a_deck_without_the_factions_cards_stays_as_it_is():
    deck = ["A", "B"]
    assert (list(draws(deck, {"A": card(), "B": card()}, "blue")), deck) == ([], ["A", "B"])


def test_a_test_takes_its_branch_and_then_goes_on():
    branching = card({"test": "rain", "yes": HERD, "no": SHEAR}, {"special": "bark"})
    assert [played(branching, rain=rain) for rain in (1, 0)] == [["herd", "bark"], ["shear", "bark"]]


def test_a_flip_leaves_the_rest_of_the_front():
    flipping = card({"test": "1d6 > 3", "no": "flip"}, HERD, back=[SHEAR])
    assert [played(flipping, dice=[face]) for face in (4, 3)] == [["herd"], ["shear"]]


def test_only_the_first_special_activity_that_can_be_done_is():
    lettered = card({"special": [{"do": "bark", "when": "rain"}, "howl"]})
    assert played(lettered, rain=1) == ["bark"]
    assert played(lettered, rain=0) == played(lettered, ["howl"], rain=1) == ["howl"]


def test_a_special_box_is_skipped_without_a_roll_when_none_is_allowed():
    assert played(card({"special": {"do": "bark", "when": "1d6 > 3"}}, HERD), may_add_special=False) == [
        "herd"
    ]


def test_an_operation_that_does_nothing_abandons_the_card_unless_more_follows():
    assert played(card(HERD, SHEAR), ["shear"]) == []
    assert played(card(HERD | {"more": True}, SHEAR), ["shear"]) == ["shear"]


def test_a_special_activity_stands_though_no_operation_proves_possible():
    assert played(card({"special": "bark"}, HERD), ["bark"]) == ["bark"]


def play_all(deck, cards, view, shepherd):
    shepherd.scope = view
    play_deck(
        draws(deck, cards, "red"), lambda name: play_card(name, cards[name], view, shepherd), view.trace
    )
    return shepherd.has_acted()


def test_cards_are_drawn_until_one_does_something_and_the_trace_says_why():
    cards = {"A": card({"test": "rain", "no": "draw"}, SHEAR), "B": card(HERD), "C": card(SHEAR), "D": card()}
    deck, view = list(cards), scope()
    assert play_all(deck, cards, view, Shepherd("shear"))
    assert deck == list("DABC")
    assert [(record["card"], record["reason"]) for record in records(view, "abandoned")] == [
        ("A", "its test says to draw again"),
        ("B", "its instructions would do nothing"),
    ]


def test_drawing_ends_when_the_first_card_comes_round_again():
    view = scope()
    assert not play_all(["A", "B"], {"A": card({"go": "draw"}), "B": card(HERD)}, view, Shepherd())
    assert [record["card"] for record in records(view, "bot_card")] == ["A", "B"]
