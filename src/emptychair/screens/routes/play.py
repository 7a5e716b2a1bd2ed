"""The game screen, and the taps that move a game on."""

from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from emptychair.core.questions import EVENT_CARD, Pick, Question
from emptychair.screens.agenda import for_a_table, for_the_screen
from emptychair.screens.board import Marks, marks_of
from emptychair.screens.chart import margin_chart
from emptychair.screens.exchange import Response
from emptychair.screens.forms import answers_from, move_from
from emptychair.screens.lesson import lesson_page
from emptychair.screens.offers import Offers, is_on_the_board
from emptychair.screens.practice import marked
from emptychair.screens.rendering import render_game
from emptychair.screens.router import Router, Visit
from emptychair.screens.site import to_game
from emptychair.table.dice import answer_with_faces, sure_throws
from emptychair.table.guided import relied_on
from emptychair.table.lesson import note_for
from emptychair.table.overruling import overrules_in

router = Router("/games/{#game}")

_MOST_LIT = 4


@router.get("")
def play(visit: Visit) -> Response:
    table = visit.table
    view, turn = table.view(), table.store.turn(table.saved, table.saved.head)
    first, question = view.opening, view.question
    glance = table.tabletop.glance(first.snapshot, table.pack) if first else table.glance()
    has_gone_on = question is not None and ("on" in visit.query or "pad" in visit.query)
    agenda = (
        for_a_table(table, has_gone_on=has_gone_on) if glance.has_table else for_the_screen(table, glance)
    )
    question = None if agenda.comes_first else question
    offers = Offers(question, glance, visit.query) if is_on_the_board(question) else None
    throws = sure_throws(table) if question else []
    is_over, is_to_read = view.step.kind == "over", bool(question and question.is_read_off)
    told = agenda.log.marks(glance) if agenda.log and not view.so_far else marks_of(agenda.lit)
    # Whether to play a card out of turn is weighed as an action is, with the whole board in sight.
    may_cut_in = bool(agenda.log and first and not (offers or is_to_read))
    is_choosing = question is not None and (question.purpose == "action" or may_cut_in)
    marks = (
        offers.marks if offers else _as_background(told) if is_choosing else _with_question(told, question)
    )
    lesson = lesson_page(table, visit.query) if glance.is_lesson else None
    if lesson and not (offers and offers.sheet):
        marks = lesson.pointing(marks)
    start, relied = relied_on(table) if any(space.facts for space in glance.spaces) else (view.turn, set())
    return render_game(
        "play.html",
        table,
        marks,
        glance,
        is_present=True,
        report=view.so_far or table.report(view.turn),
        agenda=agenda,
        gains=agenda.log.scores if agenda.log and not view.so_far else {},
        is_choosing=is_choosing,
        repair_news=visit.site.repair_news(table),
        coming=first and first.report,
        turn=turn,
        offers=offers,
        question=question and question.to_json(),
        is_to_read=is_to_read,
        earlier_answer=table.earlier_answer() if is_to_read else None,
        specials=table.tabletop.special_activities,
        shows_pad=question is not None and question.purpose == EVENT_CARD,
        throws=throws if sum(throw.dice for throw in throws) > 1 else [],
        relied=relied,
        before=relied and table.glance(start),
        overrules={} if view.so_far else overrules_in(table, view.turn),
        marked=marked(table) if glance.is_practice else None,
        lesson=lesson,
        is_over=is_over,
        chart=is_over and margin_chart(table),
    )


@router.get("/revision")
def revision(visit: Visit) -> Response:
    """Open pages ask for this, to notice a move made elsewhere."""
    table = visit.table
    ticked = (id for id, state, _ in table.store.lines(table.saved) if state == "ticked")
    return Response(" ".join(map(str, [table.saved.revision, *ticked])), media_type="text/plain")


@router.post("/tick")
def tick(visit: Visit) -> Response:
    """A line means the same on every screen, so a tick needs no revision."""
    visit.table.ledger.tick([visit.form.number("line", "the line")], is_done=visit.form.is_on("done"))
    return Response(media_type="text/plain")


@router.get("/standing")
def standing(visit: Visit) -> Response:
    return render_game("standing.html", visit.table)


@router.get("/spaces")
def spaces(visit: Visit) -> Response:
    return render_game("spaces.html", visit.table, only=visit.query.get("faction"))


@router.post("/go")
def go(visit: Visit) -> Response:
    table = visit.unchanged_table()
    if visit.form.is_on("until_asked"):
        table.go_until_asked(partial(note_for, table) if table.glance().is_lesson else None)
    else:
        table.go()
    return to_game(table)


@router.post("/answer")
def answer(visit: Visit) -> Response:
    table = visit.unchanged_table()
    table.answer(*answers_from(visit.form, table.view().question), as_a_tap=True)
    return to_game(table)


@router.post("/roll")
def roll(visit: Visit) -> Response:
    table, form = visit.unchanged_table(), visit.form
    dice = sum(name.startswith("die.") for name in form)
    answer_with_faces(table, [form.number(f"die.{index}", "each die") for index in range(dice)])
    return to_game(table)


@router.post("/answer-again")
def answer_again(visit: Visit) -> Response:
    table = visit.unchanged_table()
    if earlier := table.earlier_answer():
        table.answer(earlier.answer)
    return to_game(table)


@router.post("/move")
def move(visit: Visit) -> Response:
    table = visit.unchanged_table()
    table.move(move := move_from(visit.form))
    # More pieces often follow to the same place, so the next screen keeps it in mind.
    return to_game(table, f"?{urlencode({'to': move.destination})}" if table.view().so_far else "")


def _as_background(marks: Marks) -> Marks:
    """A player who is choosing needs to see the whole board, which many outlines would hide."""
    return replace(marks, zooms=False, lit=marks.lit if len(marks.lit) <= _MOST_LIT else (), needs_room=True)


def _with_question(marks: Marks, question: Question | None) -> Marks:
    if isinstance(question, Pick) and (
        legal := [choice.id for choice in question.choices if choice.is_space]
    ):
        return replace(marks, legal=tuple(legal))
    return replace(marks, lit=(question.space,)) if question and question.space else marks
