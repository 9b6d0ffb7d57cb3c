"""Plays and decisions in words, for a terminal or a scoresheet."""

from rules.game import Game
from rules.refusals import dice_noun
from rules.scoring import spell
from rules.strategy.advice import Play
from rules.strategy.review import Decision, Review


def percent(chance: float, places: int = 0) -> str:
    """Only what is certain is called 0% or 100%."""
    least = 0.01 / 10**places
    return f"{min(max(chance, least), 1 - least) if 0 < chance < 1 else chance:.{places}%}"


def in_words(play: Play, game: Game) -> str:
    """Such as "hold 1 5 and throw 4 dice"."""
    left = game.dice_left_after(play.hold)
    then = f"bank {play.points:,}" if play.bank else f"throw {left} {dice_noun(left)}"
    return f"hold {spell(play.hold)} and {then}" if play.hold else then


def talking_points(review: Review) -> dict[str, str]:
    points = {}
    if bold := review.boldest:
        risk = f"a {percent(bold.made.zonk_chance)} risk of {bold.game.rules.busts(1)}"
        outcome = f"The turn made {bold.banked:,}." if bold.banked else "The turn was lost."
        choice = f"could have banked {bold.could_bank:,}, but chose to {in_words(bold.made, bold.game)}"
        points["Boldest"] = f"{_who(bold)} {choice}, with {risk}. {outcome}"
    if dear := review.costliest:
        made, best = (in_words(play, dear.game) for play in (dear.made, dear.best))
        points["Costliest"] = (
            f"{_who(dear)} chose to {made}, for a {percent(dear.made.win_chance, 1)} chance of winning. "
            f"To {best} would have given {percent(dear.best.win_chance, 1)}."
        )
    return points


def _who(decision: Decision) -> str:
    """Turns are counted round the table, as on the chart of chances."""
    game = decision.game
    return f"In turn {sum(len(player.turns) for player in game.players) + 1}, {game.player.name}"
