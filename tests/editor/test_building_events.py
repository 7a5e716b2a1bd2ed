"""An Event is tapped in, and the moves made are compared with the taps."""

import re
from html import unescape

import pytest
from support import stand_in
from support.event_builder import EventScreen
from support.gandhi_tables import prompt, start
from support.sittings import position_of
from support.visitor import Visitor

from emptychair.editor.events.clause import ClauseBuilder, as_built
from emptychair.editor.events.verbs import VERBS
from emptychair.table.packs.own_pack import OwnPack
from emptychair.table.starting import start_game

CARD = 7
TWO_CLAUSES = ("Place", "2", "Guerrillas", "Provinces", "without Raj Control")
TWO_CLAUSES += ("And then…", "Track or Resources", "Restraint", "−1")


def offered(visitor, table, pattern='id="enter-it"\\s+href="([^"]+)"'):
    return EventScreen(visitor, unescape(re.search(pattern, visitor.get(f"/games/{table.saved.id}").body)[1]))


def at_a_missing_event(store, shelf, name="game", pack=True, players=()):
    table = start(store, shelf, pack and stand_in.lacking(CARD), name, players=list(players))
    table.correct({"position": {"card": CARD, "next_card": 8, "sequence": {"eligible": ["revolutionaries"]}}})
    return table


def guerrillas(table):
    spaces = position_of(table)["spaces"]
    return {
        id: held["underground_guerrillas"] for id, held in spaces.items() if "underground_guerrillas" in held
    }


def test_a_bots_missing_event_is_tapped_in_carried_out_and_kept(store, shelf):
    table, visitor = at_a_missing_event(store, shelf), Visitor(store, shelf)
    before, places = guerrillas(table), {place.id: place for place in table.glance().spaces}
    table.go()
    screen = offered(visitor, table).tap(*TWO_CLAUSES)
    assert screen.sentences() == ["Place 2 Guerrillas in any Provinces without Raj Control", "Restraint −1"]
    screen.save()
    table.refresh()
    placed = {id: n - before.get(id, 0) for id, n in guerrillas(table).items() if n != before.get(id)}
    assert sum(placed.values()) == 2
    assert all(places[id].terrain == "province" and not places[id].control for id in placed)
    assert position_of(table)["tracks"]["restraint"] == 2

    again = at_a_missing_event(store, shelf, "again", pack=None)
    again.go()
    assert position_of(again)["spaces"] == position_of(table)["spaces"]


def test_a_players_missing_event_is_tapped_in_and_then_asks_for_its_spaces(store, shelf):
    table = at_a_missing_event(store, shelf, players=["revolutionaries"])
    table.answer("event", "shaded")
    offered(Visitor(store, shelf), table).tap("Place", "1", "Guerrillas", "Cities").save()
    table.refresh()
    assert "Place 1 Guerrilla" in prompt(table)
    table.answer("madras")
    assert guerrillas(table)["madras"] == 1


def test_a_tap_on_the_current_card_edits_its_top_and_the_game_follows(store, shelf):
    table = at_a_missing_event(store, shelf)
    screen = offered(Visitor(store, shelf), table, r'href="([^"]+/event\?[^"]+)"')
    screen.send(step="top", part="order").tap("Muslim League", "Congress", "Revolutionaries").save()
    table.refresh()
    assert list(table.glance().cards[0].order) == ["league", "congress", "revolutionaries", "raj"]


@pytest.mark.parametrize(
    ("taps", "words"),
    [
        (
            ("Remove", "All", "Sepoys", "1", "Cities", "Provinces"),
            "Remove all Sepoys from a City or Province",
        ),
        (("Shift Support", "Neutral", "2", "States"), "Shift 1 level toward Neutral in each of 2 States"),
        (
            ("Add a marker", "Unrest", "with Support", "without Support"),
            "Add 1 Unrest marker in a space without Support",
        ),
        (("Place", "1", "Gandhi", "By name, or nearby", "Bihar"), "Place Gandhi in Bihar"),
        (
            ("Move between boxes", "2", "Activists", "Jail", "Available"),
            "Move 2 Activists from Jail to Available",
        ),
        (("Ineligible", "Raj", "Congress"), "Raj and Congress: Ineligible through the next card"),
        (("Track or Resources", "Unity", "− a die roll"), "Unity goes down by a die roll"),
        (("A free Operation", "Sweep", "2", "Cities"), "Take a free Sweep in 2 Cities"),
    ],
)
def test_what_is_tapped_is_what_is_saved_and_opens_again(store, shelf, taps, words):
    visitor, address = Visitor(store, shelf), "/packs/arjuna/event?name=5&side=shaded"
    assert EventScreen(visitor, address).tap(*taps).save().status == 200
    assert EventScreen(visitor, address).sentences() == [words]


