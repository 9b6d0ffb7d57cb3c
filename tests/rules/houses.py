"""Rule sets for Hypothesis: the shipped ones, and house rules that vary every key."""

import msgspec
from hypothesis import strategies as st

from rules.playable import why_unplayable
from rules.rulefile import SHIPPED, load_rules
from rules.ruleset import Direction, Finish, Naming, OpeningRoll, Order, Overshoot, RuleSet, Takers

shipped_sets = st.sampled_from(list(SHIPPED)).map(load_rules)


def _keys(**values):
    return st.fixed_dictionaries(values)


def _award(**values):
    return _keys(count=st.integers(0, 2), to=st.sampled_from(Takers), **values)


def _scoring(unit):
    some = st.integers(1, 20).map(lambda units: units * unit)
    maybe = st.just(0) | some
    rarely = st.sampled_from([0, 0, 0, unit])

    def face(single):
        return st.tuples(single, rarely, maybe, maybe, maybe, maybe)

    return _keys(
        ones=face(st.sampled_from([2 * unit, unit])),
        fives=face(st.sampled_from([unit, 0])),
        twos=face(rarely),
        **dict.fromkeys(["threes", "fours", "sixes"], face(st.just(0))),
        straights=st.dictionaries(st.sampled_from(["123456", "12345", "23456", "2345", "321"]), some),
        **dict.fromkeys(["three_pairs", "four_and_pair", "two_triples", "full_house"], maybe),
        nothing=rarely,
    )


@st.composite
def _house_keys(draw, units, instant_wins):
    dice = draw(st.sampled_from([6, 5, 4, 3, 2, 1]))
    finish = draw(st.sampled_from(Finish))
    words = st.sampled_from(["sip", "#1", 'a "b"', "\\", "tök", "= 🎲"])
    foul = _keys(
        name=st.sampled_from(["spaz", "space", "late-call"]),
        means=words,
        is_zonk=st.booleans(),
        any_time=st.booleans(),
    )
    win = _keys(alike=st.integers(3, max(dice, 3)), face=st.sampled_from([0, 1, 4]))
    keys = _keys(
        name=words,
        dice=st.just(dice),
        scoring=st.sampled_from(units).flatmap(_scoring),
        banking=_keys(
            opening=st.sampled_from([0, 500, 777]),
            minimum=st.sampled_from([0, 300]),
            dice_held=st.integers(0, dice),
            dice_held_after_limbo=st.integers(0, dice),
            must_hold_all=st.booleans(),
            must_hold_scoring=st.sampled_from([False, False, True]),
            must_roll_limbo=st.booleans(),
        ),
        start=_keys(
            roll=st.sampled_from(OpeningRoll),
            order=st.sampled_from(Order),
            direction=st.sampled_from(Direction),
            nicknames=st.sampled_from(Naming),
        ),
        hits=_keys(
            enabled=st.sampled_from([True, True, False]),
            name=words,
            entering=_award(),
            marker=_award(every=st.sampled_from([500, 1000])),
            halfway=_award(at=st.sampled_from([0, 1000])),
            magic=_award(totals=st.lists(st.sampled_from([300, 500, 1000]), max_size=2)),
            zonks=_award(every=st.integers(1, 3), in_a_row=st.booleans()),
        ),
        fouls=st.lists(foul, unique_by=lambda foul: foul["name"], max_size=3),
        ending=_keys(
            finish=st.just(finish),
            target=st.sampled_from([1000, 2000]),
            over=st.just(2500),
            overshoot=st.sampled_from(Overshoot if finish is Finish.EXACT else [Overshoot.STANDS]),
            rounds=st.integers(1, 4) if finish is Finish.ROUNDS else st.just(0),
            instant_win=st.just({}) | (win if instant_wins and dice > 2 else st.nothing()),
        ),
        penalty=_keys(zonks=st.integers(1, 3), points=st.sampled_from([0, 300, "all"])),
        bust=words,
    )
    return draw(keys)


def house_sets(units=(50, 25, 37), instant_wins=True):
    """Every score is a multiple of one of the units."""
    sets = _house_keys(units, instant_wins).map(lambda keys: msgspec.convert(keys, RuleSet))
    return sets.filter(lambda rules: why_unplayable(rules) is None)
