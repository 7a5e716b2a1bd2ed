"""A player's seat: every decision becomes a question that offers only legal answers."""

from collections.abc import Iterable, Mapping
from typing import Any

from emptychair.core.groups import Group, Kinds, size, split
from emptychair.core.questions import Amounts, Answers, Choice, Number, Pick, Question, ask
from emptychair.core.sequence import ACTIONS, EVENT, LIMITED_OP, OP_ONLY, OP_SPECIAL, PASS
from emptychair.core.spaces import Space, Spaces, each, holds
from emptychair.games.fitl.action import PIVOT
from emptychair.games.fitl.activity import NOWHERE, Activity, Grant
from emptychair.games.fitl.board import EVERYWHERE, IDS, INDEX, NAMES
from emptychair.games.fitl.cards import CARDS, PIVOTAL_OF
from emptychair.games.fitl.catalogue import OPERATIONS, SPECIALS
from emptychair.games.fitl.pieces import PIECES, counts_of, group_of, piece_name
from emptychair.games.fitl.purposes import Purpose
from emptychair.games.fitl.seat import Play, Seat
from emptychair.games.fitl.turn import Turn

DONE = "done"


class PlayerSeat(Seat):
    recalls = True

    def __init__(self, play: Play, faction: str, answers: Answers) -> None:
        super().__init__(play, faction)
        self._answers = answers

    def space(
        self,
        among: Spaces,
        purpose: Purpose,
        *,
        optional: bool = False,
        at: Space | None = None,
        kinds: Kinds = 0,
    ) -> Space | None:
        choices = [_space_choice(space) for space in each(among)]
        if optional or not choices:
            choices.append(Choice(DONE, "None"))
        return INDEX.get(self._pick(choices, purpose, at))

    def pieces(
        self, pool: Group, most: int, purpose: Purpose, *, least: int | None = None, at: Space | None = None
    ) -> Group:
        most = max(0, min(most, size(pool)))
        labels = {PIECES[single].id: piece_name(single) for single, _ in split(pool)}
        bounds = {"least": most if least is None else min(least, most), "most": most}
        return group_of(self._ask(Amounts, purpose, at, pool=counts_of(pool), labels=labels, **bounds))

    def number(self, least: int, most: int, purpose: Purpose, *, at: Space | None = None) -> int:
        return int(self._ask(Number, purpose, at, least=min(least, most), most=most))

    def option(self, labels: Mapping[str, str], purpose: Purpose, *, at: Space | None = None) -> str:
        return self._pick([Choice(id, label) for id, label in labels.items()], purpose, at)

    def confirm(self, purpose: Purpose, *, at: Space | None = None) -> bool:
        return self.option({"yes": "Yes", "no": "No"}, purpose, at=at) == "yes"

    def choose_action(self, open_actions: tuple[str, ...]) -> str:
        choices, ruled_out = [], []
        for action, label in ACTIONS.items():
            # A Special Activity needs no notice: a first action without one becomes Operation Only.
            if action == OP_ONLY or (action == LIMITED_OP and not self.state.sequence.acted):
                continue
            choice = Choice(
                action, "Operation, with or without a Special Activity" if action == OP_SPECIAL else label
            )
            turn = Turn(self, Grant(spaces=1 if action == LIMITED_OP else None), special=action == OP_SPECIAL)
            if action not in (*open_actions, PASS):
                ruled_out.append(Choice(action, label, "the first faction's action does not allow it"))
            elif action not in (EVENT, PASS) and not _menu(turn, OPERATIONS + SPECIALS)[0]:
                ruled_out.append(Choice(action, label, "no Operation is possible"))
            else:
                choices.append(choice)
        for faction, card in PIVOTAL_OF.items():
            if PIVOT + faction in open_actions:
                choices.append(
                    Choice(PIVOT + faction, f"{faction.upper()} Pivotal Event: {CARDS[card].title}")
                )
        return self._pick(choices, Purpose("action", "What do you do?"), None, ruled_out)

    def plays_pivotal(self, against: str | None) -> bool:
        threat = (
            f"{against.upper()} is about to play its Pivotal Event" if against else "A bot is about to act"
        )
        return self.confirm(
            Purpose("pivotal", f"{threat}. Play {CARDS[PIVOTAL_OF[self.faction]].title} first?")
        )

    def choose_side(self) -> str:
        sides = {side: side.title() for side in CARDS[self.state.card].sides}
        return self.option(sides, Purpose("side", "Which side of the Event?"))

    def operate(self, turn: Turn) -> None:
        while not (turn.has_operated if turn.allows_operation else turn.has_used_special):
            turn.operation = None
            choices, ruled_out = _menu(
                turn, OPERATIONS * turn.allows_operation + SPECIALS * turn.allows_special
            )
            if turn.grant.by_event or not choices:
                choices.append(Choice(DONE, "Nothing"))
            prompt = "Which Operation?" if turn.allows_operation else "Which Special Activity?"
            if not self._begin(turn, self._pick(choices, Purpose("activity", prompt), None, ruled_out)):
                return

    def conduct(self, activity: Activity, name: str = "") -> None:
        turn = activity.turn
        specials = SPECIALS if activity is turn.operation and turn.allows_special else ()
        while self._take_step(activity, specials):
            pass
        changes = self.state.changes
        activity.close()
        if specials and self.state.changes != changes:
            choices, ruled_out = _menu(turn, specials)
            purpose = Purpose("activity", "Add a Special Activity now?")
            self._begin(turn, self._pick([*choices, Choice(DONE, "No")], purpose, None, ruled_out))

    def _take_step(self, activity: Activity, specials: tuple[type[Activity], ...]) -> bool:
        """Ask for one deed or Special Activity and carry it out. Returns False once the activity is over."""
        offers = _offers(activity)
        spaces = 0
        for legal in offers.values():
            spaces |= legal
        choices = [_space_choice(space) for space in each(spaces & EVERYWHERE)]
        choices += _deed_choices(activity, offers, NOWHERE)
        special_choices, ruled_out = _menu(activity.turn, specials)
        choices += special_choices
        is_optional = activity.grant.by_event or type(activity) not in OPERATIONS + SPECIALS
        obstacle = activity.unfinished() or (
            None if activity.is_done or is_optional else "nothing is done yet"
        )
        if obstacle and offers:
            ruled_out.append(Choice(DONE, "Done", obstacle))
        else:
            choices.append(Choice(DONE, "Done"))
        prompt = " ".join(filter(None, [f"{activity.title}: where?", activity.status()]))
        answer = self._pick(choices, Purpose(activity.name, prompt), None, ruled_out)
        if answer in INDEX:
            space = INDEX[answer]
            purpose = Purpose("deed", f"{activity.title} in {NAMES[space]}: what?")
            activity.do(self._pick(_deed_choices(activity, offers, space), purpose, space), space)
        elif answer in offers:
            activity.do(answer, NOWHERE)
        else:
            return self._begin(activity.turn, answer)
        return True

    def _begin(self, turn: Turn, name: str) -> bool:
        kind = next((kind for kind in OPERATIONS + SPECIALS if kind.name == name), None)
        if kind:
            self.conduct(turn.begin(kind))
        return kind is not None

    def _pick(
        self, choices: Iterable[Choice], purpose: Purpose, at: Space | None, ruled_out: Iterable[Choice] = ()
    ) -> str:
        return str(self._ask(Pick, purpose, at, choices=tuple(choices), ruled_out=tuple(ruled_out)))

    def _ask(self, kind: type[Question], purpose: Purpose, at: Space | None, **fields: Any) -> Any:
        space = None if at is None or at >= NOWHERE else IDS[at]
        name = purpose.name or purpose.id
        return ask(
            self._answers,
            kind(faction=self.faction, purpose=name, prompt=purpose.prompt, space=space, **fields),
        )


