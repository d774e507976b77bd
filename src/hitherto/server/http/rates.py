"""A token bucket for each caller."""

from collections import OrderedDict
from collections.abc import Hashable

_MINUTE = 60


class Rates:
    """A full bucket holds a minute's requests. Only the event loop may use it."""

    def __init__(self, per_minute: int) -> None:
        self._size = per_minute
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def wait(self, caller: Hashable, now: float) -> float:
        """The seconds until the caller may make a request. If that is 0, this one has been counted."""
        # A bucket that was left for a minute is full again, and so the same as none.
        while self._buckets and now - next(iter(self._buckets.values()))[1] >= _MINUTE:
            self._buckets.popitem(last=False)
        left, at = self._buckets.pop(caller, (self._size, now))
        left = min(self._size, left + (now - at) * self._size / _MINUTE)
        self._buckets[caller] = (left - 1 if left >= 1 else left, now)
        return max(0, 1 - left) * _MINUTE / self._size
