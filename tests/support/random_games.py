"""The properties that every game keeps, checked over one seeded random game.

A game joins through a kit, the module `tests.rules.<game>.kit`, which has:

- `OPTIONS`: rule set name -> option overrides to rotate through.
- `PRIVATE_OPTIONS`: overrides under which nothing hidden may show (mahjong: `always_ask`).
- `check_pieces(game, state)`: asserts that no card, tile or piece was made or lost.
- `choose(match, seat, legal, rng)`: a legal action, weighted so that games reach rare rules.
- `candidates(match, seat, rng)`: a few raw actions, legal or not.
- `key(match, seat, action)`: the same for two read actions that are the same move.
- `twin_deal(deal, entries, seat, rng)`: a deal that differs only in what `seat` has not seen in
  `entries`, and under which the same actions stay legal; or None.
"""

import dataclasses
import importlib
import random

import orjson

from caipan.jsonio import write_json
from caipan.referee.log import describe_entry, view_entry
from caipan.referee.referee import Referee, Terms
from caipan.referee.snapshot import read_state, write_state
from caipan.rules.errors import Refusal
from caipan.rules.game import ALL_OPEN, PUBLIC, Viewer

#: The share of decisions at which every listed action is tried. Trying all is quadratic.
PROBED_SHARE = 0.1


def kit_of(kind):
    return importlib.import_module(f"tests.rules.{kind.name}.kit")


def seeded_terms(kind, rules, seed):
    source = "caller_seed" if rules.game.deck else None
    return Terms(kind, rules, deal_source=source, seed=str(seed))


def play(referee, rng, before_each=None):
    """Plays to the end, and gives each (seat, action) taken."""
    kit, taken = kit_of(referee.terms.kind), []
    while not referee.is_over:
        seat = rng.choice(referee.waiting())
        legal = referee.legal_actions(seat)
        if before_each:
            before_each(seat, legal)
        action = referee.read_action(as_sent(kit.choose(referee, seat, legal, rng)))
        taken.append((seat, referee.submit(seat, action)))
    return taken


def as_sent(value):
    return orjson.loads(write_json(value))


