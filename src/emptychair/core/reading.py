"""Reading what users bring: text, JSON, and the errors of a failed validation."""

import codecs
import json
import re
from collections.abc import Mapping
from typing import Any, Self, get_args

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from emptychair.core._versions import UPGRADE, is_newer
from emptychair.core.errors import UnknownNameError, UserError, cause_of, quoted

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
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]')


class Model(BaseModel):
    """A strict record that refuses an unknown field and suggests the one that was meant.

    A field `format: Literal[...]` lists the versions that it reads.
    """

    model_config = ConfigDict(strict=True, frozen=True, arbitrary_types_allowed=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_fields(cls, data: Any) -> Any:
        if isinstance(data, Mapping):
            fields = cls.model_fields
            for name in data:
                if name not in fields:
                    raise UnknownNameError("field", name, fields)
        return data

    @classmethod
    def read(cls, data: object, path: str = "") -> Self:
        """Validate `data`. Raises UserError naming the first bad field, as seen from `path`."""
        # A newer format may differ in any field, so its version is the fault to name.
        if isinstance(data, Mapping) and "format" in data and (field := cls.model_fields.get("format")):
            newest = max(get_args(field.annotation), default=0)
            if newest and is_newer(data["format"], newest):
                cause = f"should be {newest}, not {quoted(data['format'])}; {UPGRADE}"
                raise UserError(f"{dotted((path, 'format'))}: {cause}")
        try:
            return cls.model_validate(data)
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


def encoding_of(start: bytes) -> str:
    """UTF-16 if the bytes begin with its mark, and otherwise UTF-8 with or without one."""
    return "utf-16" if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def decode(data: bytes) -> str:
    """The text of a file as an editor saved it."""
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError as error:
        raise UserError(f"not UTF-8 or UTF-16 text (at byte {error.start}); save it as UTF-8") from None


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
        raise UserError(f"not valid JSON: {error.msg} (line {error.lineno}, column {error.colno})") from None
    except ValueError:
        raise UserError("not valid JSON: a number is too long") from None


def _number(text: str) -> int | float:
    """JSON has one kind of number, and some programs write 4 as 4.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    result: Json = {}
    for key, value in pairs:
        if key in result:
            raise UserError(f"{quoted(key)} is given twice")
        result[key] = value
    return result
