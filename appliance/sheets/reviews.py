"""Works out each game's chances and decisions once, as it is played, and keeps them."""

import asyncio
import hashlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec

from appliance import __version__
from rules.game import Game
from rules.history import History
from rules.ruleset import RuleSet
from rules.strategy.adviser import Adviser
from rules.strategy.review import Verdict, milestones, verdict_at

MOST_AT_HAND = 8  # past games, in memory

_adviser_for = lru_cache(maxsize=3)(Adviser)


def review_now(history: History) -> dict[int, Verdict]:
    """By milestone. It takes some seconds."""
    return {at: _verdict_at(history, at) for at in milestones(history)}


class Review:
    """Of one game as it stands. It is whole once its work is done."""

    work: asyncio.Task[None]

    def __init__(self, history: History) -> None:
        self.history = history
        self.keys = _keys(history)
        self.known: dict[str, Verdict] = {}

    @property
    def name(self) -> str:
        return self.keys[max(self.keys)]

    @property
    def verdicts(self) -> dict[int, Verdict]:
        return {at: self.known[key] for at, key in self.keys.items() if key in self.known}


class Reviews:
    """Call it in the event loop. The sums are done on one thread, at which reviews take turns."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._thread = ThreadPoolExecutor(1, "reviews")
        self._live: Review | None = None
        self._past: dict[str, Review] = {}

    def learn(self, rules: RuleSet) -> None:
        """Ahead of a game, since it takes a Pi some seconds."""
        self._thread.submit(_adviser_for, rules)

    def chances_in(self, game: Game) -> asyncio.Future[tuple[float, ...]]:
        return asyncio.get_running_loop().run_in_executor(self._thread, _chances_in, game)

    def follow(self, history: History) -> Review:
        """The game on the table, whose earlier verdicts stand."""
        review, before = Review(history), self._live
        if before and before.name == review.name:
            return before
        if before:
            before.work.cancel()
            review.known = {key: before.known[key] for key in review.keys.values() if key in before.known}
        review.work = asyncio.create_task(self._complete(review, keep=history.game.over))
        self._live = review
        return review

    def of(self, history: History) -> Review:
        review = Review(history)
        if self._live and self._live.name == review.name:
            return self._live
        if review.name not in self._past:
            review.work = asyncio.create_task(self._complete(review, keep=True))
            self._past[review.name] = review
            if len(self._past) > MOST_AT_HAND:
                self._past.pop(next(iter(self._past))).work.cancel()
        return self._past[review.name]

    async def _complete(self, review: Review, *, keep: bool) -> None:
        """A file that cannot be read or written costs only the time to work it out again."""
        path, loop = self._folder / f"{review.name}.json", asyncio.get_running_loop()
        with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
            review.known = msgspec.json.decode(path.read_bytes(), type=dict[str, Verdict])
        missing = [at for at, key in review.keys.items() if key not in review.known]
        for at in missing:
            verdict = await loop.run_in_executor(self._thread, _verdict_at, review.history, at)
            review.known[review.keys[at]] = verdict
        if keep and missing:
            with suppress(OSError):
                self._folder.mkdir(exist_ok=True)
                path.write_bytes(msgspec.json.encode(review.known))


def _chances_in(game: Game) -> tuple[float, ...]:
    """With the turn in hand, as if it will be played well from here."""
    adviser = _adviser_for(game.rules)
    if game.turn.begun:
        return tuple(adviser.win_chances_with(game, adviser.advise(game).best) or ())
    return tuple(adviser.win_chances(game) or ())


def _verdict_at(history: History, milestone: int) -> Verdict:
    return verdict_at(history, milestone, _adviser_for(history.game.rules))


def _keys(history: History) -> dict[int, str]:
    """For each milestone, a digest of all that its verdict depends on, this release included."""
    start, steps, keys, done = history.games[0], tuple(history.steps), {}, 0
    digest = hashlib.sha256(msgspec.json.encode([__version__, start.rules, len(start.players)]))
    for at in milestones(history):
        digest.update(b"".join(map(msgspec.json.encode, steps[done:at])))
        keys[at], done = digest.hexdigest()[:20], at
    return keys
