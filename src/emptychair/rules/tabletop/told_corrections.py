"""What a correction does to the facts that the app knows only on the owner's word."""

from collections.abc import Iterator

from emptychair.bot.pack.fields import Value
from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError
from emptychair.core.reading import Model
from emptychair.core.report import Change
from emptychair.core.spaces import Space
from emptychair.rules.state import Amendment, State
from emptychair.rules.told import tell, told_value


class ToldFacts(Model):
    """Null makes a fact unknown again."""

    spaces: dict[str, dict[str, Value | None]] = {}
    """By a space's id."""
    tracks: dict[str, Value | None] = {}
    after: int | None = None
    """The facts are as they stand once the turn under way has had this many answers."""


def correct_facts(state: State, pack: Pack, facts: ToldFacts) -> list[Change]:
    """Make the changes, and say what they were. Raises UserError for a name or value that does not fit."""
    changes = list(_corrected(state, pack, None, facts.tracks, facts.after))
    for id, values in facts.spaces.items():
        if id not in state.map.index:
            raise UserError("that space is not in the pack")
        changes += _corrected(state, pack, state.map.index[id], values, facts.after)
    return changes


def _corrected(
    state: State, pack: Pack, space: Space | None, values: dict[str, int | None], after: int | None
) -> Iterator[Change]:
    about, place = ("track", "Tracks") if space is None else ("space", state.map.names[space])
    for name, value in values.items():
        fact = pack.facts.get(name)
        if not fact or fact.about != about:
            raise UserError(f"{place}: the pack has no such {'track' if space is None else 'fact'}")
        if value is not None and not fact.least <= value <= fact.most:
            raise UserError(f"{place}: {fact.name} runs from {fact.least} to {fact.most}, not {value}")
        if after is not None and not fact.permanent:
            id = None if space is None else state.map.ids[space]
            state.amendments += (Amendment(after=after, space=id, fact=name, value=value),)
            yield Change(place, f"{fact.name} is now {fact.shown(value)}", "fact")
            continue
        # A value that comes with the app cannot be cleared, only replaced.
        shipped = pack.below.get("spaces", {}).get(place, {}) if fact.permanent else {}
        before, now = told_value(state, pack, name, space), shipped.get(name) if value is None else value
        if now != before:
            tell(state, pack, name, space, value)
            yield Change(place, f"{fact.name}: {fact.shown(before)} → {fact.shown(now)}", "fact")
