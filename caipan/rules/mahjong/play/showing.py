"""What each viewer may see of the table and of its events."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial

from caipan.rules.game import Viewer
from caipan.rules.mahjong.play.events import MahjongEvent
from caipan.rules.mahjong.play.results import MahjongResult, MahjongWin
from caipan.rules.mahjong.play.state import MahjongState, swap_step
from caipan.rules.mahjong.play.views import Display, MahjongSeatView, MahjongView, TileOnOffer
from caipan.rules.mahjong.tiles import NAMES, SUITS, WINDS, names_of
from caipan.rules.wire import DealEvent


def view_table(display: Display, state: MahjongState, viewer: Viewer) -> MahjongView:
    return table_viewing(display, state)(viewer)


def table_viewing(display: Display, state: MahjongState) -> Callable[[Viewer], MahjongView]:
    return partial(_with_secrets, display, state, _without_secrets(display, state))


def _without_secrets(display: Display, state: MahjongState) -> MahjongView:
    account, phase, setting = state.account, state.phase, state.setting
    has_swapped = "swap" not in setting.openings
    view = MahjongView(
        game="mahjong",
        phase=phase,
        active_seat=state.seat if phase in ("flowers", "draw", "turn", "claim") else None,
        round_wind=display.round_wind,
        hand=None,
        drawn=None,
        passed_fan=None,
        seats=[_closed_seat(display, state, seat) for seat in range(len(state.players))],
        offer=_view_offer(state),
        wall_count=len(state.wall.tiles),
        wall=None,
        swap_direction=setting.swap_direction if has_swapped else None,
        wins=[],
        scores=state.scores,
        payments=[payment.as_json() for payment in account.payments],
    )
    if display.shows_wild_and_horses:
        view["wild"] = None if setting.wild is None else NAMES[setting.wild]
        view["indicator"] = None if setting.indicator is None else NAMES[setting.indicator]
        view["horses"] = names_of(account.horses)
    return view


def _with_secrets(
    display: Display, state: MahjongState, common: MahjongView, viewer: Viewer
) -> MahjongView:
    if state.phase == "over" and not viewer.is_sealed:
        viewer = viewer._replace(sees_all=True)
    view, own = common.copy(), viewer.seat
    seats = view["seats"] = common["seats"].copy()
    for seat in filter(viewer.sees, range(len(seats))):
        player = state.players[seat]
        opened = seats[seat] = seats[seat].copy()
        hand = opened["hand"] = names_of(sorted(player.concealed))
        if display.hides_concealed_kongs and player.melds:
            opened["melds"] = [laid.as_json() for laid in player.melds]
        if seat == own:
            view["hand"], view["passed_fan"] = hand.copy(), player.passed_fan
        if seat == state.seat and state.phase == "turn" and state.drawn is not None:
            view["drawn"] = NAMES[state.drawn]
    if viewer.sees_all and state.wall.in_order:
        view["wall"] = names_of(state.wall.tiles)
    if wins := state.account.wins:
        view["wins"] = [_titled(display, _view_win(display, win, viewer)) for win in wins]
    return view


def _closed_seat(display: Display, state: MahjongState, seat: int) -> MahjongSeatView:
    player, shares = state.players[seat], state.wall.shares
    shows_kongs = not display.hides_concealed_kongs
    view: MahjongSeatView = {
        "seat": seat,
        "wind": WINDS[state.wind_of(seat)],
        "hand": None,
        "hand_count": len(player.concealed),
        "melds": [laid.as_json(shows_kongs) for laid in player.melds] if player.melds else [],
        "discards": names_of(player.discards),
        "flowers": names_of(player.flowers) if player.flowers else [],
        "void_suit": None if player.void_suit is None else SUITS[player.void_suit],
        "won": player.won,
        "wall_count": shares[seat] if shares else None,
    }
    if display.shows_won_tiles:
        view["won_tiles"] = names_of(player.won_tiles)
    if player.is_bankrupt:
        view["bankrupt"] = True
    return view


def _view_offer(state: MahjongState) -> TileOnOffer | None:
    offer = state.offer
    return TileOnOffer(seat=state.seat, tile=NAMES[offer.tile], kind=offer.kind) if offer else None


def _view_win(display: Display, win: MahjongWin, viewer: Viewer) -> MahjongWin:
    shown = shown_win(win, is_open=not display.hides_winning_hands or viewer.sees(win["seat"]))
    if display.shows_won_tiles:
        shown["tile"] = win["tile"]
    return shown


def _titled(display: Display, win: MahjongWin) -> MahjongWin:
    """Events and results keep their released form, so only a view has the English title."""
    if display.english_title:
        win["title_english"] = display.english_title(win)
    return win


def shown_win(win: MahjongWin, is_open: bool = True) -> MahjongWin:
    """A copy, with the winner's concealed tiles or without them."""
    shown = MahjongWin(
        seat=win["seat"],
        way=win["way"],
        discarder=win["discarder"],
        tile=win["tile"] if is_open or win["way"] != "self_draw" else None,
        hand=list(win["hand"] or ()) if is_open else None,
        melds=[meld | {"tiles": meld["tiles"] and list(meld["tiles"])} for meld in win["melds"]],
        fan=[{**fan, "tiles": list(fan["tiles"]) if is_open else []} for fan in win["fan"]],
        total=win["total"],
        title=win["title"],
    )
    if "liable" in win:
        shown["liable"] = win["liable"]
    if "groups" in win and is_open:
        shown["groups"] = deepcopy(win["groups"])
    if "horse_count" in win:
        shown["horse_count"] = win["horse_count"]
    if "horses" in win:
        shown["horses"] = deepcopy(win["horses"])
    return shown


