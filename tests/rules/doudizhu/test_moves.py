import random
from collections import Counter
from functools import cache
from types import SimpleNamespace

import pytest

from caipan.rules.doudizhu import tricks
from caipan.rules.doudizhu.cards import RANKS, in_order, ranks_of
from caipan.rules.doudizhu.moves import list_moves
from caipan.rules.doudizhu.options import Options
from caipan.rules.doudizhu.plays import readings
from caipan.rules.doudizhu.rule_sets import RULE_BOOK
from caipan.rules.registry import DECKS
from tests.support.optional import peer

DECK = DECKS["doudizhu"].pieces
DEFAULT = Options().forbidden
LOOSEST = Options(True, 4, True, True, True)


@cache
def every_play(options):
    return list_moves(DECK, None, options.forbidden)


@pytest.mark.parametrize(
    ("options", "card_sets", "all_readings"),
    [
        (Options(), 27_471, 27_471),
        (Options(four_with_two=False, adjacent_trio_kickers=True), 25_661, 26_053),
        (LOOSEST, 33_675, 34_152),
        (RULE_BOOK.resolve("app").options, 29_984, 30_383),
        (Options(solo_kicker_copies=1), 12_654, 12_654),
    ],
    ids=["default", "OpenSpiel", "doudizhu", "DouZero", "strict"],
)
def test_play_counts_and_that_judging_finds_the_listed_readings(options, card_sets, all_readings):
    plays = every_play(options)
    distinct = {play.ranks for play in plays}
    assert (len(distinct), len(plays)) == (card_sets, all_readings)
    assert {each for ranks in distinct for each in readings(ranks, options.forbidden)} == set(plays)
    assert options.allows_several_readings == (card_sets < all_readings)


def test_default_counts_by_type():
    counts = Counter(
        (play.type, play.length) if play.type.startswith("airplane_") else play.type
        for play in every_play(Options())
    )
    assert counts == {
        "single": 15,
        "pair": 13,
        "trio": 13,
        "bomb": 13,
        "rocket": 1,
        "trio_single": 182,
        "trio_pair": 156,
        "four_singles": 1326,
        "four_pairs": 858,
        "straight": 36,
        "pair_chain": 52,
        "airplane": 45,
        **{("airplane_singles", n): c for n, c in enumerate((968, 3282, 7184, 10388), 2)},
        **{("airplane_pairs", n): c for n, c in enumerate((605, 1200, 1134), 2)},
    }


def test_a_chain_may_start_in_a_bomb():
    assert "34567" in [play.ranks for play in list_moves("33334567", None, DEFAULT)]


def clumped_hand(rng, size):
    """From a few neighbouring ranks, so that airplanes and bombs are common."""
    width = rng.randint(size + 2, 54)
    start = rng.randint(0, 54 - width)
    return in_order(rng.sample(DECK[start : start + width], size))


def position(seed, forbidden):
    rng = random.Random(seed)
    hand = clumped_hand(rng, rng.choice((20, 20, 17, rng.randint(1, 20))))
    leads = list_moves(clumped_hand(rng, 20), None, forbidden)
    play_type = rng.choice(sorted({play.type for play in leads}))
    previous = rng.choice([play for play in leads if play.type == play_type])
    return hand, previous if seed % 3 else None


def test_answers_are_the_leads_that_beat_the_previous_play():
    for seed in range(1500):
        hand, previous = position(seed, LOOSEST.forbidden)
        leads = list_moves(hand, None, LOOSEST.forbidden)
        beating = [play for play in leads if not previous or play.beats(previous)]
        assert sorted(list_moves(hand, previous, LOOSEST.forbidden)) == sorted(set(beating))


def test_cards_that_are_not_listed_are_no_play():
    listed, rng = {play.ranks for play in every_play(LOOSEST)}, random.Random(1)
    for _ in range(10_000):
        counts = {rank: rng.choice((1, 2, 3, 3, 3, 4)) for rank in range(rng.randrange(13), 13)}
        kept = list(counts)[: rng.randint(1, 7)]
        ranks = "".join(RANKS[r] * counts[r] for r in kept) + rng.choice(("", "", "B", "BR"))
        assert bool(readings(ranks)) == (ranks in listed), ranks


def test_the_default_plays_are_rlcards():
    theirs = set(peer("rlcard.games.doudizhu.utils").ID_2_ACTION) - {"pass"}
    assert {play.ranks for play in every_play(Options())} == theirs


def test_moves_equal_rlcards_on_seeded_positions():
    utils = peer("rlcard.games.doudizhu.utils")
    judger = peer("rlcard.games.doudizhu.judger").DoudizhuJudger
    card = peer("rlcard.games.base").Card
    for seed in range(2000):
        hand, previous = position(seed, DEFAULT)
        if previous is None:
            theirs = judger.playable_cards_from_hand(ranks_of(hand))
        else:
            held = [card(c + "J", "") if len(c) == 1 else card(c[1].upper(), c[0]) for c in hand]
            player = SimpleNamespace(current_hand=held)
            theirs = utils.get_gt_cards(player, SimpleNamespace(played_cards=previous.ranks))
        ours = [play.ranks for play in list_moves(hand, previous, DEFAULT)]
        assert sorted(ours) == sorted(set(theirs) - {"pass"}), (hand, previous)


@pytest.mark.parametrize("name", RULE_BOOK.versions)
def test_a_plain_table_lists_the_actions_that_any_table_would(name):
    rules, rng = RULE_BOOK.resolve(name), random.Random(name)
    assert rules.options.is_plain == (name in ("standard", "classic", "competition", "two_player"))
    for _ in range(100 * rules.options.is_plain):
        hand, other = (in_order(rng.sample(DECK, 20)) for _ in "ab")
        forbidden = rules.options.forbidden
        for to_beat in (None, rng.choice(list_moves(other, None, forbidden))):
            listed = tricks.plain_actions(hand, to_beat, forbidden)
            assert listed == tricks.legal_actions(hand, to_beat, rules.options)
