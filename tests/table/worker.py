"""Plays a saved game on in a process of its own, and prints each revision once it is acknowledged.

Arguments: the folder, and how many changes to make.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.sittings import change, resume

from emptychair.table.saves.store import StaleError, Store

if __name__ == "__main__":
    table = resume(Store(Path(sys.argv[1])))
    table.view()
    print("ready", flush=True)
    sys.stdin.readline()
    for _ in range(int(sys.argv[2])):
        try:
            change(table)
        except StaleError:
            table.refresh()
        else:
            print(table.saved.revision, flush=True)
