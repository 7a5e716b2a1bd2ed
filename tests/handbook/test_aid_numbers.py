"""Every number in Fire in the Lake's aids is what playing the rule gives."""

import pytest
from handbook.measuring import Trial, check_numbers, in_each, least, rate, text_of
from rules.shorthand import CITIES, MONSOON, NVA_ACTIVE, NVA_HIDDEN, ROAD, VC_ACTIVE, VC_HIDDEN
from support.outcomes import endings
from support.tables import pack, position

from emptychair.games.fitl.board.pieces import FACTIONS
from emptychair.games.fitl.catalogue import ACTIVITIES
from emptychair.games.fitl.coup.commitment import commitment_phase
from emptychair.games.fitl.handbook.aids import AIDS
from emptychair.games.fitl.handbook.course import PHASES, TERMS
from emptychair.games.fitl.pivotal import meets_precondition
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.rules.sequence.action import act

HIGHLAND, JUNGLE, LAOS = "binh-dinh", "tay-ninh", "central-laos"
HUE_POPULATION = 2
EIGHT_CITIES = [*CITIES, "hue", "saigon"]


def trial(spaces=None, die=1, prefers=(), **fields):
    return Trial(RULEBOOK, pack(), ACTIVITIES, position(spaces, **fields), die, prefers)


def did(what, held, space="hue", beside=None, **fields):
    """`what` is a faction, an activity and a deed, which is done in one space."""
    return trial({space: held} | (beside or {}), **fields).conduct(*what.split(), [space])


def most_spaces(what, held, **fields):
    return trial(in_each(EIGHT_CITIES, held), **fields).conduct(*what.split()).spaces_used


def finishing(what, held, **fields):
    """For a deed that takes no space."""
    faction, name, deed = what.split()
    tried = trial({"hue": held}, **fields)
    activity = tried.begin(faction, name)
    activity.do(deed, activity.legal(deed).bit_length() - 1)
    return tried


