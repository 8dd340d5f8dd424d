"""The JSON shapes of a scored hand, shared by answers and game results."""

from typing import Annotated, Literal, TypedDict

from app.rules.mahjong.hand import MeldType


class MahjongFan(TypedDict):
    """A scoring element, counted `count` times."""

    id: str
    name: str
    chinese: str
    points: int
    count: int
    tiles: Annotated[list[str], "The tiles that make it, each time in turn."]


class MahjongPayment(TypedDict):
    """What the losers pay the winner."""

    discarder: Annotated[int | None, "Null on a self-draw."]
    others: Annotated[int, "What each other player pays."]


GroupType = Literal[MeldType, "pair", "knitted", "single"]
