"""What a saved game's finished turns did, for a log and for a replay."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from emptychair.core.released_names import ROUND
from emptychair.core.story import Story
from emptychair.core.view import Faction
from emptychair.table.progress import is_overruled
from emptychair.table.saved_game import SavedGame
from emptychair.table.saves.store import Turn


class LogEntry(NamedTuple):
    turn: Turn
    faction: Faction | None
    """Who acted. A card that a bot plays out of turn can make that differ from the turn's kind."""
    scores: Mapping[str, int]
    """How far each faction's score moved, the largest first."""

    @property
    def is_overruled(self) -> bool:
        return is_overruled(self.turn.answers)

    @property
    def is_players(self) -> bool:
        return self.turn.kind == "player" and (self.faction is None or self.faction.is_player)


def log_entries(
    turns: Sequence[Turn], by_id: Mapping[int, Turn], factions: Sequence[Faction]
) -> list[LogEntry]:
    """`by_id` has their parents. It reads no position, so a whole game costs little."""
    entries = []
    for turn in turns:
        old = turn.margins if turn.parent is None else by_id[turn.parent].margins
        changes = {id: margin - old.get(id, margin) for id, margin in turn.margins.items()}
        scores = {id: by for id, by in sorted(changes.items(), key=lambda change: -abs(change[1])) if by}
        actor = actor_of(turn.headline, factions) if turn.kind in ("bot", "player") else None
        entries.append(LogEntry(turn, actor, scores))
    return entries


def actor_of(headline: str, factions: Sequence[Faction]) -> Faction | None:
    """The faction whose turn a headline tells of, which is the one that it opens with."""
    named = (faction for faction in factions if re.match(rf"{re.escape(faction.name)}\b", headline))
    return max(named, key=lambda faction: len(faction.name), default=None)


def story_of(game: SavedGame, id: int) -> Story:
    """It is empty for a new card, a correction or a set-up, whose headlines say it all."""
    turn = game.store.turn(game.saved, id)
    if turn.parent is None or turn.kind not in ("bot", "player", ROUND):
        return Story()
    return game.tabletop.story(game.snapshot(turn.parent), game.snapshot(id), game.trace(id))
