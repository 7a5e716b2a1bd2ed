"""Turns what a form sent into an answer or a correction."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import cast

from emptychair.core.errors import UserError
from emptychair.core.owner_questions import TYPED, CardTop, ReadOff, Several
from emptychair.core.questions import Amounts, Number, Pick, Question
from emptychair.core.reading import Json, parse_json, value_of
from emptychair.core.sequence import ACTIONS
from emptychair.core.view import Field, Form, PositionView, put
from emptychair.screens.exchange import Fields, whole_number
from emptychair.table.moves import Move

_MOST_AT_ONCE = 3
"""A space, what to do there, and how much."""


def answers_from(form: Fields, question: Question | None) -> list[object]:
    """One tap may answer several questions: as the list `answers`, or with a button named for a choice."""
    if "answers" in form:
        several = parse_json(form["answers"])
        if not (isinstance(several, list) and 0 < len(several) <= _MOST_AT_ONCE):
            raise UserError(f"a tap gives 1 to {_MOST_AT_ONCE} answers")
        return several
    if isinstance(question, CardTop) and "answer" not in form:
        marks = (_amounts(form, f"mark{index}", labels) for index, (_, labels) in enumerate(question.marks))
        return [*question.answers_for(form.get("order", "").split()), *marks]
    if isinstance(question, Amounts):
        amounts: list[object] = [_amounts(form, "amount", question.labels)]
        if isinstance(question, Several) and question.then and "has_then" in form:
            amounts.append(_amounts(form, "then", question.then[1]))
        return amounts
    for choice in question.choices if isinstance(question, Pick) else ():
        for following in choice.then:
            if form.get(f"after.{choice.id}") == following.id:
                return [choice.id, int(following.id) if isinstance(question, ReadOff) else following.id]
    given = form.get("answer", "")
    if isinstance(question, Number):
        return [value_of(given, "the answer")]
    if given == TYPED:
        return [TYPED + form.get("typed", "")]
    return [",".join(form.all("ticked")) if given == "!tie" and "ticked" in form else given]


def move_from(form: Fields) -> Move:
    """A button gives what the rest of its form leaves open, as a query."""
    form = Fields([*form.items(), *Fields.parse(form.get("with", "")).items()])
    pieces = {name[7:]: form.number(name, "a count") for name in form if name.startswith("amount.")}
    if pieces and not any(pieces.values()):
        raise UserError("choose at least one piece to move")
    return Move(form.get("from", ""), form.get("to", ""), pieces or None)


def _amounts(form: Fields, name: str, labels: dict[str, str]) -> dict[str, int]:
    return {id: whole_number(form.get(f"{name}.{id}") or "0", label) for id, label in labels.items()}


def facts_from(form: Fields, glance: PositionView) -> Json:
    """An empty field makes its fact unknown. `all.FACT` starts or stops keeping a fact everywhere."""
    correction: Json = {}
    for fact in chain(glance.tracks, *(space.facts for space in glance.spaces)):
        if (text := form.get(fact.path)) is not None:
            whole = form.get(f"all.{fact.id}")
            value = value_of(text, fact.label) if text else fact.least if whole == "start" else None
            put(correction, fact.path, None if whole == "stop" else value)
    return correction


def correction_from(form: Fields, groups: Form) -> Json:
    """Only what differs from the fields' present values. A button may bring a whole correction."""
    if "acted" in form and form["acted"] in ACTIONS:
        return differences(form, groups) | {"acted": form["acted"]}
    if "correction" in form and (whole := parse_json(form["correction"])):
        return cast(Json, whole)
    if not (correction := differences(form, groups)):
        raise UserError("nothing was changed")
    return correction


def filled_in(form: Fields, groups: Form) -> Form:
    return {
        title: [replace(field, value=_value(form, field)) for field in lot] for title, lot in groups.items()
    }


def values_from(form: Fields, fields: Sequence[Field]) -> Json:
    return {field.path: _value(form, field) for field in fields}


def differences(form: Fields, groups: Form) -> Json:
    correction: Json = {}
    for field in (field for fields in groups.values() for field in fields):
        if (value := _value(form, field)) != field.value:
            put(correction, field.path, value)
    return correction


def _value(form: Fields, field: Field) -> object:
    given = form.all(field.path)
    if field.kind == "some":
        # Order can matter, so what stays keeps its place.
        chosen = [_option(field, text) for text in dict.fromkeys(given)]
        kept = [value for value in field.value if value in chosen]
        return kept + [value for value in chosen if value not in kept]
    if not given or not given[0]:
        return field.value
    if field.kind == "text":
        return given[0]
    if field.kind == "one":
        return _option(field, given[0])
    if not field.least <= (number := whole_number(given[0], field.label)) <= field.most:
        raise UserError(f"{field.label} runs from {field.least} to {field.most}")
    return number


def _option(field: Field, text: str) -> object:
    given = parse_json(text)
    for value, _ in field.options:
        if value == given:
            return value
    raise UserError(f"{field.label}: that is not one of the options on offer")
