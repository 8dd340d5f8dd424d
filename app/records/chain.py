"""The salted hash chain over a log."""

import hmac

from app.records.jsonio import canonical
from app.rules.game import Shape

FIRST_LINK = "0" * 64


def digest_of(entry: Shape, previous: str, salt: str) -> str:
    """`entry` comes without its own digest.

    The salt stays secret until the end: without one, 34 guesses would expose a hidden draw.
    """
    return hmac.digest(salt.encode(), previous.encode() + canonical(entry), "sha256").hex()
