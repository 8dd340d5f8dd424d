"""The chances that a seat had to feed or to spare another, and which of them it took."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import cast

from caipan.analysis.analyst import Chance, Signal, Step, is_chosen
from caipan.pacing import paced
from caipan.referee.log import answers_in
from caipan.rules.mahjong.play.events import ClaimsEvent, DiscardEvent
from caipan.rules.mahjong.play.state import MahjongState, Player
from caipan.rules.mahjong.play.wins import can_win
from caipan.rules.mahjong.tiles import KINDS, TILE_BY_NAME, Tile, suit_of
from caipan.rules.mahjong.variant import Variant
from caipan.rules.mahjong.waits import waits_of
from caipan.rules.text import Text

SIGNALS = {
    "feeding": Signal(
        "feeding",
        Text("Feeding", "喂牌"),
        Text("discarded a tile that the other could win on or pung", "打出对方能和或能碰的牌"),
        weight=3,
        zeal=0.7,
    ),
    "declined_wins": Signal(
        "declined_wins",
        Text("Declined wins", "能和不和"),
        Text("did not win on the other's tile", "对方点炮却不和"),
    ),
}
BLIND_SPOTS = (
    Text(
        "In mahjong, feeding only the winning tile, or only when it costs nothing, is much harder "
        "to notice. Feeding chows, and the tiles passed in a swap, are not examined.",
        "麻将中，只喂和牌的那一张，或只在不损害自己手牌时才喂牌，都要难发现得多；喂吃和换三张不在检验之列。",
    ),
)
_EASE_OF_DECLINING = 0.1


def chances(variant: Variant, steps: Iterable[Step[MahjongState]]) -> Iterator[Chance]:
    for step in paced(steps):
        if step.entry["type"] == "discard" and is_chosen(step.entry["by"]):
            yield from _chances_to_feed(variant, step)
        elif step.entry["type"] == "claims":
            yield from _chances_to_decline(variant, step)


def helpful_tiles(variant: Variant, state: MahjongState, seat: int) -> frozenset[Tile]:
    """The discards that a waiting seat could win on, or if it is not ready could pung."""
    return _helpful_to(variant, state.players[seat], state.setting.wild)


@lru_cache(maxsize=64)
def _helpful_to(variant: Variant, player: Player, wild: Tile | None) -> frozenset[Tile]:
    concealed = tuple(tile for tile in player.concealed if tile < KINDS)
    hand = player.holding(wild)._replace(concealed=concealed).hand
    if variant.wins_on_discards and (waits := waits_of(hand, variant)):
        return frozenset(waits)
    held = hand.concealed
    return frozenset(
        tile for tile in held if held.count(tile) >= 2 and suit_of(tile) != hand.void_suit
    )


def _chances_to_feed(variant: Variant, step: Step[MahjongState]) -> Iterator[Chance]:
    state, entry = step
    allowed, tile = variant.discardable(state), TILE_BY_NAME[cast(DiscardEvent, entry)["tile"]]
    for other in state.others_in(state.seat) if len(allowed) > 1 else ():
        helpful = helpful_tiles(variant, state, other).intersection(allowed)
        if 0 < len(helpful) < len(allowed):
            ease = len(helpful) / len(allowed)
            yield Chance("feeding", entry["seq"], state.seat, (other,), ease, tile in helpful)


def _chances_to_decline(variant: Variant, step: Step[MahjongState]) -> Iterator[Chance]:
    state, entry = step
    answers = {answer["seat"]: answer for answer in answers_in(entry)}
    for seat in state.offer.asked if state.offer else ():
        answer = answers.get(seat)
        # Another server's log may leave out a pass, but also a call that lost to another's win.
        is_known = is_chosen(answer["by"]) if answer else cast(ClaimsEvent, entry)["taken"] != "hu"
        if is_known and can_win(variant, state, seat):
            declined = answer is None or answer["action"]["type"] != "hu"
            toward = (state.seat,)
            yield Chance("declined_wins", entry["seq"], seat, toward, _EASE_OF_DECLINING, declined)
