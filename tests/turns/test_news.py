"""A turn's news is true of the two positions, leaves out nothing great, and leads with what mattered."""

import re
from collections import Counter

import pytest
from support.sittings import SHELF
from support.tables import position
from support.whole_games import steps
from support.why.board_words import MAP, Board, count
from support.why.oracle import IDS

from emptychair.core.records import Moved, Phase
from emptychair.core.trace import of_kind
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.table.step import step

LEVELS = ("Active Opposition", "Passive Opposition", "Neutral", "Passive Support", "Active Support")
TRACKS = {
    "Aid": "aid",
    "Patronage": "patronage",
    "Trail": "trail",
    "Econ": "econ",
    "Agitate Total": "agitate_total",
}


def control(board, space):
    return next((side for side in ("COIN", "NVA") if board.number(space, f"{side} Control")), None)


def scores(board):
    """7.2, from the position alone."""

    def total(noun, where=lambda _: True):
        return sum(board.number(space, noun) for space in MAP if where(space))

    away = [board.position.get(box, {}) for box in ("casualties", "out_of_play")]
    used = (
        total("US Troops")
        + total("US Bases")
        + sum(count(box, "US Troops") + count(box, "US Bases") for box in away)
    )
    held = {
        side: total("Population", lambda at, side=side: control(board, at) == side)
        for side in ("COIN", "NVA")
    }
    return {
        "US": total("Total Support") + 46 - used,
        "ARVN": held["COIN"] + board.position["tracks"]["patronage"],
        "NVA": held["NVA"] + total("NVA Bases"),
        "VC": total("Total Opposition") + total("VC Bases"),
    }


def pieces_in(words, owner=""):
    """Each noun with its number. A sentence whose subject owns the pieces does not name it again."""
    found = re.findall(r"(\d+) (\D+?)(?:, | and |$)", words)
    return {
        f"{owner} {noun}" if count({}, f"{owner} {noun}") is not None else noun: int(n) for n, noun in found
    }


def kind_if_true(text, spaces, old, new, you, moves):
    """What a sentence is about, once it has been held against the two positions."""

    def from_boxes(noun, space):
        """Whatever a space has gained, and no other space has sent it."""
        on_foot = [move for move in moves if move.origin in MAP and move.destination in MAP]
        came = sum(count(move.pieces, noun) for move in on_foot if move.destination == space)
        went = sum(count(move.pieces, noun) for move in on_foot if move.origin == space)
        return change(noun, [space])[0] - came + went

    def change(noun, among):
        return [new.number(space, noun) - old.number(space, noun) for space in among]

    if found := re.fullmatch(r"(COIN|NVA) (takes|loses) \D.*|(COIN|NVA) (takes|loses) \d+ spaces", text):
        side, is_taken = found[1] or found[3], "takes" in found.groups()
        assert all(
            control(new if is_taken else old, at) == side != control(old if is_taken else new, at)
            for at in spaces
        )
        return "control"
    if found := re.fullmatch(r".* shifts? (?:to (.*)|toward (.*))", text):
        for space, by in zip(spaces, change("Support level", spaces), strict=True):
            assert by
            assert found[1] in (None, LEVELS[new.number(space, "Support level") + 2])
            assert found[2] in (None, "Support" if by > 0 else "Opposition")
        return "support"
    if re.fullmatch(r"([A-Z]+ [+−]\d+(, )?)+", text):
        said = {name: int(by.replace("−", "-")) for name, by in re.findall(r"([A-Z]+) (\S\d+)", text)}
        was, now = scores(old), scores(new)
        assert said == {name: now[name] - was[name] for name in now if now[name] != was[name]}
        return "score"
    traded = re.fullmatch(r"(\w+) (lose|gain)s? (\d.*?)(?: in .*)?", text)
    if found := traded or re.fullmatch(r"()()(\d.*?) leaves? the map.*", text):
        sign = 1 if found[2] == "gain" else -1
        for noun, number in pieces_in(found[3], you if found[1] == "You" else found[1]).items():
            assert noun == "pieces" or sign * number == sum(from_boxes(noun, space) for space in spaces)
            assert noun == "pieces" or 0 < sign * sum(change(noun, MAP)) <= number
        return "pieces"
    if found := re.fullmatch(r"(\d.*?) moves? into .*", text):
        for noun, number in pieces_in(found[1]).items():
            assert noun == "pieces" or sum(max(0, by) for by in change(noun, spaces)) >= number
        return "move"
    if found := re.fullmatch(r"(.*) (?:rises?|falls?) from (\d+) to (\d+)", text):
        track = TRACKS.get(found[1]) or found[1].lower().replace(" ", "_")
        assert [board.position["tracks"][track] for board in (old, new)] == [int(found[2]), int(found[3])]
        return "track"
    if found := re.fullmatch(r"(?:Terror|Sabotage) (is placed in|is removed in) .*", text):
        assert all(by and (by > 0) == (found[1] == "is placed in") for by in change("Terror", spaces))
        return "marker"
    if found := re.fullmatch(r"(\w+) (pass|fall).* threshold, with (\d+) against (\d+)", text):
        was, now = (scores(board)[you if found[1] == "You" else found[1]] for board in (old, new))
        assert now == int(found[3])
        assert (now > int(found[4])) == (found[2] == "pass") != (was > int(found[4]))
        return "threshold"
    return "other"


