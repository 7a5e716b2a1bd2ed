"""Lists of an owner's names, which may have commas of their own."""

from collections.abc import Collection

from emptychair.core.errors import UserError, quoted
from emptychair.core.names import slug


def split_names(text: str, names: Collection[str], advice: str) -> list[str]:
    """Cut a list at its commas, except inside one of the names or the start of one.

    Raises UserError, with the advice, where the same words fit several other names just as well.
    """
    parts, found = _parts(text), []
    while parts:
        starts = (parts[:size] for size in range(len(parts), 1, -1))
        group = next((start for start in starts if any(_begins(name, start) for name in names)), parts[:1])
        joined = ", ".join(group)
        if len(group) > 1 and _fits_apart(group, names):
            raise UserError(f"{quoted(joined)} could be one name or several; {advice}")
        found.append(joined)
        parts = parts[len(group) :]
    return found


def _parts(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _begins(name: str, typed: list[str]) -> bool:
    own = _parts(name)
    pairs = zip(own, typed, strict=False)
    return len(own) >= len(typed) and all(slug(whole).startswith(slug(start)) for whole, start in pairs)


def _fits_apart(group: list[str], names: Collection[str]) -> bool:
    """A whole name gives way only to other whole names."""
    if slug(",".join(group)) in (whole := set(map(slug, names))):
        return whole.issuperset(map(slug, group))
    others = [name for name in names if not _begins(name, group)]
    return all(any(_begins(name, [part]) for name in others) for part in group)
