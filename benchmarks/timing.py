"""Interleaved CPU timing, so that a busy machine slows every contender alike."""

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Contender(NamedTuple):
    """`inputs` are the same seeded cases for all, each in the contender's own form."""

    run: Callable[[Any], object]
    inputs: Sequence[Any]


class Figure(NamedTuple):
    """One line of the report. `met` is None where there is no target."""

    work: str
    measured: str
    target: str = ""
    met: bool | None = None


def race(contenders: dict[str, Contender], rounds: int = 20) -> dict[str, float]:
    """CPU microseconds a case. Every case is run once, in slices that take turns."""
    spent = dict.fromkeys(contenders, 0.0)
    for turn in range(rounds):
        for name, (run, inputs) in contenders.items():
            share = inputs[turn::rounds]
            started = time.process_time()
            for case in share:
                run(case)
            spent[name] += time.process_time() - started
    return {name: 1e6 * spent[name] / len(contenders[name].inputs) for name in contenders}


def show(figures: Sequence[Figure]) -> None:
    for work, measured, target, met in figures:
        mark = {True: "met", False: "MISSED", None: ""}[met]
        print(f"| {work} | {measured} | {target} | {mark} |", flush=True)