def view_event(display: Display, event: MahjongEvent, viewer: Viewer) -> MahjongEvent:
    if viewer.sees_all:
        return event
    if event["type"] == "deal":
        return _view_deal(event, viewer)
    seen = event.copy()
    if seen["type"] == "discard" or seen["type"] == "kong":
        seen.pop("asked", None)
    match seen["type"]:
        case "draw" if not viewer.sees(seen["seat"]):
            seen["tile"] = None
        case "kong" if seen["kind"] == "concealed" and display.hides_concealed_kongs:
            seen["tile"] = seen["tile"] if viewer.sees(seen["seat"]) else None
        case "swaps":
            given = seen["given"]
            step = swap_step(seen["direction"], len(given))
            seen["given"] = [
                tiles if viewer.sees(seat) or viewer.sees((seat + step) % len(given)) else None
                for seat, tiles in enumerate(given)
            ]
        case "claims":
            seen["outranked"] = [seat for seat in seen["outranked"] if viewer.sees(seat)]
            if "passed_wins" in seen:
                seen["passed_wins"] = [
                    one for one in seen["passed_wins"] if viewer.sees(one["seat"])
                ]
        case "win":
            seen["win"] = _view_win(display, seen["win"], viewer)
        case "end" if viewer.is_sealed:
            seen["result"] = view_sealed_result(display, seen["result"], viewer)
    return seen


def view_sealed_result(display: Display, result: MahjongResult, viewer: Viewer) -> MahjongResult:
    seen = result.copy()
    seen["wins"] = [_view_win(display, win, viewer) for win in result["wins"]]
    seen["checks"] = [
        check if viewer.sees(check["seat"]) else {**check, "tile": None, "fan": []}
        for check in result["checks"]
    ]
    return seen


def _view_deal(event: DealEvent, viewer: Viewer) -> DealEvent:
    hands = [hand if viewer.sees(seat) else None for seat, hand in enumerate(event["hands"])]
    seen = DealEvent(type="deal", seat=None, round=event["round"], hands=hands)
    if "first_seat" in event:
        seen["first_seat"] = event["first_seat"]
    if "transcript" in event:
        seen["transcript"] = event["transcript"]
    return seen
