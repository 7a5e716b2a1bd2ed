"""The taps that lay out a board and turn its first cards, for a thumb with or without a browser."""

from emptychair.core.questions import Recorded
from emptychair.games.lookup import game_named

BOXES = ("out_of_play", "casualties", "jail")


def enter_board(thumb, position):
    """A tap on the map presses its space's button."""
    places = {f"spaces.{id}": held for id, held in position["spaces"].items()}
    for path, held in (places | {box: position[box] for box in BOXES if position.get(box)}).items():
        go_to_stop(thumb, path.removeprefix("spaces."))
        for name, number in held.items():
            thumb.enter(f"position.{path}.{name}", number)
    go_to_stop(thumb, "Tracks")
    for track, value in position["tracks"].items():
        thumb.enter(f"position.tracks.{track}", value)


def go_to_stop(thumb, stop):
    if not thumb.find(type="hidden", name="at", value=stop):
        thumb.tap(tag="button", name="at", value=stop)


def turn_a_card(thumb, number, order, critical=()):
    if not thumb.find(name="answer", value=str(number)):
        thumb.tap(id="go")
    thumb.tap(name="answer", value=str(number))
    enter_top(thumb, order, critical)


def enter_top(thumb, order, critical=()):
    thumb.tap(name="order", value=order)
    for faction in critical:
        thumb.tap(name=f"mark0.{faction}")
    thumb.tap(id="ticked")


def first_cards(thumb, order="raj congress league revolutionaries"):
    thumb.tap(name="answer", value="12")
    thumb.tap(name="answer", value="40")
    enter_top(thumb, order, ["revolutionaries"])
    enter_top(thumb, "league revolutionaries raj congress", ["revolutionaries"])


def at_its_first_coup(shelf, seed):
    game = game_named("fitl", "game")
    tabletop, pack = game.tabletop, shelf.pack(game)
    options = {"scenario": "medium", "components": {"events": "virtual"}}
    snapshot = tabletop.new(options, pack, seed).snapshot
    while tabletop.next_step(snapshot).kind != "coup":
        snapshot = tabletop.play(snapshot, pack, Recorded()).snapshot
    return tabletop.position(snapshot)


def toggle(thumb, path, old, new):
    for value in (*(one for one in old if one not in new), *(one for one in new if one not in old)):
        thumb.enter(f"position.{path}", value)


def join(thumb, wanted):
    """From the New game page of Fire in the Lake."""
    thumb.tap(id="join")
    enter_board(thumb, wanted)
    go_to_stop(thumb, "Cards")
    for name in ("card", "next_card", "leader_flipped", "us_policy", "peace_talks"):
        thumb.enter(f"position.{name}", wanted[name])
    factions = ["us", "arvn", "nva", "vc"]
    toggle(thumb, "pivotal", factions, wanted["pivotal"])
    go_to_stop(thumb, "Eligibility")
    for name, usual in (("eligible", factions), ("stay_eligible", []), ("forced_ineligible", [])):
        toggle(thumb, f"sequence.{name}", usual, wanted["sequence"][name])
    go_to_stop(thumb, "Lasting effects")
    toggle(thumb, "lasting", [], wanted["lasting"])
    go_to_stop(thumb, "!totals")
    thumb.tap(name="ending")
