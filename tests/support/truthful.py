"""Trưng as a guided game, and an owner who answers it by looking at a real position."""

from pathlib import Path
from typing import NamedTuple

import tomlkit

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.scope import COMPARISONS
from emptychair.bot.pack.facts import read_through_scope
from emptychair.bot.pack.loading import load_pack
from emptychair.bot.play.cards import _Reader
from emptychair.core.chance import Chance, Generator, ScriptedChance
from emptychair.core.questions import Pending, Recorded
from emptychair.core.spaces import each, set_of
from emptychair.core.trace import Trace, write_trace
from emptychair.games.fitl.actions.base import Grant, Turn
from emptychair.games.fitl.board import spaces as board
from emptychair.games.fitl.board.cards import CARDS
from emptychair.games.fitl.board.pieces import FACTIONS
from emptychair.games.fitl.board.position import read_position
from emptychair.games.fitl.board.state import BOARD
from emptychair.games.fitl.catalogue import ACTIVITIES
from emptychair.games.fitl.game import FireInTheLake
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.games.fitl.tactics.vocabulary import VOCABULARY
from emptychair.rules.bot.card_turn import CardTurn
from emptychair.rules.deeds import NOWHERE
from emptychair.rules.guided.edition import GuidedEdition
from emptychair.rules.sequence.action import next_faction
from emptychair.rules.tabletop.tabletop import Tabletop
from support.tables import pack as trung


def guided_trung(folder: Path):
    """The shipped pack, with only what is printed on the map added."""
    terrain = ("loc", "city", "province")
    facts = {name: {"name": name, "permanent": True} for name in terrain}
    facts["population"] = {"name": "Population", "permanent": True, "most": 6}
    spaces = {
        id: {"population": board.POPULATION[space]}
        | {
            "loc": board.LOCS >> space & 1,
            "city": board.CITIES >> space & 1,
            "province": board.PROVINCES >> space & 1,
        }
        for space, id in enumerate(board.IDS[: len(each(board.EVERYWHERE))])
    }
    overlay = {"format": 1, "extends": "trung", "title": "Fire in the Lake", "facts": facts, "spaces": spaces}
    overlay["factions"] = {faction: {"name": faction.upper()} for faction in FACTIONS}
    overlay["sequence"] = {"after": {first: list(replies) for first, replies in BOARD.replies.items()}}
    path = folder / "guided.toml"
    path.write_text(tomlkit.dumps(overlay), encoding="utf-8")
    return load_pack(str(path), FireInTheLake().shipped_packs(), read_through_scope(VOCABULARY))


def guided_position(position):
    def card(number):
        shown = number and {"title": str(number), "order": list(CARDS[number].order)}
        return shown and shown | {"is_round": CARDS[number].is_round}

    return {
        "game": "fitl",
        "factions": {faction: faction.upper() for faction in FACTIONS},
        "card": card(position["card"]),
        "next_card": card(position["next_card"]),
        **{key: position[key] for key in ("players", "bot_deck")},
        **position["sequence"],
    }


class Guided(NamedTuple):
    trace: list
    screens: int


def play_guided(case, pack) -> Guided:
    """The turn, as far as the first space of its Operation."""
    owner, tabletop = TruthfulOwner(case, pack), Tabletop(GuidedEdition("fitl"))
    snapshot = tabletop.checked(guided_position(case["position"]), pack)
    answers = []
    while (outcome := tabletop.play(snapshot, pack, Recorded(answers), case["dice"], case["ties"])).question:
        try:
            answers.append(owner.answer(outcome.question, write_trace(outcome.trace)))
        except Pending:
            break
    return Guided(write_trace(outcome.trace), owner.screens)


