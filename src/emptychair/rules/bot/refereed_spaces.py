"""Puts a bot's pick of a space to the turn's referee, and records what came of it."""

from dataclasses import replace

from emptychair.bot.language.scope import Scope
from emptychair.bot.pack.schema import Pack
from emptychair.bot.play.grounds import why_it_lost, why_it_won
from emptychair.bot.play.picks import DESTINATION, ORIGIN
from emptychair.core.decisions import Decision
from emptychair.core.questions import Choice
from emptychair.core.records import Overruled, Practised, SpacePicked
from emptychair.core.spaces import Space, Spaces, each
from emptychair.core.trace import Record
from emptychair.rules.state import State


def refereed_pick(
    scope: Scope, state: State, pack: Pack, pick: SpacePicked, tied: Spaces, legal: Spaces
) -> Space:
    """The space that the bot goes on with. `pick` has the column's work, which has left `tied`."""
    places, referee = state.map, scope.trace.referee
    assert referee

    def break_tie() -> str:
        return places.ids[scope.chance.tie(each(tied), places.ids, pick.about)]

    names = {places.ids[space]: places.names[space] for space in each(legal)}
    prompt = _prompt(pick.about, places.names[scope.destination] if pick.about == ORIGIN else "")
    choices = tuple(Choice(id, name, is_space=True) for id, name in names.items())
    right = tuple(places.ids[space] for space in each(tied))
    own, taken, guess = referee.settle(Decision("space", pick.faction, prompt, choices, right), break_tie)
    pick, records = replace(pick, space=own), list[Record]()
    if guess:
        records.append(
            Practised(prompt, names[guess], names[own], guess in right, _grounds(pick, guess, names))
        )
    if taken != own:
        entry = _entry(pack, pick, taken)
        records.append(Overruled(pick.faction, "space", prompt, names[own], names[taken], entry))
        candidates = pick.candidates if taken in pick.candidates else [*pick.candidates, taken]
        pick = replace(pick, space=taken, candidates=candidates, in_place_of=own)
    scope.trace.records += [pick, *records]
    return places.index[taken]


def _prompt(about: str, destination: str) -> str:
    if destination:
        return f"Which space is next to send pieces to {destination}?"
    if about.endswith(DESTINATION):
        return f"{about.removesuffix(DESTINATION)}: which destination?"
    title, bracket, remark = about.partition(" (")
    if title.endswith(("?", ".")):
        return about
    return f"{title}: which space?{bracket}{remark}"


def _grounds(pick: SpacePicked, guess: str, names: dict[str, str]) -> str:
    if guess == pick.space:
        return why_it_won(pick, names, is_origin=pick.about == ORIGIN, is_mid_turn=False)
    if guess in pick.candidates:
        return why_it_lost(guess, pick, names, is_mid_turn=False)
    return f"The rules allow {names[guess]}, but the bot's instruction does not ask for such a space."


def _entry(pack: Pack, pick: SpacePicked, taken: str) -> tuple[str, ...]:
    """The part of the pack that kept a space from being picked. Nothing does if it only lost a tie."""
    if taken not in pick.candidates:
        return ("card",)
    row = next((row for row in pick.rows if taken not in row.left), None)
    if row is None:
        return ()
    for whose in (pick.faction, "all"):
        for name, rows in pack.columns.get(whose, {}).items():
            if any(one is row.row for one in rows):
                return "column", whose, name, row.text
    return ("card",)
