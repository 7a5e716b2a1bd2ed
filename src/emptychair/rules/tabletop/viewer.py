"""Everything that a view shows of a position, in words, so that views need not know the game."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from emptychair.bot.pack.schema import Pack
from emptychair.core.groups import Group
from emptychair.core.sequence import EVENT, LIMITED_OP, OP_ONLY, OP_SPECIAL
from emptychair.core.spaces import Space, each
from emptychair.core.view import LEVEL_FIELDS, CardView, Faction, Form, Place, PositionView, Score, Slot
from emptychair.rules.board import NEUTRAL, SUPPORT_NAMES, Board
from emptychair.rules.report.holdings import pieces_by_kind
from emptychair.rules.report.off_map import cylinder
from emptychair.rules.tabletop.fields import game_form, level_fields, space_form
from emptychair.rules.tabletop.snapshot import Sitting
from emptychair.rules.victory import ranking


class Contents(NamedTuple):
    pieces: Group
    level: int
    markers: tuple[int, ...]
    control: str | None


class Looks(NamedTuple):
    """How the page draws a game. screens/static/pieces.js has the words that a look is made of."""

    factions: Mapping[str, tuple[str, str]] = {}
    """Each one's colour and shape."""
    pieces: Mapping[str, str] = {}
    markers: Mapping[str, str] = {}
    controls: Mapping[str, str] = {}
    """The style of name plate for each kind of Control."""
    short_names: Mapping[str, str] = {}
    """For factions whose names are too long for a phone."""


_BRIEF_ACTIONS = {EVENT: "Event", OP_ONLY: "Op only", OP_SPECIAL: "Op + Special", LIMITED_OP: "Limited Op"}


