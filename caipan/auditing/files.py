"""Cuts a file into its games, in bounded memory, so that each can be read and judged alone.

One emoji makes a game's text take four bytes a character. So no step keeps a name on a game while
the next is being read.
"""

import itertools
import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

from caipan.auditing.game_text import Form
from caipan.auditing.game_text import GameText as GameText
from caipan.auditing.json_text import BETWEEN_VALUES, BLANK, Piece, containers_in, values_in
from caipan.decoding import decoded_chunks
from caipan.jsonio import NotJson, read_stored
from caipan.pacing import paced
from caipan.records import disputes, match_record
from caipan.records.formats import botzone, pmn
from caipan.records.formats.recognition import NO_GAME as NO_GAME
from caipan.records.formats.recognition import format_of
from caipan.rules.match_order import MatchOrder

LONGEST_GAME = 8 << 20
MOST_LOG_LINES = 50_000

#: How much is read before the form of the file is decided.
_HEAD_LENGTH = 1 << 20
_MOST_TITLE_LINES = 50
#: How many pieces of no known format, in a row, are each reported.
_MOST_STRAYS = 1000
_LINE_START = r"^[^\S\n]*+\ufeff?"
#: A line at which a game may start, and one at which a game surely does.
_MAYBE_A_GAME = re.compile(
    _LINE_START + r"(?:[\[{]|(?i:match\b|(?:wind|player)[^\S\n]+\d))", re.MULTILINE
)
_SURELY_A_GAME = re.compile(
    _LINE_START
    + rf'(?:\{{\s*+"|\[\s*+[\[{{]|{pmn.TAG_START}|(?i:'
    + r"(?:match\b[^\n]*+\n(?:\s*+(?:#|//)[^\n]*+){0,9}+\s*+)?(?:wind\W+\d|player\W+\d\W+deal)))",
    re.MULTILINE,
)
#: What no title or debug output has, but a game that is damaged still does.
_MARK_OF_A_GAME = re.compile(
    r'caipan-\w+/|"(?:actions|display|step|script|allocation)"\s*+:|\[(?:Deal|Play)\s'
    r"|(?i:^(?:wind\W+\d|player\W+\d\W+(?:deal|draw|play)\b))",
    re.MULTILINE,
)
_START_OF_JSON = re.compile(r'\{\s*+(?:"|$)|\[\s*+(?:[\[{]|$)')
_HAND_OF_A_MATCH = re.compile(r"/records/[0-9]+")
# A line that starts so is a comment, or the code fence of a game copied from a chat.
_REMARK_MARKS = ("#", "//", "```")
_WRITTEN_LINE = re.compile(r"\S[^\n]*")


class _Stray(NamedTuple):
    """A piece of no known format."""

    line: int
    #: It is an object in an array, where no title or debug output stands.
    is_listed: bool = False


def games_in(stream: IO[bytes]) -> Iterator[GameText]:
    return (text for text in games_and_disputes_in(stream) if text.form != "dispute")


def games_and_disputes_in(stream: IO[bytes]) -> Iterator[GameText]:
    """An export has each game's disputes after it, and each match after its games.

    A file with no game in it gives one text, of the form `unknown`.
    """
    hands: deque[str] = deque(maxlen=MatchOrder.most_hands)
    for text in _without_margins(_texts_in(stream)):
        if text.form == "json" and '"match"' in text.text:
            hands.append(text.text)
        elif text.form == "match":
            text = text._replace(before=tuple(hands))
            hands.clear()
        yield text
        del text


def _without_margins(pieces: Iterable[GameText | _Stray]) -> Iterator[GameText]:
    """Between two games a stray may be a damaged game. Above or below them all, it is none."""
    strays: list[_Stray] = []
    has_games = False
    for piece in paced(pieces):
        if isinstance(piece, _Stray):
            strays += [piece][: _MOST_STRAYS - len(strays)]
            continue
        if strays:
            yield from (_unread(each) for each in strays if has_games or each.is_listed)
        strays, has_games = [], True
        yield piece
        del piece
    if has_games:
        yield from (_unread(each) for each in strays if each.is_listed)
    elif strays:
        yield GameText("unknown", "", 1)


def _unread(stray: _Stray) -> GameText:
    return GameText("json", "null", stray.line)


def _texts_in(stream: IO[bytes]) -> Iterable[GameText | _Stray]:
    chunks = decoded_chunks(stream)
    head = ""
    for chunk in chunks:
        head += chunk
        if len(head) > _HEAD_LENGTH:
            break
    start = _start_of_games(head)
    before = head[:start]
    line, head = before.count("\n") + 1, head[start:].lstrip(BLANK)
    title = []
    if _says_something(before):
        title.append(_Stray(1, is_listed=bool(head and _MARK_OF_A_GAME.search(before))))
    if not head:
        return title
    text = itertools.chain(iter([head]), chunks)
    if pmn.tag_of(head):
        return itertools.chain(title, _pmn_games(paced(_lines(text, line))))
    if head[0] not in "[{":
        return itertools.chain(title, _botzone_games(paced(_lines(text, line))))
    if _is_json_lines(head):
        pieces = paced(itertools.starmap(_piece_of_line, _lines(text, line)))
    else:
        pieces = values_in(text, line, LONGEST_GAME)
    return itertools.chain(title, itertools.chain.from_iterable(map(_json_games, pieces)))


def _piece_of_line(number: int, content: str) -> Piece:
    return Piece(content.strip(BETWEEN_VALUES), number)


