"""A player who always follows the hint, for the lab."""

from emptychair.ahead.advice import advise
from emptychair.ahead.following import Follower, perform
from emptychair.ahead.observation import Observation
from emptychair.core.chance import Chance, Generator
from emptychair.core.trace import Trace
from emptychair.rules.seat import Play
from emptychair.rules.sequence.match import Match

COACH = "coach"


def follow_the_hint(match: Match, play: Play, faction: str) -> None:
    """Take the turn of the player who is due. Outside it, a bot answers for them by a player's rules."""
    pack = play.owner.pack
    script = advise(Observation(match.rulebook, match.state, match.deck, pack), faction)[0].script

    def take_turn(match: Match, chance: Chance, follower: Follower) -> None:
        match.state.asked = frozenset({faction})
        match.advance(match.rulebook.start_play(match.state, pack, chance, follower))
        match.state.asked = frozenset()

    def rehearse(follower: Follower) -> None:
        take_turn(match.copy(), Chance(Generator(play.chance.generator.state), Trace(on=False)), follower)

    # A refused order cannot be taken back, so any such are found on a copy.
    _, allowed = perform(faction, script, rehearse)
    take_turn(match, play.chance, Follower(faction, allowed))
