import pytest
from support.lab import overlay
from support.tables import pack

from emptychair.games.registry import installed_games
from emptychair.table.saves.home import user_shelf
from emptychair.table.saves.store import Store
from emptychair.table.table import new_game

TRAIN, FLIP = '{ operation = "train" }', '{ test = "trail > 2", no = "flip" }'


@pytest.mark.parametrize(
    "name", [name for game in installed_games().values() for name in game.shipped_packs()]
)
def test_a_shipped_pack_has_no_faults_and_can_be_drawn(run, name):
    ran = run("pack", "check", name)
    assert (ran.status, ran.err) == (0, "")
    assert "no faults" in ran.out
    assert "<h2>Cards</h2>" in run("pack", "show", name).out


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            'cards.A.front = [{ test = "trial > 2", no = "flip" }]',
            "unknown name 'trial'; did you mean 'trail'?",
        ),
        ('cards.A.back = [{ operation = "trian" }]', "cards.A.back[0].operation: unknown instruction"),
        (f'cards.A.back = [{{ test = "trail > 1", yes = {TRAIN} }}]', "cards.A.back: dead end: one way"),
        (
            'cards.A.back = [{ operation = "train", more = true }]',
            "cards.A.back: dead end: an Operation with",
        ),
        ('cards.A.front = [{ go = "draw" }]', "cards.A: dead end: no way through"),
        (f'cards.A.front = [{{ go = "flip" }}, {TRAIN}]', "cards.A.front[1]: cannot be reached"),
        (f"cards.A.front = [{TRAIN}]", "cards.A.back: cannot be reached"),
        (
            f'cards.A.back = [{{ test = "2d6 > 12", yes = "draw" }}, {TRAIN}]',
            "back[0].yes: cannot be reached",
        ),
        (f"cards.A.front = [{FLIP}, {FLIP}, {TRAIN}]", "cards.A.front[1].no: cannot be reached"),
        ('chart.first = [{ action = "pass" }, { action = "event" }]', "chart.first[1]: cannot be reached"),
        ('chart.second = [{ test = "trail > 2", action = "event" }]', "chart.second: dead end"),
    ],
)
def test_check_names_the_place_and_the_fault(run, tmp_path, text, fault):
    ran = run("pack", "check", overlay(tmp_path, text))
    assert ran.status == 2
    assert fault in ran.err


def test_a_test_may_be_repeated_after_a_roll_or_an_action(run, tmp_path):
    roll = '{ test = "1d6 > 2", no = "flip" }'
    text = f'cards.A.front = [{roll}, {roll}, {FLIP}, {{ special = "advise" }}, {FLIP}, {TRAIN}]'
    assert run("pack", "check", overlay(tmp_path, text)).status == 0


def test_check_lists_every_missing_column_and_rating(run, whole_pack):
    def forget(data):
        del data["ratings"]["41"]["vc"], data["ratings"]["7"], data["events"]["8"]
        del data["columns"]["all"]["give_up"]
        data["columns"]["us"]["give_up"] = []

    ran = run("pack", "check", whole_pack(forget))
    assert ran.status == 2
    for fault in (
        "ratings.41: missing: Bombing Pause has no rating for VC\n",
        "ratings.7: missing",
        "events.8.shaded: missing",
        "columns.nva.give_up: missing",
    ):
        assert fault in ran.err
    assert "columns.us" not in ran.err


def test_show_draws_every_card_and_table(run, tmp_path):
    page = tmp_path / "page.html"
    assert run("pack", "show", "trung", "--out", page).status == 0
    text = page.read_text(encoding="utf-8")
    assert text.count('<div class="card"') == len(pack().cards)
    for words in ("Flip the card", "Shift Support", "41 Bombing Pause", "Move priorities", "First to act"):
        assert words in text


def test_a_copy_starts_as_the_original_and_a_new_game_can_use_it(run, home):
    assert run("pack", "copy", "trung", "house").status == 0
    assert run("pack", "check", "house").status == 0
    path = home / "packs" / "house.toml"
    head, _, examples = path.read_text(encoding="utf-8").partition("# [")
    edited = head + "[" + examples.replace("# ", "").replace("activation = 3", "activation = 5")
    path.write_text(edited, encoding="utf-8")

    store = Store(home)
    table = new_game(
        store, user_shelf(), "game", installed_games()["fitl"], {"scenario": "short"}, pack="house"
    )
    assert table.pack.cards["A"].activation.text == "5"
    assert table.pack.ratings == pack().ratings
    store.close()

    for name in ("house", "HOUSE", "trung", "../house", path):
        assert run("pack", "copy", "trung", name).status == 2
    assert path.read_text(encoding="utf-8") == edited


def test_a_pack_from_elsewhere_is_copied_whole(run, tmp_path):
    source = overlay(tmp_path, "cards.A.activation = 6")
    assert run("pack", "copy", source, "mine").status == 0
    source.unlink()
    assert user_shelf().pack(installed_games()["fitl"], "mine").cards["A"].activation.text == "6"


@pytest.mark.parametrize("name", [b"", b'name = ""'])
@pytest.mark.parametrize(("pack", "file"), [("house.toml", "house.toml"), ("house", "house/pack.toml")])
def test_an_overlay_with_no_name_goes_by_that_of_its_file_or_folder(run, tmp_path, pack, file, name):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_bytes(b'format = 1\rextends = "TRUNG"\r' + name)
    assert run("pack", "check", tmp_path / pack).out.startswith("house: no faults in 24 cards")
