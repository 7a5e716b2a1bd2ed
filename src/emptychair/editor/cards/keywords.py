"""The fixed words of a card: its exits, its headings and what they may have in brackets."""

import re

_ACT = r"\bact\b\.?(?=[\s=:]*\d\s*(?:$|[),;:]))"
ACTIVATION = rf"(?:\bAN\b|(?i:\bactivation(?: number)?\b(?! roll)|{_ACT}))\s*[=:]?\s*"

_LEADS = r"\s*(?:[:,=→⇒]|->|=>|[-–—](?=\s))+\s*"
_GO = r"(?:flip|draw|go on|continue|next|[↓▼])"
EXIT = re.compile(
    rf"(?i)(?:if )?(?:(yes|no)(?:{_LEADS}|\s*$|\s+(?={_GO}))|([✓✔✗✘])(?:{_LEADS}|\s*$|\s*(?={_GO})))"
)
NEXT_EXIT = re.compile(rf"(?i)[,;./]?\s+(?=(?:if )?(?:yes|no|[✓✔✗✘])(?:{_LEADS}|\s+{_GO}))")
FLIP = re.compile(r"(?i)(?:flip|turn)(?: (?:the |this )?card)?(?: over)?(?: to (?:side )?\w{1,4})?\.?")
DRAW = re.compile(
    r"(?i)(?:draw|new card)(?: (?:a |the )?(?:new|another|next))?(?: \w+)??(?: card| again)?\.?"
)
SPECIAL = re.compile(
    r"(?i)(?:(?:select|choose) (?:1|one|an?) ?)?(?:special activity|special(?=\s*:)|SA\b)\s*(?::\s*(.*))?"
)
OTHERWISE = re.compile(r"(?i)^(?:otherwise|or else|else)\b[:,]? +")
EITHER = re.compile(r"(?i)either way[:.,]?")
AFTER = re.compile(r"(?i)(?:(then|afterwards)\b[:,]?|(effect):)\s*(.+(?:[-−–+]\s*\d+|=.+))")
FAILURE = re.compile(r"(?i)(?:a )?failed (?:AN |activation )?roll (?:only ends|ends only):? (.+?)\.?")
IN_ALL = re.compile(r"(?i)(?:max(?:imum)?\.?|at most|up to) (.+?) (?:in all|in total|total)\.?")
FOLLOW = re.compile(r"(?i)(?:(.+): )?follow [“\"]([^”\"]+)[”\"]( \(goes on below\))?")
OPTIONS = {
    "activation": ACTIVATION + "(.+)",
    "limit": r"(?i)(?:max(?:imum)?\.?|at most|up to) (.+?)(?: in all| in total| total)?",
    "special": r"(?i)(special activity|SA)",
    "more": r"(?i)(goes on below)",
    "whole": r"(?i)(or draw)",
    "free": r"(?i)(no (?:AN|activation)(?: rolls?| number)?)",
}


def is_keyword(text: str) -> bool:
    """Whether a line has a meaning of its own, whatever stands before it."""
    whole = (
        FOLLOW,
        FLIP,
        DRAW,
        SPECIAL,
        EITHER,
        AFTER,
        FAILURE,
        IN_ALL,
        re.compile(OPTIONS["activation"]),
    )
    exit = EXIT.match(text)
    return any(form.fullmatch(text) for form in whole) or bool(
        exit and exit_of(text[exit.end() :]) is not None
    )


def options_in(extras: list[str]) -> dict[str, str] | None:
    """What a heading has after its name. None unless each part is understood."""
    options: dict[str, str] = {}
    for extra in filter(None, map(str.strip, extras)):
        matches = {key: match[1] for key, form in OPTIONS.items() if (match := re.fullmatch(form, extra))}
        if not matches:
            return None
        options |= matches
    return options


def exit_of(text: str) -> str | None:
    """Empty for going on, and None for words that are no exit."""
    if FLIP.fullmatch(text) or re.fullmatch(r"([A-Z])\1\.?", text):
        return "flip"
    if DRAW.fullmatch(text):
        return "draw"
    if re.fullmatch(r"(?i)(go on|continue|next|[↓▼])?\.?", text):
        return ""
    first, *rest = NEXT_EXIT.split(text, maxsplit=1)
    return exit_of(first) if rest else None
