"""What a correction does when a seat changes hands: its tracks, its bot cards and who plays with whom."""

from collections.abc import Collection, Iterator

from emptychair.bot.pack.schema import Pack
from emptychair.core.chance import Chance, ScriptedChance
from emptychair.core.errors import UserError
from emptychair.core.grammar import listing
from emptychair.core.questions import Recorded
from emptychair.core.reading import Json
from emptychair.core.records import Roll
from emptychair.core.report import Change
from emptychair.core.trace import Trace, of_kind
from emptychair.rules.bot.deck import cards_for_seats
from emptychair.rules.tabletop.components import missing_bot_cards
from emptychair.rules.tabletop.snapshot import Sitting


def open_to_new_seats(sitting: Sitting, fields: Json) -> Json:
    """The position, in a form that stays valid whoever `fields` seats."""
    state, position = sitting.match.state, sitting.match.rulebook.write_position(sitting.match.state)
    players = fields.get("players", position["players"])
    is_usual = state.players_win_early == (len(state.people) != 1)
    lowest = {id: track.least for id, track in state.board.tracks.items()}
    return position | {
        "tracks": lowest | sitting.idle_tracks | position["tracks"],
        "people": [
            held
            for held in position.get("people", ())
            if isinstance(players, list) and all(faction in players for faction in held)
        ],
        "options": position.get("options", {}) | ({"players_win_early": None} if is_usual else {}),
    }


def follow_tracks(before: Sitting, after: Sitting, given: Collection[str]) -> None:
    """A track that stops counting is remembered, and comes back where it was unless it is `given`."""
    old, state, tracks = before.match.state, after.match.state, after.match.state.board.tracks
    known = before.idle_tracks | {track: old.tracks[track] for track in tracks if old.is_tracked(track)}
    for track in given:
        if not state.is_tracked(track):
            raise UserError(f"{tracks[track].name} is not kept with these players.")
    needed = [
        track.name
        for id, track in tracks.items()
        if state.is_tracked(id) and not track.bot and id not in (*known, *given)
    ]
    if needed:
        raise UserError(f"With these players the game keeps {listing(needed)}. Give a number for that too.")
    after.idle_tracks = {track: value for track, value in known.items() if not state.is_tracked(track)}
    state.tracks |= {id: track.least for id, track in tracks.items() if not state.is_tracked(id)}


def follow_bots(before: Sitting, after: Sitting, fields: Json, die: int | None, pack: Pack) -> list[Change]:
    """A new bot needs its cards, and a roll for any track of its own. Returns what to tell of them."""
    old, state = before.match.state, after.match.state
    is_recast = old.understudies != state.understudies
    changes = [] if is_recast else list(_stacked(old.bot_deck, state.bot_deck))
    if missing := missing_bot_cards(state, pack):
        joining = {cards_for_seats(state, pack)[name].faction for name in missing}
        bots = state.board.names(joining)
        if "bot_deck" in fields:
            raise UserError(f"The bot deck has no card for {listing(bots)}.")
        state.bot_deck = after.generator.shuffled(state.bot_deck + missing)
        printed = state.board.names(joining - state.understudies)
        is_by_hand = printed and after.components.bot_deck == "real"
        bots, kind = (printed, "deck") if is_by_hand else (bots, "setting")
        changes.append(Change("Game", f"The cards for {listing(bots)} are shuffled into the bot deck", kind))
    is_opened = after.match.is_open and not before.match.is_open
    is_asked_later = after.components.dice == "real" and not after.match.is_open and die is None
    for id, track in state.board.tracks.items():
        is_new = track.bot and (is_opened or track.bot in before.match.state.players)
        if is_new and not (is_asked_later or id in (*before.idle_tracks, *fields.get("tracks", ()))):
            chance = ScriptedChance(die, None, Chance(after.generator, Trace()))
            play = after.match.rulebook.start_play(state, pack, chance, Recorded())
            play.seat(track.bot).begin_phase("set-up")
            for roll in of_kind(Roll, chance.trace.records):
                faces = listing([str(face) for face in roll.faces])
                changes.append(Change("Game", f"The die for the {track.name} shows {faces}", "setting"))
                changes.append(
                    Change("Tracks", f"{track.name}: set it to {state.tracks[id]}", "deck", {"track": id})
                )
    return changes


def _stacked(old: list[str], new: list[str]) -> Iterator[Change]:
    """The order of the deck is a secret, so only the cards that were put on top are named."""
    if old != new:
        tops = (new[:size] for size in range(1, len(new)))
        top = next((top for top in tops if top + [card for card in old if card not in top] == new), new)
        yield Change("Game", f"Bot deck: {' '.join(top)} on top", "setting")
