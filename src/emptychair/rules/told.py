"""The facts that the app knows only on the owner's word, because its board does not hold them."""

from emptychair.bot.pack.schema import Pack
from emptychair.core.records import Learned
from emptychair.core.spaces import Space
from emptychair.rules.state import State


def told_value(state: State, pack: Pack, name: str, space: Space | None = None) -> int | None:
    """None while the fact is unknown."""
    fact = pack.facts.get(name)
    if fact is None or "question" in fact.about:
        return None
    if fact.about == "track":
        value = state.told.get((name, ""))
    elif space is None:
        return None
    else:
        permanent = pack.spaces.get(state.map.names[space], {})
        value = permanent.get(name, state.told.get((name, state.map.ids[space])))
    return value if value is None or fact.least <= value <= fact.most else None


def tell(state: State, pack: Pack, name: str, space: Space | None, value: int | None) -> None:
    """None makes the fact unknown. A permanent one is also recorded for the owner's pack."""
    fact, place = pack.facts[name], ""
    if space is not None and fact.about == "space":
        place, space_name = state.map.ids[space], state.map.names[space]
        if fact.permanent:
            before = pack.spaces.get(space_name, {}).get(name)
            state.trace.add(Learned(("spaces", space_name, name), value, before))
    told = {key: known for key, known in state.told.items() if key != (name, place)}
    if value is not None:
        told[name, place] = max(fact.least, min(fact.most, value))
    state.told = told
