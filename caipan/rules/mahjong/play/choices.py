"""What a seat may do: the list of its legal actions, and the verdict on any one."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, groupby
from typing import Any

from caipan.rules.errors import Refusal
from caipan.rules.mahjong.hand import MeldType
from caipan.rules.mahjong.play import refusals
from caipan.rules.mahjong.play.actions import (
    ChowAction,
    DiscardAction,
    DrawAction,
    FlowerAction,
    HuAction,
    KongAction,
    MahjongAction,
    PungAction,
    SwapAction,
    TurnUpAction,
)
from caipan.rules.mahjong.play.state import MahjongState, Offer
from caipan.rules.mahjong.play.views import Phase
from caipan.rules.mahjong.play.wins import can_win, verdict
from caipan.rules.mahjong.tiles import (
    EAST,
    NAMES,
    SUITS,
    TILE_BY_NAME,
    Tile,
    names_of,
    suit_of,
)
from caipan.rules.mahjong.variant import Variant


def legal_actions(variant: Variant, state: MahjongState, seat: int) -> list[MahjongAction]:
    if variant.compels_wins and must_win(variant, state, seat):
        return [{"type": "hu"}]
    if state.offer:
        return [*claims_open_to(variant, state, seat), {"type": "pass"}]
    if state.phase == "void":
        return [{"type": "void", "suit": suit} for suit in SUITS]
    if state.phase == "draw":
        wall = state.wall
        tiles = [next_draw(variant, state)] if wall.in_order else sorted(set(wall.tiles))
        return [{"type": "draw", "tile": NAMES[tile]} for tile in tiles]
    if state.phase == "turn_up":
        # The log has no wall, so any of the unseen tiles would do as well as these.
        return [{"type": "turn_up", "tiles": names_of(state.due_to_turn_up())}]
    if state.phase == "flowers":
        return [*_replaceable(variant, state), {"type": "pass"}]
    held = sorted(state.players[seat].concealed)
    if state.phase == "swap":
        suits = [names_of(tiles) for _, tiles in groupby(held, suit_of)]
        threes = dict.fromkeys(three for suit in suits for three in combinations(suit, 3))
        return [{"type": "swap", "tiles": [*each]} for each in threes]
    actions: list[MahjongAction] = [{"type": "hu"}] if can_win(variant, state, seat) else []
    actions += _replaceable(variant, state)
    for tile in _own_kongs(variant, state):
        actions.append({"type": "kong", "tile": NAMES[tile]})
    for tile in variant.discardable(state):
        actions.append({"type": "discard", "tile": NAMES[tile]})
    return actions


def must_win(variant: Variant, state: MahjongState, seat: int) -> Refusal | None:
    """What any other action would meet, if the seat has a win that it may not decline."""
    bar = variant.decline_bar(state, seat)
    return (
        bar if bar and state.phase in ("turn", "claim") and can_win(variant, state, seat) else None
    )


def claims_open_to(variant: Variant, state: MahjongState, seat: int) -> list[MahjongAction]:
    offer = _offer(state)
    claims: list[MahjongAction] = [{"type": "hu"}] if can_win(variant, state, seat) else []
    tile, held = offer.tile, state.players[seat].concealed
    if offer.kind == "added_kong":
        return claims
    if held.count(tile) == 3 and not variant.meld_bar(state, seat, "kong", tile):
        claims.append({"type": "kong", "tile": NAMES[tile]})
    if held.count(tile) >= 2 and not variant.meld_bar(state, seat, "pung", tile):
        claims.append({"type": "pung"})
    if variant.has_chows and seat == state.next_in(state.seat):
        for one, other in _chow_partners(tile):
            if one in held and other in held and not variant.meld_bar(state, seat, "chow", tile):
                claims.append({"type": "chow", "tiles": names_of(sorted((tile, one, other)))})
    return claims


@cache
def _chow_partners(tile: Tile) -> list[tuple[Tile, Tile]]:
    pairs = (tile - 2, tile - 1), (tile - 1, tile + 1), (tile + 1, tile + 2)
    return [pair for pair in pairs if _is_run(sorted((tile, *pair)))]


def default_action(variant: Variant, state: MahjongState, seat: int) -> MahjongAction:
    if variant.compels_wins and must_win(variant, state, seat):
        return {"type": "hu"}
    if state.offer:
        return {"type": "pass"}
    if state.phase == "turn" and (flowers := _replaceable(variant, state)):
        return flowers[0]
    if state.phase == "turn" and state.drawn in variant.discardable(state):
        return {"type": "discard", "tile": NAMES[state.drawn]}
    return next(each for each in legal_actions(variant, state, seat) if each["type"] != "kong")


def next_draw(variant: Variant, state: MahjongState) -> Tile:
    wall = state.wall
    if variant.takes_upper_tile(state):
        return wall.tiles[-2]
    return wall.next_for(state.seat, variant.draws_from_tail(state))


def _replaceable(variant: Variant, state: MahjongState) -> list[MahjongAction]:
    if not (variant.holds_flowers and state.wall.tiles):
        return []
    held = state.players[state.seat].held_flowers()
    return [{"type": "flower", "tile": NAMES[tile]} for tile in held]


def judge(variant: Variant, state: MahjongState, seat: int, action: MahjongAction) -> MahjongAction:
    judge_kind = _JUDGES.get((state.phase, action["type"]))
    if judge_kind is None:
        # Only a log is told of another seat's win, which at a live table is a secret.
        asked = state.offer.asked if state.offer and state.setting.transcript else ()
        if any(must_win(variant, state, other) for other in asked):
            raise refusals.win_left_out()
        raise refusals.wrong_phase(state.phase)
    if variant.compels_wins and action["type"] != "hu":
        _raise(must_win(variant, state, seat))
    return judge_kind(variant, state, seat, action)


def _judge_draw(
    variant: Variant, state: MahjongState, _seat: int, action: DrawAction
) -> DrawAction:
    tile = TILE_BY_NAME[action["tile"]]
    if tile not in state.wall.tiles:
        raise refusals.none_left(tile)
    if state.wall.in_order and tile != next_draw(variant, state):
        raise refusals.wrong_draw(next_draw(variant, state))
    return action


def _judge_turn_up(
    _variant: Variant, state: MahjongState, _seat: int, action: TurnUpAction
) -> TurnUpAction:
    tiles = [TILE_BY_NAME[name] for name in action["tiles"]]
    if len(tiles) != state.turn_up_count:
        raise refusals.wrong_turn_up(state.turn_up_count)
    for tile in tiles:
        if tiles.count(tile) > state.wall.tiles.count(tile):
            raise refusals.none_left(tile)
    return action


def _judge_flower(
    variant: Variant, state: MahjongState, seat: int, action: FlowerAction
) -> FlowerAction:
    tile = TILE_BY_NAME[action["tile"]]
    if not variant.holds_flowers:
        raise refusals.wrong_phase(state.phase)
    if tile not in state.players[seat].held_flowers():
        raise refusals.no_such_flower(tile)
    if not state.wall.tiles:
        raise refusals.flower_on_last_tile()
    return action


def _judge_discard(
    variant: Variant, state: MahjongState, seat: int, action: DiscardAction
) -> DiscardAction:
    tile, player = TILE_BY_NAME[action["tile"]], state.players[seat]
    if tile not in player.concealed:
        raise refusals.not_in_hand([tile])
    _raise(variant.discard_bar(state, tile))
    return action


def _judge_hu(variant: Variant, state: MahjongState, seat: int, _action: HuAction) -> HuAction:
    win, tile = verdict(variant, state, seat), state.winning_tile
    if isinstance(win, Refusal):
        raise win
    return {"type": "hu"} if tile is None else {"type": "hu", "tile": NAMES[tile]}


def _judge_own_kong(
    variant: Variant, state: MahjongState, seat: int, action: KongAction
) -> KongAction:
    if state.has_just_claimed:
        raise refusals.kong_after_claim()
    tiles = [TILE_BY_NAME[action["tile"]]] if "tile" in action else _own_kongs(variant, state)
    if len(tiles) != 1:
        raise refusals.which_kong()
    tile = tiles[0]
    added = state.players[seat].has_pung_of(tile)
    _require(state, seat, [tile] * (1 if added else 4))
    _raise(variant.meld_bar(state, seat, "kong", tile))
    return {"type": "kong", "tile": NAMES[tile]}


def _judge_pung(variant: Variant, state: MahjongState, seat: int, action: PungAction) -> PungAction:
    return {"type": "pung", "tile": _claimed(variant, state, seat, "pung", action.get("tile"))}


def _judge_kong(variant: Variant, state: MahjongState, seat: int, action: KongAction) -> KongAction:
    return {"type": "kong", "tile": _claimed(variant, state, seat, "kong", action.get("tile"))}


def _claimed(
    variant: Variant, state: MahjongState, seat: int, kind: MeldType, named: str | None
) -> str:
    tile = _discard_on_offer(state)
    if named not in (None, NAMES[tile]):
        raise refusals.not_on_offer(tile)
    _require(state, seat, [tile] * (2 if kind == "pung" else 3))
    _raise(variant.meld_bar(state, seat, kind, tile))
    return NAMES[tile]


def _judge_chow(variant: Variant, state: MahjongState, seat: int, action: ChowAction) -> ChowAction:
    if not variant.has_chows:
        raise refusals.no_chows(variant.name)
    tile, run = _discard_on_offer(state), [TILE_BY_NAME[name] for name in action["tiles"]]
    if seat != state.next_in(state.seat):
        raise refusals.chow_from_wrong_seat()
    if not _is_run(run):
        raise refusals.not_a_run()
    if tile not in run:
        raise refusals.not_on_offer(tile)
    _require(state, seat, [each for each in run if each != tile])
    _raise(variant.meld_bar(state, seat, "chow", tile))
    return action


def _judge_swap(
    _variant: Variant, state: MahjongState, seat: int, action: SwapAction
) -> SwapAction:
    tiles = [TILE_BY_NAME[name] for name in action["tiles"]]
    _require(state, seat, tiles)
    if not _one_suit(tiles):
        raise refusals.mixed_swap()
    return action


def _allow(
    _variant: Variant, _state: MahjongState, _seat: int, action: MahjongAction
) -> MahjongAction:
    return action


_JUDGES: dict[tuple[Phase, str], Callable[[Variant, MahjongState, int, Any], MahjongAction]] = {
    ("swap", "swap"): _judge_swap,
    ("void", "void"): _allow,
    ("draw", "draw"): _judge_draw,
    ("turn_up", "turn_up"): _judge_turn_up,
    ("flowers", "flower"): _judge_flower,
    ("flowers", "pass"): _allow,
    ("turn", "flower"): _judge_flower,
    ("turn", "discard"): _judge_discard,
    ("turn", "kong"): _judge_own_kong,
    ("turn", "hu"): _judge_hu,
    ("claim", "pass"): _allow,
    ("claim", "chow"): _judge_chow,
    ("claim", "pung"): _judge_pung,
    ("claim", "kong"): _judge_kong,
    ("claim", "hu"): _judge_hu,
}


def _own_kongs(variant: Variant, state: MahjongState) -> list[Tile]:
    if state.has_just_claimed:
        return []
    player = state.players[state.seat]
    held = player.concealed
    fours = {tile for tile in held if held.count(tile) == 4}
    fours.update(laid.tile for laid in player.melds if laid.type == "pung" and laid.tile in held)
    return [tile for tile in sorted(fours) if not variant.meld_bar(state, state.seat, "kong", tile)]


def _offer(state: MahjongState) -> Offer:
    assert state.offer is not None
    return state.offer


def _discard_on_offer(state: MahjongState) -> Tile:
    offer = _offer(state)
    if offer.kind == "added_kong":
        raise refusals.only_robbing()
    return offer.tile


def _require(state: MahjongState, seat: int, tiles: Sequence[Tile]) -> None:
    held = state.players[seat].concealed
    if any(held.count(tile) < tiles.count(tile) for tile in tiles):
        raise refusals.not_in_hand(tiles)


def _raise(bar: Refusal | None) -> None:
    if bar:
        raise bar


def _one_suit(ordered: Sequence[Tile]) -> bool:
    return suit_of(ordered[0]) == suit_of(ordered[-1])


def _is_run(ordered: Sequence[Tile]) -> bool:
    low, middle, high = ordered
    return (middle, high) == (low + 1, low + 2) and high < EAST and _one_suit(ordered)
