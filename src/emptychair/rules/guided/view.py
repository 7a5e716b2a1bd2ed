"""Everything that a view shows of a guided game, and the corrections that it offers."""

from emptychair.bot.pack.schema import Pack
from emptychair.core.reading import Json
from emptychair.core.sequence import ACTIONS, Sequence
from emptychair.core.spaces import Space, each
from emptychair.core.view import CardView, Faction, Field, Fix, Place, PositionView
from emptychair.rules.bot.chart import ratings_of
from emptychair.rules.position import write_sequence
from emptychair.rules.state import State
from emptychair.rules.tabletop.snapshot import Sitting
from emptychair.rules.tabletop.viewer import Viewer
from emptychair.rules.told import told_value


class GuidedViewer(Viewer):
    def glance(self, sitting: Sitting, pack: Pack) -> PositionView:
        match, state, places = sitting.match, sitting.match.state, self.board.map
        factions = [
            Faction(id, faction.name, id in state.players, _cylinder(state.sequence, id))
            for id, faction in self.board.factions.items()
        ]
        showing = match.face_up[1:] if match.has_begun_round else match.face_up
        return PositionView(
            title=pack.title,
            factions=factions,
            spaces=[
                Place(places.ids[space], places.names[space], facts=_facts(state, pack, space))
                for space in each(places.everywhere)
            ],
            tracks=_facts(state, pack, None),
            cards=[self._shown(number, pack, is_next=number != state.card) for number in showing],
            round_name=self.board.round_name,
            reminders=[(reminder.text, reminder.until) for reminder in state.reminders],
            is_practice=sitting.components.practice,
            fixes={
                "Outside a turn": [
                    Fix(f"Run a column for {one.name}", _typed(one, "run"), {"position": {"aside": one.id}})
                    for one in factions
                ],
                **{f"{one.name}: {one.cylinder}": _faction_fixes(state, one) for one in factions},
                "Cards and dice": _table_fixes(sitting),
            },
        )

    def _shown(self, number: int, pack: Pack, *, is_next: bool) -> CardView:
        card = self.board.cards[number]
        if not card.top:
            return CardView(card.title, card.title, is_next=is_next, is_round=card.is_round)
        levels = {id: rating.level for id, rating in ratings_of(pack, card.top).items()}
        marks = {
            "Critical": [id for id in card.order if levels.get(id) == "critical"],
            "Other side": card.top.other_side,
            "Not performed": [id for id in card.order if levels.get(id) == "ignored"],
        }
        remarks = []
        for mark, ids in marks.items():
            names = (
                "all"
                if len(ids) == len(card.order)
                else ", ".join(self.board.factions[id].name for id in ids)
            )
            remarks += [f"{mark} for {names}"] if ids else []
        return CardView(card.top.title, card.title, list(card.order), is_next=is_next, remarks=remarks)


def _cylinder(sequence: Sequence, faction: str) -> str:
    if faction in sequence.passed:
        return "Passed"
    if action := dict(sequence.acted).get(faction):
        return ACTIONS[action]
    return "Eligible" if faction in sequence.eligible else "Ineligible"


def _facts(state: State, pack: Pack, space: Space | None) -> list[Field]:
    about, path = ("track", "tracks") if space is None else ("space", f"spaces.{state.map.ids[space]}")
    return [
        Field(
            f"facts.{path}.{id}",
            fact.name,
            told_value(state, pack, id, space),
            fact.most,
            fact.least,
            is_permanent=fact.permanent,
        )
        for id, fact in pack.facts_in_use.items()
        if fact.about == about
    ]


def _typed(faction: Faction, what: str) -> list[str]:
    return [f"{name} {what.removesuffix(' now')}" for name in (faction.name, faction.id)]


def _faction_fixes(state: State, faction: Faction) -> list[Fix]:
    id, now = faction.id, state.sequence
    waiting = now._replace(passed=now.passed - {id})
    sequences = {
        "Eligible now": waiting._replace(eligible=now.eligible | {id}),
        "Ineligible now": waiting._replace(eligible=now.eligible - {id}),
        "Eligible on the next card": now.keeping_eligible(id),
        "Ineligible through the next card": now.barring(id),
    }
    who = "bot" if faction.is_player else "player"
    positions: dict[tuple[str, str], Json] = {
        **{
            (label, label): {"sequence": write_sequence(one, state.board)} for label, one in sequences.items()
        },
        (f"Hand it to a {who}", who): {"players": state.board.in_order(state.players ^ {id})},
        ("It has won the game", "winner"): {"game_over": True, "won_by": id},
    }
    return [
        Fix(label, _typed(faction, typed), {"position": one}) for (label, typed), one in positions.items()
    ]


def _table_fixes(sitting: Sitting) -> list[Fix]:
    match, fixes = sitting.match, []
    if match.is_open and not match.has_begun_round:
        name_next = "Name the next card again" if match.state.next_card else "Name the next card"
        fixes.append(Fix("Name the current card again", ["card"], {"forget_cards": True}))
        fixes.append(Fix(name_next, ["name next card"], {"position": {"asks_next": True}}))
        if match.state.next_card:
            fixes.append(Fix("Take back the next card", ["next card"], {"position": {"next_card": None}}))
    for number, ended in enumerate(reminders := match.state.reminders, 1):
        left = [reminder.model_dump() for reminder in reminders if reminder is not ended]
        fixes.append(
            Fix(f"End “{ended.text}”", [f"end reminder {number}"], {"position": {"reminders": left}})
        )
    fixes.append(Fix("Shuffle the bot deck", ["shuffle"], {"shuffle": True}))
    is_on = sitting.components.practice
    practice = "Stop practising" if is_on else "Practice: I run the bots, and the app checks me"
    fixes.append(Fix(practice, ["practice"], {"components": {"practice": not is_on}}))
    dice, label = (
        ("virtual", "Let the app roll") if sitting.components.dice == "real" else ("real", "Roll real dice")
    )
    return [*fixes, Fix(label, [f"{dice} dice"], {"components": {"dice": dice}})]
