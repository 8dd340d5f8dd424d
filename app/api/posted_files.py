"""Cutting a posted file into its games, within what a worker can afford to parse."""

import io
import re
from collections.abc import Iterator, Sequence
from http import HTTPStatus

from app.api.bodies import MEBIBYTE
from app.service.errors import Denied
from caipan.auditing.files import GameText, games_and_disputes_in
from caipan.pacing import paced
from caipan.rules.text import Text

MOST_GAMES, MOST_GAMES_WITH_KEY = 100, 1000
MOST_DISPUTES = 10_000
#: The longest game that can be played here has 75,000 values, in 1.4 MB, or 2.8 MB indented.
LONGEST_GAME, MOST_VALUES = 3 * MEBIBYTE, 120_000

_WRITTEN = re.compile(rb"[^\s\0]")
_TOO_MANY = Text(
    f"A request may hold {MOST_GAMES} games, or {MOST_GAMES_WITH_KEY} with a key. "
    "`caipan audit` takes files of any size.",
    f"一次请求最多 {MOST_GAMES} 局，带密钥时最多 {MOST_GAMES_WITH_KEY} 局。"
    "`caipan audit` 可处理任意大小的文件。",
)
_TOO_LONG = Text(
    f"One game in a request may take {LONGEST_GAME // MEBIBYTE} MiB, with {MOST_VALUES:,} "
    "values. `caipan audit` takes larger ones.",
    f"请求中的单局对局最多 {LONGEST_GAME // MEBIBYTE} MiB、{MOST_VALUES} 个值。"
    "`caipan audit` 可处理更大的对局。",
)


class PostedGames(Sequence[GameText]):
    """Each is kept as UTF-8 until it is asked for: as a string it may take four times as much."""

    def __init__(self, file: bytes, has_key: bool) -> None:
        most = MOST_GAMES_WITH_KEY if has_key else MOST_GAMES
        self._games: list[tuple[GameText, bytes]] = []
        self._disputes: list[tuple[int, GameText, bytes]] = []
        for game, data in paced(_Source(file).games()):
            if game.form == "dispute":
                self._disputes.append((len(self._games), game, data))
            else:
                self._games.append((game, data))
            if len(self._games) > most or len(self._disputes) > MOST_DISPUTES:
                raise Denied(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_many_games", _TOO_MANY)

    @property
    def has_disputes(self) -> bool:
        return bool(self._disputes)

    def disputes(self) -> Iterator[tuple[int, GameText]]:
        """Each with the number of games above it."""
        return ((above, each._replace(text=data.decode())) for above, each, data in self._disputes)

    def __len__(self) -> int:
        return len(self._games)

    def __getitem__(self, index: int) -> GameText:  # type: ignore[override]
        game, data = self._games[index]
        return game._replace(text=data.decode())


class _Source(io.BytesIO):
    """It stops a game that is too long before the whole of it is decoded."""

    _last_game_at = 0

    def games(self) -> Iterator[tuple[GameText, bytes]]:
        """Each without its text, and that text as UTF-8."""
        return map(self._taken, games_and_disputes_in(self))

    def _taken(self, game: GameText) -> tuple[GameText, bytes]:
        # A match is parsed together with its games.
        texts = (game.text, *game.before)
        if (
            sum(map(len, texts)) > LONGEST_GAME
            or sum(text.count(",") for text in texts) > MOST_VALUES
        ):
            raise _too_long()
        self._last_game_at = self.tell()
        return game._replace(text=""), game.text.encode()

    def read(self, size: int | None = -1, /) -> bytes:
        is_far = self.tell() - self._last_game_at > LONGEST_GAME + MEBIBYTE
        # Blank space at the end of the file is no part of a game.
        if is_far and _WRITTEN.search(self.getvalue(), self.tell()):
            raise _too_long()
        return super().read(size)


def _too_long() -> Denied:
    return Denied(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "body_too_large", _TOO_LONG)
