"""Rate limits: by address for callers with no key, and by token for seats. Keys have none.

Requests are counted, and so is the CPU time that costly ones take.
"""

import ipaddress
import logging
import math
import time
from functools import lru_cache
from http import HTTPStatus

from limits import RateLimitItem
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter, RateLimiter

from app.api.rate_counters import WorkerCounters
from app.service.errors import Denied
from app.service.keys.access import Caller, hash_of
from app.settings import Settings
from caipan.rules.text import Text

_STORE_TIMEOUT_SECONDS = 0.25
_STORE_REST_SECONDS = 5
#: The CPU time that comes with each counted request or item. Ordinary ones need less.
INCLUDED_MILLISECONDS = 2
#: Work beyond that, for one caller in one worker. A higher rate raises it to 1 ms a request.
WORK_MILLISECONDS_A_MINUTE = 30_000

log = logging.getLogger("caipan")


class Rates:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._own = WorkerCounters()
        self._work = WorkerCounters()
        self._shared = _shared_limiter(settings.rate_store) if settings.rate_store else None
        self._resting_until = 0.0

    def charge(self, caller: Caller, address: str, cost: int = 1) -> None:
        rate, who = self._rate_of(caller, address)
        if rate:
            self._check_work(rate, who)
            self._hit(rate, who, cost, "rate_limited")

    def charge_work(self, caller: Caller, address: str, milliseconds: int) -> None:
        """Each worker counts its own CPU time, so no store is asked."""
        rate, who = self._rate_of(caller, address)
        if rate:
            self._work.incr(who, 60, milliseconds)

    def _rate_of(self, caller: Caller, address: str) -> tuple[RateLimitItem | None, str]:
        if caller.role == "anyone":
            return self._settings.rate_limit, network_of(address)
        if not caller.has_key:
            return self._settings.seat_rate_limit, _counter_name(caller.secret)
        return None, ""

    def _check_work(self, rate: RateLimitItem, who: str) -> None:
        used = self._work.get(who)
        if used < WORK_MILLISECONDS_A_MINUTE:
            return
        most = max(WORK_MILLISECONDS_A_MINUTE, rate.amount * 60 // rate.get_expiry())
        if used < most:
            return
        seconds = _seconds_until(self._work.get_expiry(who))
        message = Text(
            f"Costly requests may take {most / 1000:g} s of CPU time a minute. "
            f"Try again in {seconds} s.",
            f"耗时请求每分钟最多占用 {most / 1000:g} 秒 CPU 时间。请 {seconds} 秒后重试。",
        )
        raise Denied(HTTPStatus.TOO_MANY_REQUESTS, "rate_limited", message, seconds)

    def charge_guest_table(self, address: str) -> None:
        self._hit(self._settings.guest_quota, f"guest {network_of(address)}", 1, "guest_quota")

    def _hit(self, rate: RateLimitItem | None, who: str, cost: int, code: str) -> None:
        if rate is None or cost < 1:
            return
        reset = self._count(rate, who, cost)
        if reset is None:
            return
        seconds = _seconds_until(reset)
        message = Text(
            f"The limit is {rate.amount} every {rate.get_expiry()} s, with batches counted by "
            f"their items. Try again in {seconds} s.",
            f"限额为每 {rate.get_expiry()} 秒 {rate.amount} 次，批量请求按条目计。"
            f"请 {seconds} 秒后重试。",
        )
        raise Denied(HTTPStatus.TOO_MANY_REQUESTS, code, message, seconds)

    def _count(self, rate: RateLimitItem, who: str, cost: int) -> float | None:
        if self._shared and time.monotonic() > self._resting_until:
            try:
                return _count_in(self._shared, rate, who, cost)
            except StorageError:
                log.warning("CAIPAN_RATE_STORE does not answer, so each worker counts alone")
                self._resting_until = time.monotonic() + _STORE_REST_SECONDS
        # The library's limiter would spend longer on naming the counter than on counting.
        fits = cost == 1 or self._own.get(who) + cost <= rate.amount
        if fits and self._own.incr(who, rate.get_expiry(), cost) <= rate.amount:
            return None
        return self._own.get_expiry(who)


#: No token goes to the shared store.
_counter_name = lru_cache(maxsize=4096)(hash_of)


def _seconds_until(reset: float) -> int:
    return max(1, math.ceil(reset - time.time()))


def _count_in(limiter: RateLimiter, rate: RateLimitItem, who: str, cost: int) -> float | None:
    """None if the cost fits, and else the time at which the window ends."""
    # A batch that does not fit is refused without using up what is left.
    fits = cost == 1 or limiter.test(rate, who, cost=cost)
    if fits and limiter.hit(rate, who, cost=cost):
        return None
    return limiter.get_window_stats(rate, who).reset_time


def _shared_limiter(url: str) -> RateLimiter:
    patience = _STORE_TIMEOUT_SECONDS
    storage = storage_from_string(
        url, wrap_exceptions=True, socket_timeout=patience, socket_connect_timeout=patience
    )
    return FixedWindowRateLimiter(storage)


def network_of(address: str) -> str:
    """One IPv6 customer has a whole /64 to pick addresses from."""
    # Some proxies forward the client's port too.
    if address.count(":") < 2:
        return address.partition(":")[0][:64]
    try:
        parsed = ipaddress.IPv6Address(address.removeprefix("[").partition("]")[0])
    except ValueError:
        return address[:64]
    return str(parsed.ipv4_mapped or parsed.packed[:8].hex())
