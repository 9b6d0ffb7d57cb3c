"""Advice by the chance of winning: every play that the referee allows, the best first."""

from rules.actions import Bank, Hold
from rules.ending import overshoots
from rules.events import after
from rules.game import Game
from rules.referee import judge
from rules.refusals import Refusal
from rules.rotation import lose_turn
from rules.ruleset import RuleSet
from rules.scoring import Keep, legal_holds
from rules.strategy.advice import Advice, Play
from rules.strategy.pace import LOOK_AHEAD, Pace, Position
from rules.strategy.race import chance_by_ending, win_chances
from rules.strategy.stages import Stage
from rules.strategy.tactics import Tactics

FURTHEST = 200  # rungs that the turn in hand is followed, when only a huge one will do
_DESPERATE = 0.03
_HAIR = 1e-12  # of a chance. Between equal plays a bank comes first, so that every turn ends.


class Adviser:
    """For games under one rule set. Making it takes about a second, and each answer some milliseconds."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self._pace = Pace(rules)

    def advise(self, game: Game) -> Advice:
        """For the player who is up, in a game that is not over."""
        pace, turn, player = self._pace, game.turn, game.player
        ladder, chance_at = pace.ladders[player.entered], chance_by_ending(game, pace)
        as_it_stands = chance_at(pace.position_of(player))
        after_zonk = chance_at(pace.position_of(after(game, lose_turn(game)).players[game.up]))

        def gain(total: int) -> float:
            lost = overshoots(total, game.rules.ending)
            return (as_it_stands if lost else chance_at(Position(total))) - after_zonk

        furthest_total = max(pace.last_total, *(each.total for each in game.players))
        to_go = max(furthest_total - player.total, ladder.least_bank) - turn.points
        rungs = min(
            max(to_go, 0) // pace.rung + LOOK_AHEAD, FURTHEST if after_zonk < _DESPERATE else FURTHEST // 2
        )
        tactics = Tactics(ladder, lambda points: gain(pace.lands(player.total + points)), rungs, turn.points)

        here = Stage(game.dice_left, turn.after_limbo or turn.in_limbo)
        plays: list[Play] = []
        for hold in legal_holds(turn.throw, game.rules) if turn.throw else [Keep((), 0)]:
            stage, points = here.after(hold, game.rules), turn.points + hold.points
            gains = {False: tactics.throwing(stage, points)}
            if ladder.may_bank(stage, points):
                gains[True] = gain(player.total + points)
            risk = ladder.prospects[stage].zonk_chance
            plays += (
                Play(hold.dice, bank, points, risk, min(max(after_zonk + gained, 0), 1))
                for bank, gained in gains.items()
            )
        plays.sort(key=lambda play: (round(play.win_chance / _HAIR), play.bank, play.points), reverse=True)
        return Advice(tuple(plays), after_zonk)

    def win_chances(self, game: Game) -> list[float]:
        """For each player, as if the turn in hand had not begun."""
        return win_chances(game, self._pace)

    def win_chances_with(self, game: Game, play: Play) -> list[float]:
        """For each player. The others share what is left as they would after the bank, or else a Zonk."""
        ending = judge(game, *([Hold(play.hold)] if play.hold else []), Bank()) if play.bank else None
        ended = after(game, lose_turn(game) if ending is None or isinstance(ending, Refusal) else ending)
        chances = self.win_chances(ended)
        share = (1 - play.win_chance) / (1 - chances[game.up] or 1)
        return [play.win_chance if number == game.up else each * share for number, each in enumerate(chances)]
