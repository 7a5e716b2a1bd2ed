import sys
from contextlib import contextmanager
from unittest.mock import patch

import pytest


@contextmanager
def full_disk(most_bytes=0):
    """No file may grow past that size.

    Python would cut short the bytecode of a module first imported meanwhile, and every later run would fail.
    """
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with patch.object(sys, "dont_write_bytecode", True):
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, limits[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
