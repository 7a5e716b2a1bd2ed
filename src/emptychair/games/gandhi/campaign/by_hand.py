"""A step of a Campaign Round that the owner plays on the table."""

from emptychair.core.grammar import counted
from emptychair.core.questions import Choice
from emptychair.core.records import Note, Told
from emptychair.games.gandhi.actions.base import Play
from emptychair.games.gandhi.board.pieces import CONGRESS, GANDHI
from emptychair.games.gandhi.board.state import PROGRAMME
from emptychair.rules.bot.by_hand import assist
from emptychair.rules.bot.decisions import Bot
from emptychair.rules.owner import ENTER_CHANGES

_DONE = Choice("done", "That is done", "and entered")


def take_over(play: Play, name: str, rule: str, faction: str, reason: str) -> None:
    state, reasons = play.state, [f"{reason}."] if reason else []
    if state.changes != play.changes_before:
        # What is entered in mid-step counts as before it, so the app would play over the owner's moves.
        play.is_unfinished = True
        ending = f"Finish {name} on the table by rule {rule}, and then correct the board"
        play.trace.add(Note(ending, is_news=True))
        play.trace.add(Told(None, "For you to do", " ".join([*reasons, ending])))
        return
    left = state.tracks[PROGRAMME] if name.endswith("Programme") else 0
    lines = [*reasons, f"Play this step on the table by rule {rule}, and enter what changed."]
    if left:
        lines.append(f"It may take {counted(left, 'space')}.")
    if name == "Imperialism" and state.count(GANDHI, state.map.jail):
        lines.append("Leave Gandhi in Jail. The app frees him next.")
    about, heading = f"round/{rule}/{faction}", f"Campaign Round: {name}"
    if faction and isinstance(bot := play.seat(faction), Bot):
        assist(bot, about, heading, lines, [_DONE], ("round", faction))
    else:
        play.owner.chore(f"by_hand/{about}", heading, lines, [_DONE], edits_board=ENTER_CHANGES)
    if left and faction == CONGRESS:
        state.add(PROGRAMME, -play.owner.count("programme", "How many spaces did Congress take?", 0, left))
    play.trace.add(Note(f"{name} was played on the table", is_news=True))
