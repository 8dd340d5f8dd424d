"""Mahjong's part in the shared random games. See tests/support/random_games.py."""

import copy

from app.rules.mahjong.table.game import MAHJONG
from app.rules.mahjong.table.state import SWAP_STEPS
from app.rules.mahjong.tiles import EAST, KINDS, NAMES, SUITS, TILE_BY_NAME, names_of

# Careless play seldom reaches eight points, so most variants lower the minimum.
OPTIONS = {
    "mcr": [{"minimum": 0}, {}, {"minimum": 3, "round_wind": "west"}],
    "botzone": [{"minimum": 0}, {"round_wind": "north"}, {"minimum": 4}],
    "sichuan": [{}, {"kong_then_deal_in": "transfer"}, {"fan_cap": 1, "flower_pig": "pays_cap"}],
    "sichuan_app": [{}, {"swap_three": False, "kong_then_deal_in": "refund"}, {"fan_cap": 0}],
}
PRIVATE_OPTIONS = {"always_ask": True}

#: How often each is taken when it is legal. A kong declined for a pung is later added and robbed.
_EAGERNESS = {"hu": 0.7, "kong": 0.6, "pung": 0.8, "chow": 0.3}


def check_pieces(game, state):
    tiles = list(state.wall.tiles)
    for player in state.players:
        tiles += player.concealed + player.discards + player.flowers
        for laid in player.melds:
            tiles += laid.meld.tiles
    assert names_of(sorted(tiles)) == list(game.deck.pieces)


def choose(match, seat, legal, rng):
    for action in legal:
        if rng.random() < _EAGERNESS.get(action["type"], 0):
            return action
    held = list(match.progress.state.players[seat].concealed)
    if legal[-1]["type"] == "pass":
        return legal[-1]
    if legal[-1]["type"] != "discard" or rng.random() < 0.05:
        return rng.choice(legal)

    def company(action):
        tile = TILE_BY_NAME[action["tile"]]
        beside = (tile - 1 in held) + (tile + 1 in held) if tile < EAST else 0
        return 1.5 * held.count(tile) + beside + rng.random()

    return min((action for action in legal if action["type"] == "discard"), key=company)


def candidates(match, seat, rng):
    state = match.progress.state
    held = sorted(state.players[seat].concealed)
    near = state.offer.tile if state.offer else rng.choice(held)
    low = min(max(near - rng.randrange(3), 0), KINDS - 1)
    return [
        *({"type": kind} for kind in ("pass", "hu", "pung", "kong")),
        *({"type": kind, "tile": NAMES[near]} for kind in ("discard", "pung", "kong", "draw")),
        *({"type": kind, "tile": rng.choice(NAMES)} for kind in ("discard", "pung", "kong")),
        {"type": "chow", "tiles": NAMES[low : low + 3]},
        {"type": "swap", "tiles": names_of(held[rng.randrange(len(held)) :] * 3)[:3]},
        {"type": "void", "suit": rng.choice(SUITS)},
    ]


def key(match, seat, action):
    state, kind, tile = match.progress.state, action["type"], action.get("tile")
    if kind == "hu" or (state.offer and tile == NAMES[state.offer.tile]):
        tile = None
    elif kind == "kong" and tile is None and not state.offer:
        kongs = [each for each in match.legal_actions(seat) if each["type"] == "kong"]
        tile = kongs[0]["tile"] if len(kongs) == 1 else None
    return kind, tile, tuple(action.get("tiles", ())), action.get("suit")


def twin_deal(deal, entries, seat, rng):
    """Other seats' unused tiles change places with undrawn ones, and those are shuffled."""
    twin = copy.deepcopy(deal)
    game = MAHJONG.create(MAHJONG.rule_book.resolve(entries[0]["rules"], entries[0]["options"]))
    state = game.initial()
    for entry in entries[1:]:
        state = game.evolve(state, entry)
    came_from, undrawn = _origins(twin, entries)
    outranked = {loser for entry in entries for loser in entry.get("outranked", ())}
    for other in set(state.still_in) - outranked - {seat}:
        # A claim that lost rests on tiles that stayed in the hand, and so may an open answer.
        if state.phase == "swap" or (
            state.offer and other in state.offer.asked and game.legal_actions(state, other)[1:]
        ):
            continue
        for name in sorted(set(names_of(state.players[other].concealed))):
            alike = [(row, at) for row, at in undrawn if row[at][1] == name[1] != "f"]
            if alike and came_from[other].get(name):
                _exchange(came_from[other][name], rng.choice(alike))
    for place in undrawn:
        _exchange(place, rng.choice(undrawn))
    return None if twin == deal else twin


def _origins(deal, entries):
    """Where in the deal each seat's latest copy of each tile lay, and the places still undrawn."""
    came_from = [{name: (hand, at) for at, name in enumerate(hand)} for hand in deal["hands"]]
    rows = deal.get("walls") or [deal["wall"]]
    walls = [[(row, at) for at in range(len(row))] for row in rows]
    for entry in entries:
        if entry["type"] == "draw":
            wall = walls[entry["seat"] % len(walls)]
            came_from[entry["seat"]][entry["tile"]] = wall.pop(-1 if entry["from_tail"] else 0)
        elif entry["type"] == "swaps":
            for giver, tiles in enumerate(entry["given"]):
                came_from[(giver + SWAP_STEPS[entry["direction"]]) % 4].update(dict.fromkeys(tiles))
    return came_from, [place for wall in walls for place in wall]


def _exchange(one, other):
    (row, at), (other_row, other_at) = one, other
    row[at], other_row[other_at] = other_row[other_at], row[at]
