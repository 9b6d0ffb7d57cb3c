"""The sets that a player with real dice may have just thrown, some of whose dice they may have entered."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from appliance.table.play.made_up import name_of
from rules.actions import Hold, Together
from rules.game import Game
from rules.record import Record
from rules.ruleset import RuleSet, Scoring
from rules.scoring import FACES, Combination, Dice, score, scoring_combinations, wins_at_once

_TAPPED = ((1,), (5,))


class SetEntry(Record, frozen=True):
    combination: Combination
    actions: dict[Dice, Hold | Together]  # by those of its dice that are entered already, the most first


def sets_that_fit(game: Game) -> tuple[SetEntry, ...]:
    """The likeliest first. None takes in the made-up faces of a pattern."""
    turn = game.turn
    run = turn.holds[-turn.unseen :] if turn.unseen and not turn.in_limbo else ()
    known = tuple(takewhile(lambda hold: not name_of(hold, game.rules), reversed(run)))[::-1]
    return _sets(known, game.dice_left, game.rules)


def wins_that_fit(game: Game) -> dict[Dice, Hold | Together]:
    """The dice that would win at once. They take in any of the latest holds that have their face."""
    win, turn = game.rules.ending.instant_win, game.turn
    run = turn.holds[-turn.unseen :] if turn.unseen and not turn.in_limbo else ()
    ways: dict[Dice, Hold | Together] = {}
    for face in ([win.face] if win.face else FACES) if win.alike else ():
        more = win.alike - sum(run, ()).count(face)
        if win.alike <= game.dice_left:
            ways[(face,) * win.alike] = Hold((face,) * win.alike)
        elif 0 < more <= game.dice_left:
            ways[(face,) * win.alike] = Together(len(run), (face,) * more)
    return ways


@lru_cache(maxsize=4)  # an open list is worked out afresh for every seat and press
def _sets(run: tuple[Dice, ...], dice_left: int, rules: RuleSet) -> tuple[SetEntry, ...]:
    scoring = rules.scoring
    found: dict[object, tuple[Combination, dict[Dice, Hold | Together]]] = {}
    sets = (
        each for each in scoring_combinations(scoring) if each.pattern or not wins_at_once(each.dice, rules)
    )
    for each in sorted(sets, key=lambda each: bool(each.pattern) and _stands_alone(each, rules)):
        if each.dice not in _TAPPED and each.points == score(each.dice, scoring):
            # A pattern is listed once, and entered with the last of its faces that fit.
            found.setdefault(each.pattern or each.dice, (each, {}))[1].update(
                _ways(each, run, dice_left, scoring)
            )
    entries = (SetEntry(held, _worth_asking(ways, run, scoring)) for held, ways in found.values() if ways)
    return tuple(sorted(entries, key=_place_in_list))


def _worth_asking(
    ways: dict[Dice, Hold | Together], run: tuple[Dice, ...], scoring: Scoring
) -> dict[Dice, Hold | Together]:
    """Only the first, if they would all add the same points and as many dice."""

    def adds(way: Hold | Together) -> tuple[int, int]:
        taken = run[-way.holds :] if isinstance(way, Together) else ()
        return score(sum(taken, way.dice), scoring) - sum(score(each, scoring) for each in taken), len(
            way.dice
        )

    in_order = sorted(ways.items(), key=lambda way: -len(way[0]))
    return dict(in_order if len(set(map(adds, ways.values()))) > 1 else in_order[:1])


def _stands_alone(held: Combination, rules: RuleSet) -> bool:
    """Invented faces must not win the game, or make a better set with a die that is entered beside them."""
    scoring = rules.scoring
    singles = ((face,) for face in FACES if score([face], scoring))
    apart = {held.dice + die: held.points + score(die, scoring) for die in singles}
    no_better = all(score(dice, scoring) <= points for dice, points in apart.items())
    return no_better and not wins_at_once(held.dice, rules)


def _ways(
    held: Combination, run: tuple[Dice, ...], dice_left: int, scoring: Scoring
) -> Iterator[tuple[Dice, Hold | Together]]:
    """The set by itself, and then with more and more of the latest holds."""
    if len(held.dice) <= dice_left:
        yield (), Hold(held.dice)
    wanted = Counter(held.dice)
    for count in range(1, len(run) + 1):
        entered = Counter(sum(run[-count:], ()))
        more, spare = tuple((wanted - entered).elements()), tuple((entered - wanted).elements())
        adds_to_it = wanted & entered != wanted & (entered - Counter(run[-count]))
        if adds_to_it and 0 < len(more) <= dice_left and (not spare or score(spare, scoring)):
            yield tuple((wanted & entered).elements()), Together(count, more)


def _place_in_list(entry: SetEntry) -> tuple[int, int, bool, int]:
    """Triples, then mixed sets, then four or more alike. 1s and 5s go last, as they can be tapped."""
    dice = entry.combination.dice
    kind, size = (1, 0) if len(set(dice)) > 1 else (2 * (len(dice) > 3), len(dice))
    return kind, size, set(dice) in ({1}, {5}), entry.combination.points