def _start_of_games(head: str) -> int:
    """A title may start as a game does: "[INFO] export", or "Match results"."""
    maybe = _MAYBE_A_GAME.search(head)
    if maybe is None:
        return len(head)
    surely = _SURELY_A_GAME.search(head, maybe.start(), maybe.start() + (1 << 16))
    title = head[maybe.start() : surely.start()] if surely else ""
    is_title = title.count("\n") <= _MOST_TITLE_LINES and not _MARK_OF_A_GAME.search(title)
    return maybe.start() + (len(title) if is_title and not _START_OF_JSON.match(title) else 0)


def _says_something(text: str) -> bool:
    lines = (line[0].strip(BETWEEN_VALUES) for line in paced(_WRITTEN_LINE.finditer(text)))
    return any(line and not line.startswith(_REMARK_MARKS) for line in lines)


def _is_json_lines(head: str) -> bool:
    """JSON Lines are cut at line ends, so a record that lacks a bracket spoils only itself."""
    found = itertools.islice(_WRITTEN_LINE.finditer(head), 4)
    lines = [line[0].strip(BLANK) for line in found]
    # An array may have a game on each line too.
    telling = lines if head[0] == "{" else lines[:1]
    return len(lines) > 1 and {"{", "["}.isdisjoint(lines) and any(map(_is_whole_game, telling))


def _is_whole_game(line: str) -> bool:
    try:
        return format_of(read_stored(line)) is not None
    except NotJson:
        return False


def _json_games(piece: Piece) -> Iterator[GameText | _Stray]:
    text, line, _ = piece
    if len(text) > LONGEST_GAME:
        yield GameText("too_long", "", line)
    elif text[:1] == "{" and "caipan-" in text:
        yield GameText(_form_of_ours(text), text, line)
    elif hands := _hands_of_a_match(piece):
        yield from hands
    elif not _says_something(text):
        return
    elif _is_a_game(text):
        yield GameText("json", text, line)
    else:
        yield _Stray(line, piece.in_array and text[0] == "{")


def _form_of_ours(text: str) -> Form:
    forms: dict[object, Form] = {disputes.FORMAT: "dispute", match_record.FORMAT: "match"}
    try:
        value = read_stored(text) if any(str(name) in text for name in forms) else None
    except NotJson:
        return "json"
    return forms.get(str(value.get("format")), "json") if isinstance(value, dict) else "json"


def _is_a_game(text: str) -> bool:
    """Or was one, before it was damaged."""
    try:
        return format_of(read_stored(text)) is not None
    except NotJson:
        return bool(_START_OF_JSON.match(text) or _MARK_OF_A_GAME.search(text))


def _hands_of_a_match(piece: Piece) -> list[GameText]:
    """tziakcha's match holds its hands under `records`."""
    text, line, _ = piece
    if '"records"' not in text or not ('"step"' in text or '"script"' in text):
        return []
    hands, counted, is_closed = [], 0, False
    for pointer, start, end in containers_in(text, 2):
        is_closed = not pointer
        if _HAND_OF_A_MATCH.fullmatch(pointer):
            line, counted = line + text.count("\n", counted, start), start
            hands.append(GameText("json", text[start:end], line, root=pointer))
            if len(hands) == _MOST_STRAYS:
                return [*hands, GameText("too_long", "", line)]
    if not any(_is_a_game(hand.text) for hand in paced(hands)):
        return []
    # The hands that are whole are judged, and what was cut off is reported.
    return hands if is_closed else [*hands, GameText("json", text, piece.line)]


def _lines(chunks: Iterable[str], first: int) -> Iterator[tuple[int, str]]:
    """A line that is too long is cut short."""
    number, length = first, 0
    # A long line is joined once. Growing it would keep several copies, of four bytes a character.
    begun: list[str] = []
    for chunk in itertools.chain(chunks, "\n"):
        *whole, rest = chunk.split("\n")
        if whole:
            whole[0] = "".join([*begun, whole[0]])
            begun, length = [], 0
        if length <= LONGEST_GAME:
            begun.append(rest)
            length += len(rest)
        yield from enumerate(whole, number)
        number += len(whole)


class _TextGame:
    """The lines of one game. Past a limit, they are no longer kept."""

    def __init__(self, form: Form, start: int) -> None:
        self._form, self._start = form, start
        self._lines: list[str] = []
        self._size = 0

    def add(self, content: str) -> None:
        if self._size <= LONGEST_GAME and len(self._lines) <= MOST_LOG_LINES:
            self._lines.append(content)
            self._size += len(content) + 1

    def text(self) -> GameText | _Stray:
        if self._size > LONGEST_GAME or len(self._lines) > MOST_LOG_LINES:
            return GameText("too_long", "", self._start)
        text = "\n".join(self._lines)
        if self._form == "botzone" and not _MARK_OF_A_GAME.search(text):
            return _Stray(self._start)
        return GameText(self._form, text, self._start)


def _botzone_games(lines: Iterable[tuple[int, str]]) -> Iterator[GameText | _Stray]:
    game = None
    for number, content in lines:
        # Files joined end to end keep their byte order marks.
        content = content.strip(BLANK)
        if content[:1] != "P":
            content = "" if content.startswith(_REMARK_MARKS) else content
            if game and content and botzone.starts_game(content):
                yield game.text()
                game = None
        game = game or _TextGame("botzone", number)
        game.add(content)
    if game:
        yield game.text()


def _pmn_games(lines: Iterable[tuple[int, str]]) -> Iterator[GameText | _Stray]:
    """A game ends where one of its tags comes again."""
    game, tags = None, set[str]()
    for number, content in lines:
        content = content.strip(BLANK)
        tag = pmn.tag_of(content)
        if game and tag in tags:
            yield game.text()
            game, tags = None, set()
        game = game or _TextGame("pmn", number)
        game.add(content)
        tags.update([tag] if tag else ())
    if game:
        yield game.text()
