"""The Event deck, real components and Pivotal Events."""

import pytest
from support.sittings import REAL, VIRTUAL, adopt, play, play_until, position_of, start
from support.tables import EVERYONE, pack, position

from emptychair.core.chance import Chance, Generator
from emptychair.core.errors import UserError
from emptychair.core.questions import BadAnswerError, Recorded
from emptychair.core.sequence import Sequence
from emptychair.core.trace import Trace
from emptychair.games.fitl.board.cards import CARDS, COUPS
from emptychair.games.fitl.board.position import read_position
from emptychair.games.fitl.board.scenarios import PERIOD_CAPABILITIES
from emptychair.games.fitl.pivotal import able_to_pivot
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.rules.sequence.match import set_up


def dealt(scenario, seed, piles, by_period=False):
    """Go through a virtual deck with nobody acting. Returns its cards, and the Coup chance before each."""
    chance = Chance(Generator(seed), Trace(on=False))
    match = set_up(RULEBOOK, scenario, frozenset(), pack(), chance)
    match.deck.by_period = by_period
    match.state.set_lasting(PERIOD_CAPABILITIES[scenario] if by_period else ())
    state, play, chances = (
        match.state,
        RULEBOOK.start_play(match.state, pack(), chance, Recorded()),
        [None, None],
    )
    match.advance(play)
    while True:
        if state.card in COUPS:
            state.round_pile, state.rounds_played = (state.card, *state.round_pile), state.rounds_played + 1
        if state.rounds_played == piles:
            return match.deck.seen, chances
        state.sequence = Sequence(frozenset())
        chances.append(match.deck.round_chance(state))
        match.advance(play)


@pytest.mark.parametrize(
    ("scenario", "size", "periods", "coups"),
    [
        ("short", 9, [1965] * 3, {127, 128, 129, 130}),
        ("medium", 13, [1968] * 3, {128, 129, 130}),
        ("full", 13, [1964, 1965, 1965, 1968, 1968, 1968], set(COUPS)),
    ],
)
def test_each_pile_has_one_coup_and_the_events_of_its_period(scenario, size, periods, coups):
    places, rounds_seen = set(), set()
    for seed in range(40):
        cards, chances = dealt(scenario, seed, len(periods), by_period=True)
        assert len(set(cards)) == len(cards)
        assert chances[len(cards) :] in ([], [0])
        for number, period in enumerate(periods):
            pile = cards[number * size : (number + 1) * size]
            (coup,) = set(pile) & set(COUPS)
            assert {CARDS[card].period for card in pile} <= {period, None}
            for index, chance in enumerate(chances[number * size :][: len(pile)]):
                assert chance in (None, 1 / (size - index) if index <= pile.index(coup) else 0)
            places.add(pile.index(coup))
            rounds_seen.add(coup)
        assert scenario == "full" or 31 not in cards
    assert (places, rounds_seen) == (set(range(size)), coups)


def test_without_the_period_option_any_event_can_come():
    cards = {card for seed in range(60) for card in dealt("short", seed, 3)[0]}
    assert cards - set(COUPS) == set(range(1, 121))


def test_by_default_the_event_deck_is_real_and_a_solo_player_cannot_win_early(store):
    table = start(store, components=None, play_on=False)
    assert table.glance().cards == []
    assert table.view().question.purpose == "event_card"
    assert "options" not in table.view().snapshot["position"]
    assert not read_position(position_of(table)).players_win_early
    assert {"Saigon", "Tracks", "Cards"} <= {heading for heading, _ in table.report(0).by_heading()}
    for card in ("41", "7"):
        table.answer(card)
    assert [card.number for card in table.glance().cards] == [41, 7]


@pytest.mark.parametrize(
    "options", [{"scenario": "long"}, {"players": ["us", "us"]}, {"components": {"dice": "loaded"}}]
)
def test_a_bad_option_makes_no_game(store, options):
    with pytest.raises(UserError, match=next(iter(options))):
        start(store, **options)
    assert store.games() == []


def test_real_dice_roll_the_first_agitate_total_and_the_deck_deals_the_same(store):
    table = start(store, components=VIRTUAL | {"dice": "real"})
    table.answer(5)
    assert position_of(table)["tracks"]["agitate_total"] == 3
    assert table.glance().cards == start(store, "virtual").glance().cards


