"""Where the owner plays on the table, the app says what it has done, and loses none of it."""

import html
import re

import pytest
from support import sittings, stand_in
from support.gandhi_tables import act, lay_out, mend, prompt, start, until_asked
from support.sittings import position_of
from support.visitor import Visitor

from emptychair.core.records import BotCard, Lost, Note
from emptychair.core.trace import of_kind
from emptychair.editor.cards import read_card
from emptychair.table.packs.own_pack import OwnPack, import_pack

PLAIN = next(number for number in range(1, 73) if not stand_in.top_of(number)["critical"])
NEGOTIATE = "Special Activity:\na. Negotiate: Place Muslim State, at random\nRally:\n1. Rally, at random"
THEN_A_MOVE = NEGOTIATE.replace("Rally:", "1d6 > 6?\nNo: flip\nRally:")
THEN_A_MOVE += "\nBack:\nDemonstrate:\n1. Using Move Priorities"


def league_to_act(store, shelf, edits=(), card=NEGOTIATE, **position):
    import_pack(shelf, stand_in.text().encode())
    own = OwnPack(shelf, "arjuna")
    draft = own.draft()
    read_card(draft, "\n".join(f"Card {letter}, Muslim League\n{card}" for letter in "NPQRST"))
    own.save([*draft.edits, *edits])
    table = start(store, shelf, players=[])
    position |= {"card": PLAIN, "next_card": 101, "sequence": {"eligible": ["league"]}}
    table.correct({"position": position})
    table.go()
    return table


def at_a_campaign(store, shelf, edits=(), players=()):
    import_pack(shelf, stand_in.text().encode())
    OwnPack(shelf, "arjuna").save(list(edits))
    table = start(store, shelf, players=list(players))
    table.correct({"position": {"card": 101, "next_card": PLAIN}})
    return table


def test_a_turn_handed_over_names_its_card_its_operation_and_the_tracks_that_it_moved(store, shelf):
    table = league_to_act(store, shelf, [(("rulings", "rally", "league"), ["other"])])
    for words in ("cannot follow rule 3.3.1", "front of card", "at Rally", "Restraint now stands at 4"):
        assert words in prompt(table)


@pytest.mark.parametrize(("entered", "restraint"), [({}, 4), ({"restraint": 3}, 3)])
def test_the_editor_keeps_a_track_that_the_turn_had_moved(store, shelf, entered, restraint):
    table = league_to_act(store, shelf, [(("rulings", "rally", "league"), ["other"])])
    assert table.ledger.on_table()["position"]["tracks"]["restraint"] == 4
    table.correct({"position": {"tracks": entered}, "acted": "op_special"})
    assert position_of(table)["tracks"]["restraint"] == restraint


def test_mending_the_map_in_mid_turn_keeps_the_answers_and_the_moves(store, shelf):
    edits = [(("rulings", "negotiate", "support"), None), (("map", "sind", "neighbours_confirmed"), False)]
    edits += [
        (("rulings", "demonstrate", "reach"), "adjacent"),
        (("map", "punjab", "neighbours_confirmed"), False),
    ]
    table = league_to_act(store, shelf, edits, THEN_A_MOVE)
    table.answer("stays")
    assert "Punjab: next to" in prompt(table)
    mend(table, shelf, "space:sind", name="Sind", kind="province", worth=1, muslim=False, next_to=["punjab"])
    table.correct({"reread": True})
    assert "Punjab: next to" in prompt(table)
    assert sum("Muslim State" in row.entry.line.text for row in table.ledger.lines()) == 1


@pytest.mark.parametrize(("answer", "left"), [("yes", 2), ("no", 3), ("other", 3)])
def test_a_bot_that_passes_by_hand_gains_its_activist_if_the_rulebook_says_so(store, shelf, answer, left):
    edits = [(("rulings", "chart"), {"no_card": "other", "recruit": answer})]
    table = league_to_act(store, shelf, edits, "Attack:\n1. Attack")
    table.answer("pass")
    assert position_of(table)["out_of_play"]["league_activists"] == left


def test_a_bot_with_no_cards_entered_can_find_that_none_gives_an_operation(store, shelf):
    table = until_asked(lay_out(start(store, shelf, players=[])), "Read this side from the box")
    while "Read this side" in prompt(table):
        table.answer("draw")
    assert Note("No card gave it anything to do") in table.view().trace


