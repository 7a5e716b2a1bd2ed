"""The coach and the bots' levels, in the terminal."""

from emptychair.ahead.coach import FOR_BOTS
from emptychair.ahead.replies import ASSUMES
from emptychair.bot.play.plans import LEVELS
from emptychair.bot.play.weighing import valued
from emptychair.cli.terminal.names import one_of
from emptychair.cli.terminal.positions import factions
from emptychair.cli.terminal.session import Session
from emptychair.cli.text import labelled
from emptychair.core.errors import UserError
from emptychair.core.reading import Json
from emptychair.core.view import LEVEL_FIELDS, put
from emptychair.games.registry import coach_of
from emptychair.table.review import review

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
    table, console = session.table, session.console
    if not (replies := coach_of(table.game).replies(table.snapshot(table.saved.head), table.pack)):
        raise UserError("no bot plays in this game")
    for reply in replies:
        console.heading(f"{reply.option} ({reply.samples} samples)")
        console.lines(line for text, share in reply.shares for line in labelled(f"{share:4.0%}", text, 4))
    console.heading(ASSUMES, "dim")


def show_hint(session: Session, text: str) -> None:
    table, console = session.table, session.console
    hint = coach_of(table.game).hint(table.snapshot(table.saved.head), table.pack)
    console.heading(hint.advice)
    console.say(hint.reason, 1)
    for option in hint.options:
        console.say(valued(option), 2)
    console.say(f"One way to play it, with made-up dice · {hint.example.headline}", 1)
    if text:
        console.changes(hint.example.changes)
    else:
        console.say("For what that would change, type: hint more", 1, "dim")
    console.say(FOR_BOTS, 1, "dim")


def show_review(session: Session, _: str) -> None:
    found, console, names = review(session.table), session.console, session.glance.names
    if not found.turns:
        raise UserError("no card has been played yet")
    width, last = min(_CHART_WIDTH, len(found.chances)), len(found.chances) - 1
    rows = [found.chances[column * last // max(1, width - 1)] for column in range(width)]
    console.heading(f"Chances to win, from turn {found.turns[0].id} to turn {found.turns[-1].id}")
    for id, chance in rows[-1].items():
        bars = "".join(_BARS[round(row[id] * (len(_BARS) - 1))] for row in rows)
        console.lines([f"  {names[id]:<6}{bars} {chance:4.0%}"])
    for held, swings in found.swings.items():
        if swings:
            console.heading(
                f"Where the chance of {' and '.join(names[id] for id in names if id in held)} moved most"
            )
        for swing in swings:
            console.say(f"From {swing.before:.0%} to {swing.after:.0%} · {swing.turn.headline}", 1)
            console.say(
                f"To {'play it again' if swing.is_own else 'replay your turn before it'}, type: goto"
                f" {swing.back_to}",
                2,
                "dim",
            )
    console.heading(FOR_BOTS, "dim")
