"""Finding values in JSON text without parsing it, so that damage spoils as little as it can."""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from caipan.pacing import paced

BLANK = " \t\n\ufeff\u3000\xa0\x1a\0"
BETWEEN_VALUES = BLANK + ","

# Skips text and whole strings, up to the next bracket.
_NEXT_BRACKET = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\\n]++|\\.)*+["\n])*+[\[\]{}]')
_TOKEN = re.compile(r'"((?:[^"\\]++|\\.)*+)"?(\s*+:)?|[\[\]{},]')
#: In an array's first object, the first of these names shows whether that object is one entry of
#: a Botzone log, or a whole game.
_TELLING_NAME = re.compile(
    r'\s*+\{.*?"(?:(?P<entry>output|allocation|publiccard|canHu|quan|INIT|DEAL|keep_running)'
    r'|format|game|actions|logs?|initdata|records|step|script|belongs)"',
    re.DOTALL,
)
_LOOKAHEAD = 4096


class Piece(NamedTuple):
    """A value, or whatever stood between two values."""

    text: str
    line: int
    in_array: bool = False


class Container(NamedTuple):
    pointer: str
    start: int
    end: int


def values_in(chunks: Iterable[str], line: int, longest: int) -> Iterator[Piece]:
    """The items of arrays, and values one after another. A Botzone log stays one value.

    It stops after a piece that is longer than `longest`.
    """
    text, position, depth, floor = "", 0, 0, 0
    for chunk in itertools.chain(chunks, [None]):
        text += chunk or ""
        start = 0
        for past in paced(_bracket_ends(text, position)):
            bracket = text[past - 1]
            opens = bracket in "[{"
            if opens and depth == 0:
                if chunk is not None and len(text) - past < _LOOKAHEAD:
                    break
                floor = int(bracket == "[" and not _opens_a_log(text, past))
            position = past
            depth += 1 if opens else -1
            if depth <= floor or (opens and depth == floor + 1):
                # A value ends here, or what lies between two values does.
                is_value = not opens and depth == floor
                end = position if is_value else position - 1
                if value := text[start:end].strip(BETWEEN_VALUES):
                    skipped = text.count("\n", start, text.index(value[0], start))
                    yield Piece(value, line + skipped, is_value and floor == 1)
                del value
                following = end if opens and depth > floor else position
                line += text.count("\n", start, following)
                start, depth = following, max(depth, 0)
        text, position = text[start:], position - start
        if len(text) > longest:
            yield Piece(text, line)
            return
    # An array that is never closed was cut short, maybe between two games.
    if rest := text.strip(BETWEEN_VALUES) or "[" * bool(depth):
        yield Piece(rest, line)


def _bracket_ends(text: str, position: int) -> Iterator[int]:
    """Not the matches themselves, which would keep a long text alive beside its next version."""
    while found := _NEXT_BRACKET.match(text, position):
        position = found.end()
        yield position


def _opens_a_log(text: str, position: int) -> bool:
    found = _TELLING_NAME.match(text, position, position + _LOOKAHEAD)
    return found is not None and found["entry"] is not None


def containers_in(text: str, deepest: int) -> Iterator[Container]:
    """Each array and object, as it closes, whose pointer has at most `deepest` steps."""
    path: list[str | int] = []
    starts: list[int] = []
    for token in paced(_TOKEN.finditer(text)):
        mark = token[0][0]
        if mark in "[{":
            starts.append(token.start())
            path.append(0 if mark == "[" else "")
        elif not path:
            continue
        elif mark in "]}":
            start = starts.pop()
            path.pop()
            if len(path) <= deepest:
                yield Container("".join(f"/{step}" for step in path), start, token.end())
        elif token[2]:
            path[-1] = token[1][:64]
        elif mark == "," and isinstance(path[-1], int):
            path[-1] += 1


def lines_to(text: str, pointers: Iterable[str]) -> dict[str, int]:
    """How many lines down each value starts. Of a plain value, it is its container's start."""
    lines = dict.fromkeys(pointers, 0)
    if lines and "\n" in text:
        deepest = max(pointer.count("/") for pointer in lines)
        starts = {each.pointer: each.start for each in containers_in(text, deepest)}
        for pointer in lines:
            nearest = pointer
            while nearest and nearest not in starts:
                nearest = nearest.rpartition("/")[0]
            lines[pointer] = text.count("\n", 0, starts.get(nearest, 0))
    return lines
