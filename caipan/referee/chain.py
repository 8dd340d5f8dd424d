"""The salted hash chain over a log."""

import hmac
from collections.abc import Iterable, Iterator
from functools import lru_cache

from caipan.jsonio import canonical
from caipan.rules.wire import JsonObject

FIRST_LINK = "0" * 64


def digest_of(entry: JsonObject, previous: str, salt: str) -> str:
    """`entry` comes without its own digest.

    The salt stays secret until the end: without one, 34 guesses would expose a hidden draw.
    """
    link = _keyed(salt).copy()
    link.update(previous.encode() + canonical(entry))
    return link.hexdigest()


@lru_cache(maxsize=64)
def _keyed(salt: str) -> hmac.HMAC:
    """OpenSSL takes longer to set up a key than to hash an entry."""
    return hmac.new(salt.encode(), digestmod="sha256")


def digests_of(entries: Iterable[JsonObject], salt: str) -> Iterator[str]:
    """What each entry's digest should be, whatever the entry says that it is."""
    previous = FIRST_LINK
    for entry in entries:
        previous = digest_of(without_digest(entry), previous, salt)
        yield previous


def without_digest(entry: JsonObject) -> dict[str, object]:
    body = dict(entry)
    body.pop("digest", None)
    return body
