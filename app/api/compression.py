"""Compressing an answer, for a client that asks."""

import re
import zlib
from functools import lru_cache
from wsgiref.types import WSGIEnvironment

from werkzeug.http import parse_accept_header

from app.service.keys.access import INVITATION, KEY, TOKENS
from caipan.pacing import paced

HEADERS = ("Content-Encoding", "gzip"), ("Vary", "Accept-Encoding")
#: A shorter answer fits in one packet as it is.
SHORTEST_COMPRESSED = 1024

_LONGEST_HEADER = 256
_PIECE_BYTES = 64 << 10
#: The size of a compressed answer could give away a secret beside text of a stranger's choosing.
_SECRET = re.compile(f'":"(?:{"|".join((*TOKENS, INVITATION, KEY))})'.encode())
_GZIP = 16


def compressed(environ: WSGIEnvironment, data: bytes) -> bytes | None:
    """None if the answer is to go as it is."""
    header = environ.get("HTTP_ACCEPT_ENCODING")
    if not (header and _takes_gzip(header[:_LONGEST_HEADER])) or _SECRET.search(data):
        return None
    # Setting up tables for a large window would cost a view more than compressing it does.
    bits = min(len(data).bit_length(), zlib.MAX_WBITS)
    packer = zlib.compressobj(4, wbits=_GZIP + bits, memLevel=bits - 7)
    starts = paced(range(0, len(data), _PIECE_BYTES))
    pieces = [packer.compress(data[start : start + _PIECE_BYTES]) for start in starts]
    return b"".join([*pieces, packer.flush()])


@lru_cache(maxsize=64)
def _takes_gzip(header: str) -> bool:
    return parse_accept_header(header.lower()).quality("gzip") > 0
