from functools import partialmethod
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError


class RedisOrLocalCache(RedisCache):
    """While Redis is down, people can still sign in, and each process keeps its own count of wrong passwords."""

    def _either(self, method: str, *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(super(), method)(*args, **kwargs)
        except RedisError:
            return getattr(LocMemCache("without-redis", {}), method)(*args, **kwargs)

    add = partialmethod(_either, "add")
    get = partialmethod(_either, "get")
    set = partialmethod(_either, "set")
    delete = partialmethod(_either, "delete")
