"""How much of an entry is known."""

from typing import Literal

from emptychair.bot.pack.fields import Text
from emptychair.core.reading import Model

COMPLETE, ASSUMED, PARTIAL, MISSING = "complete", "assumed", "partial", "missing"
UNCONFIRMED = "unconfirmed"
USABLE = (COMPLETE, ASSUMED, "made up")
"""The levels at which the app follows an entry. At any other, the owner reads it from the box."""


class Status(Model):
    level: Literal["complete", "assumed", "partial", "made up"]
    note: Text = ""
