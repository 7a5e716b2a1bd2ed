"""What has happened since a player last acted, for a game that has no table to show it."""

from collections import Counter
from collections.abc import Sequence

from emptychair.core.released_names import ROUND
from emptychair.core.story import Story
from emptychair.core.view import Faction, PositionView
from emptychair.screens.board import Marks
from emptychair.screens.templating import kept
from emptychair.table.history import history
from emptychair.table.saves.store import Turn
from emptychair.table.stories import LogEntry, log_entries, story_of
from emptychair.table.table import Table

_MOST_LISTED = 12
_MOST_REPLAYED = 80


class Log:
    def __init__(self, table: Table, factions: Sequence[Faction]) -> None:
        played = history(table.store.turns(table.saved), table.saved.head).played
        every = log_entries(played[-_MOST_REPLAYED:], {turn.id: turn for turn in played}, factions)
        start = max((index for index, entry in enumerate(every) if entry.is_players), default=0)
        self.entries = every[start:][-_MOST_LISTED:]
        """In order, from the player's own turn."""
        self.stories = {entry.turn.id: kept_story(table, entry.turn) for entry in self.entries}
        self.to_replay = [entry.turn.id for entry in every[start:] if _is_played_by_others(entry)]
        turns = [entry for entry in every[start:] if entry.turn.kind in ("bot", "player", ROUND)]
        self.covered = [entry for entry in turns if not entry.is_players] or turns
        """The turns that a recap sums up: those of the others, or else the player's own."""

    @property
    def in_full(self) -> LogEntry | None:
        """The last turn that did more than pass."""
        told = [entry for entry in self.entries if self.stories[entry.turn.id].events]
        eventful = [entry for entry in told if self.stories[entry.turn.id].events[0].kind != "pass"]
        return (eventful or told)[-1] if told else None

    def marks(self, glance: PositionView) -> Marks:
        return story_marks(self.stories[self.in_full.turn.id], glance) if self.in_full else Marks()

    @property
    def top_story(self) -> Story | None:
        """The one to give where there is room for no more: the one that the map shows, or a later Pass."""
        told = [entry for entry in self.entries if self.stories[entry.turn.id].events]
        if not self.in_full:
            return None
        return self.stories[(told[-1] if self.in_full.is_players else self.in_full).turn.id]

    @property
    def weightiest(self) -> Story | None:
        """Of the turns that are `covered`, the one that mattered most."""
        stories = [self.stories[entry.turn.id] for entry in self.covered if entry.turn.id in self.stories]
        told = [story for story in stories[::-1] if story.events and story.events[0].kind != "pass"]
        return max(told, key=lambda story: story.events[0].weight, default=self.top_story)

    @property
    def scores(self) -> dict[str, int]:
        """How far the scores have moved over the turns that are `covered`."""
        totals: Counter[str] = Counter()
        for entry in self.covered:
            totals.update(entry.scores)
        return {id: by for id, by in sorted(totals.items(), key=lambda total: -abs(total[1])) if by}


def kept_story(table: Table, turn: Turn) -> Story:
    """The same turns are listed tap after tap."""
    facts = turn.id, turn.answers, turn.headline, table.snapshot(turn.id)
    story: Story = kept(f"story {turn.id % _MOST_LISTED}", lambda *_: story_of(table, turn.id), *facts)
    return story


def story_marks(story: Story, glance: PositionView) -> Marks:
    """Lights what a turn touched, and numbers each arrow as the story numbers its steps."""
    numbers: dict[tuple[str, str], str] = {}
    for number, scene in enumerate(story.steps, 1):
        for origin, destination, *_ in scene.flights:
            if glance.space(origin) and glance.space(destination):
                numbers.setdefault((origin, destination), str(number))
    return Marks(
        lit=tuple(dict.fromkeys(space for scene in story.scenes for space in scene.spaces)),
        moves=tuple(numbers),
        numbers=tuple(numbers.values()) if len(story.steps) > 1 else (),
        colour=glance.faction(story.faction).colour if story.faction else "",
    )


def _is_played_by_others(entry: LogEntry) -> bool:
    return entry.turn.kind in ("bot", "player", ROUND, "card") and not entry.is_players