def test_a_card_seen_before_is_queried_and_an_impossible_one_refused(store):
    table = adopt(store, position(sequence={}))
    for card, cause in (("2", "face up"), ("121", "Pivotal"), ("128", "leader box")):
        with pytest.raises(BadAnswerError, match=cause):
            table.answer(card)
    table.answer("3")
    table.correct({"position": {"sequence": {"eligible": []}}})
    for answer in ("1", "no", "1"):
        table.answer(answer)
    assert "has come up before" in table.view().question.prompt
    table.answer("yes")
    assert position_of(table)["next_card"] == 1


def test_components_can_change_in_mid_game(store):
    table = play(start(store, players=[]), 4)
    table.correct({"components": REAL})
    for purpose in ("bot_card", "die", "event_card"):
        play_until(table, lambda view, purpose=purpose: view.question and view.question.purpose == purpose)
    table.correct({"components": dict.fromkeys(REAL, "virtual")})
    for _ in range(8):
        table.go()
    assert table.view().question is None


def test_a_card_that_nobody_can_take_is_discarded_and_eligibility_reset(store):
    table = adopt(store, position(sequence={"forced_ineligible": EVERYONE}), **VIRTUAL)
    table.go()
    assert (position_of(table)["card"], table.view().step.kind) == (2, "card")
    table.go()
    assert position_of(table)["sequence"]["eligible"] == EVERYONE


READY = {
    "saigon": {"support": 2, "vc_guerrillas_underground": 21, "us_bases": 1},
    "north-vietnam": {"nva_troops": 5},
}


def pivotal(spaces=READY, **fields):
    """All four factions could play their Pivotal Events, on a card where the US comes first."""
    return position(spaces, **{"pivotal": EVERYONE, "leaders": [128, 126, 125], "card": 6} | fields)


@pytest.mark.parametrize(
    ("start", "able"),
    [
        (pivotal(), ["vc", "arvn", "nva", "us"]),
        (pivotal(leaders=[128]), []),
        (pivotal(next_card=129), []),
        (pivotal(card=121), []),
        (pivotal(pivotal=["nva"]), ["nva"]),
        (pivotal(sequence={"eligible": ["us", "arvn"]}), ["arvn", "us"]),
        (pivotal(sequence={"eligible": ["vc"], "acted": [{"faction": "us", "action": "event"}]}), []),
        (pivotal({"hue": {"us_troops": 5, "nva_troops": 5, "vc_guerrillas_active": 20}}), ["arvn", "us"]),
        (pivotal({"hue": {"us_troops": 6}, "central-laos": {"vc_guerrillas_active": 21}}), ["arvn"]),
        (pivotal({"hue": {"us_troops": 20}}), []),
        (pivotal({"hue": {"us_troops": 20}}, peace_talks=True), ["us"]),
    ],
)
def test_pivotal_preconditions(start, able):
    assert able_to_pivot(read_position(start)) == able


def test_a_players_pivotal_event_is_among_their_actions_and_can_be_trumped(store):
    table = adopt(store, pivotal(pivotal=["us", "nva", "vc"]))
    assert table.view().question.purpose == "action"
    table.answer("pivotal_nva")
    assert (table.view().question.faction, table.view().question.purpose) == ("vc", "pivotal")
    table.answer("yes")
    assert (position_of(table)["card"], position_of(table)["pivotal"]) == (124, ["us", "nva"])


def against_the_nva_bot(store, player):
    card = next(
        n
        for n in range(1, 121)
        if pack().ratings[str(n)]["nva"].level != "critical" and CARDS[n].order[0] == "arvn"
    )
    table = adopt(store, pivotal(players=[player], pivotal=[player, "nva"], card=card), dice="real")
    table.go()
    assert table.view().question.purpose == "die"
    return table


@pytest.mark.parametrize(("die", "prompt"), [(2, "NVA is about to play"), (3, "ARVN is about to act")])
def test_a_bot_pivots_on_a_roll_below_the_leader_cards_and_a_player_may_come_first(store, die, prompt):
    table = against_the_nva_bot(store, "vc")
    table.answer(die)
    assert prompt in table.view().question.prompt
    table.answer("no")
    assert (position_of(table)["card"] == 122) == (die == 2)


def test_a_player_who_could_not_trump_is_not_asked(store):
    table = against_the_nva_bot(store, "us")
    table.answer(1)
    assert (position_of(table)["card"], position_of(table)["pivotal"]) == (122, ["us"])


def test_a_bot_does_not_roll_to_replace_an_event_that_is_critical_for_it(store):
    card = next(n for n in range(3, 31) if pack().ratings[str(n)]["nva"].level == "critical")
    table = adopt(store, pivotal(players=["us"], pivotal=["nva"], card=card), dice="real")
    assert table.view().question.purpose == "action"
