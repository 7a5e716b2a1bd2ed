"""A player's seat: choosing an action, and walking through an activity step by step."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from emptychair.core.questions import DONE, Choice, Move
from emptychair.core.sequence import ACTIONS, EVENT, LIMITED_OP, OP_SPECIAL, PASS
from emptychair.core.spaces import each
from emptychair.rules.activity import Activity, Turn
from emptychair.rules.deeds import NOWHERE
from emptychair.rules.menu import menu_of
from emptychair.rules.player import moves, prompts, trials
from emptychair.rules.player.asker import Asker
from emptychair.rules.player.offers import (
    Activities,
    activity_choices,
    deed_choices,
    missing_activities,
    missing_deeds,
    missing_endings,
    missing_spaces,
    offered_spaces,
    offers_of,
    space_choice,
)
from emptychair.rules.player.steps import Steps, activities
from emptychair.rules.purposes import Purpose


class PlayerSeat(Asker):
    """A game's own subclass lists its `operations` and `specials`."""

    _chosen = ""
    """The activity that was picked as the action, until it begins."""

    def other_actions(self, open_actions: tuple[str, ...]) -> list[Choice]:
        """Those that the game adds to the usual ones."""
        return []

    def asides(self) -> list[Choice]:
        """What a player may do in the course of an action, without using it up."""
        return []

    def take_aside(self, answer: str) -> bool:
        """Carry out the answer if it is one of `asides`."""
        return False

    def why_not_pass(self) -> str:
        return ""

    def choose_actions(self, open_actions: tuple[str, ...]) -> Iterator[str]:
        # A first action that adds no Special Activity is recorded as Operation Only, so nobody is asked.
        operating = next((action for action in (OP_SPECIAL, LIMITED_OP) if action in open_actions), None)
        while self.take_aside(answer := self._choose_action(open_actions, operating)):
            pass
        if operating and self._activity_named(answer):
            self._chosen, answer = answer, operating
        yield answer

    def _choose_action(self, open_actions: tuple[str, ...], operating: str | None) -> str:
        """The Event, Pass, or the Operation or Special Activity to begin with."""
        turn = self.new_turn(limited=operating == LIMITED_OP, special=operating == OP_SPECIAL)
        kinds = self._kinds_allowed(turn) if operating else ()
        begun = activity_choices(turn, kinds)
        event = Choice(EVENT, ACTIONS[EVENT], self.state.board.cards[self.state.card].title)
        events, others = [event] if EVENT in open_actions else [], self.other_actions(open_actions)
        passing = Choice(PASS, ACTIONS[PASS], prompts.pass_gain(self.state, self.faction))
        no_pass = self.why_not_pass() if events or begun else ""
        rest = [*([] if no_pass else [passing]), *others, *self.asides()]

        def explain() -> tuple[list[Choice], list[Choice]]:
            ruled_out = [] if events else [replace(event, note=prompts.closed_by_first_action(self.state))]
            ruled_out += missing_activities(turn, _others(kinds, begun))
            if no_pass:
                ruled_out.append(replace(passing, note=no_pass))
            shown = [_with_sides(event, self._sides(tried=True))] if events else []
            return shown + activities(self, turn, kinds) + rest, ruled_out

        prompt = "What do you do?"
        if operating == LIMITED_OP:
            prompt += " (any Operation is a Limited Operation)"
        unlisted = (operating,) if operating and begun else ()
        return self._pick(events + begun + rest, Purpose("action", prompt), None, explain, unlisted=unlisted)

    def _kinds_allowed(self, turn: Turn) -> tuple[type[Activity], ...]:
        operations = self.operations if turn.allows_operation else ()
        return operations + self.specials if turn.allows_special else operations

    def _activity_named(self, name: str) -> type[Activity] | None:
        return next((kind for kind in self.operations + self.specials if kind.name == name), None)

    def choose_side(self) -> str:
        prompt = f"Which side of {self.state.board.cards[self.state.card].title}?"
        return self._pick(self._sides(), Purpose("side", prompt), None, lambda: (self._sides(tried=True), ()))

    def operate(self, turn: Turn) -> None:
        kinds, chosen, self._chosen = self._kinds_allowed(turn), self._chosen, ""
        self._begin(turn, chosen)
        while not (turn.has_operated if turn.allows_operation else turn.has_used_special):
            turn.operation = None
            is_open = {"Special Activity": turn.allows_special and not turn.has_used_special}
            is_open["Operation"] = turn.allows_operation
            prompt = f"Which {' or '.join(name for name in is_open if is_open[name])}?"
            if not self._offer(turn, kinds, prompt, "Nothing", optional=turn.grant.by_event):
                return

    def conduct(self, activity: Activity, name: str = "") -> None:
        turn = activity.turn
        specials = self.specials if activity is turn.operation and turn.allows_special else ()
        while self._take_step(activity, specials):
            pass
        changes = self.state.changes
        activity.close()
        if specials and self.state.changes != changes:
            self._offer(turn, specials, "Add a Special Activity now?", "No", optional=True)

    def _sides(self, *, tried: bool = False) -> list[Choice]:
        card = self.state.board.cards[self.state.card]
        return [
            Choice(
                side,
                side.title(),
                self.event_summary(card.number, side),
                detail=trials.of_event(self, side) if tried else "",
            )
            for side in card.sides
        ]

    def _offer(self, turn: Turn, kinds: Activities, prompt: str, no: str, *, optional: bool) -> bool:
        """Ask for an activity and carry it out. Returns False if there was none."""
        choices = activity_choices(turn, kinds)
        ending = [Choice(DONE, no, is_minor=no == "Nothing")] if optional or not choices else []

        def explain() -> tuple[list[Choice], list[Choice]]:
            missing = missing_activities(turn, _others(kinds, choices))
            return activities(self, turn, kinds) + ending, missing

        return self._begin(turn, self._pick(choices + ending, Purpose("activity", prompt), None, explain))

    def _take_step(self, activity: Activity, specials: tuple[type[Activity], ...]) -> bool:
        """Ask for one deed or Special Activity and carry it out. Returns False once the activity is over."""
        turn = activity.turn
        open_specials = activity_choices(turn, specials)
        offers = offers_of(activity, has_special=bool(open_specials))
        spaces = [space_choice(self.state, space) for space in each(offered_spaces(offers))]
        spaceless = deed_choices(activity, offers, NOWHERE)
        is_own_action = not activity.grant.by_event and type(activity) in self.operations + self.specials
        is_idle = (is_own_action or activity.grant.required) and activity.can_be_idle()
        is_optional = is_idle or activity.has_rolled or not is_own_action
        obstacle = (None if is_idle else activity.unfinished()) or (
            None if activity.is_done or is_optional else "nothing is done yet"
        )
        is_bound = bool(obstacle and offers)
        steps = Steps(self, activity, offers)
        ending = [] if is_bound else [Choice(DONE, "Done")]
        choices = [*spaces, *spaceless, *open_specials, *ending]
        # A step with one answer is never put, and an aside alone is not worth stopping at each of them.
        asides = self.asides() if is_own_action and len(choices) > 1 else []
        usual = None
        if len(choices) == 2 and ending:
            usual = DONE if activity.is_done else choices[0].id

        def explain() -> tuple[list[Choice], list[Choice]]:
            priced = [*steps.spaces(), *steps.deeds(NOWHERE), *activities(self, turn, specials)]
            missing = missing_spaces(activity, offers) + missing_deeds(activity, offers, NOWHERE)
            missing += missing_endings(activity, offers)
            missing += missing_activities(turn, _others(specials, open_specials))
            if is_bound:
                missing.append(Choice(DONE, "Done", obstacle or ""))
            return priced + asides + [steps.ending(has_special=bool(open_specials)) for _ in ending], missing

        is_paid = type(activity) in self.operations or bool(menu_of(activity).paid_along_the_way)
        prompt = prompts.step_prompt(activity, has_spaces=bool(spaces), is_paid=is_paid)
        purpose, routes = Purpose(activity.name, prompt, usual=usual), partial(moves.routes, activity)
        answer = self._pick_or_move(choices + asides, purpose, None, explain, routes)
        if isinstance(answer, Move):
            moves.make(activity, answer)
            return True
        if self.take_aside(answer):
            return True
        if (space := self.state.map.index.get(answer)) is not None:
            deeds = deed_choices(activity, offers, space)
            purpose = Purpose("deed", f"{activity.title} in {self.state.map.names[space]}: what?")
            deed = self._pick(
                deeds,
                purpose,
                space,
                lambda: (steps.deeds(space), missing_deeds(activity, offers, space)),
            )
            self.do(activity, deed, space)
        elif answer in offers:
            self.do(activity, answer, NOWHERE)
        else:
            if is_idle and answer == DONE:
                activity.do_nothing()
            return self._begin(turn, answer)
        return True

    def _begin(self, turn: Turn, name: str) -> bool:
        if kind := self._activity_named(name):
            activity = turn.begin(kind)
            self.conduct(activity)
            activity.is_done |= activity.has_rolled
        return kind is not None


def _others(kinds: Activities, offered: list[Choice]) -> Activities:
    return [kind for kind in kinds if all(choice.id != kind.name for choice in offered)]


def _with_sides(event: Choice, sides: list[Choice]) -> Choice:
    """A card with one side is played without a further question, so its choice says what it does."""
    if len(sides) > 1:
        return replace(event, then=tuple(sides))
    return replace(event, note=f"{event.note}: {sides[0].note}", detail=sides[0].detail)
