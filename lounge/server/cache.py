"""Redis as the cache, with this process's memory standing in whenever Redis is away."""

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
REST_SECONDS = 3
PREFIX = "whot"
TIMEOUTS = {"socket_timeout": 1, "socket_connect_timeout": 1}

_stand_in = LocMemCache("stand-in", {"OPTIONS": {"MAX_ENTRIES": 50_000}})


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


def _on_either(name: str) -> Callable[..., Any]:
    def method(self: SharedCache, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= SharedCache.resting_until:
            try:
                return getattr(_redis(), name)(*args, **kwargs)
            except RedisError:
                SharedCache.resting_until = time.monotonic() + REST_SECONDS
        return getattr(_stand_in, name)(*args, **kwargs)

    return method


class SharedCache(BaseCache):
    """Without Redis, limits still hold in each process and no page fails."""

    resting_until = 0.0

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)

    add = _on_either("add")
    get = _on_either("get")
    get_many = _on_either("get_many")
    set = _on_either("set")
    touch = _on_either("touch")
    incr = _on_either("incr")
    delete = _on_either("delete")
    clear = _on_either("clear")
