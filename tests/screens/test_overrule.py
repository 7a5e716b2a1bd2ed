"""“My card says otherwise” and practice, as the screens offer them."""

import re
from html import unescape

from support.sittings import play_until

from emptychair.table.overruling import decisions_of


def link(page, id):
    return unescape(re.search(rf'id="{id}" href="([^"]+)"', page)[1])


def first_operation(visitor, game):
    """Play until a bot has drawn a card and picked a space by a column. Gives the turn and that space."""
    table = visitor.site.table(int(game.rpartition("/")[2]))
    while True:
        visitor.tap(game, "go")
        table.refresh()
        trace = table.trace(table.saved.head)
        picks = [one for one in trace if one.kind == "pick" and one.rows and one.runner_up]
        if picks and any(one.kind == "bot_card" for one in trace):
            return table, picks[-1]


def test_from_why_to_another_space_to_the_list_the_history_and_the_editor(visitor, game):
    table, pick = first_operation(visitor, game)
    turn, names = table.saved.head, table.glance().names
    why = visitor.get(f"{game}/turns/{turn}/why?space={pick.space}").body
    choosing = visitor.get(link(why, "overrule")).body
    assert f"<strong>{names[pick.space]}</strong>" in choosing
    assert f'value="{pick.runner_up}"' in choosing

    at = re.search(r'name="at" value="(\d+)"', choosing)[1]
    shown = visitor.tap(game, f"turns/{turn}/overrule", at=at, choice=pick.runner_up)
    assert f"Overruled: {names[pick.runner_up]}, not {names[pick.space]}" in shown
    assert visitor.get(f"{game}/history").body.count('class="overruled"') == 1
    assert "your choice" in visitor.get(f"{game}/turns/{turn + 1}/why?space={pick.runner_up}").body

    record = re.search(r'name="record" value="(\d+)">Make it last', shown)[1]
    row = next(row.text for row in pick.rows if pick.runner_up not in row.left)
    assert row in shown
    assert "<textarea" in visitor.tap(game, f"turns/{turn + 1}/lasting", record=record)
    table.refresh()
    assert table.saved.pack == "my-trung"


def test_every_decision_of_a_turn_is_listed_and_opens(visitor, game):
    table, _ = first_operation(visitor, game)
    listed = visitor.get(f"{game}/turns/{table.saved.head}/overrule").body
    addresses = re.findall(r'href="([^"]+overrule\?at=\d+)"', listed)
    assert "which action?" in listed
    assert "Which bot card" in listed
    for address in addresses[:4]:
        assert 'name="choice"' in visitor.get(address).body


def test_practice_says_wrong_and_what_the_bot_has(visitor, game):
    table, _ = first_operation(visitor, game)
    table.undo("turn")
    visitor.tap(game, "settings", **{"components.practice": "true"})
    assert "which action?" in visitor.tap(game, "go")
    visitor.tap(game, "answer", answer="pass")
    assert visitor.words(game, "mark").startswith("Wrong: you said Pass, and the bot has Operation")
    assert "0 of 1 right" in visitor.words(game, "practice")


def test_a_bot_of_a_guided_game_can_be_overruled_too(visitor, guided_game):
    table = visitor.site.table(int(guided_game.rpartition("/")[2]))
    play_until(table, lambda view: not view.so_far and len(decisions_of(table, view.turn)) > 1)
    turn = table.saved.head
    listed = visitor.get(link(visitor.get(guided_game).body, "overrule")).body
    assert 'value="pass"' in visitor.get(re.search(r'href="([^"]+overrule\?at=0)"', listed)[1]).body
    assert "You overruled the bot: Pass" in visitor.tap(
        guided_game, f"turns/{turn}/overrule", at=0, choice="pass"
    )


def test_a_guided_game_can_be_practised_too(visitor, guided_game):
    table = visitor.site.table(int(guided_game.rpartition("/")[2]))
    table.correct({"components": {"practice": True}})
    play_until(table, lambda view: view.question and view.question.purpose == "practice")
    visitor.tap(guided_game, "answer", answer=table.view().question.choices[0].id)
    assert "of 1 right" in visitor.words(guided_game, "practice")
