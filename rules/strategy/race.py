"""Who is likely to win, between turns: a race in which each player keeps their own pace."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from math import prod
from operator import mul

from rules.ending import finishes, leader
from rules.game import Game, Player
from rules.ruleset import Finish
from rules.strategy.pace import FinishCurves, Pace
from rules.strategy.turns import Position, Turns

_MARGIN = 3  # rungs, by which a last turn that passes a total usually does


class Race:
    def __init__(self, turns: Turns) -> None:
        self.turns, self._pace = turns, Pace(turns)

    def furthest(self, game: Game) -> int:
        """The total past which more points hardly matter in this turn."""
        return max(game.rules.ending.last_total, *(player.total for player in game.players))

    def win_chances(self, game: Game) -> dict[int, float]:
        """For each player, as if the turn in hand had not begun."""
        if game.finisher is not None:
            return self._in_the_last_round(game)
        order = [number for number in (game.up, *game.around_from(game.up)[:-1]) if number in game.present]
        runners = [self._runner(game.players[number]) for number in order]
        return {
            number: self._against(runners[:place], runners[place + 1 :])(runners[place])
            for place, number in enumerate(order)
        }

    def chance_by_ending(self, game: Game) -> Callable[[Position], float]:
        """The chance of the player who is up, by the position in which their turn leaves them."""
        ending, rivals = game.rules.ending, [game.players[number] for number in _still_to_play(game)]
        behind = [self.turns.position_of(rival) for rival in rivals if not rival.forfeits]

        def stays_ahead(total: int) -> float:
            return prod(1 - self.turns.tops(total, rival) for rival in behind)

        if game.finisher is not None:
            to_beat = max(player.total for number, player in enumerate(game.players) if number != game.up)
            return lambda position: stays_ahead(position.total) if position.total > to_beat else 0
        in_the_race = self._against([self._runner(rival) for rival in rivals], [])

        def chance(position: Position) -> float:
            if finishes(position.total, ending):
                return stays_ahead(position.total) if ending.finish is Finish.LAST_ROUND else 1
            return sum(share * in_the_race(prospects) for share, prospects in self._pace.prospects(position))

        return chance

    def _in_the_last_round(self, game: Game) -> dict[int, float]:
        """Each has one turn to pass whoever leads by then, and is taken to do so narrowly."""
        first = leader(game)
        leading = {(first, game.players[first].total): 1.0}
        for number in (game.up, *_still_to_play(game)):
            if not game.players[number].forfeits:
                position = self.turns.position_of(game.players[number])
                for (ahead, total), chance in list(leading.items()):
                    passes = chance * (ahead != number) * self.turns.tops(total, position)
                    leading[ahead, total] -= passes
                    passed = number, total + _MARGIN * self.turns.rung
                    leading[passed] = leading.get(passed, 0) + passes
        return {
            number: sum(each for (who, _), each in leading.items() if who == number) for number in game.order
        }

    def _runner(self, player: Player) -> FinishCurves:
        shares, marks = zip(*self._pace.prospects(self.turns.position_of(player)), strict=True)

        def blended(curves: Sequence[Sequence[float]]) -> list[float]:
            curve = [sum(map(mul, shares, each)) for each in zip(*curves, strict=True)]
            return ([1.0] * len(player.forfeits) + curve)[: len(curve)]

        return FinishCurves(*map(blended, zip(*marks, strict=True)))

    def _against(
        self, before: Sequence[FinishCurves], after: Sequence[FinishCurves]
    ) -> Callable[[FinishCurves], float]:
        """The chance of a runner who throws between these rivals.

        It is linear in the runner's own prospects, so that trying one total after another is quick.
        """
        turns, luck = self._pace.longest, self.turns.at_once
        no_luck = 1.0  # the chance that nobody has won at once so far
        by_unfinished, by_beaten = [0.0] * turns, [0.0] * turns
        rivals = [*before, *after]
        unfinished, beaten = [1.0] * len(rivals), [rival.beaten[0] for rival in rivals]
        for turn in range(1, turns):
            for place in (*range(len(before)), None, *range(len(before), len(rivals))):
                lucky, no_luck = no_luck * luck, no_luck * (1 - luck)
                if place is None:  # the runner wins at once, or finishes now and nobody passes them
                    by_unfinished[turn - 1] += lucky * prod(unfinished) + (holds := no_luck * prod(beaten))
                    by_unfinished[turn] -= holds
                    continue
                rival, taken = rivals[place], turn - (place < len(before))
                chance = no_luck * (unfinished[place] - rival.unfinished[turn])
                # A rival finishes, and the runner passes them. If another does too, it is a toss-up.
                unfinished[place] = beaten[place] = 1
                chance *= prod([(one + other) / 2 for one, other in zip(unfinished, beaten, strict=True)])
                unfinished[place], beaten[place] = rival.unfinished[turn], rival.beaten[turn]
                by_unfinished[taken] += chance
                by_beaten[taken] -= chance
        by_unfinished[-1] += (
            no_luck * prod(unfinished) / (1 + len(rivals))
        )  # too long to foresee, so anyone's

        def chance_of(runner: FinishCurves) -> float:
            return float(
                sum(map(mul, by_unfinished, runner.unfinished)) + sum(map(mul, by_beaten, runner.beaten))
            )

        return chance_of


def _still_to_play(game: Game) -> list[int]:
    following = takewhile(lambda number: number != game.finisher, game.around_from(game.up)[:-1])
    return [number for number in following if not game.players[number].sitting_out]
