"""Every game that Caipan referees."""

from app.rules.game import GameKind

_KINDS: list[GameKind] = []

GAMES = {kind.name: kind for kind in _KINDS}
