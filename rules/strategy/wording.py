"""Plays and chances in words, for a terminal or a page."""

from rules.game import Game
from rules.ruleset.describing import dice_noun
from rules.scoring import spell
from rules.strategy.advice import Play


def percent(chance: float, places: int = 0) -> str:
    """Only what is certain is called 0% or 100%."""
    least = 0.01 / 10**places
    return f"{min(max(chance, least), 1 - least) if 0 < chance < 1 else chance:.{places}%}"


def chance_of_winning(chance: float, game: Game) -> str:
    """Nothing is certain until the game is over."""
    if game.over or 0.01 <= chance <= 0.99:
        return f"{chance:.0%}"
    return "<1%" if chance < 0.01 else ">99%"


def in_words(play: Play, game: Game) -> str:
    """Such as "hold 1 5 and throw 4 dice"."""
    left = game.dice_left_after(play.hold)
    then = f"bank {play.points:,}" if play.bank else f"throw {left} {dice_noun(left)}"
    then = "win" if play.wins else then
    return f"hold {spell(play.hold)} and {then}" if play.hold else then
