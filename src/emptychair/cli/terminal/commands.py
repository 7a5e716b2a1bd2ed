"""What can be typed at any prompt, besides an answer."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from emptychair.bot.play.short_reasons import about_spaces, short_reasons
from emptychair.cli.terminal.answers import why_missing
from emptychair.cli.terminal.coach import set_level, show_hint, show_replies, show_review, show_threats
from emptychair.cli.terminal.corrections import EXAMPLES, Draft, fact_typed, fields_of, short_name
from emptychair.cli.terminal.menu import how_to_answer
from emptychair.cli.terminal.names import closest, fold, one_of, whole_number
from emptychair.cli.terminal.positions import contents, factions, places, show_pieces, show_status
from emptychair.cli.terminal.session import Session
from emptychair.cli.text import labelled, reason_lines
from emptychair.core.errors import UserError, quoted
from emptychair.core.questions import Pick
from emptychair.core.released_names import ROUND
from emptychair.core.report import Report
from emptychair.core.view import LEVEL_FIELDS, PositionView
from emptychair.table import check
from emptychair.table.log import game_log
from emptychair.table.progress import Reach
from emptychair.table.saves.store import Turn
from emptychair.table.stories import log_entries

if TYPE_CHECKING:
    from emptychair.handbook.topics import Topic

_RECENT_TURNS = 15


class Command(NamedTuple):
    usage: str
    summary: str
    run: Callable[[Session, str], None]
    needs: Callable[[PositionView], object] = bool
    """What the game must have."""


def commands_for(glance: PositionView) -> dict[str, Command]:
    return {name: command for name, command in COMMANDS.items() if command.needs(glance)}


def _why(session: Session, text: str) -> None:
    """In short, and then with "more" in full.

    A name is a closed option if one is waiting, or else a space.
    """
    table, view, glance = session.table, session.table.view(), session.glance
    words = [word for word in text.split() if word.lower() not in ("more", "not")]
    is_in_full, text = "more" in fold(text).split(), " ".join(words)
    missing = [choice.id for choice in view.question.ruled_out] if isinstance(view.question, Pick) else []
    is_turn = bool(re.fullmatch(r"(turn )?[0-9]+", fold(text))) and text not in missing
    is_space = bool(text and not is_turn and closest(text, places(glance)))
    if text and not is_turn and (not is_space or any(map(glance.space, missing))):
        session.console.say(why_missing(text, view.question, glance))
        return
    played = session.history().played
    entries = log_entries(played, {turn.id: turn for turn in played}, glance.factions)
    turns = [
        one.turn.id for one in entries if one.turn.kind in ("bot", "player", ROUND) and not one.is_players
    ]
    if not is_turn and view.so_far and view.step.kind in ("bot", ROUND) and view.so_far.reasons:
        report, trace = view.so_far, view.trace
    elif is_turn or turns:
        turn = _turn_number(text) if is_turn else turns[-1]
        report, trace = table.report(turn), table.trace(turn)
    else:
        raise UserError("no bot has acted yet")
    session.console.heading(f"Why · {report.headline}")
    said = short_reasons(trace, glance.names, [space.id for space in glance.spaces])
    if text and not is_turn:
        space = one_of(text, places(glance), "space").id
        said = about_spaces([space], trace, glance.names)
    for because in said:
        session.console.say(because.text, 1)
    if said and glance.boxes and not is_in_full:
        session.console.say("For every test and row, type: why more", 1, "dim")
    else:
        session.console.lines(
            list(reason_lines(report.reasons)) or ["  No bot decided anything in this turn."]
        )


def _show(session: Session, text: str) -> None:
    view = session.table.view()
    if view.so_far and not text:
        _report(session, "So far · ", view.so_far)
    else:
        turn = _turn_number(text) if text else view.turn
        _report(session, f"Turn {turn} · ", session.table.report(turn))


def _look(session: Session, text: str) -> None:
    number, _, which = re.sub(r"(?i)^turn\s+", "", text).partition(" ")
    turn = _turn_number(number)
    glance = session.table.glance(turn)
    session.console.heading(f"Looking back at turn {turn}: {session.table.report(turn).headline}")
    if which:
        show_pieces(session.console, glance, re.sub(r"(?i)^pieces\s*", "", which))
    else:
        show_status(session.console, glance)


def _history(session: Session, text: str) -> None:
    lines, console = session.history(), session.console

    by_id = {turn.id: turn for turn in session.table.store.turns(session.table.saved)}

    def listed(title: str, turns: list[Turn]) -> None:
        if turns:
            console.heading(title)
        for turn, _, scores in log_entries(turns, by_id, session.glance.factions):
            gains = ", ".join(f"{session.glance.faction(id).name} {by:+}" for id, by in scores.items())
            console.lines(
                labelled(f"{turn.id:>4}", f"{turn.headline} ({gains})" if gains else turn.headline, 4)
            )

    is_cut = not text and len(lines.played) > _RECENT_TURNS
    recent = lines.played[-_RECENT_TURNS:] if is_cut else lines.played
    listed("The latest turns ('history all' lists the rest)" if is_cut else "Turns played", recent)
    listed("Undone ('redo' brings them back)", lines.ahead)
    for fork, turns in lines.branches:
        listed(f"A branch of {len(turns)} after turn {fork.id} ends at ('goto N' goes there)", turns[-1:])


def _check(session: Session, _: str) -> None:
    if not session.glance.has_table:
        raise UserError("this game is played on the screen alone, so it has no table to check")
    session.tell_what_is_counted()
    glance = session.table.glance_on_table()
    if spots := check.spots(session.table):
        session.console.lines(line for spot in spots for line in labelled(spot.name, contents(spot), 18))
        if session.console.confirm("Do these spaces match the table?"):
            session.console.say("The table is in step.")
            return
    totals = check.totals(glance)
    session.console.changes(totals.changes)
    if not spots and session.console.confirm(totals.headline):
        session.console.say("The table is in step.")
    else:
        _report(session, "", check.by_space(glance))
        session.console.heading("Put the table right, or correct the app: 'help fix' shows how.", "")


def _log(session: Session, text: str) -> None:
    log = game_log(session.table)
    if not text:
        for line in log.splitlines():
            session.console.say(line.lstrip(), (len(line) - len(line.lstrip())) // 2)
        return
    try:
        path = Path(text.strip("\"'")).expanduser()
        with path.open("x", encoding="utf-8") as file:
            file.write(log)
    except FileExistsError:
        raise UserError(f"the file {quoted(text)} exists already; choose another name") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise UserError(f"cannot write {quoted(text)}: {getattr(error, 'strerror', error)}") from None
    session.console.say(f"The log is in {path}")


def _undo(session: Session, text: str) -> None:
    table = session.table
    session.jump(_repeated(table.undo, lambda: table.view().can_undo, text), "Undone")


def _redo(session: Session, text: str) -> None:
    table = session.table
    session.jump(_repeated(table.redo, lambda: table.view().can_redo, text), "Redone")


def _repeated(step: Callable[[Reach], object], is_open: Callable[[], bool], text: str) -> Callable[[], None]:
    """A bare number counts turns."""
    match = re.fullmatch(r"([0-9]{0,4})\s*(.*)", text)
    assert match
    times = int(match[1] or 1)
    reaches: list[tuple[Reach, list[str]]] = [
        ("answer", ["answer", "answers"]),
        ("special", ["special", "special activity", "sa"]),
        ("turn", ["turn", "turns"]),
    ]
    reach = one_of(match[2] or ("turn" if match[1] else "answer"), reaches, "thing to take back")

    def run() -> None:
        for done in range(min(times, 1) if reach == "special" else times):
            if done and not is_open():
                return
            step(reach)

    return run


def _go_to(session: Session, text: str) -> None:
    turn = _turn_number(text)
    session.jump(lambda: session.table.go_to(turn), f"Moved to turn {turn}")


def _fix(session: Session, text: str) -> None:
    table, console = session.table, session.console
    on_table = table.ledger.on_table()
    glance = table.tabletop.glance(on_table, table.pack)
    fields, fixes = fields_of(glance), [fix for lot in glance.fixes.values() for fix in lot]
    if fixes and text:
        session.correct(one_of(text, [(fix.correction, fix.typed) for fix in fixes], "correction"))
        return
    if fixes:
        console.lines(line for fix in fixes for line in labelled(f"fix {fix.typed[0]}", fix.label, 38))
        return
    if not text:
        session.tell_what_is_counted()
        console.heading("Settings, for 'fix SETTING VALUE'. 'help fix' shows the other corrections.")
        for field in fields:
            if field.value is not None and not field.asked:
                console.lines(labelled(short_name(field), field.text, 18))
        return
    draft = Draft(glance, table.tabletop.position(on_table))
    draft.read(text)
    for field, prompt in draft.unanswered():
        offer = "" if field.value is None else f" Enter keeps {field.value}, where it last stood."
        console.say(prompt + offer, style="bold yellow")
        if reply := console.read(hint="Type a number."):
            draft.fill(field, reply)
    session.correct(draft.correction)


def _set(session: Session, text: str) -> None:
    session.correct(fact_typed(text, session.glance))


def _run(session: Session, text: str) -> None:
    _fix(session, f"{one_of(text, factions(session.glance), 'faction').id} run")


def _aid(session: Session, text: str) -> None:
    from emptychair.handbook.topics import OPERATIONS, SPECIALS

    glance, view = session.glance, session.table.view()
    faction = (
        one_of(text, factions(glance), "faction").id if text else view.step.faction or glance.factions[0].id
    )
    for topic in session.table.handbook().topics():
        if topic.section in (OPERATIONS, SPECIALS) and faction in topic.factions:
            _say_topic(session, topic)


def _lookup(session: Session, text: str) -> None:
    from emptychair.handbook.search import search

    found = search(session.table.handbook().topics(), text)
    if not found:
        raise UserError("Nothing has those words. Try one word from the board or a card.")
    _say_topic(session, found[0].topic)
    if others := [one.topic.title for one in found[1:6]]:
        session.console.say(f"See also: {'; '.join(others)}")


def _say_topic(session: Session, topic: "Topic") -> None:
    session.console.say(f"{topic.title} ({topic.caption})" if topic.caption else topic.title, style="bold")
    for part in topic.parts:
        if lines := list(part.lines()):
            first = f"{part.heading}: {lines[0]}" if part.heading else lines[0]
            for line in (first, *lines[1:]):
                session.console.say(line, 1)


def _use(session: Session, text: str) -> None:
    source, _, part = text.partition(" ")
    parts = [
        ("events", ["events", "event deck"]),
        ("bot_deck", ["bot deck", "bot cards"]),
        ("dice", ["dice"]),
        ("board", ["board", "table"]),
    ]
    if not part:
        raise UserError("type it like this: use real dice, use virtual events, use real bot deck")
    chosen = one_of(source, [("real", ["real"]), ("virtual", ["virtual"])], "kind")
    session.correct({"components": {one_of(part, parts, "component"): chosen}})


def _help(session: Session, text: str) -> None:
    console, question, offered = session.console, session.table.view().question, commands_for(session.glance)
    if text:
        command = one_of(text, [(command, [name]) for name, command in offered.items()], "command")
        console.heading(command.usage)
        console.say(command.summary, 1)
        if command.run is _fix and session.glance.fixes:
            _fix(session, "")
        for usage, summary in EXAMPLES if command.run is _fix and session.glance.form else ():
            console.lines(labelled(usage, summary, 38))
        return
    console.heading("Now")
    console.say(how_to_answer(question) if question else "Press Enter to take the next step.", 1)
    console.say("Tab completes a name. Up brings back a line. A ';' joins several answers.", 1)
    console.heading("At any prompt")
    for command in offered.values():
        looks_ahead = command.run in (_odds, show_replies, show_threats, show_hint, show_review)
        if session.table.game.simulator or not looks_ahead:
            console.lines(labelled(command.usage, command.summary, 25))


def _odds(session: Session, _: str) -> None:
    from emptychair.cli.odds import show_odds

    show_odds(session.table)


def _quit(session: Session, _: str) -> None:
    raise EOFError


def _report(session: Session, label: str, report: Report) -> None:
    session.console.heading(label + report.headline)
    session.console.changes(report.changes)


def _turn_number(text: str) -> int:
    if (number := whole_number(fold(text).removeprefix("turn"))) is None or "-" in text:
        raise UserError("give a turn's number; 'history' lists them")
    return number


COMMANDS = {
    "why": Command(
        "why [more] [TURN | NAME]",
        "A bot's reasons (also the ? key), or why a space or an option is out.",
        _why,
    ),
    "status": Command(
        "status", "Scores, tracks, eligibility, cards and effects.", lambda s, _: s.show_status()
    ),
    "pieces": Command(
        "pieces [SPACE | FACTION]",
        "The map, one space or one faction.",
        lambda session, text: show_pieces(session.console, session.glance, text),
    ),
    "show": Command("show [TURN]", "A turn's moves again. Turn 0 is the set-up.", _show),
    "check": Command("check", "Compare the table with the app.", _check, lambda glance: glance.boxes),
    "aid": Command(
        "aid [FACTION]", "What each Operation and Special Activity does.", _aid, lambda g: g.boxes
    ),
    "lookup": Command("lookup WORDS", "Look up a rule, a card, a score or a term.", _lookup),
    "odds": Command(
        "odds", "Each faction's chance to win. Ctrl-C stops early.", _odds, lambda glance: glance.boxes
    ),
    "predict": Command(
        "predict", "What the next bot will do after each of your options.", show_replies, lambda g: g.boxes
    ),
    "threats": Command(
        "threats", "Who could win soon, and what is in danger.", show_threats, lambda g: g.boxes
    ),
    "hint": Command("hint [more|play]", "A good move for you, and why.", show_hint, lambda g: g.boxes),
    "review": Command("review", "A grade for each of your turns.", show_review, lambda g: g.boxes),
    "level": Command(
        "level [FACTION] [LEVEL]",
        "Make a bot, or all of them, printed, sharp or expert.",
        set_level,
        lambda glance: LEVEL_FIELDS in glance.form,
    ),
    "history": Command("history [all]", "The turns so far, and other branches.", _history),
    "look": Command("look TURN [pieces | NAME]", "An earlier position, without going back.", _look),
    "undo": Command("undo [special | turn | N]", "Take back an answer, a Special Activity or turns.", _undo),
    "redo": Command("redo [turn | N]", "Bring back what was undone.", _redo),
    "goto": Command("goto TURN", "Stand after any turn, on any branch.", _go_to),
    "fix": Command("fix ...", "Correct the app. 'help fix' has examples.", _fix),
    "use": Command(
        "use real | virtual PART", "Change the dice, events, bot deck or board.", _use, lambda g: g.components
    ),
    "set": Command(
        "set [SPACE] FACT VALUE", "Keep a fact or a track. ? makes it unknown.", _set, lambda g: g.fixes
    ),
    "run": Command(
        "run FACTION", "Run a column or the move priorities outside a turn.", _run, lambda g: g.fixes
    ),
    "log": Command("log [FILE]", "The whole game as text.", _log),
    "help": Command("help [COMMAND]", "This list, or more on one command.", _help),
    "quit": Command("quit", "Leave. Every answer is saved already.", _quit),
}
