"""Records and logs damaged in their structure, as no honest writer would make them."""

import contextlib
import json

from tests.records.alterations import at, places
from tests.records.games import RULE_SETS, exported, rechain, short_form, without
from tests.records.logs import HONEST_LOG

JUNK = [
    *(None, True, False, 0, 1, 2, 3, 4, -1, 3.0, 0.5, 1e308, 2**31, 2**53 - 1, 2**63, 10**30),
    *("", " ", "\x00", "a\x00b", "\ud800", "😀" * 300, "3s", "5m", "1f", "pass", "seed", "draw"),
    *("hu", "end", "deal", "aborted", "0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59.999Z"),
    *([], [[]], [None], [{}], [1, 2, 3], ["5m"] * 5, {}, {"": {}}, {"type": []}, {"\x00": 1}),
]
_WORDS = [*HONEST_LOG.split(), "Gang", "AnGang", "BuGang", "Huang", "\n", "\x00", "9" * 30, "H1"]


def sound_record(rng):
    record = exported(rng.choice(RULE_SETS), rng.randrange(2))
    draws = ["draws"] if record["game"] == "mahjong" else []
    form = rng.choice(("signed", "unsigned", "deal", "seed", *draws))
    if form in ("signed", "unsigned"):
        return record if form == "signed" else without(record, "signature")
    return short_form(record, passes=record["game"] != "mahjong", chance=form)


def mutated_record(rng):
    """As JSON, with lone surrogates escaped."""
    record = sound_record(rng)
    for _ in range(rng.randint(1, 2)):
        name = rng.choice([*record, "actions", "actions", "deal", "refused", "lines", "first_seat"])
        inside = list(places(record.setdefault(name, None), (name,)))
        *parent, step = rng.choice(inside) if inside and rng.random() < 0.8 else (name,)
        holder, how = at(record, parent), rng.random()
        if how < 0.15:
            del holder[step]
        elif how < 0.4 and inside:
            holder[step] = json.loads(json.dumps(at(record, rng.choice(inside))))
        else:
            holder[step] = json.loads(json.dumps(rng.choice(JUNK)))
    if rng.random() < 0.5:
        # It may have no chain left to rebuild.
        with contextlib.suppress(KeyError, TypeError, ValueError, AttributeError):
            rechain(record)
    return json.dumps(record).encode()


def mutated_log(rng):
    lines = [line.split() for line in HONEST_LOG.splitlines()]
    for _ in range(rng.randint(1, 3)):
        line = rng.choice(lines)
        start = rng.randrange(len(line) + 1)
        line[start : start + rng.randint(0, 2)] = rng.sample(_WORDS, rng.randint(0, 2))
        if rng.random() < 0.3:
            lines.insert(rng.randrange(len(lines)), lines.pop(rng.randrange(len(lines))))
    return "\n".join(map(" ".join, lines)).encode()
