"""The words for each activity's deeds, costs and refusals. Importing this package registers them."""

from emptychair.games.fitl.menus import (
    coin_operations,
    coin_specials,
    coup,
    insurgent_operations,
    insurgent_specials,
)

__all__ = ["coin_operations", "coin_specials", "coup", "insurgent_operations", "insurgent_specials"]
