"""Guided games and the pack editor, at phone size."""

import shutil
from contextlib import closing

import pytest
from support.guided import EXAMPLE_PACK, example_position, play
from web.harness import Server

from emptychair.games.gandhi.game import Gandhi
from emptychair.games.shelf import Shelf
from emptychair.table.saves.store import Store

FACTIONS = ["raj", "congress", "league", "revolutionaries"]


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("guided")) as server:
        yield server


@pytest.fixture
def owner(device, own_server):
    """Someone with no games, who has entered nothing yet."""
    shutil.rmtree(own_server.home / "packs", ignore_errors=True)
    with closing(Store(own_server.home)) as store:
        for saved in store.games():
            store.delete(saved)
    return device(at=own_server)


def answer(owner, *values):
    for value in values:
        owner.tap(f'#ask button[value="{value}"]')


def tie(owner, *spaces):
    for space in spaces:
        owner.tap(f"#ask input[value={space}]")
    answer(owner, "!tie")


def start(owner, pack):
    owner.page.goto(owner.url)
    owner.tap("#guided")
    owner.tap(f"#start-{pack} summary")
    owner.page.fill(f"#start-{pack} [name=seed]", str(SEED))
    owner.tap(f"#start-{pack} button.primary")


def import_pack(owner, path):
    owner.page.goto(f"{owner.url}/packs")
    owner.page.set_input_files("#import-pack", path)
    owner.page.wait_for_url("**/packs/*/file")
    owner.tap("#edit")


def deeds(owner):
    lines = owner.page.locator(".checklist:not(.jump *, .before *) > li").all()
    return [
        f"{line.locator('label b').text_content()} {step}"
        for line in lines
        for step in line.locator(".steps strong").all_text_contents()
    ]


def fill(owner, fields):
    for name, value in fields.items():
        field = owner.page.locator(f'[name="{name}"]')
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(str(value))
        else:
            field.fill(str(value))


def fits(owner):
    return owner.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


SEED = 13
"""Its ties and dice fall as in the published example."""


@pytest.mark.parametrize("has_full_sheet", [False, True])
def test_the_worked_turns_take_few_taps(owner, has_full_sheet):
    import_pack(owner, EXAMPLE_PACK)
    start(owner, "my-arjuna-example")
    answer(owner, "card:Great Bengal Famine", "!skip")
    if has_full_sheet:
        owner.tap("#tab-facts")
        spaces = example_position()["spaces"]
        fill(
            owner,
            {
                f"facts.spaces.{id}.{fact}": value
                for id, facts in spaces.items()
                for fact, value in facts.items()
            },
        )
        assert fits(owner)
        owner.tap("#save")
    owner.taps = 0
    if has_full_sheet:
        owner.tap("#go")
    else:
        answer(owner, "yes", "punjab")
        tie(owner, "assam", "baluchistan", "northwest-frontier")
    shifts = ["Punjab Set to Passive Opposition", "Northwest Frontier Set to Passive Opposition"]
    assert deeds(owner) == shifts[not has_full_sheet :]
    assert owner.taps == (1 if has_full_sheet else 6)
    owner.taps = 0
    if has_full_sheet:
        owner.tap("#go")
    else:
        answer(owner, "y")
        tie(owner, "bombay-presidency", "united-provinces")
        answer(owner, "united-provinces")
        tie(owner, "bihar", "bombay-presidency", "united-provinces")
    assert (
        deeds(owner)
        == [
            "Bombay Presidency Go Underground",
            "United Provinces Go Underground",
            "Bombay Presidency Place Unrest, and turn a Guerrilla Active",
            "Tracks Restraint falls by 1",
        ][0 if has_full_sheet else 2 :]
    )
    assert owner.taps == (1 if has_full_sheet else 9)
    if has_full_sheet:
        owner.tap("#relied summary")
        fill(owner, {"facts.spaces.bihar.guerrillas": 5})
        owner.tap("#play-again")
        assert "Bihar Place Unrest" in owner.text(".jump")
        assert "Underground" not in owner.text(".jump")