class TruthfulOwner:
    """Sees each screen and what the app has said so far, and never what the tracked bot would choose.

    Once the app has named a Special Activity's first space, the owner finishes it by hand.
    """

    def __init__(self, case, pack):
        state = read_position(case["position"])
        chance = ScriptedChance(case["dice"], case["ties"], Chance(Generator(0), Trace(on=False)))
        self.bot = RULEBOOK.start_play(state, trung(), chance, Recorded()).seat(next_faction(state))
        self.facts, self.screens = self.bot.facts, 0
        self.turn = self.performer = self.special = self.card = self.side = None
        self.pack, self.read, self.in_operation = pack, 0, False

    def answer(self, question, trace):
        if self._catch_up(trace):
            raise Pending(question)
        kind = question.purpose.partition("/")[0]
        if kind == "column" and self.special:
            self._finish_special()
            return "!step"
        if kind == "column" and question.prompt.startswith("Origin for"):
            raise Pending(question)  # The Operation has its first destination.
        self.screens += 1
        if kind == "effective":
            return "yes" if self.bot.is_event_effective() else "no"
        if kind == "test":
            return "yes" if self._value(question.subject) else "no"
        if kind == "side":
            routes = question.subject.items()
            return next(id for id, route in routes if all(bool(self._value(t)) == said for t, said in route))
        assert kind == "column", question
        return self._column(question)

    def _catch_up(self, trace):
        """Follows what the app has said. Returns whether the Operation has its first space."""
        for record in trace[self.read :]:
            self.read += record["kind"] != "relied"
            match record:
                case {"kind": "chose", "action": "event"}:
                    return True
                case {"kind": "chose", "action": action}:
                    grant = Grant(spaces=1) if action == "limited_op" else Grant()
                    self.turn = self.facts.turn = Turn(self.bot, grant, special=action == "op_special")
                    self.performer = CardTurn(self.bot, self.turn)
                case {"kind": "bot_card", "side": side, "card": name}:
                    self.card = trung().cards[name]
                    self.side = getattr(self.card, side)
                    if side == "front":
                        self.performer.take_up(self.card)
                case {"kind": "deed", "space": str()} if self.in_operation:
                    return True
                case {"kind": "carried_out" | "stopped"}:
                    self._finish_special()
        return False

    def _finish_special(self):
        if self.special:
            self.bot.follow(self.turn.special, trung().instruction(self.bot.faction, self.special))
            self.turn.special.close()
        self.special = self.facts.activity = None

    def _value(self, node):
        return Expression(node, VOCABULARY).at(self.facts)

    def _column(self, question):
        wanted, rows = question.subject
        instruction, step = wanted.source
        kind = ACTIVITIES[instruction.activity]
        self.in_operation = not kind.is_special or bool(instruction.during)
        activity = self.facts.activity = self.facts.activity or self._begin(instruction, kind)
        if not activity:
            return "!none"
        self.facts.purpose = step.column[0].column or "" if step.column else ""
        legal = activity.legal(step.do)
        if legal == 1 << NOWHERE:
            activity.do(step.do, NOWHERE)
            later = instruction.steps[[one is step for one in instruction.steps].index(True) + 1 :]
            return "!none" if any(activity.legal(one.do) for one in later) else "!step"
        offered = set_of(board.INDEX[choice.id] for choice in question.choices if choice.is_space)
        left = list(each(legal & offered))
        for test in wanted.tests:
            left = list(each(Expression(test.node, VOCABULARY).passing(self.facts, set_of(left))))
        if step.moves:
            left = self._reachable(activity, step, left)
        for row in rows:
            if left and (not row.when or self._value(row.when.node)):
                measure = Expression(row.score.node, VOCABULARY)
                scores = [measure.at(self.facts, space) for space in left]
                left = [space for space, score in zip(left, scores, strict=True) if score == max(scores)]
        if left and not self.in_operation:
            self.special = self._name(instruction)
        return ",".join(board.IDS[space] for space in left) or "!none"

    def _begin(self, instruction, kind):
        """The activity, if the rules allow it now."""
        if instruction.during and not self.performer._operation(ACTIVITIES[instruction.during]):
            return None
        if not kind.is_special:
            return self.performer._operation(kind)
        name = self._name(instruction)
        return (
            None
            if self.performer.may_add(name) or self._stands_alone(name, self.side)
            else self.turn.begin(kind)
        )

    def _stands_alone(self, special, path, after=()):
        """The owner knows that a Special Activity needs an Operation (4.1), and looks at what follows it."""
        reader = _Reader(self.card, self.facts, self.performer)
        for index, box in enumerate(path):
            onward = [*path[index + 1 :], *after]
            if any(one.do == special for one in box.special or ()) and reader._lack_of_operation(
                special, onward
            ):
                return True
            if any(self._stands_alone(special, branch, onward) for branch in (box.yes, box.no)):
                return True
        return False

    def _reachable(self, activity, step, spaces):
        step = step.model_copy(update=self._tracked(step))
        mover = self.bot.mover(activity, step)
        origins = self.bot.qualifying(step.origins, activity.origins())
        # The owner rolls the dice of the move priorities, where the tracked bot first supposes the best.
        self.facts.roll_against = lambda dice, sides, sign, target: COMPARISONS[sign](
            self.facts.chance.roll("", dice, sides), target
        )
        return [
            space
            for space in spaces
            if (step.in_place and step.in_place.at(self.facts, space))
            or mover.might_fill(1 << space, origins)
        ]

    @staticmethod
    def _tracked(step):
        tests = {name: getattr(step, name) for name in ("origins", "in_place", "until")}
        return {name: Expression(test.node, VOCABULARY) for name, test in tests.items() if test}

    def _name(self, instruction):
        return next(
            name
            for table in self.pack.instructions.values()
            for name, one in table.items()
            if one is instruction
        )
