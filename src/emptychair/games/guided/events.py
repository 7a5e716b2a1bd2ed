"""Event cards: naming one, judging it for a bot, and carrying it out."""

import re
from contextlib import suppress
from functools import cached_property

from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.chart import Rating
from emptychair.bot.pack.columns import Row
from emptychair.bot.pack.event_cards import Heading, Option
from emptychair.bot.pack.outline import event_name
from emptychair.bot.pack.schema import Pack
from emptychair.bot.pack.status import USABLE
from emptychair.core.grammar import capitalised
from emptychair.core.names import slug
from emptychair.core.questions import Choice
from emptychair.core.records import EventNamed, Learned, Note, Told
from emptychair.games.guided.by_hand import ByHand
from emptychair.games.guided.effects import apply, do_in
from emptychair.games.guided.owner import Owner
from emptychair.games.guided.picking import StepByHandError, Wanted, pick_space
from emptychair.games.guided.screens import TYPED
from emptychair.games.guided.sheet import all_of, number
from emptychair.games.guided.state import Shown

_KNOWN = "card:"
_SIDES = ("unshaded", "shaded")


def name_card(owner: Owner, heading: str, *, may_skip: bool) -> Shown | None:
    """Ask which card it is and, the first time, what is printed along its top."""
    pack = owner.sheet.pack
    shown = owner.sheet.state.card
    titles = sorted(title for title in pack.event_cards if not (may_skip and shown and title == shown.title))
    choices = [Choice("!skip", "Leave it unnamed")] * may_skip
    choices += [Choice(_KNOWN + title, title) for title in titles]
    choices += [Choice("!round", f"A {pack.symbols.round} card"), Choice("!number", "Give its number")]
    after = f"Which card comes after {event_name(shown.title)}?" if may_skip and shown else ""
    answer = owner.pick("event_card", heading, choices, title=after, typed="Its title or number")
    if answer == "!skip":
        return None
    if answer == "!round":
        return Shown(title=pack.symbols.round, is_round=True)
    if answer == "!number":
        answer = TYPED + str(owner.count("event_card", "Which number is on the card?", 1, 999))
    title = answer.removeprefix(TYPED) if answer.startswith(TYPED) else answer.removeprefix(_KNOWN)
    is_round = re.fullmatch(rf"(an?-)?{re.escape(slug(pack.symbols.round))}(-card|-round)?", slug(title))
    if is_round and answer.startswith(TYPED):
        return Shown(title=pack.symbols.round, is_round=True)
    title = next((known for known in pack.event_cards if slug(known) == slug(title)), title)
    return _read_top(owner, title, pack.event_cards.get(title) or Heading())


def _read_top(owner: Owner, title: str, known: Heading) -> Shown:
    sheet = owner.sheet
    names, symbols = sheet.state.factions, sheet.pack.symbols
    top: dict[str, list[str]] = {}
    shaded = {
        id: names[id] for id, seat in sheet.pack.factions.items() if seat.side == "shaded" and id in names
    }
    asks_sides = known.other_side is None and symbols.other_side and shaded
    for part, words in (
        ("order", "order"),
        ("critical", symbols.critical),
        ("other_side", symbols.other_side),
    ):
        if (given := getattr(known, part)) is not None or not words:
            top[part] = [faction for faction in given or () if faction in names]
            continue
        if part == "order":
            top[part] = []
            while left := [Choice(id, name) for id, name in names.items() if id not in top[part]]:
                so_far = [f"So far: {', '.join(names[id] for id in top[part])}"] if top[part] else []
                place = "next" if so_far else "first"
                asked = f": which faction is {place}?"
                top[part].append(
                    owner.pick("order", title + asked, left, so_far, title=event_name(title) + asked)
                )
        else:
            asked, is_first = f": which factions have {words}?", part == "critical"
            then = (f"And which have {symbols.other_side}?", shaded) if is_first and asks_sides else None
            top[part] = owner.several(
                part, title + asked, names if is_first else shaded, title=event_name(title) + asked, then=then
            )
        sheet.trace.add(Learned(("event_cards", title, part), top[part]))
    return Shown.read({"title": title, **top})


def ratings_of(pack: Pack, card: Shown | None) -> dict[str, Rating]:
    """A pack's own chart of ratings comes before what is printed on the card."""
    if card is None or card.is_round:
        return {}
    ratings, stored = {}, pack.event_cards.get(card.title)
    for faction, seat in pack.factions.items():
        is_turned = seat.side == "shaded" and faction in card.other_side
        side = "unshaded" if is_turned else seat.side or ""
        level = "critical" if faction in card.critical else "playable"
        ratings[faction] = Rating("ignored" if stored and faction in stored.ignored else level, side)
    return ratings | pack.ratings.get(card.title, {})


