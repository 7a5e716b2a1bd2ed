"""What an instruction does: said to the owner, and written on the sheet where it is kept."""

from collections.abc import Mapping

from emptychair.bot.language.expressions import Expression
from emptychair.bot.pack.outline import effect_words
from emptychair.core.records import Told
from emptychair.core.spaces import Space
from emptychair.games.guided.picking import ELSEWHERE, name_of
from emptychair.games.guided.sheet import Sheet

Effects = Mapping[str, Expression]


def do_in(sheet: Sheet, space: Space, text: str, effects: Effects) -> None:
    listed = None if space == ELSEWHERE else space
    id = None if listed is None else sheet.ids[listed]
    sheet.trace.add(Told(id, name_of(sheet, space), text))
    apply(sheet, effects, listed)


def apply(sheet: Sheet, effects: Effects, space: Space | None = None) -> None:
    """A fact that the owner does not keep stays unknown: the app would not hear of its next change."""
    values = {name: sheet.exactly(effect.node, space) for name, effect in effects.items()}
    for name, value in values.items():
        fact, before = sheet.pack.facts[name], sheet.value(name, space)
        if before is not None:
            sheet.write(name, space, value)
        if fact.about == "track":
            now = sheet.value(name)
            text = effect_words(name, fact, effects[name]) + f": now {fact.shown(now)}" * (now is not None)
            if now is not None and now == before:
                text = f"{fact.name} stays at {fact.shown(now)}"
            sheet.trace.add(Told(None, "Tracks", text))