@pytest.mark.parametrize(
    ("scenario", "seed", "you"), [("medium", 4, ""), ("short", 2, "US"), ("full", 3, "NVA")]
)
def test_the_news_is_true_of_the_two_positions(scenario, seed, you):
    checked = Counter()
    for kind, before, after, trace in steps(scenario, seed, [you.lower()] if you else [], traced=True):
        old, new = (Board(RULEBOOK.write_position(state)) for state in (before, after))
        story = RULEBOOK.story(before, after, trace)
        assert story.news or kind != "action"
        kinds = [
            kind_if_true(one.title, one.spaces, old, new, you, of_kind(Moved, trace)) for one in story.news
        ]
        checked.update(kinds)
        for one in story.news:
            assert len(one.text.split()) <= 20
            named = re.findall("|".join(sorted(map(re.escape, IDS), key=len, reverse=True)), one.text)
            assert {IDS[name] for name in named} <= set(one.spaces) or one.kind in ("event", "card", "round")
        assert ("score" in kinds[:2]) == (scores(old) != scores(new))
        taken = {
            at
            for at in MAP
            if MAP[at].get("population", 0) > 1 and control(new, at) not in (None, control(old, at))
        }
        assert taken <= {space for one in story.news if one.kind == "control" for space in one.spaces}
        told = Counter()
        for scene in story.scenes:
            told.update(scene.scores)
            for source in re.findall(r"strikes? from (.*?)\.(?: |$)", scene.text):
                assert IDS[source] in {at for hit in scene.flights for at in MAP[hit.origin]["adjacent"]}
                assert scene.activity == "Ambush"
        assert {id: by for id, by in told.items() if by} == story.scores
    assert checked.keys() >= {"control", "support", "score", "pieces", "move", "track"}


def test_step_leads_with_the_fall_of_saigon():
    spaces = {"saigon": {"us_troops": 4, "arvn_police": 8, "nva_troops": 12}}
    spaces |= {"north-vietnam": {"nva_troops": 8}}
    eligible = {"eligible": ["nva", "us"], "acted": [{"faction": "vc", "action": "op_only"}]}
    start = position(spaces, players=["us"], card=55, sequence=eligible, bot_deck=["P"])
    start["tracks"]["patronage"] = 45
    news = step({"position": start, "dice": 2, "ties": "first"}, SHELF)["news"]
    assert news[:3] == [
        {"text": "NVA takes Saigon.", "spaces": ["saigon"]},
        {"text": "NVA +6.", "spaces": []},
        {"text": "You lose 4 Troops in Saigon.", "spaces": ["saigon"]},
    ]


def test_a_withdrawal_counts_the_troops_of_the_spaces_that_it_names():
    spaces = {"saigon": {"us_troops": 5}, "hue": {"us_troops": 1}}
    before = RULEBOOK.read_position(position(spaces, casualties={"us_troops": 3}))
    after, trace = before.copy(), [Phase("Commitment")]
    ways = [(1, "casualties", "out_of_play"), (2, "casualties", "hue"), (4, "saigon", "available")]
    for number, origin, destination in ways:
        trace.append(Moved({"us_troops": number}, origin, destination))
        after.repeat(trace[-1])
    assert "4 US Troops leave the map from Saigon." in [
        one.text for one in RULEBOOK.story(before, after, trace).news
    ]


def test_a_loss_is_not_put_down_to_pieces_that_only_stood_by():
    scenes = [
        scene
        for _, before, after, trace in steps("medium", 2, ["vc"], traced=True)
        for scene in RULEBOOK.story(before, after, trace).scenes
    ]
    assert any("1 NVA Guerrilla strikes from LoC" in scene.text for scene in scenes)
    assert any(scene.activity in ("Air Strike", "Bombard") for scene in scenes)
    facing = {scene.activity for scene in scenes if "faced" in scene.text}
    assert "Assault" in facing
    assert facing <= {"Assault", "Attack", "Patrol"}


def test_a_pass_is_its_own_news():
    reply = step({"position": position(players=["us"]), "answers": ["pass"]}, SHELF)
    assert reply["news"][0] == {"text": "US passes.", "spaces": []}


def test_tet_leads_the_news_and_its_scenes_show_attackers_who_do_not_survive():
    for _, before, after, trace in steps("medium", 4, traced=True):
        story = RULEBOOK.story(before, after, trace)
        if story.faction == "vc" and story.is_interruption:
            assert story.news[0].text == "VC plays Tet Offensive, its Pivotal Event."
            fights = [
                scene for scene in story.scenes if re.match(r"US loses \d Troops? in \w+$", scene.title)
            ]
            assert fights
            assert all(
                re.match(r"\d.* Guerrillas? strikes?[,.]|(It|They) faced \d.* Guerrillas?\.", scene.text)
                for scene in fights
            )
            return
    pytest.fail("VC never played Tet")
