"""Why a question is asked. A player sees the prompt; a bot picks its column or piece order by the id."""

from typing import NamedTuple


class Purpose(NamedTuple):
    id: str
    prompt: str
    name: str = ""
    """Tells this question from others with the same id, for a pack that treats it differently."""
    usual: str | None = None
    """For a choice that is seldom wanted, the answer of a player who has no use for it."""

    def named(self, name: str, prompt: str = "") -> "Purpose":
        return Purpose(self.id, prompt or self.prompt, name, self.usual)


# For spaces
PLACE_BASES = Purpose("place_bases", "Where does the Base go?")
PLACE_FORCES = Purpose("place_forces", "Where do the pieces go?")
SHIFT_SUPPORT = Purpose("shift_support", "Which space gains Support?")
SHIFT_OPPOSITION = Purpose("shift_opposition", "Which space moves toward Opposition?")
HIT_ENEMY = Purpose("remove", "Where do enemy pieces come from?")
EVENT_HIT = Purpose("remove_by_event", HIT_ENEMY.prompt)
"""For single pieces that may include Bases, which a bot goes for first."""
GIVE_UP = Purpose("give_up", "Where do friendly pieces come from?")
RECALL = GIVE_UP.named("recall")
"""For pieces that are taken from the map because too few are Available."""

# For pieces
PLACE = Purpose("place", "Which pieces are placed?")
MOVE = Purpose("place", "Which pieces move?")
REMOVE_ENEMY = Purpose("remove_enemy", "Which enemy pieces are removed?")
REMOVE_OWN = Purpose("remove_own", "Which pieces are removed?")

# For options
TARGET = Purpose("enemy", "Which enemy do you target?", usual="both")
