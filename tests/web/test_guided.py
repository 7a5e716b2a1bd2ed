"""Guided games and the pack editor, at phone size."""

import pytest
from support.guided import EXAMPLE_PACK, example_position, play
from web.harness import Server

from emptychair.games.gandhi.game import Gandhi
from emptychair.games.shelf import Shelf

FACTIONS = ["raj", "congress", "league", "revolutionaries"]


@pytest.fixture
def owner(device, tmp_path):
    """A phone at a server of its own, since what a game learns stays in the owner's pack."""
    with Server(tmp_path) as server:
        yield device(at=server)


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
    owner.page.goto(f"{owner.url}/guided")
    owner.page.set_input_files("#import-pack", path)
    owner.page.wait_for_url("**/packs/*")


def deeds(owner):
    return [" ".join(text.split()) for text in owner.page.locator(".deeds li").all_inner_texts()]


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
        owner.press("Facts")
        spaces = example_position()["spaces"]
        fill(owner, {f"{fact}@{id}": value for id, facts in spaces.items() for fact, value in facts.items()})
        assert fits(owner)
        owner.tap("#save")
    owner.taps = 0
    owner.tap("#go")
    if not has_full_sheet:
        answer(owner, "yes", "punjab")
        tie(owner, "assam", "baluchistan", "northwest-frontier")
    assert deeds(owner) == [
        "Punjab Set to Passive Opposition",
        "Northwest Frontier Set to Passive Opposition",
    ]
    assert owner.taps == (1 if has_full_sheet else 7)
    owner.taps = 0
    owner.tap("#go")
    if not has_full_sheet:
        answer(owner, "y")
        tie(owner, "bombay-presidency", "united-provinces")
        answer(owner, "united-provinces")
        tie(owner, "bihar", "bombay-presidency", "united-provinces")
    assert deeds(owner) == [
        "Bombay Presidency Go Underground",
        "United Provinces Go Underground",
        "Bombay Presidency Place Unrest, and turn a Guerrilla Active",
        "Tracks Restraint falls by 1",
    ]
    assert owner.taps == (1 if has_full_sheet else 10)
    if has_full_sheet:
        owner.tap("#relied summary")
        fill(owner, {"guerrillas@bihar": 5})
        owner.press("Correct, and play the turn again")
        assert deeds(owner)[2].startswith("Bihar Place Unrest")


def name_card(owner, number):
    """Returns how many screens asked what is printed on it."""
    owner.page.fill("#typed", f"Invented <i>{number}</i>")
    owner.tap("#name-it")
    screens = 0
    while "which faction" in owner.text("#prompt"):
        screens += 1
        if owner.has("#ticked"):
            owner.tap("#ticked")
        else:
            offered = [one for one in FACTIONS[::-1] if owner.has(f"#ask button[value={one}]")]
            answer(owner, offered[0])
    answer(owner, "!skip")
    return screens


def enter_column(owner):
    owner.tap("#enter-it")
    fill(owner, {"name": "Gather", "text": "1. most Population\n2. nearest the sea"})
    owner.page.wait_for_selector("#drawing :text('Nearest the sea (in your words')")
    owner.tap("#save")


def enter_card(owner):
    owner.tap("#enter-it")
    fill(owner, {"name": "Q", "activation": "Restraint"})
    owner.tap("button[value='add front operation']")
    fill(owner, {"front.0.text": "Gather", "front.0.column": "Gather", "front.0.limit": 1})
    owner.tap("#save")
    owner.tap("#go")
    answer(owner, "op_special")
    assert owner.text("#prompt") == "Gather: which space?", "the turn goes on with the card that was entered"


