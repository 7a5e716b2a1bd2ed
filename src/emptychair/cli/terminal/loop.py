"""`emptychair play`: read a line, act on it, and show what comes next."""

from functools import partial

from emptychair.bot.play.plans import LEVELS
from emptychair.cli.terminal.answers import is_numbered, names_a_choice, read_answers, read_move
from emptychair.cli.terminal.commands import COMMANDS, commands_for
from emptychair.cli.terminal.console import Console
from emptychair.cli.terminal.corrections import Draft, fields_of, short_name
from emptychair.cli.terminal.menu import suggestions
from emptychair.cli.terminal.names import NoMatchError, fold, one_of
from emptychair.cli.terminal.positions import factions, places
from emptychair.cli.terminal.saves import open_table, play_command
from emptychair.cli.terminal.session import Session
from emptychair.core.errors import UserError, quoted
from emptychair.core.owner_questions import ReadOff
from emptychair.core.questions import DIE, Pick, Question
from emptychair.core.view import PositionView
from emptychair.table.saves.store import DamagedTurnError, StaleError
from emptychair.table.transfer.repair import repair

_SYNONYMS = {"?": "why", "exit": "quit", "sheet": "pieces"}


def play_game(name: str | None) -> None:
    table, console = open_table(name), Console()
    session = Session(table, console)
    try:
        console.say(f"{table.saved.name}. Type help for the commands.", style="bold")
        if table.saved.head == 0 and session.glance.boxes and session.glance.has_table:
            console.say("For the set-up, type: show 0")
        session.resume()
        session.show_next()
        while True:
            _take_line(session)
    except (EOFError, KeyboardInterrupt):
        console.heading("Everything is saved. To go on:", "")
        console.lines([f"  {play_command(table.saved.name)}"])
    finally:
        table.store.close()


def _take_line(session: Session) -> None:
    table, console = session.table, session.console
    view, is_repeat = table.view(), False
    try:
        line = console.read(partial(_suggest, session), _hint(session))
        table.expect(view.revision)
        is_repeat = not line
        is_whole = not line or fold(line).startswith("fix")
        for part in [line] if is_whole else filter(str.strip, line.split(";")):
            _obey(session, part.strip())
    except StaleError:
        console.problem("The game has moved on in another window, so that was not played. It stands here:")
        table.refresh()
        session.resume()
    except DamagedTurnError as error:
        console.problem(repair(table) or str(error))
        session.resume()
    except UserError as error:
        console.problem(str(error))
        # If the game itself has gone, this ends the command.
        table.refresh()
        session.tell()
    if is_repeat or table.view().revision != view.revision:
        session.show_next()
    elif view.step.kind != "over":
        again = view.question.prompt.partition("\n")[0] if view.question else f"Enter: {view.step.label}"
        has_options = isinstance(view.question, Pick) and is_numbered(view.question)
        console.heading(f"{again} · Enter: the options" if has_options else again, "yellow")


def _obey(session: Session, line: str) -> None:
    view, offered = session.table.view(), commands_for(session.glance)
    word, _, rest = line.partition(" ")
    name = _SYNONYMS.get(word.lower(), word.lower())
    # A card may be called "Quit India".
    is_bare = name in offered and offered[name].usage == name
    is_title = isinstance(view.question, ReadOff) and view.question.typed and rest and is_bare
    is_answer = is_title or names_a_choice(line, view.question, session.glance)
    if not line:
        if not view.question and view.step.kind != "over":
            session.advance(session.table.go if session.glance.has_table else session.table.go_until_asked)
    elif fold(line) == "same" and (earlier := session.table.earlier_answer()):
        session.advance(partial(session.table.answer, earlier.answer))
    elif name in offered and not is_answer:
        COMMANDS[name].run(session, rest.strip())
    elif not view.question:
        commands = [(command, [name]) for name, command in offered.items()]
        try:
            command = one_of(word, commands, "command")
        except NoMatchError as error:
            raise UserError(f"{error}. No question is waiting; 'help' lists the commands.") from None
        command.run(session, rest.strip())
    elif move := read_move(line, view.question, session.glance):
        session.advance(partial(session.table.move, move))
    else:
        try:
            answers = read_answers(line, view.question, session.glance)
        except NoMatchError:
            if any(_fits(line, question, session.glance) for question in session.table.filled_in()):
                session.console.say("That was the only answer, so it is filled in already.", style="dim")
                return
            started = [command for full, command in offered.items() if full.startswith(name)]
            # A stray letter meant as an answer must not undo a move or leave the game.
            if len(started) != 1 or len(name) < 3:
                raise
            started[0].run(session, rest.strip())
            return
        for answer in answers:
            asked = session.table.view().question
            if not asked or (view.question.purpose == DIE and asked.purpose != DIE):
                raise UserError(f"{quoted(answer)} was not needed, so it was left out")
            session.advance(partial(session.table.answer, answer))


def _fits(line: str, question: Question, glance: PositionView) -> bool:
    try:
        return question.check(read_answers(line, question, glance)[0]) == question.only_answer()
    except UserError:
        return False


def _hint(session: Session) -> str:
    view = session.table.view()
    first = "Tab: options" if view.question else "history" if view.step.kind == "over" else "Enter: go on"
    return f"{first} · ?: why · undo · status · pieces · fix · help · quit"


def _suggest(session: Session, line: str) -> list[str]:
    glance, question = session.glance, session.table.view().question
    word, is_begun, _ = (
        (line if fold(line).startswith("fix") else line.rpartition(";")[2]).lstrip().partition(" ")
    )
    names = [names[0] for _, names in places(glance) + factions(glance)]
    match word.lower() if is_begun else "":
        case "why":
            return suggestions(question, glance, with_missing=True)
        case "pieces" | "look" | "run":
            return names
        case "set":
            return [*names, *(fact.label for fact in glance.facts)]
        case "fix" if glance.fixes:
            return [fix.typed[0] for lot in glance.fixes.values() for fix in lot]
        case "fix":
            settings = map(short_name, fields_of(glance))
            pieces = (field.label for fields in glance.spaces[0].form.values() for field in fields)
            return [*Draft(glance, {}).verbs, *settings, *names, *pieces]
        case "undo" | "redo":
            return ["answer", "special", "turn"]
        case "level":
            return [*LEVELS, *(names[0] for _, names in factions(glance))]
        case "use":
            return ["real", "virtual", "dice", "events", "bot deck"]
        case "help":
            return list(commands_for(glance))
    options = suggestions(question, glance)
    return options if options and not line.strip() else [*options, *commands_for(glance)]
