"""The coach and the bots' levels, in the terminal."""

from functools import partial

from emptychair.ahead.coach import IN_POINTS
from emptychair.bot.play.plans import LEVELS
from emptychair.cli.terminal.names import one_of
from emptychair.cli.terminal.positions import factions
from emptychair.cli.terminal.session import Session
from emptychair.cli.text import labelled
from emptychair.core.errors import UserError
from emptychair.core.reading import Json
from emptychair.core.view import LEVEL_FIELDS, put
from emptychair.games.registry import coach_of

_BARS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 60


def set_level(session: Session, text: str) -> None:
    fields = {field.id: field for field in session.glance.form.get(LEVEL_FIELDS, ())}
    *who, word = text.split() or [""]
    if not word:
        session.console.lines(line for one in fields.values() for line in labelled(one.label, one.text, 12))
        return
    level, correction = one_of(word, [(level, [level]) for level in LEVELS], "level"), Json()
    for faction in [one_of(name, factions(session.glance), "faction") for name in who]:
        if faction.is_player:
            raise UserError(f"{faction.name} is played by a person, so it has no level")
        put(correction, fields[faction.id].path, level)
    for field in () if who else fields.values():
        put(correction, field.path, level)
    session.correct(correction)


def show_replies(session: Session, _: str) -> None:
    from emptychair.ahead.replies import ASSUMES

    table, console = session.table, session.console
    if not (replies := coach_of(table.game).replies(table.snapshot(table.saved.head), table.pack)):
        raise UserError("no bot plays in this game")
    for reply in replies:
        console.heading(f"{reply.option} ({reply.samples} samples)")
        for text, share in reply.shares:
            console.lines(labelled(reply.in_words(share), text, 10))
    _footnote(session, ASSUMES)


def show_threats(session: Session, _: str) -> None:
    from emptychair.table.review import own_chances

    table, console = session.table, session.console
    threats = coach_of(table.game).threats(table.snapshot(table.saved.head), table.pack)
    console.heading("Threats" if threats else "The coach sees no threat.")
    for threat in threats:
        console.say(threat.text, 1)
    if chance := own_chances(table):
        console.say(chance, 1)
    _footnote(session, "It gave each rival one turn on the board as it stands.")


def show_hint(session: Session, text: str) -> None:
    from emptychair.table.hints import hint_now, play_hint

    table, console = session.table, session.console
    word = one_of(text, [(word, [word]) for word in ("more", "play")], "word after hint") if text else ""
    if word == "play":
        session.advance(partial(play_hint, table))
        return
    hint = hint_now(table)
    console.heading(hint.reason)
    if hint.cost:
        console.say(f"The price: {hint.cost}", 1)
    console.say(" · ".join(filter(None, [hint.advice, hint.example.headline])), 1)
    dice = " It rests on dice, so it may come out otherwise." if hint.has_dice else ""
    if remark := (hint.comparison + dice).strip():
        console.say(remark, 1)
    if is_listed := word or not hint.example.headline:
        console.changes(hint.example.changes)
    console.say(
        "To play it, type: hint play" + ("" if is_listed else ". For each change: hint more"), 1, "dim"
    )
    _footnote(session, IN_POINTS)


def show_review(session: Session, _: str) -> None:
    from emptychair.table.review import graded, review, summary, worst_first

    found, console, names = review(session.table), session.console, session.glance.names
    if not found.turns:
        raise UserError("no card has been played yet")
    width, last = min(_CHART_WIDTH, len(found.chances)), len(found.chances) - 1
    rows = [found.chances[column * last // max(1, width - 1)] for column in range(width)]
    console.heading(f"Who was ahead, from turn {found.turns[0].id} to turn {found.turns[-1].id}")
    width = max(len(names[id]) for id in rows[-1]) + 2
    for id in rows[-1]:
        bars = "".join(_BARS[round(row[id] * (len(_BARS) - 1))] for row in rows)
        console.lines([f"  {names[id]:<{width}}{bars}"])
    if grades := list(graded(session.table, found.own_turns)):
        console.heading("Your choices")
        console.say(summary(grades), 1)
    for turn, back_to, grade in worst_first(grades):
        console.say(f"{grade.verdict} in turn {turn.id} · {turn.headline}", 1)
        console.say(f"{grade.remark} {grade.luck_in_words}".strip(), 2)
        console.say(f"To see that move, type: goto {back_to}, and then: hint", 2, "dim")
    for held, swings in found.swings.items():
        if swings:
            console.heading(f"What the others did to {' and '.join(names[id] for id in names if id in held)}")
        for swing in swings:
            console.say(f"{swing.in_words} · {swing.turn.headline}", 1)
            console.say(f"To replay your turn before it, type: goto {swing.back_to}", 2, "dim")
    _footnote(session, IN_POINTS)


def _footnote(session: Session, text: str) -> None:
    table = session.table
    stand_ins = coach_of(table.game).stand_ins(table.snapshot(table.saved.head), table.pack)
    session.console.heading(f"{stand_ins} {text}".strip(), "dim")