class Viewer:
    """A game overrides any method to add what is its own."""

    summaries: Mapping[tuple[int, str], str] = {}
    """What each side of each Event does."""
    looks = Looks()
    printed_bot = ""
    """Its name, in a game that has an understudy too."""

    def __init__(self, board: Board) -> None:
        self.board = board
        kinds = board.forces.pieces
        self._boxed = {piece.id: kinds[board.forces.boxed(single)].id for single, piece in kinds.items()}
        self._looks = {piece.id: "cube ink" for piece in board.forces.pieces.values()} | {
            **self.looks.pieces,
            **self.looks.markers,
            **self.looks.controls,
        }
        self._space = lru_cache(maxsize=512)(self.space)

    def glance(self, sitting: Sitting, pack: Pack) -> PositionView:
        match, state, places, word = sitting.match, sitting.match.state, self.board.map, self.board.round_name
        rated = (
            self.board.factions.keys() - {*state.players, *state.levels}
            if sitting.components.show_ratings
            else set()
        )
        chance = match.deck.round_chance(state) if match.is_open and state.next_card else None
        form, spaces = self.form(sitting), []
        bot = self.board.understudy() if self.board.understudy and state.understudies else pack
        if (bot.looks_ahead or state.levels) and (levels := level_fields(state)):
            form = {**form, LEVEL_FIELDS: levels}
        for space in each(places.everywhere):
            markers = tuple(numbers[space] for numbers in state.markers.values())
            held = Contents(state.pieces[space], state.support[space], markers, state.control_name(space))
            spaces.append(self._space(space, held))
        return PositionView(
            title=f"{state.scenario.title()} scenario",
            factions=[self.faction(state, faction) for faction in self.board.factions],
            spaces=spaces,
            boxes=[
                Place(
                    places.place_ids[box],
                    places.names[box],
                    pieces_by_kind(self.board, state.pieces[box], face=False),
                )
                for box in (places.available, *places.boxes)
            ],
            looks=self._looks,
            boxed=self._boxed,
            sequence=self._sequence(state),
            tracks=form["Tracks"],
            cards=[self.card(card, pack, rated, is_next=bool(n)) for n, card in enumerate(match.face_up)],
            round_name=word,
            progress=f"{word} {min(state.rounds_played + 1, state.setting.piles)} of {state.setting.piles}",
            outlook="" if chance is None else f"Chance that the next card turned is a {word}: {chance:.0%}",
            reminders=[(reminder.text, reminder.until) for reminder in state.reminders],
            notes=[
                f"{word}s played: {state.rounds_played} of {state.setting.piles}",
                *(f"In effect: {reminder.text}" for reminder in state.reminders),
            ],
            components=sitting.components.model_dump(exclude={"show_ratings", "practice", "lesson"}),
            is_practice=sitting.components.practice,
            is_lesson=sitting.components.lesson,
            form=form,
            ranking=sorted(ranking(state), key=lambda id: id != state.winner) if state.game_over else (),
        )

    def form(self, sitting: Sitting) -> Form:
        return game_form(sitting, (), {}, {})

    def faction(self, state: Any, id: str) -> Faction:
        faction, is_player = self.board.factions[id], id in state.players
        funds = faction.resources if is_player else None
        own = self.board.tracks[funds].name.removeprefix(f"{faction.name} ") if funds else ""
        remarks = [f"{state.tracks[funds]} {own}"] if funds else []
        if self.board.understudy and not is_player:
            remarks.append("Understudy" if id in state.understudies else self.printed_bot)
        remarks += [f"{state.levels[id]} bot"] if id in state.levels else []
        points = Score(faction.marker, state.score(id), faction.threshold, state.margin(id))
        box = cylinder(state.sequence, id)
        colour, shape = self.looks.factions.get(id, ("ink", "square"))
        short_name = self.looks.short_names.get(id, faction.name)
        return Faction(id, faction.name, is_player, box, points, remarks, colour, shape, short_name)

    def card(self, number: int, pack: Pack, rated: set[str], *, is_next: bool) -> CardView:
        card, summaries = self.board.cards[number], self.summaries
        sides = {side: summaries[number, side] for side in card.sides if (number, side) in summaries}
        ratings = {
            faction: rating.level.title()
            + (f", {rating.side}" if card.two_sided and rating.level != "ignored" else "")
            for faction, rating in pack.ratings.get(str(number), {}).items()
            if faction in rated
        }
        shown = number if card.shows_number else None
        return CardView(
            str(number), card.title, card.order, shown, is_next, card.is_round, sides=sides, ratings=ratings
        )

    def space(self, space: Space, held: Contents) -> Place:
        places, numbers = self.board.map, zip(self.board.markers.values(), held.markers, strict=True)
        markers = [held.control, held.level and SUPPORT_NAMES[held.level]]
        markers += [f"{number} {marker.name_in(space)}" for marker, number in numbers if number]
        return Place(
            id=places.ids[space],
            name=places.names[space],
            pieces=pieces_by_kind(self.board, held.pieces),
            worth=f"Population {places.population[space]}",
            neighbours=[places.ids[other] for other in each(places.adjacent[space])],
            markers=[marker for marker in markers if marker],
            unmarked=[SUPPORT_NAMES[NEUTRAL]] if places.population[space] and not held.level else [],
            support=held.level,
            control=self.looks.controls.get(held.control, "bar") if held.control else "",
            counters=[
                (self.looks.markers.get(id, "counter ink"), number)
                for id, number in zip(self.board.markers, held.markers, strict=True)
                if number
            ],
            form=space_form(self.board, space, held.pieces, held.level, held.markers),
        )

    def _sequence(self, state: Any) -> list[tuple[Slot, Slot]]:
        acted, rows = state.sequence.acted, []
        for action in (OP_ONLY, OP_SPECIAL, EVENT):
            is_taken = bool(acted) and acted[0][1] in (
                (OP_ONLY, LIMITED_OP) if action == OP_ONLY else (action,)
            )
            here = [faction for faction, _ in acted] if is_taken else []
            # An Operation that may have a Special Activity may also go without.
            replies = self.board.replies[action]
            reply = " or ".join(
                _BRIEF_ACTIONS[each] for each in ((OP_SPECIAL,) if OP_SPECIAL in replies else replies)
            )
            rows.append((Slot(_BRIEF_ACTIONS[action], here[:1]), Slot(reply, here[1:], len(here) == 1)))
        return rows
