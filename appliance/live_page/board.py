"""The live page's parts in HTML, each made once for all viewers, and stamped with when it last changed."""

import asyncio
import time
from collections.abc import Callable
from functools import lru_cache

import segno
from markupsafe import Markup

from appliance.live_page.bulletins import Bulletin, bulletins
from appliance.live_page.standings import latest_rounds, race_of
from appliance.sheets.page import story_fragment
from appliance.sheets.reviews import Review, Reviews
from appliance.table.snapshot import Snapshot
from appliance.web.templates import TEMPLATES
from rules.history import History

FRESH_FOR = 3_000_000  # microseconds, after which a bulletin is not worth telling


class Board:
    """An edition is the microsecond of a change. So a viewer who names one can be told just what is newer."""

    def __init__(self, snapshot: Snapshot, reviews: Reviews, on_change: Callable[[], None]) -> None:
        self.snapshot = snapshot
        self._reviews = reviews
        self._on_change = on_change
        self._review: Review | None = None
        self._chances: tuple[float, ...] = ()
        self._working_out: asyncio.Future[tuple[float, ...]] | None = None
        self._parts: dict[str, tuple[int, str]] = {}
        self._bulletins: list[tuple[int, Bulletin]] = []
        self._story: tuple[object, str] = None, ""
        self._first = self._edition = _now()
        self._is_stale = True
        self._follow_the_game(None)

    def show(self, snapshot: Snapshot) -> None:
        before, self.snapshot = self.snapshot, snapshot
        for bulletin in bulletins(before, snapshot):
            standing = [] if bulletin.undone else self._fresh(since=0)
            self._bulletins = [*standing, (self._next_edition(), bulletin)]
        if before.history is not snapshot.history:
            self._follow_the_game(before.history)
        self._changed()

    def since(self, seen: int) -> dict[str, object] | None:
        """None if nothing is newer. Whoever has just come, or come back, gets every part and no bulletin."""
        if self._is_stale:
            self._reviews.learn(self.snapshot.rules)
            self._refresh()
        is_new_here = not self._first <= seen <= self._edition
        parts = {name: html for name, (at, html) in self._parts.items() if is_new_here or at > seen}
        news = [] if is_new_here else [_told(bulletin) for _, bulletin in self._fresh(seen)]
        return {"edition": self._edition, "parts": parts, "bulletins": news} if parts or news else None

    def _follow_the_game(self, before: History | None) -> None:
        history = self.snapshot.history
        if self._working_out:
            self._working_out.cancel()
        if not (before and history and before.games[0] is history.games[0]):
            self._chances = ()
        if history:
            self._working_out = self._reviews.chances_in(history.game)
            self._working_out.add_done_callback(self._take_the_chances)
            if (review := self._reviews.follow(history)) is not self._review:
                self._review = review
                review.work.add_done_callback(lambda _: self._changed())

    def _take_the_chances(self, work: asyncio.Future[tuple[float, ...]]) -> None:
        if work is self._working_out and not work.cancelled():
            self._working_out, self._chances = None, ()
            self._changed()
            self._chances = work.result()  # last, so that a failure leaves none, and not old ones

    def _changed(self) -> None:
        self._is_stale = True
        self._on_change()

    def _next_edition(self) -> int:
        self._edition = max(_now(), self._edition + 1)
        return self._edition

    def _fresh(self, since: int) -> list[tuple[int, Bulletin]]:
        return [(at, each) for at, each in self._bulletins if at > max(since, _now() - FRESH_FOR)]

    def _refresh(self) -> None:
        edition = self._next_edition()
        for name, html in self._render().items():
            if name not in self._parts or self._parts[name][1] != html:
                self._parts[name] = edition, html
        self._is_stale = False

    def _render(self) -> dict[str, str]:
        snapshot, review, headline = self.snapshot, self._review, self.snapshot.headline
        codes = [(each, _qr_code(each.as_text)) for each in snapshot.invitation]
        parts = {"seats": _part("seats", snapshot.sitters)}
        if not (snapshot.match and snapshot.on_show and review):
            return parts | {
                "stage": _part("stage", headline, None),
                "race": _part("lobby", headline.roster, codes),
                **dict.fromkeys(("followed", "latest", "story"), ""),
            }
        history, game = snapshot.match.history, snapshot.match.game
        race = race_of(snapshot.match, min(headline.at_risk, default=0), self._chances)
        return parts | {
            "followed": _part("followed", race),
            "stage": _part("stage", headline, game),
            "race": _part("race", race, game, self._working_out is not None),
            "latest": _part("awards", snapshot.awards, codes)
            if game.over
            else _part("latest", latest_rounds(history)),
            "story": self._story_of(history, review),
        }

    def _story_of(self, history: History, review: Review) -> str:
        """The longest part by far, which changes only between turns."""
        made_from = history.game.players, history.undos, review.work.done() and review
        if made_from != self._story[0]:
            self._story = made_from, story_fragment(history, review.verdicts)
        return self._story[1]


def _told(bulletin: Bulletin) -> dict[str, object]:
    return {
        "banners": [_part("banner", banner) for banner in bulletin.banners],
        "shouts": bulletin.shouts,
        "threw": bulletin.threw,
        "undone": bulletin.undone,
    }


def _part(macro: str, *values: object) -> str:
    return str(getattr(TEMPLATES.get_template("live_page/page/parts.html").module, macro)(*values))


@lru_cache(maxsize=2)
def _qr_code(text: str) -> Markup:
    return Markup(segno.make_qr(text).svg_inline(omitsize=True, border=3, light="#fff"))


def _now() -> int:
    return time.monotonic_ns() // 1000
