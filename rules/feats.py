"""What players are remembered for. Hits are left out on purpose: nothing here rewards taking more."""

from collections.abc import Iterable
from itertools import groupby

from rules.game import ZONK, Game, Player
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
            best_turn=max((turn for turn in sound_turns(player) if isinstance(turn, int)), default=0),
            zonk_run=_longest_zonk_run(player.turns),
            spaces=player.turns.count(SPACE),
        )
        for number, player in enumerate(game.players)
    ]


def peoples_feats(game: Game) -> list[Feats]:
    """A computer holds no record."""
    return [feats for feats, player in zip(feats_of(game), game.players, strict=True) if not player.computer]


def sound_turns(player: Player) -> list[int | str]:
    """Without the banks that were corrected.

    A correction is put down to the latest bank that is large enough to explain it. If none is, it is put
    down to all that are larger than the new total.
    """
    turns: list[int | str] = []
    total = 0
    for corrected, run in groupby(player.lines, lambda line: line.result is None):
        lines = list(run)
        turns += (line.result for line in lines if line.result is not None)
        before, total = total, lines[-1].total
        if corrected and total != before:
            banks = {place: turn for place, turn in enumerate(turns) if isinstance(turn, int)}
            blamed = [place for place, bank in banks.items() if bank >= before - total][-1:]
            blamed = blamed or [place for place, bank in banks.items() if bank > total]
            turns = [turn for place, turn in enumerate(turns) if place not in blamed]
    return turns


def honours(feats: Iterable[Feats], bust: str = "Zonk") -> list[Honour]:
    """Who holds each title that anyone has a claim to."""
    careers: dict[str, Feats] = {}
    for feat in feats:
        careers[feat.name] = careers.get(feat.name, Feats(feat.name)).plus(feat)
    held = []
    for key, title in TITLES.items():
        if best := max((getattr(career, key) for career in careers.values()), default=0):
            holders = sorted(name for name, career in careers.items() if getattr(career, key) == best)
            held.append(Honour(title.replace("Zonk", bust), best, tuple(holders)))
    return held


def _longest_zonk_run(turns: list[int | str]) -> int:
    """Only a bank ends a run: a Spaz or a Space neither lengthens nor breaks it."""
    runs = groupby(turns, key=lambda turn: isinstance(turn, int))
    return max((list(run).count(ZONK) for _, run in runs), default=0)
