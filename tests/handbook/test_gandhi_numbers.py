"""Every number in Gandhi's aids is what playing the rule gives, under the app's assumed rulings."""

import pytest
from handbook.measuring import Trial, check_numbers, in_each, least, rate, text_of

from emptychair.games.gandhi.campaign.redeploy import withdraw_cubes
from emptychair.games.gandhi.campaign.round import CAMPAIGN
from emptychair.games.gandhi.catalogue import ACTIVITIES, OPERATIONS, SPECIALS
from emptychair.games.gandhi.handbook.aids import AIDS, PHASES
from emptychair.games.gandhi.rulebook import practice_rulebook
from emptychair.games.gandhi.understudy import understudy

CITIES = ["delhi", "bombay", "calcutta", "madras", "karachi"]
RAILWAY = "delhi-bombay"
HIDDEN, ACTIVE = "underground_guerrillas", "active_guerrillas"
TRACKS = {"restraint": 3, "unity": 3, "crisis": 0, "programme": 0}
TRACKS |= {"raj_resources": 30, "revolutionary_resources": 10}


def trial(spaces=None, tracks=None, prefers=(), **fields):
    position = {"game": "gandhi", "scenario": "practice", "card": 1, "sequence": {}, "spaces": spaces or {}}
    position |= {"players": list(understudy().factions), "tracks": TRACKS | (tracks or {})} | fields
    return Trial(practice_rulebook(), understudy(), ACTIVITIES, position, 1, prefers)


def did(what, held, space="delhi", beside=None, **fields):
    return trial({space: held} | (beside or {}), **fields).conduct(*what.split(), [space])


def most_spaces(what, held, **fields):
    return trial(in_each(CITIES, held), **fields).conduct(*what.split(), CITIES).spaces_used


def imperialism(what):
    won = did(what, {"troops": 1, "sepoys": 1, "support": -2}, jail={"congress_activists": 9})
    levels = won["delhi.support"]
    return won, (
        "up to {} levels toward Active Support, at {} Resources",
        levels,
        -won["raj_resources"] // levels,
    )


def deploy():
    deployed = did("raj deploy troops", {}, out_of_play={"sepoys": 9})
    return [("up to {} cubes", deployed["delhi.troops"]), ("{} cubes go", -deployed["out_of_play.sepoys"])]


def garrison():
    moved = trial(
        {"bombay": {"troops": 1}, "delhi": {"troops": 1}, RAILWAY: {"troops": 1, HIDDEN: 4, "protest": 1}}
    )
    searched = moved.conduct("raj", "garrison", "move", ["bombay"])
    return [("turns {} Guerrilla", searched[f"{RAILWAY}.{ACTIVE}"])]


def sweep():
    return [("turns {} Guerrilla", did("raj sweep search", {"troops": 1, HIDDEN: 4})[f"delhi.{ACTIVE}"])]


def assault():
    def hits(kind):
        return lambda cubes: -did("raj assault assault", {kind: cubes, ACTIVE: 9})[f"delhi.{ACTIVE}"]

    crowds = in_each(CITIES[1:], {"congress_activists": 1})
    arrest = did("raj assault assault", {"troops": 1, "gandhi": 1}, beside=crowds)
    return [
        ("makes {} hit", hits("troops")(1)),
        ("takes {} Sepoys", rate(hits("sepoys"))[1]),
        ("falls by {}, and Congress may then place up to {}", -arrest["restraint"], arrest["map.protest"]),
    ]


def treaty():
    return [
        ("removes {} Active", -did("raj treaty remove", {"sepoys": 1, ACTIVE: 4}, "mysore")[f"map.{ACTIVE}"])
    ]


def govern():
    held = {"sepoys": 3, ACTIVE: 2}
    return [
        ("Up to {} spaces", most_spaces("raj govern remove", held)),
        ("off {} Active", -did("raj govern remove", held)[f"delhi.{ACTIVE}"]),
        imperialism("raj govern shift")[1],
    ]


def martial_law():
    held, what = {"troops": 1, "congress_activists": 3, "protest": 1, "support": -2}, "raj martial_law impose"
    crisis = {"restraint": 1, "unity": 1, "crisis": 1}
    return [
        ("{} space with cubes, or {} in", most_spaces(what, held), most_spaces(what, held, tracks=crisis)),
        ("removes {} Activist", -did(what, held)["delhi.congress_activists"]),
        ("shifts {} level", did(what, held)["delhi.support"]),
    ]


