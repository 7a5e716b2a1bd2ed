"""Empty Chair runs the card-driven solitaire bots of COIN board games.

The public interface is the `emptychair` command and the formats in the manual.
Every module of this package is private and may change in any release.
"""

__all__: list[str] = []
