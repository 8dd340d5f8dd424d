"""Settling a game from a summary of what happened in it."""

from collections.abc import Sequence
from typing import NamedTuple

from app.rules.doudizhu.options import Options
from app.rules.doudizhu.scoring import Stake, settle
from app.rules.doudizhu.shapes import DoudizhuResult, Side
from app.rules.errors import InputError
from app.rules.text import Text

MOST_BOMBS = 13
MOST_ROBS = 3


class Summary(NamedTuple):
    landlord: int
    winner: Side
    bid: int | None
    bombs: int
    rockets: int
    spring: bool
    robs: int
    show: bool
    doubles: Sequence[int]
    redoubled: bool


def score_summary(summary: Summary, options: Options) -> DoudizhuResult:
    """Raises InputError if no game under these options could have gone so."""
    _check_contract(summary, options)
    _check_doubling(summary, options)
    stake, landlord = Stake(options), summary.landlord
    if summary.bid and options.bids_points:
        stake.bid(landlord, summary.bid)
    for _ in range(summary.robs):
        stake.rob(None)
    if summary.show:
        stake.show(None)
    stake.doubles(landlord, summary.doubles)
    if summary.redoubled:
        stake.redouble(landlord, summary.doubles)
    for _ in range(summary.bombs):
        stake.bomb(None)
    if summary.rockets:
        stake.rocket(None)
    if summary.spring:
        stake.spring(landlord, summary.winner)
    return settle(stake.entries, landlord, summary.winner, options)


def _check_contract(summary: Summary, options: Options) -> None:
    if (summary.bid or 1) > 1 and not options.bids_points:
        raise _needs("bid", Text("bids", "叫分"), "bidding", "points")
    if summary.robs and options.bidding != "rob":
        raise _needs("robs", Text("robbing", "抢地主"), "bidding", "rob")
    if summary.show and not options.show_cards:
        raise _needs("show", Text("shown cards", "明牌"), "show_cards", "true")


def _check_doubling(summary: Summary, options: Options) -> None:
    for seat, factor in enumerate(summary.doubles):
        if factor == 1:
            continue
        if options.doubling == "none":
            raise _needs("doubles", Text("doubling", "加倍"), "doubling", "competition / app")
        if seat == summary.landlord and options.doubling == "competition":
            en = 'Under these rules only peasants double. The landlord\'s answer is "redoubled".'
            zh = "此规则下只有农民可以加倍，地主的再加倍请用“redoubled”。"
            raise _impossible(Text(en, zh), "doubles", seat)
        if factor not in options.double_factors:
            listed = ", ".join(map(str, (1, *options.double_factors)))
            en = f"Under these rules a seat's factor is one of {listed}, not {factor}."
            zh = f"此规则下加倍的倍数只能是 {listed} 之一，而不是 {factor}。"
            raise _impossible(Text(en, zh), "doubles", seat)
    if summary.redoubled and options.doubling != "competition":
        raise _needs("redoubled", Text("redoubling", "再加倍"), "doubling", "competition")
    if summary.redoubled and max(summary.doubles) == 1:
        en = "The landlord may redouble only after a peasant has doubled."
        raise _impossible(Text(en, "只有农民加倍之后，地主才能再加倍。"), "redoubled")


def _needs(field: str, what: Text, option: str, value: str) -> InputError:
    en = f'These rules have no {what.en}. Use a rule set, or options, with "{option}": {value}.'
    zh = f"此规则没有{what.zh}。请改用“{option}”为 {value} 的规则或选项。"
    return _impossible(Text(en, zh), field)


def _impossible(message: Text, *path: str | int) -> InputError:
    return InputError("impossible_situation", message, *path)