def _space_choice(space: Space) -> Choice:
    return Choice(IDS[space], NAMES[space], is_space=True)


def _offers(activity: Activity) -> dict[str, Spaces]:
    """The deeds that would do something now, with their spaces."""
    offers = {}
    for name, deed in activity.deeds.items():
        spaces = activity.legal(name)
        if deed.worthwhile and not activity.grant.required:
            spaces = activity.state.where(deed.worthwhile, spaces)
        if spaces:
            offers[name] = spaces
    return offers


def _deed_choices(activity: Activity, offers: Mapping[str, Spaces], space: Space) -> list[Choice]:
    prices = {name: activity.price(name, space) for name, spaces in offers.items() if holds(spaces, space)}
    return [
        Choice(name, activity.deeds[name].label, f"costs {price}" if price else "")
        for name, price in prices.items()
    ]


def _menu(turn: Turn, kinds: Iterable[type[Activity]]) -> tuple[list[Choice], list[Choice]]:
    """The faction's activities that can be begun now, and those that cannot with the reason."""
    choices: list[Choice] = []
    ruled_out: list[Choice] = []
    for kind in kinds:
        if turn.seat.faction not in kind.factions:
            continue
        obstacle = turn.obstacle(kind) or (
            None if _is_possible(turn, kind) else "no space qualifies or is affordable"
        )
        (ruled_out if obstacle else choices).append(Choice(kind.name, kind.title, obstacle or ""))
    return choices, ruled_out


def _is_possible(turn: Turn, kind: type[Activity]) -> bool:
    under_way = turn.operation, turn.special
    activity = kind(turn)
    turn.operation, turn.special = (turn.operation, activity) if kind.is_special else (activity, turn.special)
    joining = [] if kind.is_special else [special for special in SPECIALS if special.joins_operation]
    is_possible = bool(_offers(activity) or _menu(turn, joining)[0])
    turn.operation, turn.special = under_way
    return is_possible
