"""A job that needs no game, for a worker process to import."""

import os
from dataclasses import dataclass

from emptychair.lab.jobs import Played


@dataclass
class Numbers:
    fatal: int | None = None

    def play(self, seed):
        if seed == self.fatal:
            os._exit(1)
        return Played(seed)
