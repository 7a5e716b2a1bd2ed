from itertools import pairwise

import pytest
from support.sittings import GAME, SHELF, adopt, place, play_until, start
from support.tables import pack, position
from support.visitor import Visitor

from emptychair.ahead.advice import advise
from emptychair.ahead.observation import Observation
from emptychair.ahead.replies import Reply
from emptychair.core.errors import UserError
from emptychair.games.shelf import Shelf
from emptychair.screens.chart import chance_chart
from emptychair.table.review import review

COACH = GAME.coach


def snapshot_of(store, **fields):
    return adopt(store, position(**fields), name=str(len(store.games()))).view().snapshot


def players_turn(view):
    return view.step.kind == "player"


def test_an_event_that_is_critical_for_the_next_bot_is_taken_only_if_it_is_left_open(store):
    card = next(
        number
        for number, ratings in pack().ratings.items()
        if ratings.get("vc") == ("critical", "shaded")
        and GAME.simulator.events[number].order[0] == "us"
        and not pack().events[number].shaded.effective
        and not pack().events[number].shaded.tactic
    )
    spaces = {"tay-ninh": {"vc_guerrillas_underground": 3}}
    snapshot = snapshot_of(
        store, spaces=spaces, players=["us"], card=int(card), sequence={"eligible": ["us", "vc"]}
    )
    replies = {reply.option: dict(reply.shares) for reply in COACH.replies(snapshot, pack())}
    assert replies["If you take an Operation with a Special Activity"] == {"VC plays the Event": 1}
    assert "VC plays the Event" not in replies["If you take an Operation alone"]
    assert all(sum(shares.values()) == pytest.approx(1) for shares in replies.values())


def test_after_the_second_action_the_reply_is_on_the_next_card_or_is_a_coup(store):
    sequence = {"eligible": ["us", "nva", "vc"], "acted": [{"faction": "arvn", "action": "op_only"}]}
    fields = {"players": ["us"], "sequence": sequence}
    limited = COACH.replies(snapshot_of(store, **fields), pack())[0]
    assert all(text.startswith(("On the next card, NVA", "Something")) for text, _ in limited.shares)
    limited = COACH.replies(snapshot_of(store, next_card=125, **fields), pack())[0]
    assert limited[:2] == ("If you take a Limited Operation", [("The Coup comes first", 1)])


def test_a_bots_pivotal_event_is_foreseen_and_the_players_own_is_left_to_them(store):
    fields = {
        "players": ["us"],
        "leaders": [125, 126, 127, 128],
        "pivotal": ["us", "arvn"],
        "coups_played": 4,
    }
    snapshot = snapshot_of(store, spaces={"saigon": {"support": 2}}, sequence={"eligible": ["us"]}, **fields)
    texts = [text for reply in COACH.replies(snapshot, pack()) for text, _ in reply.shares]
    assert "On the next card, ARVN plays its Pivotal Event" in texts
    assert not any("US plays" in text for text in texts)


@pytest.mark.parametrize("levels", [{}, {"arvn": "sharp", "nva": "sharp", "vc": "sharp"}])
def test_the_coach_does_not_peek(store, forget, levels):
    snapshot = play_until(start(store, levels=levels), players_turn).view().snapshot
    turned = snapshot["position"] | {"bot_deck": snapshot["position"]["bot_deck"][::-1]}
    other = snapshot | {
        "random": "1" * 16,
        "deck": snapshot["deck"] | {"random": "2" * 16},
        "position": turned,
    }
    first = COACH.replies(snapshot, pack()), COACH.hint(snapshot, pack())
    forget()
    assert (COACH.replies(other, pack()), COACH.hint(other, pack())) == first


def test_a_hint_pays_as_a_player_must(store):
    spaces = {id: {"vc_guerrillas_underground": 2, "support": 1} for id in ("hue", "binh-dinh", "tay-ninh")}
    sequence = {"eligible": ["vc"], "acted": [{"faction": "us", "action": "op_only"}]}

    def hint(resources):
        fields = {"players": ["vc"], "sequence": sequence, "tracks": {"vc_resources": resources}}
        return COACH.hint(snapshot_of(store, spaces=spaces, **fields), pack())

    rich, poor = hint(20), hint(0)
    assert rich.advice.startswith("Take a Limited ")
    assert "VC Resources: 20 → 19" in [change.text.partition(" (")[0] for change in rich.example.changes]
    assert poor.title in ("a Pass", "a Limited March")


def test_a_hint_for_one_of_a_persons_two_factions_counts_the_chances_of_both(store):
    table = play_until(start(store, players=["us", "arvn"], people=[["us", "arvn"]]), players_turn)
    snapshot = table.view().snapshot
    chances = COACH.standing(snapshot, pack()).chances
    match = GAME.tabletop.read(snapshot).match
    observation = Observation(match.rulebook, match.state, match.deck, pack())
    hinted = advise(observation, table.view().step.faction)[0].chance
    assert abs(hinted - chances["us"] - chances["arvn"]) < abs(hinted - chances[table.view().step.faction])


def test_with_no_bot_there_is_nothing_to_foresee(store):
    assert COACH.replies(snapshot_of(store), pack()) == []


def test_the_coach_waits_for_a_players_turn(store):
    with pytest.raises(UserError, match="when it is a player's turn"):
        COACH.hint(snapshot_of(store, players=[]), pack())