def check_random_game(kind, rules_name, seed):
    """Returns the match, and whether a twin with other hidden cards could be compared."""
    kit, rng = kit_of(kind), random.Random(f"{rules_name} {seed}")
    variants = kit.OPTIONS[rules_name]
    private = seed % 2 == 0
    overrides = variants[seed // 2 % len(variants)] | (kit.PRIVATE_OPTIONS if private else {})
    referee = Referee.begin(seeded_terms(kind, kind.rule_book.resolve(rules_name, overrides), seed))
    states = {}

    def check_decision(seat, legal):
        states[referee.progress.seq] = referee.progress.state
        kit.check_pieces(referee.game, referee.progress.state)
        if rng.random() < PROBED_SHARE:
            check_listed_actions(referee, seat, legal, rng)
            check_snapshot(referee)

    taken = play(referee, rng, check_decision)
    states[referee.progress.seq] = referee.progress.state
    kit.check_pieces(referee.game, referee.progress.state)
    check_snapshot(referee)
    check_result(referee)
    check_replay(referee, states, rng)
    return referee, private and check_hidden_stays_hidden(referee, taken, rng)


def check_listed_actions(referee, seat, legal, rng):
    kit, game, state = kit_of(referee.terms.kind), referee.game, referee.progress.state
    listed = [referee.read_action(action) for action in as_sent(legal)]
    keys = {kit.key(referee, seat, action) for action in listed}
    assert len(keys) == len(listed), "an action is listed twice"
    assert kit.key(referee, seat, referee.default_action(seat)) in keys
    for action in listed:
        full = game.judge(state, seat, action)
        assert game.name_action(full).en != game.name_action(full).zh
        assert game.judge(state, seat, referee.read_action(as_sent(full))) == full
    for action in map(referee.read_action, kit.candidates(referee, seat, rng)):
        try:
            full = game.judge(state, seat, action)
        except Refusal as refusal:
            assert kit.key(referee, seat, action) not in keys, f"{action} is listed, yet refused"
            assert refusal.message.en and refusal.message.zh and game.name_action(action).zh
        else:
            assert kit.key(referee, seat, full) in keys, f"{action} is accepted, yet not listed"
    for other in set(range(referee.terms.rules.seat_count)) - set(referee.waiting()):
        assert referee.legal_actions(other) == []
        assert refusal_of(referee, other, listed[0]) == "not_your_turn"


def refusal_of(referee, seat, action):
    try:
        referee.submit(seat, action)
    except Refusal as refusal:
        return refusal.code
    return None


def check_snapshot(referee):
    state = referee.progress.state
    assert read_state(write_state(state), referee.game.state_type) == state


def check_result(referee):
    result = referee.result()
    assert len(result["scores"]) == referee.terms.rules.seat_count
    assert sum(result["scores"]) == 0
    assert referee.entries[-1]["result"] == result
    assert all(line.en and line.zh for line in referee.game.explain(as_sent(result)))


def check_replay(referee, states, rng):
    replay = Referee(referee.terms)
    viewers = [PUBLIC, ALL_OPEN, *map(Viewer, range(referee.terms.rules.seat_count))]
    for entry in as_sent(referee.entries):
        replay.follow(entry)
        assert replay.progress.state == states.get(entry["seq"], replay.progress.state)
        if rng.random() < PROBED_SHARE:
            viewer = rng.choice(viewers)
            assert (
                replay.game.view(replay.progress.state, viewer)["game"] == referee.terms.kind.name
            )
            assert describe_entry(replay.game, view_entry(replay.game, entry, viewer)).zh
        if entry["seq"] % 16 == 0:
            check_shared_views(replay.game, replay.progress.state, viewers)
    assert replay.progress == referee.progress


def check_shared_views(game, state, viewers):
    """What one viewer is shown must not get into the parts that the others share."""
    assert list(map(game.viewing(state), viewers)) == [game.view(state, each) for each in viewers]


def check_hidden_stays_hidden(referee, taken, rng):
    """Part of the game is played again from two deals that one seat cannot tell apart."""
    terms, deck = referee.terms, referee.game.deck
    if deck is None or referee.progress.deals > 1:
        return False
    seat, taken = rng.randrange(terms.rules.seat_count), taken[: rng.randrange(len(taken))]
    deal = deck.deal(terms.seed)
    received, entries = received_by(seat, terms, deal, taken, seed=len(taken))
    twin = kit_of(terms.kind).twin_deal(deal, entries, seat, rng)
    if twin is None:
        return False
    assert twin != deal
    assert received_by(seat, terms, twin, taken, seed=len(taken))[0] == received
    return True


def received_by(seat, terms, deal, taken, seed):
    referee = Referee.begin(dataclasses.replace(terms, seed=None, deal=deal))
    game, viewer, rng, received = referee.game, Viewer(seat), random.Random(seed), []
    for step in [*taken, None]:
        if step is None or rng.random() < 3 * PROBED_SHARE:
            waiting = seat in referee.waiting() if referee.is_secret else referee.waiting()
            view = game.view(referee.progress.state, viewer)
            received.append((referee.turn, waiting, view, referee.legal_actions(seat)))
            received.append(refusals_to(referee, seat, rng))
        if step:
            referee.submit(*step)
    received.append([view_entry(game, entry, viewer) for entry in referee.entries])
    return received, referee.entries


def refusals_to(referee, seat, rng):
    if seat not in referee.waiting():
        return []
    refusals = []
    for raw in kit_of(referee.terms.kind).candidates(referee, seat, rng):
        try:
            referee.game.judge(referee.progress.state, seat, referee.read_action(raw))
        except Refusal as refusal:
            refusals.append((raw, refusal.code, refusal.message))
    return refusals
