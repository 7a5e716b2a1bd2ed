"""Gandhi at the table. Each snapshot carries its own map, so each call first finds the tabletop for that."""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from emptychair.bot.pack.schema import Pack
from emptychair.core.chance import Chance, Generator
from emptychair.core.errors import UserError, require
from emptychair.core.ledger import Line, Passage, plain_lines
from emptychair.core.questions import Answers
from emptychair.core.reading import Json
from emptychair.core.records import Learned
from emptychair.core.report import Change, Report
from emptychair.core.trace import Record, Trace, of_kind, read_trace, write_trace
from emptychair.core.view import Corrected, NextStep, Outcome, PositionView, SetUp, follows_the_pack
from emptychair.games.gandhi.board.cards import Top
from emptychair.games.gandhi.board.spaces import Printed
from emptychair.games.gandhi.box.pack import dealt, title_of, tops
from emptychair.games.gandhi.box.pack import printed as printed_map
from emptychair.games.gandhi.rulebook import GandhiRulebook
from emptychair.games.gandhi.tabletop.glance import SECOND_HAND
from emptychair.games.gandhi.tabletop.mended import rescored, taken_off
from emptychair.games.gandhi.tabletop.on_one_map import OnOneMap
from emptychair.games.gandhi.tabletop.snapshot import KEY, Box, fitted, inner
from emptychair.games.guided.deck import refreshed, with_entered
from emptychair.rules.state import State

_MENDED = "This game now follows your pack"


