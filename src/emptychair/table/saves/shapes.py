"""Whether a stored part of a turn looks whole."""

from typing import Any

from emptychair.core.report import Report
from emptychair.table.progress import Progress


def has_shape(field: str, value: Any) -> bool:
    """A look at one stored field that is quick enough for every read."""
    try:
        match field:
            case "report":
                report = Report.from_json(value)
                texts = (report.headline, *(entry.text for entry in report.changes))
                return all(type(text) is str for text in texts)
            case "onward":
                progress = Progress.from_json(value)
                return has_shape("answers", [*progress.answers, *progress.undone])
            case "answers":
                return type(value) is list and all(type(given) is list and len(given) == 2 for given in value)
            case "margins":
                return all(type(margin) is int for margin in value.values())
            case "trace":
                return type(value) is list and all("kind" in record for record in value)
            case _:
                return type(value) is dict
    except (LookupError, TypeError, AttributeError):
        return False
