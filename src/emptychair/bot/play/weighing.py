"""Puts a look ahead into words."""

from collections.abc import Collection, Sequence

from emptychair.core.grammar import capitalised, counted
from emptychair.core.records import Option, Weighed

A_PASS, WITH = "a Pass", " with "


def worth(options: Sequence[Option], verb: str = "was") -> str:
    """How the first option compares with the second."""
    if len(options) == 1:
        return f"There {verb} no other choice."
    best, second = options[:2]
    return f"That {verb} worth {_gap(best, second)} of winning chance more than {second.text}, the next best."


def why_taken(weighed: Weighed, name: str, done: Collection[str], *, is_first_choice: bool) -> str:
    """`done` has the activities that did anything, since the real dice may undo a part of the plan."""
    text = weighed.options[0].text
    if not is_first_choice:
        return f"{name} wanted {text}. That came to nothing, so it took the best choice left."
    deed = "passed" if text == A_PASS else f"took {text}"
    if (special := text.partition(WITH)[2]) and special not in done:
        return f"{name} chose {text}. {worth(weighed.options)} In the end, the {special} came to nothing."
    return f"{name} {deed}. {worth(weighed.options)}"


def valued(option: Option, best: Option) -> str:
    """The chances themselves suppose that the bot goes on looking ahead, so only their gaps are shown."""
    if option is best:
        return f"{capitalised(option.text)}: the best"
    return f"{capitalised(option.text)}: {_gap(best, option)} behind"


def _gap(best: Option, other: Option) -> str:
    points = round(100 * (best.chance - other.chance))
    return f"about {counted(points, 'point')}" if points else "less than a point"