class BoardTabletop:
    """The contract of each method is that of `games.protocol.Tabletop`."""

    special_activities: Collection[str] = ()

    def places(self, snapshot: Json) -> Collection[str]:
        return _of(snapshot).places(inner(snapshot))

    def set_up_choices(self) -> SetUp:
        choices = _tabletop({"map": {"india": {"name": "India"}}}).set_up_choices()
        return replace(choices, notice=SECOND_HAND, needs_table=True)

    def new(self, options: Json, pack: Pack, seed: int) -> Outcome:
        own, box = pack, {"map": _map_of(pack)}
        scenario = str(options.get("scenario"))
        if given := own.set_ups.get(scenario, {}).get("position"):
            given = given | {"spaces": fitted(given.get("spaces", {}), box["map"])}
        outcome = _tabletop(box, {scenario: given} if given else {}).new(options, dealt(own), seed)
        if not given:
            cards = tuple(change for change in outcome.report.changes if change.heading == "Cards")
            board = Change(
                "The board", "Set it up as your rulebook says. You will enter it here once.", "set_up"
            )
            outcome = outcome._replace(report=replace(outcome.report, changes=(*cards, board)))
        return _boxed(outcome, box | {"is_laid_out": bool(given)}, own)

    def adopt(self, position: object, pack: Pack, seed: int) -> Outcome:
        box = {"map": _map_of(pack)}
        if isinstance(position, dict):
            position = position | {"bot_deck": []}
        return _boxed(_tabletop(box).adopt(position, dealt(pack), seed), box, pack)

    def checked(self, snapshot: object, pack: Pack) -> Json:
        assert isinstance(snapshot, dict)
        box = Box.read(snapshot[KEY], KEY)
        require(
            all(other in box.map for one in box.map.values() for other in one.next_to),
            KEY,
            "unknown neighbour",
        )
        read_trace(box.learned)
        _of(snapshot).read(inner(snapshot))
        return snapshot

    def next_step(self, snapshot: Json) -> NextStep:
        tabletop = _of(snapshot)
        if not tabletop.is_laid_out:
            return NextStep("card", "Enter the set-up")
        if tabletop.unread(tabletop.read(inner(snapshot)).match):
            return NextStep("card", "Enter the card's top")
        return tabletop.next_step(inner(snapshot))

    def play(self, snapshot: Json, pack: Pack, answers: Answers) -> Outcome:
        if snapshot[KEY]["map"] != _map_of(pack):
            mended = _reread(snapshot, pack)
            return Outcome(mended, [], Report(_MENDED, _mending(snapshot, snapshot, _map_of(pack))))
        own, box = pack, snapshot[KEY]
        tabletop = _tabletop(box | {"tops": _tops_of(pack) | box["tops"]})
        outcome = tabletop.play(_with_deck(inner(snapshot), own), dealt(own), answers)
        if not (outcome.report.headline or outcome.question):
            headline = "The card's top is entered" if tabletop.is_laid_out else "The set-up is entered"
            outcome = outcome._replace(report=Report(headline, ()))
        return _boxed(outcome, box | {"is_laid_out": tabletop.is_laid_out or not outcome.question}, pack)

    def correct(self, snapshot: Json, correction: Json, pack: Pack) -> Outcome:
        """`reread` takes the map and the cards' tops from the pack again, and `entered` names a bot card."""
        own = pack
        if follows_the_pack(correction):
            mended = _reread(snapshot, pack)
            deck = mended["position"]["bot_deck"]
            for place, name in dict(correction.get("entered", {})).items():
                deck = with_entered(deck, place, name) if place in deck else deck
            mended["position"] = mended["position"] | {"bot_deck": deck}
            if mended == snapshot:
                raise UserError("that is how the game stands already")
            return Outcome(mended, [], Report(_MENDED, _mending(snapshot, snapshot, _map_of(pack))))
        outcome = _of(snapshot).correct(_with_deck(inner(snapshot), own), correction, dealt(own))
        return _boxed(outcome, snapshot[KEY], pack)

    def correct_under_way(
        self, snapshot: Json, on_table: Json, markers: Json, correction: Json, pack: Pack
    ) -> Corrected:
        own, box = pack, snapshot[KEY]
        if follows_the_pack(correction):
            outcome = self.correct(snapshot, correction, pack)
            outcome = outcome._replace(report=Report(_MENDED, _mending(on_table, snapshot, _map_of(pack))))
            return Corrected(outcome, _reread(on_table, pack), _reread(markers, pack), keeps_answers=True)
        start, learned = _with_deck(inner(snapshot), own), []
        if correction.get("acted"):
            # The turn ends here, so its draw, its dice and what it was told must not be lost with it.
            deck, learned = on_table["position"]["bot_deck"], read_trace(on_table[KEY].get("learned", []))
            start = _with_deck(start | {"position": start["position"] | {"bot_deck": deck}}, own)
            start["random"] = on_table["random"]
        outcome, table, markers, goes_on = _of(snapshot).correct_under_way(
            start, on_table, markers, correction, dealt(own)
        )
        outcome = _boxed(outcome._replace(trace=learned), box, pack)
        new_box = {KEY: outcome.snapshot[KEY]}
        return Corrected(outcome, table | new_box, markers | new_box, goes_on)

    def as_on_table(self, snapshot: Json, on_table: Json) -> Json:
        return _of(snapshot).as_on_table(snapshot, _on_map(on_table, snapshot[KEY]["map"]))

    def moment(self, snapshot: Json, trace: Sequence[Record]) -> Json:
        return _of(snapshot).moment(inner(snapshot), trace) | {KEY: snapshot[KEY]}

    def lines(self, passage: Passage[Json]) -> list[Line]:
        printed = passage.new_map[KEY]["map"]
        is_one_map = passage.old_map[KEY]["map"] == printed
        old_map, new_map, old, new = (inner(_on_map(snapshot, printed)) for snapshot in passage[:4])
        undone, done = (passage.undone, passage.done) if is_one_map else ((), ())
        tops = passage.old_rest[KEY]["tops"] | passage.new_rest[KEY]["tops"]
        tabletop = _tabletop({"map": printed, "tops": tops})
        mending = () if is_one_map else _mending(passage.old_map, passage.old_rest, printed)
        lines = tabletop.lines(Passage(old_map, new_map, old, new, undone, done, passage.is_jump))
        return [*plain_lines(mending), *lines]

    def position(self, snapshot: Json) -> Json:
        return _of(snapshot).position(inner(snapshot))

    def margins(self, snapshot: Json) -> dict[str, int]:
        return _of(snapshot).margins(inner(snapshot))

    def glance(self, snapshot: Json, pack: Pack) -> PositionView:
        return _of(snapshot).glance(inner(snapshot), pack)


def rulebook_of(pack: Pack) -> GandhiRulebook:
    """With all that a pack knows, to play whole games on."""
    set_ups = {scenario: given["position"] for scenario, given in pack.set_ups.items()}
    return GandhiRulebook(printed_map(pack), tops(pack), set_ups)