def name_card(owner, number):
    """Returns how many screens asked what is printed on it."""
    owner.page.fill("#typed", f"Invented <i>{number}</i>")
    owner.tap("#name-it")
    screens = 0
    while owner.has(".card-top"):
        screens += 1
        owner.tap(f"[name=order][value='{' '.join(FACTIONS[::-1])}']")
        owner.tap("#ticked")
    answer(owner, "!skip")
    return screens


def enter_column(owner):
    owner.tap("#enter-it")
    fill(owner, {"name": "Gather", "text": "1. most Population\n2. nearest the sea"})
    owner.page.wait_for_selector("#drawing .judged:has-text('Nearest the sea')")
    owner.tap("#save")
    assert owner.has("#ask [value='!column:Gather']"), "back at the card, with the new column on offer"


def enter_card(owner):
    owner.tap("#enter-it")
    fill(owner, {"text": "Card Q, AN Restraint\nGather:\n1. Gather, max 1"})
    owner.tap("#save")
    assert owner.text("#prompt") == "Gather: which space?", "the turn goes on with the card that was entered"


def test_gandhi_is_played_with_only_the_shipped_pack_and_asks_nothing_permanent_twice(owner):
    start(owner, "arjuna")
    owner.tap("#tab-facts")
    owner.tap("#list-spaces")
    fill(owner, {"text": "Name\tPopulation\nUpper Vale\t2\nLower Vale\t1\nPunjab\n"})
    owner.tap("#save")
    entries, picked, bots = [enter_card, enter_column], 0, set()
    for number in range(10):
        assert name_card(owner, number) == 1
        while not owner.has("#typed"):
            assert not owner.has("#go"), "a turn that opens with a question needs no tap to begin"
            prompt = owner.text("#prompt")
            assert fits(owner)
            if "Raj: what do you do" in prompt:
                answer(owner, "limited_op")
            elif "to act" in prompt:
                bots.add(prompt.partition(",")[0])
                answer(owner, "op_special")
            elif "Gather" in prompt:
                assert "“nearest the sea”" in owner.text("#ask")
                picked += 1
                tie(owner, "punjab", "upper-vale")
            elif entries and "Revolutionaries cards" in prompt:
                if entries[-1] is enter_column:
                    answer(owner, "!column:")
                entries.pop()(owner)
            else:
                answer(owner, "draw" if "Revolutionaries cards" in prompt else "op_special")
    assert (entries, len(bots)) == ([], 3)
    assert picked
    assert not owner.has("#app i")
    start(owner, "my-arjuna")
    assert name_card(owner, 7) == 0
    owner.tap("#tab-facts")
    assert owner.page.input_value('[name="facts.spaces.upper-vale.population"]') == "2"
    owner.tap("#tab-pack")
    assert owner.has("a:has-text('Card Q, front') .complete")
    assert owner.has("a:has-text('Column: Gather') .complete")


def test_side_yy_is_rebuilt_through_the_editor_alone(owner, own_server):
    import_pack(owner, EXAMPLE_PACK)
    owner.press("New card")
    text = """Card Y, Revolutionaries, AN 3
Any space with Active Guerrillas? Yes: flip, No: draw
YY
Aid:
a. Go Underground in 2 spaces, allowed where Active Guerrillas, effect: Active Guerrillas = 0
Unrest:
1. Place Unrest, and turn a Guerrilla Active, using place Unrest, allowed where Guerrillas >
Active Guerrillas, effect: Unrest +1, Active Guerrillas +1
Then Restraint −1"""
    fill(owner, {"text": text.replace("Restraint", "Restrant")})
    owner.page.wait_for_selector("#drawing :text('line 9'):has-text('unknown fact')")
    fill(owner, {"text": text})
    owner.page.wait_for_selector("#drawing :text('Afterwards: Restraint −1')")
    owner.tap("#save")
    assert "the pack has card Y already" in owner.text("#toast").replace("The", "the")
    assert fits(owner)
    owner.page.check('[name="replaces"]')
    owner.tap("#try")
    answer(owner, "y", "bihar")
    assert deeds(owner) == ["Bihar Go Underground"]
    rebuilt = Shelf(own_server.home / "packs").pack(Gandhi(), "my-arjuna-example")
    assert rebuilt.cards["Y"].back[0].special[0].do != "go_underground"
    after_league = play(example_position()).snapshot
    for dice in (1, 4):
        mine, theirs = play(after_league, pack=rebuilt, dice=dice), play(after_league, dice=dice)
        assert (mine.report.changes, mine.snapshot) == (theirs.report.changes, theirs.snapshot)


