"""Reading what users bring: text, JSON, and the errors of a failed validation."""

import io
import json
import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Any, Self, get_args

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from emptychair.core.errors import UnknownNameError, UserError, cause_of, quoted
from emptychair.core.versions import UPGRADE, is_newer

Json = dict[str, Any]

MAX_NESTING = 20

_CAUSES = {
    "model_type": "should be an object",
    "dict_type": "should be an object",
    "list_type": "should be a list",
    "string_type": "should be text in quotes",
    "int_type": "should be a whole number",
    "bool_type": "should be true or false",
    "greater_than_equal": "should be at least {ge}",
    "less_than_equal": "should be at most {le}",
    "too_short": "should list at least {min_length}",
    "too_long": "should list at most {max_length}",
}
_CURES = {
    "Zs": "should be an ordinary space",
    "Cf": "cannot be seen, and should be deleted",
    "Pi": 'should be a straight quote, "',
    "Pf": 'should be a straight quote, "',
    "Pd": "should be a plain hyphen",
}
"""By Unicode category: what web pages, phones and word processors put into text."""
_YES, _NO = ("yes", "y", "x", "true", "✓", "✔"), ("no", "n", "false")
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]')


@cache
def _field_names(model: type[BaseModel]) -> dict[str, None]:
    """As a file spells them, in order."""
    return dict.fromkeys(field.alias or name for name, field in model.model_fields.items())


class Model(BaseModel):
    """A strict record that refuses an unknown field and suggests the one that was meant.

    A field `format: Literal[...]` lists the versions that it reads.
    """

    model_config = ConfigDict(strict=True, frozen=True, arbitrary_types_allowed=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_fields(cls, data: Any) -> Any:
        if isinstance(data, Mapping):
            fields = _field_names(cls)
            for name in data:
                if name not in fields:
                    raise UnknownNameError("field", name, fields)
        return data

    @classmethod
    def read(cls, data: object, path: str = "", *, context: object = None) -> Self:
        """Raises UserError naming the first bad field, as seen from `path`. Validators get `context`."""
        # A newer format may differ in any field, so its version is the fault to name.
        if isinstance(data, Mapping) and "format" in data and (field := cls.model_fields.get("format")):
            newest = max(get_args(field.annotation), default=0)
            if newest and is_newer(data["format"], newest):
                cause = f"should be {newest}, not {quoted(data['format'])}; {UPGRADE}"
                raise UserError(f"{dotted((path, 'format'))}: {cause}")
        try:
            return cls.model_validate(data, context=context)
        except ValidationError as error:
            place, cause = first_fault(error)
            raise UserError(": ".join(filter(None, [dotted((path, *place)), cause]))) from None


def first_fault(error: ValidationError) -> tuple[tuple[str | int, ...], str]:
    """Where the first fault lies, and its cause in plain words."""
    fault = error.errors(include_url=False)[0]
    place = tuple(part for part in fault["loc"] if part != "[key]")
    if fault["type"] == "value_error":
        return place, cause_of(fault["ctx"]["error"])
    if fault["type"] == "missing":
        return place, "missing"
    wording = _CAUSES.get(fault["type"])
    cause = wording.format_map(fault.get("ctx", {})) if wording else fault["msg"].removeprefix("Input ")
    return place, f"{cause[0].lower()}{cause[1:]}, not {quoted(fault['input'])}"


def dotted(place: tuple[str | int, ...]) -> str:
    """A path into nested data, such as `cards.P.front[2]`."""
    parts = (
        f"[{part}]" if isinstance(part, int) else f".{repr(part[:60])[1:-1]}" for part in place if part != ""
    )
    return "".join(parts).removeprefix(".")


def as_text(
    source: io.BufferedReader, errors: str = "strict", newline: str | None = None
) -> io.TextIOWrapper:
    """The one place where users' bytes become text. The options are those of `open`."""
    return io.TextIOWrapper(
        source, encoding=json.detect_encoding(source.peek()), errors=errors, newline=newline
    )


def decode(data: bytes) -> str:
    """The text of a file as an editor saved it. Its lines end in LF or CRLF, as TOML requires."""
    try:
        text = as_text(io.BufferedReader(io.BytesIO(data)), newline="").read()
    except UnicodeDecodeError as error:
        if b"\0" in data and error.encoding != "utf-16-le":
            raise UserError("not a text file. If it is zipped, unpack it first") from None
        raise UserError(f"not UTF-8 or UTF-16 text (at byte {error.start}); save it as UTF-8") from None
    return re.sub(r"\r(?!\n)", "\n", text)


def value_of(text: str, what: str) -> int:
    word = text.strip().casefold().replace("−", "-")
    if word in _YES + _NO:
        return int(word in _YES)
    if match := re.fullmatch(r"(-?[0-9]{1,3})(\.0{1,2})?", word):
        return int(match[1])
    raise UserError(f"{what}: expected a whole number, yes or no, not {quoted(text)}")


def slip_in(rest: str) -> str:
    """The cause, if the text at which a parser stopped begins with a common slip of pasting or typing."""
    if rest.startswith("```"):
        return "the ``` marks round a pasted example should be deleted"
    character = rest[:1]
    if character.isascii() or not (cure := _CURES.get(unicodedata.category(character))):
        return ""
    name = "byte order mark" if character == "\ufeff" else unicodedata.name(character).lower()
    return f"the {name} (U+{ord(character):04X}) {cure}"


def check_nesting(text: str) -> None:
    """Refuse brackets nested past the limit, before a recursive parser meets them."""
    depth = 0
    for match in _STRING_OR_BRACKET.finditer(text):
        token = match[0]
        depth += (token in "[{") - (token in "]}")
        if depth > MAX_NESTING:
            raise UserError(f"nested more than {MAX_NESTING} levels deep")


def parse_json(text: str) -> Any:
    """Parse JSON, refusing deep nesting and a key that is given twice."""
    check_nesting(text)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        cause = _json_slip(text[: error.pos], text[error.pos :]) or error.msg
        raise UserError(f"not valid JSON: {cause} (line {error.lineno}, column {error.colno})") from None
    except ValueError:
        raise UserError("not valid JSON: a number is too long") from None


def _json_slip(read: str, rest: str) -> str:
    if rest.startswith(("//", "/*", "#")):
        return "JSON cannot hold comments"
    # Python stops at such a comma from 3.13, and at the bracket before that.
    if re.match(r",\s*[]}]", rest) or (rest.startswith(("]", "}")) and read.rstrip().endswith(",")):
        return "the comma after the last item should be deleted"
    return slip_in(rest)


def _number(text: str) -> int | float:
    """JSON has one kind of number, and some programs write 4 as 4.0."""
    if whole := re.fullmatch(r"(-?[0-9]{1,30})\.0+", text):
        # A float would round a generator's state, and so change the dice.
        return int(whole[1])
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    result: Json = {}
    for key, value in pairs:
        if key in result:
            raise UserError(f"{quoted(key)} is given twice")
        result[key] = value
    return result
