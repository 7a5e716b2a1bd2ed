"""Bot cards as text, in the layout that the family prints."""

from emptychair.editor.cards.deck import Deck, read_card, read_round
from emptychair.editor.cards.writing import write_card, write_round

__all__ = ["Deck", "read_card", "read_round", "write_card", "write_round"]