def _of(snapshot: Json) -> OnOneMap:
    return _tabletop(snapshot[KEY])


def _tabletop(box: Json, set_ups: Json | None = None) -> OnOneMap:
    return _built(json.dumps([box["map"], box.get("tops", {}), set_ups or {}, box.get("is_laid_out", True)]))


@lru_cache(maxsize=16)
def _built(key: str) -> OnOneMap:
    printed, tops, set_ups, is_laid_out = json.loads(key)
    rulebook = GandhiRulebook(
        {id: Printed.read(space) for id, space in printed.items()},
        {int(number): Top.read(top) for number, top in tops.items()},
        set_ups,
    )
    return OnOneMap(rulebook, is_laid_out=is_laid_out)


def _map_of(pack: Pack) -> Json:
    if not (printed := printed_map(pack)):
        raise UserError(f"the pack {pack.name!r} has no map")
    return {id: space.model_dump(exclude_none=True) for id, space in printed.items()}


def _tops_of(pack: Pack) -> Json:
    return {str(number): top.model_dump() for number, top in tops(pack).items()}


def _boxed(outcome: Outcome, box: Json, pack: Pack) -> Outcome:
    """The kit's outcome, with the map and with what is now known of the cards on show."""
    own, learned = pack, of_kind(Learned, outcome.trace)
    position, known = outcome.snapshot["position"], _tops_of(pack) | box.get("tops", {})
    showing = [position["card"], position["next_card"]] if outcome.snapshot["is_open"] else []
    tops = {
        str(card): top
        for card in showing
        if (top := known.get(str(card)) or _learned_top(card, learned, own))
    }
    box = {"map": box["map"], "tops": tops, "is_laid_out": box.get("is_laid_out", True)}
    box |= {"learned": write_trace(learned)} if outcome.question and learned else {}
    if not box["is_laid_out"]:
        headline = outcome.report.headline.replace("Correction:", "Set-up:")
        outcome = outcome._replace(report=replace(outcome.report, headline=headline))
    return outcome._replace(snapshot=outcome.snapshot | {KEY: box})


def _learned_top(card: int | None, learned: Sequence[Learned], pack: Pack) -> Json | None:
    titles = [one.entry[1] for one in learned if one.entry[0] == "numbers" and one.value == card]
    title = titles[-1] if titles else title_of(pack, card or 0)
    given = pack.event_cards.get(title)
    top = {part: getattr(given, part, None) for part in ("order", "critical", "other_side")}
    top |= {one.entry[2]: one.value for one in learned if one.entry[:2] == ("event_cards", title)}
    return (
        None if None in top.values() else {"title": title, **top, "ignored": given.ignored if given else []}
    )


def _with_deck(snapshot: Json, pack: Pack) -> Json:
    """With the bot deck as the pack now has it."""
    position, cards = snapshot["position"], dealt(pack).cards
    wanted = {name for name, card in cards.items() if card.faction not in position["players"]}
    if wanted <= {*position["bot_deck"]} <= cards.keys():
        return snapshot
    deck = refreshed(position["bot_deck"], pack, Chance(Generator(int(snapshot["random"], 16)), Trace()))
    return snapshot | {"position": position | {"bot_deck": [name for name in deck if name in wanted]}}


def _on_map(snapshot: Json, printed: Json) -> Json:
    position = snapshot["position"] | {"spaces": fitted(snapshot["position"]["spaces"], printed)}
    return snapshot | {"position": position, KEY: snapshot[KEY] | {"map": printed}}


def _mending(on_table: Json, scored: Json, printed: Json) -> tuple[Change, ...]:
    """In mid-turn the victory markers stand as in `scored`, and so lag behind the pieces."""

    def states(snapshot: Json) -> list[State]:
        return [_of(one).read(inner(one)).match.state for one in (snapshot, _on_map(snapshot, printed))]

    return (*taken_off(*states(on_table)), *rescored(*states(scored)))


def _reread(snapshot: Json, pack: Pack) -> Json:
    mended, known = _on_map(snapshot, _map_of(pack)), _tops_of(pack)
    tops = {card: known.get(card, top) for card, top in mended[KEY]["tops"].items()}
    return mended | {KEY: mended[KEY] | {"tops": tops}}
