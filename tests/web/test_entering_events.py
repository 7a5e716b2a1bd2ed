"""Doing an Event once is entering it."""

from contextlib import closing

from support import stand_in
from support.gandhi_tables import lay_out, start, until_asked
from support.sittings import position_of
from web.harness import SHORT_PHONE, Server

from emptychair.games.shelf import Shelf
from emptychair.table.saves.store import Store

CARD = 7


def tap_choice(phone, words):
    phone.tap(f"#drawing button:text-is({words!r}) >> nth=-1")
    phone.page.wait_for_selector("#drawing:not([aria-busy])")


def test_an_event_of_two_clauses_is_carried_out_and_kept_in_14_taps_and_then_takes_one(device, tmp_path):
    with closing(Store(tmp_path)) as store, Server(tmp_path) as server:
        shelf, phone = Shelf(tmp_path / "packs"), device(SHORT_PHONE, at=server)
        position = {"card": CARD, "next_card": 8, "sequence": {"eligible": ["revolutionaries"]}}
        first = start(store, shelf, stand_in.lacking(CARD), players=[])
        first.correct({"position": position})
        phone.go_to(f"/games/{first.saved.id}")
        phone.tap("#go")
        phone.tap("#enter-it")
        for words in ("Place", "2", "Guerrillas", "Provinces", "without Raj Control", "And then…"):
            tap_choice(phone, words)
        for words in ("Track or Resources", "Restraint", "−1"):
            tap_choice(phone, words)
        phone.tap("#save")
        assert phone.taps <= 14
        assert "Guerrilla" in phone.text("#panel")
        assert "Restraint" in phone.text("#panel")

        second = start(store, shelf, name="second", players=[])
        second.correct({"position": position})
        phone.go_to(f"/games/{second.saved.id}")
        phone.tap("#go")
        first.refresh(), second.refresh()
        assert position_of(second)["spaces"] == position_of(first)["spaces"]
        assert position_of(second)["tracks"]["restraint"] == position_of(first)["tracks"]["restraint"] == 2


def test_a_missing_bot_card_has_its_steps_tapped_in_and_is_played_at_once(device, tmp_path):
    with closing(Store(tmp_path)) as store, Server(tmp_path) as server:
        table = lay_out(start(store, Shelf(tmp_path / "packs"), players=[]))
        table, phone = until_asked(table, "Read this side from the box"), device(SHORT_PHONE, at=server)
        name = next(one.name for one in table.glance().factions if one.id == table.view().step.faction)
        phone.go_to(f"/games/{table.saved.id}")
        phone.go_on().tap("#enter-it")
        phone.page.fill("textarea", f"Card A, {name}")
        phone.tap(f"[data-appends='{'Deploy' if name == 'Raj' else 'Rally'}:']")
        phone.page.wait_for_selector("#drawing:not([aria-busy]) .built-sentence")
        tap_choice(phone, "in each space")
        tap_choice(phone, "1")
        assert "max 1" in phone.page.input_value("textarea")
        phone.tap("#save")
        assert "Read this side from the box" not in phone.text("#panel")
        assert phone.page.url.partition("?")[0].endswith(f"/games/{table.saved.id}")
