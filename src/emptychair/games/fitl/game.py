"""Fire in the Lake as the rest of the program sees it."""

from collections.abc import Sequence
from pathlib import Path

from emptychair.bot.loading import packs_in
from emptychair.bot.pack import Pack
from emptychair.core.chance import Chance
from emptychair.core.errors import UserError, unknown
from emptychair.core.questions import Answers
from emptychair.core.reading import Json
from emptychair.core.report import Report
from emptychair.core.trace import Record
from emptychair.games.fitl.action import next_faction, take_action
from emptychair.games.fitl.board import read_data
from emptychair.games.fitl.cards import CARDS
from emptychair.games.fitl.coup.round import play_coup
from emptychair.games.fitl.player import PlayerSeat
from emptychair.games.fitl.position import read_position, write_position
from emptychair.games.fitl.report import report
from emptychair.games.fitl.seat import Play, Seat
from emptychair.games.fitl.state import State
from emptychair.games.fitl.tactics.seat import BotSeat
from emptychair.games.fitl.tactics.vocabulary import VOCABULARY
from emptychair.games.registry import Demo


def start_play(state: State, pack: Pack, chance: Chance, answers: Answers) -> Play:
    """Seat a player or a bot for each faction."""

    def seating(play: Play, faction: str) -> Seat:
        return (
            PlayerSeat(play, faction, answers) if faction in state.players else BotSeat(play, faction, pack)
        )

    for index, name in enumerate(state.bot_deck):
        if name not in pack.cards:
            raise UserError(f"position.bot_deck[{index}]: {unknown('bot card', name, pack.cards)}")
    return Play(state, chance, seating)


class FireInTheLake:
    id = "fitl"
    default_pack = "trung"
    vocabulary = VOCABULARY

    def shipped_packs(self) -> dict[str, Path]:
        return packs_in(Path(__file__).with_name("packs"))

    def demos(self) -> dict[str, Demo]:
        intro = "Medium scenario, first card: 41 Bombing Pause. You play the US. This is the playtest Trưng."
        return {"trung": Demo(intro, read_data("worked-turn"))}

    def read_position(self, data: object) -> State:
        return read_position(data)

    def write_position(self, state: State) -> Json:
        return write_position(state)

    def report(self, before: State, after: State, trace: Sequence[Record]) -> Report:
        return report(before, after, trace)

    def step(self, state: State, pack: Pack, chance: Chance, answers: Answers) -> None:
        if state.game_over:
            raise UserError("position.game_over: the game has ended")
        play = start_play(state, pack, chance, answers)
        if CARDS[state.card].is_coup:
            if state.card in state.leaders:
                raise UserError(f"position.card: Coup card {state.card} is in the leader box already")
            play_coup(play)
            return
        faction = next_faction(state)
        if faction is None:
            raise UserError("position.sequence: no faction can act on this card; turn the next one")
        if faction in state.players:
            raise UserError(f"position.players: {faction} acts next, and is not a bot")
        take_action(play, faction)