def test_undo_history_and_export_work_as_in_any_game(owner):
    start(owner, "lanterns")
    answer(owner, "card:Spring Tide", "!skip")
    answer(owner, "yes", "harbour")
    owner.tap("#undo")
    assert not deeds(owner)
    owner.tap("#redo")
    answer(owner, "!turn")
    owner.tap("#tab-history")
    owner.press("Smugglers: Event")
    assert "Harbour, as you said" in owner.text("#reasons")
    owner.tap("#tab-settings")
    owner.tap("#saved-game summary")
    with owner.page.expect_download() as download:
        owner.tap("#export")
    original = int(owner.page.get_attribute("#app", "data-game").rpartition("/")[2])
    owner.page.goto(owner.url)
    owner.page.set_input_files("#import", download.value.path())
    owner.page.wait_for_url(f"**/games/{original + 1}")
    assert owner.text("#prompt") == "Watch: what do you do?"


def name_invented(owner, *order):
    owner.page.fill("#typed", "41")
    owner.tap("#name-it")
    owner.tap(f"[name=order][value^='{' '.join(order)}']")
    owner.tap("#ask [name='mark0.league']")
    owner.tap("#ask [name='mark1.congress']")
    owner.tap("#ticked")
    assert owner.text("#prompt") == "Which card comes after Event 41?"
    answer(owner, "!skip")


def test_a_side_from_the_box_takes_one_tap_for_each_tool(owner):
    start(owner, "arjuna")
    name_invented(owner, "congress", "league", "raj")
    assert "Its side is unshaded. For Muslim League, next to act: Critical." in owner.text("#ask")
    answer(owner, "op_only")
    owner.tap("[name='after.!count'][value='3']")
    assert "of the 3 that tie" in owner.text("#ask .notice")
    assert "Activation rolls, in order:" in owner.text("#ask")
    assert fits(owner)


def test_every_undo_and_redo_changes_the_screen(owner):
    start(owner, "arjuna")
    name_invented(owner, "congress", "league", "raj")
    answer(owner, "pass", "pass")
    prompts = [owner.text("#prompt")]
    for button in ["#undo"] * 3 + ["#redo"] * 3:
        owner.tap(button)
        prompts.append(owner.text("#prompt"))
    back = ["Muslim League, first to act", "Congress, first to act", "Which card comes after Event 41?"]
    assert prompts == ["Raj: what do you do?", *back, *back[1::-1], "Raj: what do you do?"]


def test_an_events_top_is_corrected_from_the_game_and_the_event_removed(owner):
    start(owner, "arjuna")
    name_invented(owner, "congress", "league", "raj")
    owner.tap(".cards-now a")
    owner.tap("[data-built=top] [data-part=order]")
    for faction in ("revolutionaries", "raj", "congress"):
        owner.tap(f"#drawing:not([aria-busy]) [data-part=order][data-value={faction}]")
    owner.page.wait_for_selector("#drawing:not([aria-busy]) :text('Order: Revolutionaries, Raj, Congress')")
    owner.tap("#save")
    assert owner.text("#prompt") == "Revolutionaries, first to act"
    owner.tap(".cards-now a")
    owner.tap("#remove summary")
    owner.press("Take 41 out")
    owner.tap("#tab-pack")
    assert not owner.has("a:has-text('Event 41')")


def test_a_chart_is_followed_at_once_but_only_when_saved_as_complete(owner):
    start(owner, "arjuna")
    name_invented(owner, "congress", "league", "raj")
    game = owner.page.url
    owner.tap("#enter-it")
    assert "the Event is Critical and" in owner.page.input_value("[name=text]")
    fill(owner, {"text": "Operation Only: it is raining"})
    owner.page.wait_for_selector("#drawing :text('If no row applies, the bot Passes')")
    owner.tap("#save-part")
    assert owner.text("#prompt") == "Congress, first to act"
    owner.page.goto(f"{owner.url}/packs/my-arjuna/list/chart?name=first")
    owner.tap("#save")
    owner.page.goto(game)
    assert owner.text("#prompt") == "It is raining?"


