"""Who is likely to win a game of rounds, in which each player adds what their remaining turns bring."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice, pairwise, product, repeat
from operator import add, mul

from rules.ending import by_seniority
from rules.game import Game
from rules.record import Record
from rules.strategy.tactics import Banks
from rules.strategy.turns import LONGEST_SHOT, Position, Turns

_NEGLIGIBLE = 1e-7


class Spread(Record, frozen=True):
    """What some turns may add to a total, in rungs."""

    least: int
    chances: Sequence[float]  # of that, and of each rung more

    def at_most(self, rungs: int) -> Iterator[float]:
        """The chance of adding no more than this, then than one rung more, and so on for ever."""
        skipped = rungs - self.least
        return chain(
            repeat(0.0, -skipped), islice(accumulate(self.chances), max(skipped, 0), None), repeat(1.0)
        )


_NO_TURNS = Spread(0, [1.0])


class Rounds:
    def __init__(self, turns: Turns) -> None:
        self.turns = turns
        self._spreads = {(*kind, 0): _NO_TURNS for kind in product((False, True), repeat=2)}
        counts = range(1, turns.rules.ending.rounds + 1)
        for count, entered, chases in product(counts, (False, True), (False, True)):
            banks = self._chase(entered) if chases and count == 1 else turns.for_points[entered]
            outcomes = [
                (chance, points // turns.rung, self._spreads[True, chases, count - 1])
                for points, chance in banks.items()
                if chance > _NEGLIGIBLE
            ]
            outcomes.append((max(0, 1 - sum(banks.values())), 0, self._spreads[entered, chases, count - 1]))
            self._spreads[entered, chases, count] = _blend(outcomes)

    def furthest(self, game: Game) -> int:
        """The total past which more points hardly matter in this turn."""
        return max(player.total for player in game.players)

    def win_chances(self, game: Game) -> dict[int, float]:
        """For each player, as if the turn in hand had not begun."""
        left = _turns_left(game)
        return {
            number: self._chance_by_position(game, number, left)(self.turns.position_of(player))
            for number, player in enumerate(game.players)
        }

    def chance_by_ending(self, game: Game) -> Callable[[Position], float]:
        """The chance of the player who is up, by the position in which their turn leaves them."""
        left = _turns_left(game)
        return self._chance_by_position(game, game.up, left | {game.up: left[game.up] - 1})

    def _chance_by_position(self, game: Game, own: int, left: dict[int, int]) -> Callable[[Position], float]:
        def spread(number: int, entered: bool) -> Spread:
            """The later that a player's last turn comes, the better they know what it must bring."""
            knows = game.order.index(number) / (len(game.order) - 1)
            blind, chasing = (self._spreads[entered, chases, left[number]] for chases in (False, True))
            return _blend([(1 - knows, 0, blind), (knows, 0, chasing)])

        seniors, stood_on = by_seniority(game), game.players[own].total
        rivals = [
            (player.total, seniors.index(number) < seniors.index(own), spread(number, player.entered))
            for number, player in enumerate(game.players)
            if number != own
        ]
        own_spreads = {entered: spread(own, entered) for entered in (False, True)}
        luck, no_luck = self._at_once(left, own)

        def chance(position: Position) -> float:
            ours = own_spreads[position.entered]
            wins: Iterable[float] = ours.chances
            for total, is_senior, theirs in rivals:
                # A tie goes to whoever got there first, and that is most often whoever is ahead now.
                loses_ties = total > position.total or (
                    total == position.total and (is_senior or total != stood_on)
                )
                lead = (position.total - total - loses_ties) // self.turns.rung
                wins = map(mul, wins, theirs.at_most(ours.least + lead))
            return luck + no_luck * max(sum(wins), _NEGLIGIBLE * bool(left[own]))

        return chance

    def _at_once(self, left: dict[int, int], own: int) -> tuple[float, float]:
        """The chance that this player has an instant win, and that nobody has."""
        nobody = (1 - self.turns.at_once) ** (turns := sum(left.values()))
        return (1 - nobody) * left[own] / (turns or 1), nobody

    def _chase(self, entered: bool) -> Banks:
        """A last turn with a total to beat. It reaches each bank as often as one that aims for it."""
        totals = range(0, LONGEST_SHOT * self.turns.rung, self.turns.rung)
        tops = (self.turns.tops(total, Position(0, entered)) for total in totals)
        return {
            points: max(0, met - passed)
            for points, (met, passed) in zip(totals[1:], pairwise(tops), strict=True)
        }


def _turns_left(game: Game) -> dict[int, int]:
    """With the turn in hand."""
    later = game.rules.ending.rounds - game.round
    left = {
        number: later + (number == game.up or not game.comes_round_to(number)) - len(player.forfeits)
        for number, player in enumerate(game.players)
    }
    return {number: max(turns, 0) * (number in game.present) for number, turns in left.items()}


def _blend(outcomes: Sequence[tuple[float, int, Spread]]) -> Spread:
    """Of a turn's outcomes, each with its chance, its rungs, and what the later turns may then add."""
    chances = [0.0] * max(rungs + later.least + len(later.chances) for _, rungs, later in outcomes)
    for chance, rungs, later in outcomes:
        span = slice(start := rungs + later.least, start + len(later.chances))
        chances[span] = map(add, chances[span], map(mul, later.chances, repeat(chance)))
    likely = [rungs for rungs, chance in enumerate(chances) if chance > _NEGLIGIBLE]
    return Spread(likely[0], chances[likely[0] : likely[-1] + 1])
