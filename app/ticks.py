"""One beat for a worker's periodic work. Waking from sleep costs more than most of that work."""

import os
import time

#: So that workers do not all look at the database in the same instant.
_SPREAD_SECONDS = 0.037


def until_tick(period: float) -> float:
    """The seconds to sleep. Loops whose periods divide each other then wake together."""
    return period - (time.monotonic() + os.getpid() * _SPREAD_SECONDS) % period
