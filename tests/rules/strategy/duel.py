"""Two-player Zonk solved exactly, as the yardstick for the adviser. It shares no code with `rules.strategy`.

A position is two totals. A bank raises their sum, so positions are solved from the highest sum down, all of
one sum at once. A Zonk only swaps the players, which leaves one equation for each pair.
"""

from collections import Counter
from itertools import product

import numpy as np

from rules.ending import finishes
from rules.ruleset import Finish
from rules.scoring import FACES, legal_holds, point_step
from rules.turn import Turn, bank_refusal

BEYOND = 120  # steps past the finish at which a turn is cut off; the chance of getting there is under 1e-6
NEVER = 10**9


class Duel:
    """Totals are counted in steps. There must be no penalty, and no lost turn for an overshoot."""

    def __init__(self, rules, solution=None):
        self.rules, self.step, ending = rules, point_step(rules.scoring), rules.ending
        self.totals = max(ending.target - 1, ending.over) // self.step + 1
        self.stages = list(product(range(1, rules.dice + 1), (False, True)))
        self.start = self.stages.index((rules.dice, False))
        self._map_throws()
        self.least = np.array(
            [[self._least(*each, is_in) for is_in in (False, True)] for each in self.stages]
        )
        self.has_last_round = ending.finish is Finish.LAST_ROUND
        self.ceiling = self.totals + BEYOND * self.has_last_round
        self.height = self.ceiling + 2 * self.rises.max()
        self.finishing = np.array([finishes(n * self.step, ending) for n in range(self.height)])
        if self.has_last_round:
            self.passes = self._last_turns()
        self.wins = self._solve() if solution is None else solution

    def plays(self, game):
        """The exact chance of the player who is up, for each hold and whether to bank it."""
        turn = game.turn
        mine, theirs = (np.array([game.players[n].total // self.step]) for n in (game.up, 1 - game.up))
        if game.finisher is None:
            banked, zonked = self._banked(theirs), 1 - self.wins[theirs, mine]
        else:
            banked, zonked = (np.arange(self.height)[:, None] > theirs).astype(float), np.zeros(1)
        throwing = self._turn(mine, banked, zonked)
        plays = {}
        for hold in legal_holds(turn.throw, self.rules):
            stage = self._after(game.dice_left, turn.after_limbo, hold)
            points = (turn.points + hold.points) // self.step
            total = min(mine[0] + points, self.height - 1)
            plays[hold.dice, False] = throwing[total, stage, 0]
            if points >= self.least[stage, int(mine[0] > 0)]:
                plays[hold.dice, True] = banked[total, 0]
        return plays

    def _after(self, left, after_limbo, hold):
        rest = left - len(hold.dice)
        return self.stages.index((rest, after_limbo) if rest else (self.rules.dice, True))

    def _map_throws(self):
        offers = Counter()
        for stage, (left, after_limbo) in enumerate(self.stages):
            for throw, count in Counter(tuple(sorted(each)) for each in product(FACES, repeat=left)).items():
                holds = legal_holds(throw, self.rules)
                if moves := {(self._after(left, after_limbo, it), it.points // self.step) for it in holds}:
                    offers[stage, frozenset(moves)] += count / 6**left
        moves = sorted({move for _, each in offers for move in each})
        self.targets, self.rises = np.array(moves).T
        ordered = sorted(offers, key=lambda offer: -len(offer[1]))
        places = [[moves.index(move) for move in each] for _, each in ordered]
        self.options = [np.array([its[n] for its in places if len(its) > n]) for n in range(len(places[0]))]
        self.shares = np.zeros((len(self.stages), len(ordered)))
        for column, offer in enumerate(ordered):
            self.shares[offer[0], column] = offers[offer]
        self.zonks = 1 - self.shares.sum(axis=1, keepdims=True)

    def _least(self, left, after_limbo, entered):
        in_limbo = left == self.rules.dice and after_limbo
        held = (1,) * (self.rules.dice if in_limbo else self.rules.dice - left)
        for steps in range(1, 100):
            turn = Turn(steps * self.step, (held,), in_limbo=in_limbo, after_limbo=after_limbo)
            if not bank_refusal(turn, self.rules.banking, entered=entered):
                return steps
        return NEVER

    def _turn(self, mine, banked, zonked):
        """The worth of throwing, by the total that a bank would make, the stage and the position.

        `mine` rises, so that the positions whose turn can have reached a total come first.
        """
        least = mine + self.least[:, (mine > 0).astype(int)]
        throwing = (1 - self.zonks) * banked[:, None, :] + self.zonks * zonked
        best = np.where(least < NEVER, banked[:, None, :], throwing)
        for total in range(self.ceiling + self.rises.max() - 1, mine[0] - 1, -1):
            n = np.searchsorted(mine, total, side="right")
            moves = best[total + self.rises, self.targets, :n]
            chosen = moves[self.options[0]]
            for others in self.options[1:]:
                np.maximum(chosen[: len(others)], moves[others], out=chosen[: len(others)])
            throwing[total, :, :n] = worth = self.shares @ chosen + self.zonks * zonked[:n]
            best[total, :, :n] = np.where(total >= least[:, :n], np.maximum(worth, banked[total, :n]), worth)
        return throwing

    def _last_turns(self):
        """The chance of passing each total, from each."""
        mine, totals = np.arange(self.totals), np.arange(self.height)
        passes = np.zeros((self.height, self.totals))
        for theirs in range(self.totals, self.ceiling):
            banked = np.repeat((totals > theirs)[:, None], len(mine), axis=1).astype(float)
            passes[theirs] = self._turn(mine, banked, np.zeros(len(mine)))[mine, self.start, mine]
        return passes

    def _banked(self, theirs):
        going_on = np.zeros((self.height, len(theirs)))
        going_on[: self.totals] = 1 - self.wins[theirs].T
        return np.where(
            self.finishing[:, None], 1 - self.passes[:, theirs] if self.has_last_round else 1, going_on
        )

    def _solve(self):
        wins = self.wins = np.full((self.totals, self.totals), 0.5)
        slopes = np.full(self.totals, 0.25)
        for both in range(2 * self.totals - 2, -1, -1):
            mine = np.arange(max(0, both - self.totals + 1), min(both, self.totals - 1) + 1)
            theirs = both - mine
            above, beside = np.minimum(mine + 1, self.totals - 1), np.minimum(theirs + 1, self.totals - 1)
            guess = np.clip(wins[above, theirs] + wins[mine, beside] - wins[above, beside], 0, 1)
            wins[mine, theirs], slopes[mine] = self._settle(mine, self._banked(theirs), guess, slopes[mine])
        return wins

    def _settle(self, mine, banked, guess, slope):
        """The secant method. A position's mirror is at the other end of the arrays."""
        before = None
        for _ in range(100):
            zonked = 1 - guess[::-1]
            worth = self._turn(mine, banked, zonked)[mine, self.start, np.arange(len(mine))]
            if abs(worth - guess).max() < 1e-7:
                return worth, slope
            if before:
                moved = abs(zonked - before[0]) > 1e-9
                slope = np.where(moved, (worth - before[1]) / np.where(moved, zonked - before[0], 1), slope)
                slope = slope.clip(0, 0.99)
            before, miss = (zonked, worth), worth - guess
            guess = guess + (miss - slope * miss[::-1]) / (1 - slope * slope[::-1])
        raise AssertionError(f"the chances did not settle at {mine[0]} against {mine[-1]}")
