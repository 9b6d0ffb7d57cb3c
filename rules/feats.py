"""What players are remembered for. Hits are left out on purpose: nothing here rewards taking more."""

from collections.abc import Iterable
from itertools import groupby

from rules.game import ZONK, Game
from rules.record import Record

SPACE = "space"


class Feats(Record, frozen=True):
    """One nickname's doings, in a game or in many."""

    name: str
    wins: int = 0
    best_turn: int = 0
    zonk_run: int = 0
    spaces: int = 0

    def plus(self, other: "Feats") -> "Feats":
        return Feats(
            self.name,
            self.wins + other.wins,
            max(self.best_turn, other.best_turn),
            max(self.zonk_run, other.zonk_run),
            self.spaces + other.spaces,
        )


class Honour(Record, frozen=True):
    title: str
    value: int
    names: tuple[str, ...]  # more than one in a tie


MOST_WINS = "Most wins"
TITLES = {
    "wins": MOST_WINS,
    "best_turn": "Best turn",
    "zonk_run": "Longest Zonk run",
    "spaces": "Most Spaces",
}


def feats_of(game: Game) -> list[Feats]:
    return [
        Feats(
            player.name,
            wins=int(number == game.winner),
            best_turn=max((turn for turn in player.turns if isinstance(turn, int)), default=0),
            zonk_run=_longest_zonk_run(player.turns),
            spaces=player.turns.count(SPACE),
        )
        for number, player in enumerate(game.players)
    ]


def honours(feats: Iterable[Feats]) -> list[Honour]:
    """Who holds each title that anyone has a claim to."""
    careers: dict[str, Feats] = {}
    for feat in feats:
        careers[feat.name] = careers.get(feat.name, Feats(feat.name)).plus(feat)
    held = []
    for key, title in TITLES.items():
        if best := max((getattr(career, key) for career in careers.values()), default=0):
            holders = sorted(name for name, career in careers.items() if getattr(career, key) == best)
            held.append(Honour(title, best, tuple(holders)))
    return held


def _longest_zonk_run(turns: list[int | str]) -> int:
    """Only a bank ends a run: a Spaz or a Space neither lengthens nor breaks it."""
    runs = groupby(turns, key=lambda turn: isinstance(turn, int))
    return max((list(run).count(ZONK) for _, run in runs), default=0)
