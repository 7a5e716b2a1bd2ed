"""Gandhi as the rest of the program sees it."""

from pathlib import Path

from emptychair.games.guided.game import GuidedGame


class Gandhi(GuidedGame):
    id = "gandhi"
    title = "Gandhi"
    default_pack = "arjuna"
    folder = Path(__file__).parent
