"""Waiting for what another process or thread is about to do."""

import time


def eventually(condition, seconds=30):
    """Its first true value."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, "it did not happen"
        time.sleep(0.02)
    return value
