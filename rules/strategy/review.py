"""A game looked back on, a turn at a time: each player's chance, and the decisions worth talking about."""

from collections.abc import Iterator

from rules import events
from rules.actions import Zonk
from rules.events import Banked, Event, Held, Thrown, TurnLost, after
from rules.game import OVERSHOOT, ZONK, Game
from rules.groupings import possible_totals
from rules.history import History
from rules.record import Record, replace
from rules.scoring import Dice
from rules.strategy.adviser import Adviser
from rules.strategy.wording import in_words, percent

LONGEST_REVIEW = 400  # milestones from the end: several ordinary games
NOTICEABLE = 0.005  # of a chance

_WITHIN_A_TURN = Thrown | Held | events.Merged | events.Awarded | events.Settled | events.NextUp


class Decision(Record, frozen=True):
    kind: str  # "Boldest" or "Costliest"
    weight: float  # the points that it stood to lose, or the chance that it gave away
    player: int
    story: str  # to follow their name


class Verdict(Record, frozen=True):
    """On one milestone. It names nobody."""

    chances: tuple[float, ...]  # none where they cannot be worked out
    decisions: tuple[Decision, ...] = ()  # in the turn that it ended


def milestones(history: History) -> list[int]:
    """The places in `history.games` of the start, and of each change to the scores or to who is playing."""
    steps = enumerate(history.steps, start=1)
    changes = (at for at, step in steps if not all(isinstance(e, _WITHIN_A_TURN) for e in step.events))
    return [0, *changes][-LONGEST_REVIEW:]


def verdict_at(history: History, milestone: int, adviser: Adviser) -> Verdict:
    decisions = (each for choice in _choices(history, milestone) for each in _judged(*choice, adviser))
    weightiest = {each.kind: each for each in sorted(decisions, key=lambda each: each.weight)}
    return Verdict(tuple(adviser.win_chances(history.games[milestone]) or ()), tuple(weightiest.values()))


def _judged(game: Game, hold: Dice, bank: bool, banked: int, adviser: Adviser) -> Iterator[Decision]:
    advice = adviser.advise(game)
    if len(advice.plays) < 2 or not (made := advice.play(hold, bank=bank)):
        return
    chose, best = f"chose to {in_words(made, game)}", advice.best
    could_bank = max((play.points for play in advice.plays if play.bank), default=0)
    if not bank and (daring := could_bank * made.zonk_chance):
        risk = f"a {percent(made.zonk_chance)} risk of {game.rules.busts(1)}"
        outcome = f"The turn made {banked:,}." if banked else "The turn was lost."
        story = f"could have banked {could_bank:,}, but {chose}, with {risk}. {outcome}"
        yield Decision("Boldest", daring, game.up, story)
    if (cost := best.win_chance - made.win_chance) >= NOTICEABLE and not adviser.why_no_chances:
        better = f"To {in_words(best, game)} would have given {percent(best.win_chance, 1)}."
        story = f"{chose}, for a {percent(made.win_chance, 1)} chance of winning. {better}"
        yield Decision("Costliest", cost, game.up, story)


def _choices(history: History, milestone: int) -> Iterator[tuple[Game, Dice, bool, int]]:
    """In a turn that ends there: each position, the hold, whether it was banked, and what the turn came to.

    Real dice are entered one by one, so there a throw is certain only where it was a Zonk.
    """
    start = next((at for at in reversed(range(milestone)) if not history.games[at].turn.begun), 0)
    turn: list[tuple[Game, Dice, bool]] = []
    facing: tuple[Game, Dice] | None = None  # a throw, and the hold made from it
    for step, game in zip(history.steps[start:milestone], history.games[start:milestone], strict=True):
        for event in step.events:
            position = facing or (game, ())
            if isinstance(event, Held):
                facing = (game, event.dice) if game.turn.throw else None
            elif _banks(event):
                if not facing and isinstance(event, Banked):
                    position = replace(game, turn=replace(game.turn, points=event.points)), ()
                turn, facing = [*turn, (*position, True)], None
            elif isinstance(event, Thrown) or (_zonks(event) and Zonk() in step.actions):
                if (
                    not game.turn.throw
                    and game.turn.points
                    and len(possible_totals(game.turn, game.rules)) == 1
                ):
                    turn.append((*position, False))
                facing = None
            if isinstance(event, Banked | TurnLost) and event.player == game.up:
                yield from ((*each, event.points if isinstance(event, Banked) else 0) for each in turn)
                return
            game = after(game, [event])


def _banks(event: Event) -> bool:
    return isinstance(event, Banked) or (isinstance(event, TurnLost) and event.mark == OVERSHOOT)


def _zonks(event: Event) -> bool:
    return isinstance(event, TurnLost) and event.mark == ZONK and not event.foul
