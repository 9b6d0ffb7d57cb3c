"""How a turn ends, and whose is next."""

from rules.ending import finishes, leader
from rules.events import Banked, Event, LastRound, NextUp, Penalised, TurnLost, Won, after
from rules.game import OVERSHOOT, ZONK, Game
from rules.hits import hits_for_bank, hits_for_zonk
from rules.ruleset import Finish, Foul


def bank_turn(game: Game) -> list[Event]:
    rules, player = game.rules, game.player
    total = player.total + game.turn.points
    zonks = 0 if rules.hits.zonks.in_a_row else player.zonks
    events = [Banked(game.up, game.turn.points, total, zonks), *hits_for_bank(game, total)]
    if game.finisher is None and finishes(total, rules.ending):
        if rules.ending.finish is not Finish.LAST_ROUND:
            return [*events, Won(game.up)]
        events.append(LastRound(game.up))
    return then_pass_the_dice(game, events)


def lose_turn(game: Game, foul: Foul | None = None) -> list[Event]:
    """A Zonk, or a foul by the player who is up."""
    return then_pass_the_dice(game, _loss(game, foul))


def overshoot_turn(game: Game) -> list[Event]:
    return then_pass_the_dice(game, [TurnLost(game.up, OVERSHOOT, game.turn.points, game.player.zonks)])


def then_pass_the_dice(game: Game, events: list[Event]) -> list[Event]:
    """These events, and then those that find the next player, marking forfeited turns on the way."""
    game = after(game, events)
    while isinstance(handover := _handover(game), NextUp):
        game = after(game, [handover])
        if not game.player.forfeits:
            break
        loss = _loss(game, game.rules.foul(game.player.forfeits[0]), forfeit=True)
        events = [*events, handover, *loss]
        game = after(game, loss)
    return [*events, handover]


def _handover(game: Game) -> NextUp | Won:
    number = next(
        number
        for number in game.around_from(game.up)
        if number == game.finisher or not game.players[number].sitting_out
    )
    is_over = number == game.finisher or (game.round == game.rounds and game.comes_round_to(number))
    return Won(leader(game)) if is_over else NextUp(number)


def _loss(game: Game, foul: Foul | None, *, forfeit: bool = False) -> list[Event]:
    name, lost, zonks = foul.name if foul else "", game.turn.points, game.player.zonks
    if foul and not foul.is_zonk:
        return [TurnLost(game.up, name, lost, zonks, name, forfeit)]
    zonks = (zonks + 1) % game.rules.hits.zonks.every
    penalty = [Penalised(game.up, due, game.player.total - due)] if (due := game.penalty_due) else []
    return [TurnLost(game.up, ZONK, lost, zonks, name, forfeit), *penalty, *hits_for_zonk(game)]
