import pytest

from app.bots.doudizhu.player import choose_action
from app.bots.seen import Seen
from app.records.match import Match, Terms
from app.rules.doudizhu.game import DOUDIZHU
from app.rules.game import Viewer

STRONG, WEAK, REST = "TJQQQKKKAAA2222BR", "334456678899TJJQK", "3344555667778899T"


def chosen(match, seat):
    view = match.game.view(match.progress.state, Viewer(seat))
    return choose_action(Seen(match.terms.rules, seat, view, match.legal_actions(seat)))


@pytest.mark.parametrize("rules", DOUDIZHU.rule_book.rule_sets)
def test_bots_finish_games_with_listed_actions_and_repeat_themselves(rules):
    winners = set()
    for seed in range(12):
        match = Match.begin(Terms(DOUDIZHU, DOUDIZHU.rule_book.resolve(rules), seed=str(seed)))
        while not match.is_over:
            seat = match.waiting()[0]
            action = chosen(match, seat)
            assert action in match.legal_actions(seat)
            assert action == chosen(match, seat)
            match.submit(seat, action)
        winners.add(match.result()["winner"])
    assert winners == {"landlord", "peasants"}


@pytest.mark.parametrize(
    ("rules", "hand", "action"),
    [
        ("standard", STRONG, {"type": "bid", "value": 3}),
        ("standard", WEAK, {"type": "pass"}),
        ("app", STRONG, {"type": "call"}),
        ("app", WEAK, {"type": "pass"}),
    ],
)
def test_it_bids_by_strength(rules, hand, action):
    deal = {"hands": [list(STRONG), list(WEAK), list(REST)], "kitty": list("TJA")}
    rule_set = DOUDIZHU.rule_book.resolve(rules)
    seat = (STRONG, WEAK).index(hand)
    match = Match.begin(Terms(DOUDIZHU, rule_set, deal=deal, first_seat=seat))
    assert chosen(match, seat) == action
