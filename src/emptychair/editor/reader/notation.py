"""Writes an expression for the editor's text boxes, in the short form that the reader reads back.

This is only for typing over. Wherever the app explains an expression, `bot/language/wording.py` does it.
"""

from emptychair.bot.language.syntax import Node
from emptychair.bot.language.vocabulary import Vocabulary

_COMPARED = {"<": "below", "<=": "at most", ">": "above", ">=": "at least", "==": "exactly", "!=": "not"}
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_FORMS = {
    "+": "{} + {}",
    "-": "{} − {}",
    "*": "{} × {}",
    "min": "the lesser of {} and {}",
    "max": "the greater of {} and {}",
    "if": "{1} if {0}, otherwise {2}",
    "any": "some space has {}",
    "count": "number of spaces with {}",
    "total": "{} in all spaces together",
    "highest": "{} in any one space",
    "adjacent_any": "a neighbour has {}",
    "adjacent_count": "number of neighbours with {}",
    "adjacent_total": "{} in all neighbours together",
    "adjacent_highest": "{} in any one neighbour",
}
_DENIED_FORMS = {"any": "no space has {}", "adjacent_any": "no neighbour has {}"}


def notation(node: Node, vocabulary: Vocabulary, *, denied: bool = False) -> str:
    def inner(part: Node, *, denied: bool = False) -> str:
        words = notation(part, vocabulary, denied=denied)
        is_compound = part.op in ("and", "or", "if") and part.op != node.op and not node.is_survey
        return f"({words})" if is_compound else words

    match node.op:
        case "number" | "dice" if not denied:
            return node.name.replace("-", "−")
        case "term":
            term = vocabulary.terms[node.name]
            return (term.denial or f"no {term.phrase}") if denied else term.phrase
        case "view":
            return f"{inner(node.parts[0], denied=denied)} {vocabulary.views[node.name].phrase}"
        case "not":
            return inner(node.parts[0], denied=not denied)
        case "and" | "or":
            joint = node.op if not denied else "or" if node.op == "and" else "and"
            return f" {joint} ".join(inner(part, denied=denied) for part in node.parts)
        case sign if sign in _COMPARED:
            relation = _COMPARED[_OPPOSITE[sign] if denied else sign]
            return f"{inner(node.parts[0])} {relation} {inner(node.parts[1])}"
    if denied and node.op not in _DENIED_FORMS:
        return f"not {notation(node, vocabulary)}"
    return (_DENIED_FORMS if denied else _FORMS)[node.op].format(*map(inner, node.parts))