def test_a_card_outlasts_a_reload_and_save_is_always_in_view(owner):
    owner.go_to("/packs/arjuna/card?faction=raj")
    text = "Card Q\n3 or more <i>ports</i> are shut?\nNo: draw\nGather:\n" + "1. Rest\n" * 30
    fill(owner, {"text": text})
    owner.page.reload()
    owner.page.wait_for_selector("#drawing .judged:has-text('<i>ports</i> are shut? you judge it')")
    assert owner.page.input_value("[name=text]") == text
    box = owner.page.locator("#save").bounding_box()
    assert box["y"] + box["height"] <= 844
    assert fits(owner)


def test_a_typed_column_outlasts_a_trip_to_add_a_fact(owner):
    owner.go_to("/packs/arjuna/list/column")
    fill(owner, {"name": "Gather", "text": "most Ports"})
    owner.press("Add a fact")
    fill(owner, {"text": owner.page.input_value("[name=text]") + "\nPorts, permanent, 0-3"})
    owner.tap("#save")
    owner.press("New column")
    owner.page.wait_for_selector("#drawing li:not(.judged):has-text('The most Ports')")
    assert owner.page.input_value("[name=name]") == "Gather"


def test_facts_in_mid_turn_show_the_board_as_it_stands(owner):
    import_pack(owner, EXAMPLE_PACK)
    start(owner, "my-arjuna-example")
    answer(owner, "card:Great Bengal Famine", "!skip")
    owner.tap("#tab-facts")
    fill(owner, {"facts.spaces.punjab.opposition": 0})
    owner.tap("#save")
    answer(owner, "yes", "punjab")
    asked = owner.text("#ask")
    owner.tap("#tab-facts")
    assert owner.page.input_value('[name="facts.spaces.punjab.opposition"]') == "1"
    owner.tap("#save")
    assert owner.text("#ask") == asked


def test_a_pack_is_deleted_only_once_no_game_uses_it(owner, own_server):
    start(owner, "lanterns")
    for is_used in (True, False):
        owner.go_to("/packs/lanterns")
        owner.tap("#file")
        owner.tap("#delete summary")
        assert ("first delete Lanterns 1" in owner.text("#delete")) == is_used
        assert owner.has("#delete button") != is_used
        if not is_used:
            owner.tap("#delete button")
        assert (own_server.home / "packs" / "my-lanterns.toml").exists() == is_used
        with closing(Store(own_server.home)) as store:
            for saved in store.games():
                store.delete(saved)


def test_dice_and_ties_are_one_tap_each_with_no_game(owner):
    owner.go_to("/")
    owner.tap("#dice")
    places = set()
    for count, (button, least, most) in enumerate(
        [("roll-2d6", 2, 12), ("tie-3", 1, 3), ("roll-1d3", 1, 3)], 1
    ):
        owner.tap(f"#{button}")
        assert least <= int(owner.text("#result")) <= most
        assert owner.text(".rolled").casefold().startswith(f"roll {count}")
        places.add(owner.page.locator("#tie-13").bounding_box()["y"])
    assert len(places) == 1
    assert places.pop() < 790


def test_a_table_is_a_tap_for_each_bullet_and_bullets_follow_their_rows(owner, own_server):
    owner.go_to("/packs/arjuna")
    owner.tap("#table-raj")
    fill(owner, {"headings": "Deploy\nSweep Destination", "rows": "City\nmost Pop\nby the sea"})
    for cell in ("0.0", "1.0", "1.1", "2.1"):
        owner.tap(f"[name=bullet][value='{cell}']")
    fill(owner, {"rows": "Protest\nCity\nmost Population\nby the sea"})
    owner.page.wait_for_selector("[name=bullet][value='3.1']:checked")
    owner.press("Add a fact")
    owner.page.go_back()
    owner.page.wait_for_selector("[name=bullet][value='3.1']:checked")
    assert fits(owner)
    owner.tap("#save")
    columns = Shelf(own_server.home / "packs").pack(Gandhi(), "my-arjuna").columns["raj"]
    assert {name: [row.text for row in rows] for name, rows in columns.items()} == {
        "Deploy": ["a space that is a City", "the highest Population"],
        "Sweep Destination": ["the highest Population", "a space that fits “by the sea”"],
    }