def test_gandhi_is_played_with_only_the_shipped_pack_and_asks_nothing_permanent_twice(owner):
    start(owner, "arjuna")
    owner.press("Facts")
    owner.press("Paste the list of spaces")
    fill(owner, {"text": "Name\tPopulation\nUpper Vale\t2\nLower Vale\t1\nPunjab\n"})
    owner.tap("#save")
    entries, picked, bots = [enter_card, enter_column], 0, set()
    for number in range(10):
        assert name_card(owner, number) == 5
        while not owner.has("#typed"):
            if owner.has("#go"):
                bots.add(owner.text("#go"))
                owner.tap("#go")
            prompt = owner.text("#prompt")
            assert fits(owner)
            if "does Raj do" in prompt:
                answer(owner, "limited_op")
            elif "to act" in prompt:
                answer(owner, "op_special")
            elif "Gather" in prompt:
                assert "Nearest the sea" in owner.text("#ask")
                picked += 1
                tie(owner, "punjab", "upper-vale")
            elif "Pick: which space?" in prompt:
                answer(owner, "upper-vale")
            elif entries and "Revolutionaries cards" in prompt:
                if entries[-1] is enter_column:
                    answer(owner, "!column:")
                entries.pop()(owner)
            else:
                answer(owner, "draw" if "Revolutionaries cards" in prompt else "operated")
    assert (entries, len(bots)) == ([], 3)
    assert picked
    assert not owner.has("#app i")
    start(owner, "my-arjuna")
    assert name_card(owner, 7) == 0
    owner.press("Facts")
    assert owner.page.input_value('[name="population@upper-vale"]') == "2"
    owner.press("Pack")
    assert owner.has("a:has-text('Card Q, front') .complete")
    assert owner.has("a:has-text('Column: Gather') .complete")


def test_side_yy_is_rebuilt_through_the_editor_alone(owner, tmp_path):
    import_pack(owner, EXAMPLE_PACK)
    owner.press("New card")
    fill(owner, {"name": "Y", "faction": "revolutionaries", "activation": 3})
    for box in ("front test", "back special", "back operation", "back effect"):
        owner.tap(f"button[value='add {box}']")
    for summary in owner.page.locator("#back summary").all():
        summary.click()
    fill(
        owner,
        {"front.0.text": "some space has Active Guerrillas", "front.0.yes": "flip", "front.0.no": "draw"},
    )
    aid = {"text": "Aid", "do": "Go Underground", "column": "Go Underground", "limit": 2}
    aid |= {"where": "Active Guerrillas", "effects": "Active Guerrillas = 0"}
    unrest = {"text": "Unrest", "do": "Place Unrest, and turn a Guerrilla Active", "column": "place Unrest"}
    unrest |= {"where": "Guerrillas above Active Guerrillas", "effects": "Unrest +1, Active Guerrillas +1"}
    for index, box in enumerate([aid, unrest]):
        fill(owner, {f"back.{index}.{key}": value for key, value in box.items()})
        owner.page.check(f'[name="back.{index}.exact"]')
    fill(owner, {"back.2.text": "Restrant −1"})
    owner.page.wait_for_selector("#drawing :text('box 3: unknown fact')")
    fill(owner, {"back.2.text": "Restraint −1"})
    owner.page.wait_for_selector("#drawing .box-effect:text('Restraint falls by 1')")
    assert fits(owner)
    owner.tap("#try")
    answer(owner, "y", "bihar")
    assert deeds(owner) == ["Bihar Go Underground"]
    rebuilt = Shelf(tmp_path / "packs").pack(Gandhi(), "my-arjuna-example")
    assert rebuilt.cards["Y"].back[0].special[0].do != "go_underground"
    after_league = play(example_position()).snapshot
    for dice in (1, 4):
        mine, theirs = play(after_league, pack=rebuilt, dice=dice), play(after_league, dice=dice)
        assert (mine.report.changes, mine.snapshot) == (theirs.report.changes, theirs.snapshot)


def test_undo_history_and_export_work_as_in_any_game(owner):
    start(owner, "lanterns")
    answer(owner, "card:Spring Tide", "!skip")
    owner.tap("#go")
    answer(owner, "yes", "harbour")
    owner.tap("#undo")
    assert not deeds(owner)
    owner.tap("#redo")
    answer(owner, "!turn")
    owner.press("History")
    owner.press("Smugglers: Event")
    assert "Harbour, as you said" in owner.text("#why")
    owner.press("More")
    with owner.page.expect_download() as download:
        owner.press("Export the game")
    owner.page.goto(owner.url)
    owner.page.set_input_files("#import", download.value.path())
    owner.page.wait_for_url("**/guided/2")
    assert owner.text("#prompt") == "What does Watch do?"
