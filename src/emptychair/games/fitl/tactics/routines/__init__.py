"""Importing this package registers every routine in it."""

from importlib import import_module
from pkgutil import iter_modules

from emptychair.games.fitl.tactics.registry import ROUTINES

__all__ = ["ROUTINES"]

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
