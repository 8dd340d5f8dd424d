"""A game's state as stored text, so that a move need not replay the log."""

from functools import cache
from typing import Any

import msgspec

_encoder = msgspec.json.Encoder()


@cache
def _decoder(state_type: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(state_type)


def write_state(state: object) -> str:
    return _encoder.encode(state).decode()


def read_state(text: str, state_type: type) -> Any | None:
    """None if the text is no state of that type; the log then rebuilds it."""
    try:
        return _decoder(state_type).decode(text)
    except (msgspec.DecodeError, RecursionError):
        return None