def train():
    cubes = did("arvn train cubes", {})
    pacified = did("us train pacify", {"us_troops": 1, "support": -2})
    levels = pacified["hue.support"]
    built = did("arvn train base", {"arvn_troops": 9})
    return [
        ("{} ARVN Resources for each space", -cubes["arvn_resources"]),
        ("Up to {} Irregulars", did("us train irregulars", {"us_troops": 1})["hue.irregulars_underground"]),
        ("Up to {} cubes", cubes["hue.arvn_troops"] + cubes["hue.arvn_police"]),
        ("up to {} Rangers", did("arvn train rangers", {})["hue.rangers_underground"]),
        ("at {} ARVN Resources a step", -pacified["arvn_resources"] // levels),
        ("up to {} levels", levels),
        ("out of {} cubes", -built["hue.arvn_troops"]),
        ("up to {} Patronage", -did("us train transfer", {"us_troops": 1}, "saigon")["patronage"]),
    ]


def patrol():
    searched = trial({ROAD: {"arvn_police": 1, VC_HIDDEN: 5}})
    activity = searched.begin("arvn", "patrol")
    activity.do("search", activity.legal("search").bit_length() - 1)
    return [
        ("ARVN pays {} Resources", -searched["arvn_resources"]),
        ("turns {} Guerrilla", searched[f"{ROAD}.{VC_ACTIVE}"]),
    ]


def sweep():
    def found(space, troops):
        return did("us sweep move", {"us_troops": troops, VC_HIDDEN: 9}, space)[f"{space}.{VC_ACTIVE}"]

    assert did("us sweep move", {"us_troops": 1, VC_HIDDEN: 1})["arvn_resources"] == 0
    return [
        ("ARVN pays {} Resources", -did("arvn sweep move", {"arvn_troops": 1})["arvn_resources"]),
        ("turns {} Guerrilla", found("hue", 1)),
        ("it takes {} of them", rate(lambda troops: found(JUNGLE, troops))[1]),
    ]


def assault():
    def removed(faction, space, **more):
        def by(cubes):
            held = {f"{faction}_troops": cubes, "nva_troops": 20} | more
            return -did(f"{faction} assault assault", held, space)[f"{space}.nva_troops"]

        return by

    def opens(die):
        return did("us assault assault", {"us_troops": 1, "vc_tunneled_bases": 1}, die=die)["hue.vc_bases"]

    base, joint = (
        did("arvn assault assault", {"arvn_troops": 6, "vc_bases": 1}),
        {"us_troops": 1, "arvn_troops": 2},
    )
    return [
        ("ARVN pays {} Resources", -base["arvn_resources"]),
        (
            "{} piece for each US Troop, or {} for",
            removed("us", "hue")(1),
            removed("us", "hue", us_bases=1)(1),
        ),
        ("it takes {} Troops", rate(removed("us", HIGHLAND))[1]),
        ("Assault for {} ARVN", -did("us assault with_arvn", joint | {"nva_troops": 9})["arvn_resources"]),
        ("{} piece for every {} cubes", *rate(removed("arvn", "hue"))),
        ("for every {} in Highland", rate(removed("arvn", HIGHLAND))[1]),
        ("adds {} Aid", base["aid"]),
        ("On {} or more", least(opens)),
    ]


def rally():
    placed, improved = did("vc rally guerrillas", {}), finishing("nva rally improve_trail", {})
    return [
        ("{} Resource a space", -placed["vc_resources"]),
        ("Place {} Guerrilla", placed[f"hue.{VC_HIDDEN}"]),
        ("out of {} of your", -did("vc rally base", {VC_HIDDEN: 5})[f"hue.{VC_HIDDEN}"]),
        ("pay {} Resources to improve the Trail by {}", -improved["nva_resources"], improved["trail"]),
    ]


def march():
    def onto_the_road(guerrillas):
        return did("vc march move", {"arvn_police": 1}, ROAD, {"hue": {VC_HIDDEN: guerrillas}})

    def in_laos(trail):
        return did("nva march move", {}, LAOS, {"north-vietnam": {"nva_troops": 1}}, tracks={"trail": trail})

    def goes_on(trail):
        far = "southern-laos"
        return did("nva march move", {}, far, {"north-vietnam": {"nva_troops": 1}}, tracks={"trail": trail})

    assert onto_the_road(1)["vc_resources"] == 0
    seen_at = 1 + least(lambda guerrillas: onto_the_road(guerrillas)[f"{ROAD}.{VC_ACTIVE}"])
    return [
        (
            "{} Resource for each City",
            -did("vc march move", {}, "hue", {ROAD: {VC_HIDDEN: 4}})["vc_resources"],
        ),
        ("more than {}", seen_at - 1),
        ("Trail is at {}", least(lambda trail: goes_on(trail).spaces_used, 0) - 1),
        ("Trail at {}", least(lambda trail: in_laos(trail)["nva_resources"] == 0)),
    ]


def attack():
    def by_troops(troops):
        return -did("nva attack troops", {"nva_troops": troops, "arvn_police": 9})["hue.arvn_police"]

    by_guerrillas = did("vc attack guerrillas", {VC_ACTIVE: 5, "us_troops": 9})
    fallen = by_guerrillas["casualties.us_troops"]
    return [
        ("{} Resource a space", -by_guerrillas["vc_resources"]),
        ("up to {} enemy pieces", fallen),
        ("{} enemy piece for every {} Troops", *rate(by_troops)),
        ("costs you {} of", -by_guerrillas[f"hue.{VC_ACTIVE}"] // fallen),
    ]


def terror():
    by_vc = did("vc terror terror", {VC_HIDDEN: 3, "support": 2})
    return [
        ("{} Resource for a City", -by_vc["vc_resources"]),
        ("{} of your Underground", by_vc[f"hue.{VC_ACTIVE}"]),
        ("the space {} level", -by_vc["hue.support"]),
        ("away {} level", -did("nva terror terror", {"nva_troops": 1, "support": 2})["hue.support"]),
    ]


def advise():
    held = {"irregulars_underground": 1, VC_HIDDEN: 3}
    return [
        ("Up to {} spaces", most_spaces("us advise sweep", {"arvn_troops": 1, VC_HIDDEN: 1})),
        ("removes {} enemy", -did("us advise strike", held)[f"hue.{VC_HIDDEN}"]),
        ("add {} Aid", finishing("us advise aid", {})["aid"]),
    ]


def air_lift():
    def spaces(**fields):
        elsewhere = in_each(CITIES, {"us_troops": 1})
        return 1 + did("us air_lift move", {}, beside=elsewhere, **fields)["hue.us_troops"]

    lifted = did("us air_lift move", {}, beside={"saigon": {"arvn_troops": 9}})
    return [
        ("Up to {} spaces, or {} in", spaces(), spaces(**MONSOON)),
        ("up to {} other", lifted["hue.arvn_troops"]),
    ]


def air_strike():
    target, crowd = {"us_troops": 1, "nva_troops": 1}, {"us_troops": 1, "nva_troops": 9}
    both = trial({"hue": crowd}, die=6)
    activity = both.begin("us", "air_strike")
    activity.begin()
    activity.do("degrade", activity.legal("degrade").bit_length() - 1)
    both.do(activity, "strike")
    limits = (most_spaces("us air_strike strike", target, die=6, **season) for season in ({}, MONSOON))
    one = trial({"hue": crowd}, die=1)
    activity = one.begin("us", "air_strike")
    activity.begin()
    return [
        ("Up to {} spaces, or {} in", *limits),
        ("removes {} piece", -one.do(activity, "strike")["hue.nva_troops"]),
        ("spend {} hits to degrade the Trail by {}", 6 + both["hue.nva_troops"], -both["trail"]),
        ("shifts {} level", -both["hue.support"]),
    ]


def govern():
    held = {"arvn_police": 1, "support": 2}
    taken = did("arvn govern patronage", held)
    assert did("arvn govern patronage", held | {"us_troops": 1}).spaces_used == 0
    return [
        ("Up to {} spaces", most_spaces("arvn govern aid", held)),
        ("Add {} Aid", did("arvn govern aid", held)["aid"] // HUE_POPULATION),
        ("{} Aid becomes", taken["patronage"] // HUE_POPULATION),
        ("loses {} level", -taken["hue.support"]),
    ]


def transport():
    moved = did("arvn transport move", {}, beside={"saigon": {"arvn_troops": 9}})
    return [("Up to {} ARVN", moved["hue.arvn_troops"])]


def raid():
    held = {"rangers_underground": 1, VC_HIDDEN: 3}
    everywhere = trial(in_each(CITIES[:4], held), prefers=["done"]).conduct("arvn", "raid", "raid", CITIES)
    return [
        ("Up to {} spaces", everywhere.spaces_used),
        ("removes {} enemy", -did("arvn raid raid", held)[f"hue.{VC_HIDDEN}"]),
    ]


def infiltrate():
    taken = did("nva infiltrate take_over", {"nva_troops": 4, VC_HIDDEN: 3, "support": -2})
    return [
        ("Up to {} spaces", most_spaces("nva infiltrate troops", {"nva_bases": 1})),
        ("falls by {} level", taken["hue.support"]),
        ("swap {} VC", taken[f"hue.{NVA_HIDDEN}"]),
    ]


def bombard():
    def fallen(guns, troops):
        return -did("nva bombard bombard", {"nva_troops": guns, "arvn_troops": troops})["hue.arvn_troops"]

    return [
        ("Up to {} spaces", most_spaces("nva bombard bombard", {"nva_troops": 5, "us_troops": 4})),
        ("at least {} NVA", least(lambda guns: fallen(guns, 9))),
        ("at least {} US", least(lambda troops: fallen(9, troops))),
        ("Remove {} US", fallen(9, 9)),
    ]


def ambush():
    tried = trial(in_each(CITIES, {NVA_HIDDEN: 2, "arvn_police": 3}))
    attack = tried.begin("nva", "attack")
    tried.do(tried.begin("nva", "ambush", attack.turn), "ambush")
    assert tried[f"map.{NVA_ACTIVE}"] == tried.spaces_used
    return [
        ("Up to {} spaces", tried.spaces_used),
        ("removes {} enemy", -tried["map.arvn_police"] // tried.spaces_used),
    ]


def tax():
    taxed = did("vc tax tax", {VC_HIDDEN: 1})
    return [
        ("Up to {} spaces", most_spaces("vc tax tax", {VC_HIDDEN: 1})),
        ("gains {} Resources", taxed["vc_resources"] // HUE_POPULATION),
        ("shifts {} level", taxed["hue.support"]),
    ]


def subvert():
    held = {VC_HIDDEN: 1, "arvn_police": 3}

    def patronage_lost(cubes):
        tried = trial(
            {city: {VC_HIDDEN: 1, "arvn_police": (cubes + odd) // 2} for odd, city in enumerate(CITIES[:2])}
        )
        return -tried.conduct("vc", "subvert", "remove")["patronage"]

    return [
        ("Up to {} spaces", most_spaces("vc subvert remove", held)),
        ("Remove {} ARVN", -did("vc subvert remove", held)["hue.arvn_police"]),
        ("swap {} for", -did("vc subvert replace", held)["hue.arvn_police"]),
        ("falls by {} for every {} cubes", *rate(patronage_lost)),
    ]


# The Coup Round


def after(phase, spaces=None, **fields):
    held = {"can-tho": {"arvn_police": 1}} | (spaces or {})
    return trial(held, card=128, leaders=[], leader_flipped=True, **fields).run(RULEBOOK.round.phases[phase])


def victory():
    state = trial().state
    return [(f"{id.upper()} {{}}", state.score(id) - state.margin(id)) for id in FACTIONS]


def resources():
    bare = after("Resources", tracks={"trail": 0})
    return [
        ("falls by {} if", -after("Resources", {LAOS: {"us_troops": 1}})["trail"]),
        (
            "{} Resource for each of its Bases on",
            after("Resources", {"hue": {"vc_bases": 1}})["vc_resources"],
        ),
        (
            "{} Resource for each of its Bases in Laos and Cambodia, plus {} for",
            after("Resources", {LAOS: {"nva_bases": 1}}, tracks={"trail": 0})["nva_resources"],
            after("Resources", tracks={"trail": 1})["nva_resources"] - bare["nva_resources"],
        ),
        ("costs {} Aid", -after("Resources", casualties={"us_troops": 1})["aid"]),
    ]


def support():
    held = {"us_troops": 1, "arvn_troops": 1, "arvn_police": 1, "support": -2}
    pacified = after("Support", in_each(CITIES, held), tracks={"arvn_resources": 75})
    agitated = after("Support", in_each(CITIES, {VC_HIDDEN: 2, "support": 2}))
    shifts = [
        [abs(one[f"{city}.support"]) for city in CITIES if one[f"{city}.support"]]
        for one in (pacified, agitated)
    ]
    return [
        ("in {} spaces between", len(shifts[0])),
        ("costs {} ARVN", -pacified["arvn_resources"] // sum(shifts[0])),
        ("has {} spaces", len(shifts[1])),
        ("costs {} VC", -agitated["vc_resources"] // sum(shifts[1])),
        ("more than {} levels", *{*shifts[0], *shifts[1]}),
    ]


def redeploy():
    return []


def commitment():
    def lost(troops):
        tried = trial(prefers=["done"], casualties={"us_troops": troops})
        return tried.run(commitment_phase)["out_of_play.us_troops"]

    def shifted(troops):
        start, withdrawal = position({"saigon": {"us_troops": troops}}), ["saigon", "withdraw_troops", troops]
        answers = [*withdrawal[: 3 if troops > 1 else 2], "done"]
        ends = endings(start, commitment_phase, answers, also=["kontum", "an-loc"])
        return max(sum(-held.get("support", 0) for held in end["spaces"].values()) for end in ends)

    def most(deed, kind):
        tried = trial()
        return tried.do(tried.begin("us", "commitment"), deed)[f"map.{kind}"]

    gone, among = rate(lost)
    population, pieces = shifted(least(shifted)), least(shifted)
    bases = trial(in_each(CITIES, {"arvn_police": 1}))
    return [
        ("every {} US Troops there, {} goes", among, gone),
        ("up to {} Troops", most("place_troops", "us_troops")),
        ("up to {} Bases", bases.do(bases.begin("us", "commitment"), "place_base")["map.us_bases"]),
        ("every {} pieces", pieces),
        ("shift {} Population", population),
    ]


def reset():
    moves = {trail: after("Reset", tracks={"trail": trail})["trail"] for trail in range(5)}
    (low, rise), (high, fall) = ((trail, abs(move)) for trail, move in moves.items() if move)
    return [("At {} it rises by {}, and at {} it falls by {}", low, rise, high, fall)]


@pytest.mark.parametrize("name", [*AIDS, *PHASES])
def test_each_number_in_an_aid_is_what_playing_the_rule_gives(name):
    check_numbers(text_of((AIDS | PHASES)[name]), globals()[name]())


def test_each_number_in_the_terms_is_what_playing_gives():
    def passing(faction, track):
        tried = trial(prefers=["pass"], sequence={"eligible": [faction]})
        act(tried.play.seat(faction), RULEBOOK.play_event)
        return tried[track]

    def limit(add, read):
        state = trial().state
        add(state)
        return read(state)

    def bases_built():
        tried = trial({"hue": {VC_HIDDEN: 12}})
        for _ in range(4):
            tried.conduct("vc", "rally", "base", ["hue"])
        return tried["hue.vc_bases"]

    def tunnels():
        tried = trial(in_each(EIGHT_CITIES, {"nva_bases": 1}))
        for city in EIGHT_CITIES:
            space = tried.state.map.index[city]
            tried.state.flip(tried.state.pieces[space], space)
        return tried["map.nva_tunneled_bases"]

    def may_pivot(cards):
        return meets_precondition(trial(leaders=[125, 126, 127][:cards]).state, "arvn")

    def with_pieces(piece, number, **fields):
        return trial({"hue": {piece: number}}, leaders=[125, 126], **fields).state

    def troops_that_stop(faction, **fields):
        return least(lambda n: not meets_precondition(with_pieces("us_troops", n, **fields), faction))

    def too_low_a_score(**fields):
        return with_pieces("us_troops", troops_that_stop("us", **fields), **fields).score("us")

    enough_guerrillas = least(lambda n: meets_precondition(with_pieces(VC_HIDDEN, n), "vc"))
    check_numbers(
        " ".join(line for topic in TERMS for part in topic.parts for line in part.lines()),
        [
            ("gains {} ARVN Resources", *{passing(id, "arvn_resources") for id in ("us", "arvn")}),
            ("gains {} of its own", *{passing(id, f"{id}_resources") for id in ("nva", "vc")}),
            ("only {} spaces, and Air Strike only {}", air_lift()[0][2], air_strike()[0][2]),
            ("needs {} cards", least(may_pivot)),
            ("above {}, or {} with Peace Talks", too_low_a_score(), too_low_a_score(peace_talks=True)),
            ("under {} US Troops", troops_that_stop("arvn")),
            ("over {} VC Guerrillas", enough_guerrillas - 1),
            ("at most {} Bases", bases_built()),
            ("at most {} can", tunnels()),
            ("Tunnel on {} or more", assault()[-1][1]),
            (
                "up to {} each",
                limit(lambda s: s.add_resources("vc", 200), lambda s: s.tracks["vc_resources"]),
            ),
            ("from {} to {}", *(limit(lambda s, n=n: s.add("trail", n), lambda s: s.trail) for n in (-9, 9))),
            ("share {} markers", trial().state.terror_markers_left()),
        ],
    )
