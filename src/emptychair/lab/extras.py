"""The optional packages, and what to say when they are missing."""

from importlib.util import find_spec

from emptychair.core.errors import UserError

_EXTRA_OF = {"distributed": "cluster", "scipy": "lab", "matplotlib": "lab"}


def require(package: str, what: str) -> None:
    """Call this before a run, so that no games are played in vain."""
    if not find_spec(package):
        extra = _EXTRA_OF[package]
        install = f'pip install -c constraints.txt ".[{extra}]"'
        raise UserError(f'{what} needs the extra "{extra}". In the folder you installed from, run: {install}')
