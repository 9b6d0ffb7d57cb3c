"""How often a page may be asked for something."""

import time

from starlette.exceptions import HTTPException


class RateLimit:
    """So many at once, and then so many a second."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._at_once, self._a_second = at_once, a_second
        self._left, self._counted_at = float(at_once), time.monotonic()

    def check(self) -> None:
        then, self._counted_at = self._counted_at, time.monotonic()
        self._left = min(self._at_once, self._left + (self._counted_at - then) * self._a_second)
        if self._left < 1:
            raise HTTPException(429, "That is too many at once. Try again in a moment.", {"Retry-After": "2"})

    def spend(self) -> None:
        self.check()
        self._left -= 1
