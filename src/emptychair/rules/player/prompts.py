"""The facts that a player needs beside a question: what is left, and what each answer is about."""

import re
from collections.abc import Iterable

from emptychair.core.grammar import counted, listing
from emptychair.core.groups import Group, Kinds, split
from emptychair.core.sequence import ACTIONS
from emptychair.core.spaces import Space
from emptychair.rules.activity import Activity
from emptychair.rules.board import SUPPORT_NAMES
from emptychair.rules.funds import UNLIMITED
from emptychair.rules.menu import menu_of, movement_menu
from emptychair.rules.movement import Movement
from emptychair.rules.purposes import EVENT_HIT, GIVE_UP, SHIFT_OPPOSITION, SHIFT_SUPPORT, Purpose
from emptychair.rules.state import State


def pass_gain(state: State, faction: str) -> str:
    who = state.board.factions[faction]
    if not (who.pass_gain and who.resources):
        return ""
    noun = state.board.tracks[who.resources].name.removeprefix(f"{who.name} ").removesuffix("s")
    return f"gains {counted(who.pass_gain, noun)}"


def closed_by_first_action(state: State) -> str:
    faction, action = state.sequence.acted[0]
    name = state.board.factions[faction].name
    return f"{name} went first with {ACTIONS[action]}, which does not leave it open"


def step_prompt(activity: Activity, *, has_spaces: bool, is_paid: bool) -> str:
    """The title and the question, and then in brackets what is left to use."""
    menu, is_limited = menu_of(activity), activity.is_limited and not activity.is_special
    title = f"Limited {activity.title}" if is_limited else activity.title
    question = "where else?" if activity.is_done and not is_limited else "where?"
    if not has_spaces:
        question = "what next?"
    elif isinstance(activity, Movement) and not movement_menu(activity).acts_in_place:
        question = f"to {question}"
    remarks = [menu.status()]
    if has_spaces and activity.limit < UNLIMITED and activity.spaces_left():
        remarks.append(f"{counted(activity.spaces_left(), 'space')} left")
    if is_paid:
        remarks += menu.supplies()
    return with_remark(f"{title}: {question}", ", ".join(filter(None, remarks)))


def with_remark(prompt: str, remark: str) -> str:
    return f"{prompt} ({remark})" if remark else prompt


def at_origin(movement: Movement, origin: Space, destination: Space) -> tuple[str, bool]:
    """What could come from there, and whether to list it early."""
    pieces = movement.unmoved(origin)
    remark, is_first = movement_menu(movement).at_origin(origin, destination)
    return ", ".join(filter(None, [movement.state.forces.text(pieces, pieces), remark])), is_first


def in_space(state: State, space: Space, purpose: Purpose, kinds: Kinds) -> str:
    if purpose.id in (SHIFT_SUPPORT.id, SHIFT_OPPOSITION.id) and (people := state.map.population[space]):
        return f"Population {people}, {SUPPORT_NAMES[state.support[space]]}"
    pieces = state.pieces[space] & kinds
    return state.forces.text(pieces, pieces) if purpose.id in (EVENT_HIT.id, GIVE_UP.id) else ""


def sources_of(state: State, pool: Group, most: int) -> dict[str, str]:
    """For pieces to place, where a pool that is larger than Available gets the rest."""
    notes = {}
    for single, number in split(pool):
        in_box = state.available(single)
        rest = ", then from the map" if in_box < min(number, most) else ""
        notes[state.forces.pieces[single].id] = f"{in_box} Available{rest}"
    return notes


def for_one_kind(state: State, prompt: str, pool: Group) -> str:
    singles = [single for single, _ in split(pool)]
    if len(singles) != 1:
        return prompt
    name = state.forces.name(singles[0], face=False)
    return re.sub(f"Which (enemy )?(pieces|{re.escape(name.split()[-1])})", f"How many {name}", prompt)


def companions(kind: type[Activity], operations: Iterable[type[Activity]]) -> str:
    names = [operation.title for operation in operations if operation.name in (kind.accompanies or ())]
    return f"with {listing(names, joiner='or')}" if names else "with any Operation"
