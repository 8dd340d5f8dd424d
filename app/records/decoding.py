"""Text from files as people save them: UTF-8, UTF-16 or GBK, with any line ends."""

import codecs
import io
from collections.abc import Iterator
from typing import IO

from app.records.jsonio import marked_encoding

_CHUNK_BYTES = 1 << 18


def decoded_chunks(stream: IO[bytes]) -> Iterator[str]:
    """A byte that fits no encoding becomes U+FFFD, which spoils one game and not the file."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    data = stream.read(_CHUNK_BYTES)
    encoding = marked_encoding(data[:4])
    decoder = codecs.getincrementaldecoder(encoding)("replace") if encoding else None
    while data:
        if decoder is None and not data.isascii():
            # Read on, so that the guess does not rest on a character cut in two.
            data += stream.read(_CHUNK_BYTES)
            decoder = codecs.getincrementaldecoder(_likely_encoding(data))("replace")
        yield newlines.decode(decoder.decode(data) if decoder else data.decode("ascii"))
        data = stream.read(_CHUNK_BYTES)
    yield newlines.decode(decoder.decode(b"", final=True) if decoder else "", final=True)


def _likely_encoding(data: bytes) -> str:
    # GB18030 includes GBK.
    for encoding in ("utf-8", "gb18030"):
        try:
            codecs.getincrementaldecoder(encoding)().decode(data)
        except UnicodeDecodeError:
            continue
        return encoding
    return "utf-8"
