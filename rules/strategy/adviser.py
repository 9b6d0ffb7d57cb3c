"""Advice by the chance of winning: every play that the referee allows, the best first."""

from rules.actions import Bank, Hold
from rules.ending import overshoots, points_to_land
from rules.events import after
from rules.game import Game
from rules.referee import judge
from rules.refusals import Refusal
from rules.rotation import lose_turn
from rules.ruleset import RuleSet
from rules.scoring import Keep, legal_holds, wins_at_once
from rules.strategy.advice import Advice, Play
from rules.strategy.race import Race
from rules.strategy.rounds import Rounds
from rules.strategy.stages import Stage
from rules.strategy.tactics import Tactics
from rules.strategy.turns import LOOK_AHEAD, Position, Turns

FURTHEST = 200  # rungs that the turn in hand is followed, when only a huge one will do
_DESPERATE = 0.03
_HAIR = 1e-12  # of a chance. Between equal plays a bank comes first, so that every turn ends.
_RARELY = 0.02  # a turn. An instant win that is commoner changes how everyone plays.


def forecast_for(rules: RuleSet) -> Race | Rounds:
    return (Rounds if rules.ending.rounds else Race)(Turns(rules))


class Adviser:
    """For games under one rule set. Making it takes about a second, and each answer some milliseconds."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self._forecast = forecast_for(rules)

    @property
    def why_no_chances(self) -> str:
        """Empty if it can work them out. If not, a play's chance is good only for ranking it."""
        if self._forecast.turns.at_once > _RARELY:
            return f"{self.rules.ending.instant_win} wins too often"
        return (
            "the game has both rounds and a penalty"
            if self.rules.ending.rounds and self.rules.penalty.points
            else ""
        )

    def advise(self, game: Game) -> Advice:
        """For the player who is up, in a game that is not over."""
        turns, turn, player = self._forecast.turns, game.turn, game.player
        ladder, chance_at = turns.ladders[player.entered], self._forecast.chance_by_ending(game)
        as_it_stands = chance_at(turns.position_of(player))
        after_zonk = chance_at(turns.position_of(after(game, lose_turn(game)).players[game.up]))

        def gain(total: int, lost: bool) -> float:
            return (as_it_stands if lost else chance_at(Position(total))) - after_zonk

        def foreseen(points: int) -> float:
            return gain(total := turns.lands(player.total + points), turns.overshoots(total))

        to_go = max(self._forecast.furthest(game) - player.total, ladder.least_bank) - turn.points
        rungs = min(
            max(to_go, 0) // turns.rung + LOOK_AHEAD, FURTHEST if after_zonk < _DESPERATE else FURTHEST // 2
        )
        landing = points_to_land(game)
        tactics = Tactics(ladder, foreseen, rungs, turn.points, landing=landing, at_once=1 - after_zonk)

        here = Stage(game.dice_left, turn.after_limbo or turn.in_limbo)
        plays: list[Play] = []
        for hold in legal_holds(turn.throw, game.rules) if turn.throw else [Keep((), 0)]:
            stage, points = here.after(hold, game.rules), turn.points + hold.points
            if wins_at_once(hold.dice, game.rules):
                return Advice((Play(hold.dice, False, points, 0, 1, wins=True),), after_zonk)
            gains = {False: tactics.throwing(stage, points)}
            if ladder.prospects[stage].may_bank(points, lands=points == landing):
                gains[True] = gain(total := player.total + points, overshoots(total, game.rules))
            risk = ladder.prospects[stage].zonk_chance
            plays += (
                Play(hold.dice, bank, points, risk, min(max(after_zonk + gained, 0), 1))
                for bank, gained in gains.items()
            )
        plays.sort(key=lambda play: (round(play.win_chance / _HAIR), play.bank, play.points), reverse=True)
        return Advice(tuple(plays), after_zonk)

    def win_chances(self, game: Game) -> list[float] | None:
        """For each player, as if the turn in hand had not begun. None if they cannot be worked out."""
        if self.why_no_chances:
            return None
        chances = self._forecast.win_chances(game) if game.winner is None else {game.winner: 1.0}
        whole = sum(chances.values())
        return [chances.get(number, 0) / whole for number in range(len(game.players))]

    def win_chances_with(self, game: Game, play: Play) -> list[float] | None:
        """For each player. The others share what is left as they would after the bank, or else a Zonk."""
        ending = judge(game, *([Hold(play.hold)] if play.hold else []), Bank()) if play.bank else None
        ended = after(game, lose_turn(game) if ending is None or isinstance(ending, Refusal) else ending)
        if (chances := self.win_chances(ended)) is None:
            return None
        share = (1 - play.win_chance) / (1 - chances[game.up] or 1)
        return [play.win_chance if number == game.up else each * share for number, each in enumerate(chances)]
