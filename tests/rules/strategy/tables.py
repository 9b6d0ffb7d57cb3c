"""Whole games between players who each follow a rule, with the referee judging every move."""

from dataclasses import dataclass
from random import Random

from rules.actions import Bank, Hold, Roll
from rules.events import after
from rules.game import Player, new_game
from rules.record import replace
from rules.referee import judge
from rules.refusals import Refusal
from rules.ruleset import Ending, Hits, RuleSet
from rules.scoring import FACES, legal_holds
from rules.strategy.advice import play_of
from rules.strategy.odds import solve_turn
from rules.strategy.stages import Stage


class ForPoints:
    """Makes the play that earns the most points on average, whatever the scores."""

    def __init__(self, rules):
        self._plans = {entered: solve_turn(rules, entered=entered).plans for entered in (False, True)}

    def __call__(self, game):
        turn, plans = game.turn, self._plans[game.player.entered]
        here = Stage(game.dice_left, turn.after_limbo)
        options = (
            (hold, plans[here.after(hold, game.rules)]) for hold in legal_holds(turn.throw, game.rules)
        )
        hold, plan = max(options, key=lambda option: option[1].worth(turn.points + option[0].points))
        return hold.dice, plan.banks(turn.points + hold.points)


@dataclass
class InCharacter:
    character: str
    adviser: object

    def __call__(self, game):
        play = play_of(self.character, self.adviser.advise(game))
        return play.hold, play.bank


def without_hits(rules: RuleSet):
    return replace(rules, hits=Hits(enabled=False))


def playing(game, players, seed):
    """Yields the game at each throw that asks for a decision, and at its end. `players` are by number.

    Each throw has its own seed, so that one different play does not change all the dice after it.
    """

    def then(*actions):
        ruling = judge(game, *actions)
        assert not isinstance(ruling, Refusal), ruling
        return after(game, ruling)

    while not game.over:
        random = Random(f"{seed} {game.up} {len(game.player.lines)} {game.turn.throws}")
        game = then(Roll(tuple(random.choices(FACES, k=game.dice_left))))
        if game.turn.throw:
            yield game
            hold, bank = players[game.up](game)
            game = then(Hold(hold), *[Bank()] * bank)
    yield game


def play_out(rules, players, seed):
    return list(playing(new_game(rules, "ABCDEF"[: len(players)]), players, seed))


def turn_for_points(rules, total, player, seed):
    """What a player with this total banks in one turn, with the end of the game far off."""
    game = new_game(replace(without_hits(rules), ending=Ending(target=100_000)), "AB")
    game = replace(game, players=(Player("A", total), Player("B")))
    game = next(each for each in playing(game, [player] * 2, seed) if each.players[0].turns)
    return game.players[0].total - total