class BotEvent:
    """The current Event, as one bot sees it."""

    def __init__(self, owner: Owner) -> None:
        self._owner, sheet = owner, owner.sheet
        self._sheet, pack = sheet, sheet.pack
        assert sheet.state.card
        self._title = sheet.state.card.title
        self._rating = ratings_of(pack, sheet.state.card)[sheet.faction]
        self._check = pack.effective.get(sheet.faction)
        can_judge = pack.level(f"effective.{sheet.faction}", self._check) in USABLE
        self._counts = self._check.counts if self._check and can_judge else None

    @cached_property
    def _side(self) -> str:
        """A faction that has none is asked for it, if the pack has something to follow."""
        if self._rating.side or not any(map(self._stored, _SIDES)):
            return self._rating.side
        name = self._sheet.state.factions[self._sheet.faction]
        choices = [
            Choice(side, side.title(), "; ".join(one.says for one in self._stored(side))) for side in _SIDES
        ]
        heading = f"{event_name(self._title)}: which side does {name} play?"
        advice = "If it always plays the same side, say so under Factions in the pack."
        return self._owner.pick("event_side", heading, choices, [advice])

    def _stored(self, side: str) -> list[Option]:
        pack = self._sheet.pack
        stored = getattr(pack.event_cards.get(self._title), side, [])
        return stored if pack.level(f"event_cards.{self._title}.{side}", stored) in USABLE else []

    @cached_property
    def _options(self) -> list[Option]:
        return self._stored(self._side)

    @property
    def _heading(self) -> str:
        return ", ".join(filter(None, [self._title, self._side]))

    @property
    def _called(self) -> str:
        return ", ".join(filter(None, [event_name(self._title), self._side]))

    @cached_property
    def is_effective(self) -> bool:
        card = self._sheet.pack.event_cards.get(self._title)
        if card and self._sheet.faction in card.ignored:
            return False
        # Whether a change of tracks would help is for the owner to judge.
        if self._options and self._counts is not None and (self._useful_option or not self._on_tracks):
            return self._useful_option is not None
        notes = getattr(self._sheet.pack.events.get(self._title), self._side, None)
        lines = [self.check_words] + [f"Option: {option.says}" for option in self._options]
        if notes and notes.effective:
            lines = [f"{capitalised(self._sheet.words(notes.effective.node))}?"]
        asked = ": can it be carried out, and would it help?"
        entry = ("event", self._title) if self._check else ("effective", self._sheet.faction)
        return self._owner.confirms(
            "effective", self._heading + asked, lines, title=self._called + asked, entry=entry
        )

    @property
    def _on_tracks(self) -> list[Option]:
        return [option for option in self._options if option.column is None]

    @property
    def check_words(self) -> str:
        return self._check.says if self._check else "Read the faction's effectiveness check from the box."

    @cached_property
    def _useful_option(self) -> Option | None:
        for option in (option for option in self._options if option.column):
            if option.column not in (self._counts or ()):
                self._sheet.trace.add(Note(f"Ruled out, as it would not help: {option.says}"))
                continue
            needed = option.count if option.exactly else 1
            enough = Node(">=", (Node("count", (all_of(self._where(option)),)), number(needed)))
            holds = self._owner.holds(enough, f"{self._heading}: {self.check_words}")
            text = self._sheet.words(enough, denied=not holds)
            self._sheet.trace.add(Note(f"Effective? {'Yes' if holds else 'No'}: {text}"))
            if holds:
                return option
        return None

    def _where(self, option: Option) -> Node | None:
        tests = [test.node for test in (option.where, (self._counts or {}).get(option.column or "")) if test]
        return all_of(*tests) if tests else None

    def play(self) -> None:
        owner, sheet = self._owner, self._sheet
        sheet.trace.add(EventNamed(self._heading))
        helpful = [option for option in self._options if option.column in (self._counts or ())]
        # A lone option needs no judging: the chart has done that, or the owner has from the box.
        is_lone = len(helpful) == 1 and not self._on_tracks
        option = helpful[0] if is_lone else self._useful_option if helpful else None
        if len(self._options) == 1:
            option = self._options[0]
        elif option is None and self._options:
            choices = [Choice(str(index), option.says) for index, option in enumerate(self._options)]
            option = self._options[
                int(owner.pick("option", self._heading, choices, [self.check_words], title=self._called))
            ]
        if option is None:
            lines = ["Carry it out from the card. Pick its spaces with the column for the kind of action."]
            ByHand(owner).run(
                self._heading,
                lines,
                [Choice("done", "Done")],
                title=self._called,
                entry=("event", self._title),
            )
            return
        if option.column is None:
            sheet.trace.add(Told(None, "Event", option.says))
            apply(sheet, option.effects)
            return
        column = [Row.model_construct(column=option.column)]
        wanted = Wanted(capitalised(option.column), column, self._where(option), True, source=option)
        with suppress(StepByHandError):
            for index in range(option.count):
                wanted.lines = [f"{option.says} ({index + 1} of {option.count})"]
                if (space := pick_space(owner, wanted)) is None:
                    break
                wanted.used.add(space)
                do_in(sheet, space, option.says, option.effects)