def rally():
    placed = did("revolutionaries rally place", {})
    returned = did("congress rally place", {}, out_of_play={"congress_activists": 4})
    return [
        ("costs {} Resource", -placed["revolutionary_resources"]),
        ("{} piece, and", placed[f"delhi.{HIDDEN}"]),
        ("either {} Activist", -returned["out_of_play.congress_activists"]),
    ]


def non_cooperation():
    held = in_each(CITIES[:2], {"congress_activists": 1, "protest": 1})
    done = trial(held).conduct("congress", "non_cooperation", "shift")
    return [("it {} level", -done["delhi.support"]), ("falls by {}", -done["restraint"])]


def negotiate():
    return [("rises by {}", did("league negotiate calm", {"unrest": 1})["restraint"])]


def satyagraha():
    return [("add {} Congress", did("congress satyagraha join", {"gandhi": 1})["delhi.congress_activists"])]


def persuade():
    held = {"congress_activists": 3, "protest": 1, ACTIVE: 2}
    return [
        ("Up to {} spaces", most_spaces("congress persuade remove", held)),
        ("remove {} Active", -did("congress persuade remove", held)[f"delhi.{ACTIVE}"]),
    ]


def march():
    moved = did("revolutionaries march move", {}, RAILWAY, {"delhi": {HIDDEN: 3}})
    return [("{} Resource for each", -moved["revolutionary_resources"])]


def attack():
    done = did("revolutionaries attack attack", {HIDDEN: 5, "sepoys": 9})
    return [("{} Resource a", -done["revolutionary_resources"]), ("remove {} pieces", -done["delhi.sepoys"])]


def unrest():
    done = trial(in_each(CITIES[:2], {HIDDEN: 3, "support": 2})).conduct(
        "revolutionaries", "unrest", "unrest"
    )
    return [
        ("{} Underground Guerrilla turns", done[f"delhi.{ACTIVE}"]),
        ("shifts {} level", -done["delhi.support"]),
        ("falls by {}", -done["restraint"]),
    ]


def aid():
    return [("For {} Resource", -did("revolutionaries aid hide", {ACTIVE: 3})["revolutionary_resources"])]


def infiltrate():
    return [("In {} space", most_spaces("revolutionaries infiltrate replace", {HIDDEN: 1, "sepoys": 1}))]


def assassinate():
    tried = trial(in_each(CITIES[:2], {HIDDEN: 1, "league_activists": 2, "protest": 1}))
    operation = tried.begin("revolutionaries", "unrest")
    before = tried.do(operation, "unrest").spaces_used
    tried.do(tried.begin("revolutionaries", "assassinate", operation.turn), "remove")
    return [("{} of the spaces", tried.spaces_used - before), ("falls by {}", -tried["unity"])]


def after(phase, spaces=None, **fields):
    return trial(spaces, card=101, **fields).run(CAMPAIGN.phases[phase])


def resources():
    fined = after("Resources", jail={"league_activists": 1})["raj_resources"]
    earned = after("Resources", {"bihar": {"revolutionary_bases": 1}})["revolutionary_resources"]
    return [("loses {} for", after("Resources")["raj_resources"] - fined), ("earn: {} for", earned)]


def support():
    won, levels = imperialism("raj imperialism shift")
    held = {"congress_activists": 1, "support": 2}
    bases = most_spaces("revolutionaries free_base base", {HIDDEN: 1})
    return [
        ("up to {} spaces", most_spaces("raj imperialism shift", {"troops": 1, "sepoys": 1, "support": 1})),
        levels,
        ("{} Activists leave", -won["jail.congress_activists"]),
        ("up to {} levels", -did("congress programme shift", held, tracks={"programme": 1})["delhi.support"]),
        ("place {} each", bases),
    ]


def redeploy():
    def leaving(troops):
        return trial({"delhi": {"troops": troops}}).run(withdraw_cubes)["delhi.troops"]

    kept = trial({"bihar": {"troops": 1}}).run(withdraw_cubes)
    return [("only {} Troop", least(leaving) - 1), ("costs {} Resources", -kept["raj_resources"])]


def reset():
    return [("does {} Unrest", -after("Reset", {"bihar": {"unrest": 2}})["bihar.unrest"])]


@pytest.mark.parametrize("name", [*AIDS, *PHASES])
def test_each_number_in_an_aid_is_what_playing_the_rule_gives(name):
    measure = globals().get(name, list)  # An aid with no numbers needs no measure.
    check_numbers(text_of((AIDS | PHASES)[name]), measure())


def test_every_activity_has_an_aid():
    assert set(AIDS) == {kind.name for kind in (*OPERATIONS, *SPECIALS)}
