"""A cache backend for Redis, which falls back to this process's memory while Redis is down."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import cache
from typing import Any

from django.conf import settings
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import Redis, RedisError

# A Redis that hangs costs a caller its timeout, so after one failure it is left alone for a while.
RETRY_SECONDS = 3
PREFIX = "whot"
TIMEOUTS = {"socket_timeout": 1, "socket_connect_timeout": 1}

_fallback = LocMemCache("fallback", {"OPTIONS": {"MAX_ENTRIES": 50_000}})


@cache
def _redis() -> RedisCache:
    """Django makes a cache object for each request; this one's connections serve them all."""
    return RedisCache(settings.REDIS_URL, {"KEY_PREFIX": PREFIX, "OPTIONS": TIMEOUTS})


def ping() -> None:
    """Raises RedisError unless Redis answers."""
    _redis().has_key("ping")


def delete_our_keys() -> None:
    """Django's `clear` would also delete those of any other program that uses this Redis."""
    with Redis.from_url(settings.REDIS_URL, **TIMEOUTS) as redis:
        for key in redis.scan_iter(f"{PREFIX}:*", count=1000):
            redis.delete(key)


def _with_fallback(name: str) -> Callable[..., Any]:
    def method(self: RedisOrMemoryCache, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= RedisOrMemoryCache.retry_at:
            try:
                return getattr(_redis(), name)(*args, **kwargs)
            except RedisError:
                RedisOrMemoryCache.retry_at = time.monotonic() + RETRY_SECONDS
        return getattr(_fallback, name)(*args, **kwargs)

    return method


class RedisOrMemoryCache(BaseCache):
    """Without Redis, limits still hold in each process and no page fails."""

    retry_at = 0.0

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)

    add = _with_fallback("add")
    get = _with_fallback("get")
    set = _with_fallback("set")
    touch = _with_fallback("touch")
    incr = _with_fallback("incr")
    delete = _with_fallback("delete")
    clear = _with_fallback("clear")