@pytest.mark.parametrize("pack", ["arjuna", "lanterns"])
def test_every_choice_on_offer_gives_a_clause_that_a_pack_can_hold(shelf, pack):
    draft = OwnPack(shelf, pack).draft()
    for verb in ClauseBuilder(draft, {}).panel("do").options:
        clause = {}
        builder = ClauseBuilder(draft, clause)
        builder.choose("do", verb.value)
        while part := builder.lacks:
            options = builder.panel(part).options
            builder.choose(part, options[0].value if options else "Something")
        for part in (*VERBS[verb.value].asked, *VERBS[verb.value].offered, "when"):
            options = builder.panel(part).options
            for option in (*options[:9], *options[-3:]):
                changed = ClauseBuilder(draft, dict(clause))
                changed.choose(part, option.value)
                if not changed.lacks:
                    assert ClauseBuilder(draft, as_built(changed.stored())).phrases() == changed.phrases()


def test_words_that_the_app_cannot_read_are_kept_for_the_owner_to_judge(store, shelf):
    screen = EventScreen(Visitor(store, shelf), "/packs/lanterns/event?name=Ebb&side=shaded")
    screen.tap("Remove", "1", "Cargo").type("2+ Wealth").type("the <b>tide</b> is out").tap("And then…")
    assert "for you to judge" in screen.body
    screen.save()
    pack = OwnPack(shelf, "lanterns").load()
    (clause,) = pack.event_cards["Ebb"].shaded[0].clauses
    assert {pack.facts[id].name for id in clause.where.names} == {"Wealth", "the <b>tide</b> is out"}


def test_a_clause_that_is_half_entered_is_not_saved(store, shelf):
    screen = EventScreen(Visitor(store, shelf), "/packs/arjuna/event?name=5&side=shaded").tap("Place", "2")
    assert "is not finished; tap “Which pieces?”" in unescape(screen.save().body)
    assert not OwnPack(shelf, "arjuna").exists()


def test_an_option_with_effects_is_shown_kept_and_can_be_replaced(store, shelf):
    visitor, own = Visitor(store, shelf), OwnPack(shelf, "lanterns")
    before, address = own.load().data["event_cards"]["Spring Tide"], "/packs/lanterns/event?name=Spring+Tide"
    screen = EventScreen(visitor, f"{address}&side=shaded")
    assert "Place 2 Cargo, in exactly 2 spaces" in screen.body
    screen.tap("Or else…", "Eligible").save()
    added = {"clauses": [{"do": "eligible"}]}
    assert own.load().data["event_cards"]["Spring Tide"]["shaded"] == [*before["shaded"], added]
    EventScreen(visitor, address).tap("Take this out, to enter it anew").save()
    assert own.load().data["event_cards"]["Spring Tide"] == before | {"shaded": [added]}


def test_with_no_board_a_bot_picks_the_spaces_of_a_tapped_event_and_its_reminder_stays(store, shelf):
    visitor, own = Visitor(store, shelf), OwnPack(shelf, "lanterns")
    screen = EventScreen(visitor, "/packs/lanterns/event?name=Spring+Tide&side=shaded")
    screen.tap("Take this out, to enter it anew", "Tap in what it says", "Place", "1", "Cargo", "not coastal")
    screen.tap("The column", "land", "And then…", "A lasting effect", "All game").type("Boats are free")
    screen.save()
    table = start_game(store, shelf, "evening", own.game, {"players": ["watch"]}, own.name, 1)
    for _ in range(12):
        if table.glance().reminders:
            break
        if not (question := table.view().question):
            table.go()
            continue
        ids = [one.id for one in question.choices]
        table.answer(next((id for id in ("card:Spring Tide", "!skip", "yes") if id in ids), ids[0]))
    page = f"/games/{table.saved.id}"
    assert "Market" in [change.heading for change in table.report(table.saved.head).changes]
    assert "Place 1 Cargo" in visitor.get(page).body
    assert visitor.words(page, "reminders") == "In effect Boats are free"


def test_a_side_that_is_not_saved_yet_stays_when_the_rest_of_the_event_is_shown(store, shelf):
    screen = EventScreen(Visitor(store, shelf), "/packs/arjuna/event?name=5&side=shaded")
    screen.tap("Track or Resources", "Restraint", "−1", "Its top and its other side")
    assert screen.sentences()[1:] == ["Restraint −1"]
    assert 'name="whole"' in screen.body
    assert "The unshaded side" in screen.send(whole="on").body


def test_an_event_that_was_opened_from_the_packs_list_leads_back_to_it(store, shelf):
    table, visitor = at_a_missing_event(store, shelf), Visitor(store, shelf)
    listed = visitor.get(f"/packs/my-arjuna?back={table.saved.id}").body
    address = unescape(re.search(r'href="([^"]+/event\?name=[^"]+)"', listed)[1])
    page = EventScreen(visitor, address).tap("Or else…", "Eligible").save().body
    assert ('id="new-cards"' in page, 'id="to-game"' in page) == (True, True)