def test_asking_the_coach_changes_nothing(store):
    table = play_until(start(store), players_turn)
    visitor, before = Visitor(store, SHELF), place(table)
    for screen, words in (
        ("replies", "If you Pass"),
        ("hint", "Play this"),
        ("threats", "one turn on the board"),
        ("review", "Who was ahead"),
    ):
        assert words in visitor.get(f"/games/{table.saved.id}/{screen}").body
    table.refresh()
    assert place(table) == before


def test_a_review_finds_the_three_greatest_swings_by_others_and_each_leads_back_to_a_players_turn(store):
    table = play_until(start(store, play_on=False), lambda view: view.step.kind == "over")
    found = review(table)
    assert found.chances[-1][table.view().step.faction] == 1
    assert all(sum(row.values()) == pytest.approx(1) for row in found.chances)
    swings = found.swings[frozenset({"us"})]
    own = [turn.id for turn in found.turns if turn.kind == "player"]
    steps = zip(found.turns[1:], found.chances, found.chances[1:], strict=False)
    moves = [
        abs(new["us"] - old["us"]) for turn, old, new in steps if turn.kind == "bot" and turn.id >= own[0]
    ]
    of_a_point = sorted((move for move in moves if move > 0.005), reverse=True)
    assert swings
    assert [abs(swing.change) for swing in swings] == pytest.approx(of_a_point[:3])
    for swing in swings:
        table.go_to(swing.back_to)
        assert table.view().step.kind == "player"
        assert swing.back_to + 1 == max(id for id in own if id <= swing.turn.id)


def test_a_guided_game_has_no_coach(store, tmp_path):
    visitor = Visitor(store, Shelf(tmp_path / "packs"))
    game = visitor.post("/guided", pack="lanterns", players="watch", seed=13).location
    assert [visitor.get(f"{game}/{screen}").status for screen in ("replies", "hint", "review")] == [400] * 3


def test_after_a_bots_pass_the_next_bot_on_the_card_is_foreseen_too(store):
    fields = {"players": ["us"], "card": 11, "next_card": 68}
    spaces = {"tay-ninh": {"vc_guerrillas_underground": 3}}
    sequence = {"eligible": ["us", "arvn", "vc"]}
    replies = COACH.replies(snapshot_of(store, spaces=spaces, sequence=sequence, **fields), pack())
    alone = next(reply for reply in replies if reply.option == "If you take an Operation alone")
    assert alone.shares[0][0].startswith("ARVN passes, then VC takes a Limited ")


def test_a_review_gives_a_bots_pivotal_event_to_the_bot_though_the_player_was_due(store):
    fields = {"players": ["us"], "leaders": [125, 126, 127, 128], "coups_played": 4, "pivotal": ["arvn"]}
    before = position(
        {"saigon": {"support": 2}}, card=1, next_card=11, sequence={"eligible": ["us"]}, **fields
    )
    table = adopt(store, before, events="virtual", dice="real")
    chose_at = table.saved.head
    table.answer("pass")
    play_until(table, lambda view: view.question and view.question.purpose == "die")
    table.answer(1)
    play_until(table, lambda view: view.turn > chose_at + 2)
    found = review(table)
    assert [(own.turn.headline, own.back_to) for own in found.own_turns] == [("US passes", chose_at)]
    told = {
        swing.turn.headline: (swing.turn.kind, swing.back_to) for swing in found.swings[frozenset({"us"})]
    }
    assert told == {"ARVN plays 123 Vietnamization, its Pivotal Event": ("player", chose_at)}


def test_the_reviews_labels_stay_apart_and_above_the_foot_of_its_chart(store):
    table = start(store)
    found = review(table)
    chart = chance_chart(table, found.turns, [{"us": 0, "arvn": 0, "nva": 1, "vc": 0}], [])
    heights = [line["y"] for line in chart["lines"]]
    assert all(lower - upper >= 14 for upper, lower in pairwise(heights))
    assert heights[-1] == chart["bottom"]


def test_a_share_is_no_more_exact_than_its_samples():
    few, many = Reply("", [], 5), Reply("", [], 40)
    assert [few.in_words(share) for share in (1, 0.6)] == ["5 of 5", "3 of 5"]
    assert [many.in_words(share) for share in (1, 0.725, 0.025)] == ["over 90%", "about 70%", "under 10%"]


def threats_in(store, spaces, **fields):
    return COACH.threats(snapshot_of(store, spaces=spaces, players=["us"], **fields), pack())


def test_a_rival_above_its_threshold_is_a_threat_through_its_best_spaces(store):
    spaces = {"saigon": {"arvn_police": 2}, "hue": {"arvn_police": 2}}
    first = threats_in(store, spaces, tracks={"patronage": 45})[0]
    assert first.text.startswith("ARVN has 53 against a threshold of 50, and would win if the next Coup")
    assert first.spaces == ("saigon", "hue")


def test_a_base_is_in_danger_only_where_a_rival_can_reach_it(store):
    spaces = {"pleiku-darlac": {"us_bases": 1, "nva_troops": 8}, "saigon": {"us_bases": 1, "us_troops": 4}}
    assert [one.spaces for one in threats_in(store, spaces) if "Your Base" in one.text] == [
        ("pleiku-darlac",)
    ]


def test_a_pivotal_event_is_a_threat_just_before_it_is_playable(store):
    def warnings(guerrillas):
        spaces = {"tay-ninh": {"vc_guerrillas_underground": guerrillas}}
        found = threats_in(store, spaces, leaders=[125, 126], coups_played=2, pivotal=["vc"])
        return [one.text for one in found if "Pivotal" in one.text]

    assert warnings(10) == []
    assert warnings(19)[0].startswith("VC needs only 2 more Guerrillas in the South to play Tet")
    assert warnings(21)[0].startswith("VC can play Tet")
