"""Who earns hits, how many, and why."""

from collections.abc import Iterator

from rules.events import Awarded, Event, Settled
from rules.game import Earned, Game, Reason
from rules.ruleset import Award, RuleSet, Takers

_ANY_HOUSE = RuleSet("any")


def hits_for_bank(game: Game, total: int) -> Iterator[Event]:
    """The hits for taking the total of the player who is up to this one."""
    hits, player = game.rules.hits, game.player
    if not player.entered:
        yield from _award(game, hits.entering, Reason.ENTERING, total)
    step = hits.marker.every
    for marker in range(player.total // step + 1, total // step + 1):
        yield from _award(game, hits.marker, Reason.MARKER, marker * step)
    if total in hits.magic.totals:
        yield from _award(game, hits.magic, Reason.MAGIC, total)
    if total >= hits.halfway.at and not game.halfway_paid:
        yield from _award(game, hits.halfway, Reason.HALFWAY, hits.halfway.at)


def hits_for_zonk(game: Game) -> Iterator[Event]:
    """The hits for one more Zonk by the player who is up."""
    zonks = game.rules.hits.zonks
    if game.player.zonks + 1 == zonks.every:
        yield from _award(game, zonks, Reason.ZONKS, zonks.every)


def why(earned: Earned, rules: RuleSet = _ANY_HOUSE) -> str:
    match earned.reason:
        case Reason.ENTERING:
            return "getting in"
        case Reason.MARKER:
            return f"{earned.at:,}"
        case Reason.HALFWAY:
            return "halfway"
        case Reason.MAGIC:
            return f"magic {earned.at:,}"
        case Reason.ZONKS:
            return rules.busts(earned.at)


def _award(game: Game, award: Award, reason: Reason, at: int) -> Iterator[Event]:
    if not (game.rules.hits.enabled and award.count):
        return
    takers = {
        Takers.PLAYER: (game.up,),
        Takers.EVERYONE: game.order,
        Takers.OTHERS: game.around_from(game.up)[:-1],
    }
    for taker in (number for number in takers[award.to] if not game.players[number].computer):
        yield Awarded(taker, award.count, reason, at)
        if game.players[taker].sitting_out:  # nobody waits for someone who has left the room
            yield from [Settled(taker, taken=False)] * award.count
