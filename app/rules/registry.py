"""Every game that Caipan referees."""

from app.rules.doudizhu.game import DOUDIZHU
from app.rules.game import GameKind
from app.rules.mahjong.table.game import MAHJONG
from app.rules.wuzifei.game import WUZIFEI

_KINDS: list[GameKind] = [DOUDIZHU, MAHJONG, WUZIFEI]

GAMES = {kind.name: kind for kind in _KINDS}