@pytest.mark.parametrize("edit", [("round_steps", "congress"), ("status", "round_steps.congress", "level")])
def test_the_league_gets_only_the_programme_spaces_that_congress_leaves_by_hand(store, shelf, edit):
    table = at_a_campaign(store, shelf, [(edit, "partial" if edit[0] == "status" else None)])
    assert "It may take 3 spaces" in prompt(until_asked(table, "Congress Programme"))
    assert not any("Programme" in row.entry.line.text for row in table.ledger.since(0))
    table.answer("done")
    table.answer(3)
    assert position_of(table)["tracks"]["programme"] == 0
    assert not any("Opposition" in row.entry.line.text for row in table.ledger.lines())


def test_a_reset_that_the_owner_has_to_finish_does_not_sweep_away_their_protest(store, shelf):
    table = at_a_campaign(store, shelf, [(("rulings", "bots", "protest"), ["other"])])
    while not position_of(table)["coups_played"]:
        table.go()
    assert "Finish Reset on the table" in store.turn(table.saved, table.saved.head).headline
    assert any("Finish Reset on the table" in row.entry.line.text for row in table.ledger.lines())
    table.correct({"position": {"spaces": {"delhi": {"protest": 1}}}})
    assert position_of(table)["spaces"]["delhi"]["protest"] == 1


@pytest.mark.parametrize(("answer", "is_shuffled"), [(None, True), ("yes", True), ("no", False)])
def test_the_bots_cards_are_shuffled_at_a_reset_unless_the_owner_rules_not(store, shelf, answer, is_shuffled):
    table = at_a_campaign(store, shelf, [(("rulings", "bots", "shuffle"), answer)])
    deck = position_of(table)["bot_deck"]
    while not position_of(table)["coups_played"]:
        act(table, 0)
    assert (position_of(table)["bot_deck"] != deck) == is_shuffled


def test_a_crisis_that_a_player_brings_on_is_announced(store, shelf):
    table = start(store, shelf, stand_in.text())
    table.correct({"position": {"tracks": {"restraint": 1, "unity": 1}}})
    assert "rule 6.8" in table.ledger.lines()[-1].entry.line.text


def test_a_set_up_is_never_kept_empty_or_with_a_track_that_nobody_gave(store, shelf):
    table = start(store, shelf)
    table.answer("done")
    assert "still empty" in prompt(table)
    table.correct({"position": {"spaces": {"delhi": {"troops": 1}}, "tracks": {"restraint": 3}}})
    assert "nothing Out of Play" in prompt(table)
    table.answer("done")
    assert prompt(table) == "Where does Unity start?"


def test_the_editor_offers_only_what_a_space_can_hold(store, shelf):
    glance = start(store, shelf).glance()
    fields = {
        id: {field.id for lot in glance.space(id).form.values() for field in lot}
        for id in ("mysore", "delhi-bombay")
    }
    assert "troops" not in fields["mysore"]
    assert not {"support", "league_bases"} & fields["delhi-bombay"]


def test_the_editor_saves_a_bots_turn_only_as_the_action_that_it_took(store, shelf):
    def endings(table):
        page = Visitor(store, shelf).get(f"/games/{table.saved.id}/edit").body
        return set(re.findall(r'name="acted" value="(\w+)"', page))

    table = league_to_act(store, shelf, [(("rulings", "rally", "league"), ["other"])])
    assert endings(table) == {"op_special"}
    other_game = sittings.with_us_first(sittings.start(store, "other"))
    assert endings(other_game) == {"op_special", "op_only", "event", "pass"}


@pytest.mark.parametrize("seed", range(4))
def test_the_first_card_that_the_owner_draws_and_enters_is_the_one_that_is_played(store, shelf, seed):
    table = lay_out(start(store, shelf, players=[], seed=seed))
    table = until_asked(table, "Read this side from the box")
    visitor, faction = Visitor(store, shelf), table.view().step.faction
    link = re.search(r'id="enter-it" href="([^"]+)"', visitor.get(f"/games/{table.saved.id}").body)[1]
    name = next(one.name for one in table.glance().factions if one.id == faction)
    text = f"Card A, {name}\nIs it raining?\nNo: draw\nRally:\n1. Rally, at random"
    visitor.post(html.unescape(link), text=text, faction=faction, opened="", do="save")
    table.refresh()
    assert "Is it raining?" in prompt(table)


def test_a_players_step_of_a_round_needs_no_tap_to_open(store, shelf):
    table = at_a_campaign(store, shelf, players=["raj"])
    table.go(), table.go()
    assert "The Raj earns" in table.report(table.saved.head).headline
    assert table.view().step.label == "Campaign: Imperialism"
    assert prompt(table).startswith("Imperialism: where?")


