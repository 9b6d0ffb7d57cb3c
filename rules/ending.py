"""How a game is won."""

from rules.dead_ends import is_dead_end
from rules.game import Game
from rules.ruleset import Ending, Finish, Overshoot, RuleSet


def finishes(total: int, ending: Ending) -> bool:
    """Whether banking to this total wins, or starts the last round."""
    match ending.finish:
        case Finish.LAST_ROUND | Finish.FIRST:
            return total >= ending.target
        case Finish.EXACT:
            return total == ending.target or (total > ending.over and ending.overshoot is Overshoot.STANDS)
        case Finish.ROUNDS:
            return False


def overshoots(total: int, rules: RuleSet) -> bool:
    """Whether banking to this total loses the turn: it is past the target, or could never reach it."""
    ending = rules.ending
    if ending.overshoot is Overshoot.STANDS or total == ending.target:
        return False
    return total > ending.target or is_dead_end(total, rules)


def points_to_land(game: Game) -> int | None:
    """The bank that hits a target which may not be passed. It needs no least number of points or dice."""
    ending = game.rules.ending
    return ending.target - game.player.total if ending.overshoot is Overshoot.LOSES_TURN else None


def by_seniority(game: Game) -> tuple[int, ...]:
    """Where a tie has to be broken, whoever got there first comes first."""
    if game.rounds:
        return *(number for number in game.order if number not in game.reached), *game.reached
    return game.order if game.finisher is None else (game.finisher, *game.around_from(game.finisher)[:-1])


def leader(game: Game) -> int:
    """Who has the highest total."""
    return max(by_seniority(game), key=lambda number: game.players[number].total)


def total_to_beat(game: Game) -> int | None:
    return game.players[leader(game)].total if game.in_last_round else None


def ranking(game: Game) -> list[int]:
    """The winner first, who need not have the highest total."""
    order = by_seniority(game) if game.rounds else game.order
    return sorted(order, key=lambda number: (number != game.winner, -game.players[number].total))


def won_with(game: Game) -> str:
    """What follows "wins with" in a finished game: "10,450", "six alike"."""
    return (
        str(game.rules.ending.instant_win)
        if game.won_at_once
        else f"{game.players[ranking(game)[0]].total:,}"
    )
