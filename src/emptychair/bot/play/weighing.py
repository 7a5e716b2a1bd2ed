"""Puts a look ahead into words."""

from collections.abc import Collection, Sequence

from emptychair.core.grammar import capitalised, counted
from emptychair.core.records import Option, Weighed

A_PASS, WITH = "a Pass", " with "


def worth(options: Sequence[Option], verb: str = "was") -> str:
    """How the first option compares with the second, by the percentages that are shown beside them."""
    if len(options) == 1:
        return f"There {verb} no other choice."
    best, second = options[:2]
    points = round(100 * best.chance) - round(100 * second.chance)
    gain = f"about {counted(points, 'point')}" if points else "less than a point"
    return f"That {verb} worth {gain} of winning chance more than {second.text}, the next best."


def why_taken(weighed: Weighed, name: str, done: Collection[str], *, is_first_choice: bool) -> str:
    """`done` has the activities that did anything, since the real dice may undo a part of the plan."""
    text = weighed.options[0].text
    if not is_first_choice:
        return f"{name} wanted {text}. That came to nothing, so it took the best choice left."
    deed = "passed" if text == A_PASS else f"took {text}"
    if (special := text.partition(WITH)[2]) and special not in done:
        return f"{name} chose {text}. {worth(weighed.options)} In the end, the {special} came to nothing."
    return f"{name} {deed}. {worth(weighed.options)}"


def valued(option: Option) -> str:
    return f"{capitalised(option.text)}: {option.chance:.0%} to win"