def test_why_says_when_an_action_counts_as_a_lesser_one(store, shelf):
    table = league_to_act(store, shelf, card="Rally:\n1. Rally, at random")
    said = Visitor(store, shelf).get(f"/games/{table.saved.id}/turns/{table.saved.head}/why").body
    assert "chose Operation with Special Activity" in said
    assert "It counts as Operation Only." in said


def test_a_folded_space_in_the_editor_says_what_was_entered(store, shelf):
    table = start(store, shelf)
    query = "open=delhi&open=punjab&position.spaces.delhi.troops=2"
    assert "Troops 2</small>" in Visitor(store, shelf).get(f"/games/{table.saved.id}/edit?{query}").body


def with_a_ruling_and_then_the_map_to_ask(store, shelf):
    edits = [(("rulings", "negotiate", "support"), None), (("rulings", "demonstrate", "reach"), "adjacent")]
    edits += [(("map", id, "neighbours_confirmed"), False) for id in ("sind", "punjab")]
    edits += [(("map", "sind", "confirmed"), False)]
    return until_asked(league_to_act(store, shelf, edits, THEN_A_MOVE), "Punjab: next to")


def test_a_mend_in_mid_turn_asks_nothing_again_that_was_looked_up(store, shelf):
    table = with_a_ruling_and_then_the_map_to_ask(store, shelf)
    mended = {"name": "Lower Indus", "worth": 3, "do": "save"}
    Visitor(store, shelf).post(f"/packs/my-arjuna/box/space:sind?back={table.saved.id}", **mended)
    table.refresh()
    assert "Lower Indus" in [space.name for space in table.glance().spaces]
    assert "Punjab: next to" in prompt(table)


def test_a_line_stays_open_while_the_owner_looks_something_up(store, shelf):
    table = with_a_ruling_and_then_the_map_to_ask(store, shelf)
    shown = {row.id for row in table.ledger.lines() if "Muslim State" in row.entry.line.text}
    act(table, 0)
    assert shown
    assert shown <= {row.id for row in table.ledger.lines()}


def test_the_rajs_redeploy_says_why_its_cubes_leave(store, shelf):
    table = at_a_campaign(store, shelf)
    while "Raj Redeploy" not in (headline := table.report(table.saved.head).headline):
        act(table, 0)
    assert "Viceroy" in headline
    assert {lost.cause for lost in of_kind(Lost, table.trace(table.saved.head))} >= {
        "the Redeploy, as a City keeps only one Troop"
    }


def after_entering(store, shelf, letters):
    """The place of the first card drawn, the answer to saving these cards there, and the next prompt."""
    table = until_asked(lay_out(start(store, shelf, players=[], seed=0)), "Read this side from the box")
    visitor, faction = Visitor(store, shelf), table.view().step.faction
    place = int(re.match(r"Card (\d) of 6", prompt(table))[1])
    link = re.search(r'id="enter-it" href="([^"]+)"', visitor.get(f"/games/{table.saved.id}").body)[1]
    text = "\n".join(f"Card {one} (partly known)\nDraw" for one in letters)
    page = visitor.post(html.unescape(link), text=text, faction=faction, opened="", do="save")
    table.refresh()
    return place, page.body, prompt(table)


def test_the_card_drawn_stays_the_same_when_others_are_entered(store, shelf):
    place, _, asked = after_entering(store, shelf, "AB")
    assert place > 2
    assert asked.startswith(f"Card {place - 2} of 4")


def test_the_card_drawn_stays_the_same_when_all_are_entered(store, shelf):
    place, _, asked = after_entering(store, shelf, "MLKJHG")
    assert asked.startswith(f"Card {'GHJKLM'[place - 1]}")


def test_cards_whose_places_cannot_be_told_are_refused_while_one_is_drawn(store, shelf):
    place, page, asked = after_entering(store, shelf, "HK")
    assert "enter that card alone, or all 6 at once" in page
    assert asked.startswith(f"Card {place} of 6")


def test_a_real_bot_deck_never_has_the_understudys_cards(store, shelf):
    real = sittings.VIRTUAL | {"bot_deck": "real"}
    ours = ["congress", "league", "revolutionaries"]
    table = start(store, shelf, stand_in.text(), players=[], understudies=ours, components=real)
    set_up = [change.text for change in table.report(0).changes]
    assert "Bot deck: shuffle the cards of Raj together" in set_up
    assert "Crisis: 0" not in set_up
    table.correct({"position": {"card": PLAIN, "sequence": {"eligible": ["congress"], "acted": []}}})
    table.go()
    assert of_kind(BotCard, table.trace(table.saved.head))
    assert not [one.text for one in table.report(table.saved.head).changes if one.kind == "deck"]
