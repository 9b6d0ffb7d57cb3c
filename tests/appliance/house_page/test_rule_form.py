import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from appliance.house_page.rule_fields import FIELDS, GROUPS
from appliance.house_page.rule_form import BadField, rules_from, texts_of
from rules.explain import explain, has_hits
from rules.rule_writer import keys_of, rule_file_text
from rules.rulefile import SHIPPED, load_rule_file, load_rules
from rules.ruleset import Ending, Finish, InstantWin, Overshoot
from rules.scoring import scoring_handfuls
from tests.rules.houses import house_sets
from tests.rules.scripts import house

SIX_DICE = load_rules("six-dice")


def leaves(keys, section=""):
    for key, value in keys.items():
        if isinstance(value, dict) and key != "straights":
            yield from leaves(value, f"{section}{key}.")
        else:
            yield section + key


def test_the_form_has_a_field_for_every_key_of_a_rule_file():
    fields = [f"{key}." for key in texts_of(SIX_DICE)]
    lacking = [key for key in leaves(keys_of(SIX_DICE)) if not any(f.startswith(f"{key}.") for f in fields)]
    assert lacking == ["name"]


def test_every_field_is_in_a_group_and_no_label_needs_its_neighbours_to_tell_it_apart():
    placed = [
        field for group in GROUPS for row in (group.fields, *group.alike, *group.fouls) for field in row
    ]
    assert sorted(field.name for field in placed) == sorted(FIELDS)
    labels = [field.key.label for field in placed if not field.name.startswith("fouls")]
    assert len(set(labels)) == len(labels)


@pytest.mark.parametrize("name", SHIPPED)
def test_one_set_s_texts_make_that_set_from_any_other(name):
    made = rules_from(texts_of(load_rules(name)), SIX_DICE, name)
    assert (explain(made), made.scoring) == (explain(load_rules(name)), load_rules(name).scoring)


@settings(max_examples=40)
@given(house_sets())
def test_a_form_that_is_left_alone_saves_a_file_that_plays_the_same(tmp_path_factory, rules):
    (file := tmp_path_factory.mktemp("rules") / "ours.toml").touch()
    file.write_text(rule_file_text(rules_from(texts_of(rules), rules, rules.name)), encoding="utf-8")
    saved = load_rule_file(file)
    assert scoring_handfuls(saved.scoring) == scoring_handfuls(rules.scoring)
    assert (replace(saved, scoring=rules.scoring), saved.scoring.nothing) == (rules, rules.scoring.nothing)


@pytest.mark.parametrize("typed", ["4200 5150", "4,200, 5,150", "4200,5150", " 4200; 5,150 "])
def test_numbers_may_be_typed_as_people_write_them(typed):
    texts = {"hits.magic.totals": typed, "ending.target": " 12,000", "penalty.points": "All"}
    rules = rules_from(texts, SIX_DICE, "ours")
    assert (rules.hits.magic.totals, rules.ending.target, rules.penalty.points) == (
        (4200, 5150),
        12000,
        "all",
    )


@pytest.mark.parametrize(
    ("typed", "ending"),
    [
        ({"finish": "exact"}, Ending(Finish.EXACT, overshoot=Overshoot.LOSES_TURN)),
        ({"finish": "exact", "overshoot": "stands", "target": "5000"}, Ending(Finish.EXACT, 5000, over=8000)),
        ({"finish": "rounds", "target": "not in sight"}, Ending(Finish.ROUNDS, rounds=10)),
        ({"instant_win.alike": "6", "instant_win.face": "1"}, Ending(instant_win=InstantWin(6, 1))),
        ({"instant_win.face": "1", "rounds": "7"}, Ending()),
    ],
)
def test_a_choice_fills_in_what_it_needs_and_ignores_what_it_hides(typed, ending):
    assert (
        rules_from({f"ending.{key}": text for key, text in typed.items()}, SIX_DICE, "ours").ending == ending
    )


@pytest.mark.parametrize("was", ['"rounds", rounds = 5', '"exact", overshoot = "loses-turn"'])
@pytest.mark.parametrize("finish", Finish)
def test_any_ending_can_be_changed_to_any_other(was, finish):
    base = house(f"ending = {{ finish = {was} }}")
    assert rules_from({"ending.finish": finish}, base, "ours").ending.finish is finish


def test_turning_hits_on_gives_a_way_to_earn_some_and_turning_them_off_forgets_none():
    assert has_hits(rules_from({"hits.enabled": "on"}, load_rules("farkle"), "ours"))
    assert rules_from({"hits.enabled": ""}, SIX_DICE, "ours").hits == replace(SIX_DICE.hits, enabled=False)


@pytest.mark.parametrize(
    ("base", "typed", "halfway"),
    [
        ("", {"ending.target": "5000"}, 2_500),
        ("", {"ending.target": "5000", "hits.halfway.at": "1000"}, 1_000),
        ("", {"ending.target": "20000", "hits.halfway.at": "5000"}, 5_000),
        ("ending.target = 3000\nhits.halfway.at = 1500", {"ending.target": "8000"}, 4_000),
        ("ending.target = 3000\nhits.enabled = false", {"hits.enabled": "on"}, 1_500),
        ("hits.halfway.at = 2000", {"ending.target": "5000"}, 2_000),
        ("ending.target = 5000", {}, 5_000),
    ],
)
def test_halfway_follows_the_target_unless_someone_has_set_it(base, typed, halfway):
    assert rules_from(typed, house(base), "ours").hits.halfway.at == halfway


def test_a_foul_whose_name_is_emptied_is_dropped():
    assert [foul.name for foul in rules_from({"fouls.0.name": ""}, SIX_DICE, "ours").fouls] == ["space"]


def test_an_empty_word_is_the_usual_one():
    rules = rules_from({"bust": " ", "hits.name": ""}, house('bust = "Oops"\nhits.name = "sip"'), "ours")
    assert (rules.bust, rules.hits.name) == ("Zonk", "hit")


def test_a_foul_is_named_as_people_write():
    rules = rules_from({"fouls.2.name": "Off the  table"}, SIX_DICE, "ours")
    assert (rules.fouls[2].name, texts_of(rules)["fouls.2.name"]) == ("off-the-table", "Off the table")


@pytest.mark.parametrize(
    ("typed", "key", "cause"),
    [
        ({"ending.target": "10.000"}, None, "Write a whole number from 1 to 100,000."),
        ({"ending.target": ""}, None, "Write a whole number from 1 to 100,000."),
        ({"ending.target": "9" * 5_000}, None, "Write a whole number from 1 to 100,000."),
        ({"scoring.twos.2": "200000"}, None, "Write a whole number up to 100,000."),
        ({"scoring.straights.12345": "200000"}, None, "Write a whole number up to 100,000."),
        ({"hits.magic.totals": "4200 or so"}, None, "Write up to 100 whole numbers"),
        ({"hits.magic.totals": "9" * 5_000}, None, "Write a whole number up to 100,000."),
        ({"fouls.1.name": "oops!"}, None, "Name it in up to 20 letters and spaces"),
        ({"fouls.4.means": "Sneezed"}, "fouls.4.name", "Name it"),
        ({"fouls.4.name": "SPAZ"}, None, "That name is taken."),
        ({"hits.halfway.at": "4000", "ending.target": "4000"}, None, "Halfway must come before 4,000."),
        ({"bust": "💥"}, None, "cannot show 💥"),
        ({"bust": "Oops\x00"}, None, "invisible character"),
        ({"hits.name": "Marshmallows"}, None, "Use up to 10 letters."),
        ({"ending.finish": "soon"}, None, "Choose one from the list."),
        (
            {"dice": "3"},
            "banking.dice_held",
            "“Dice you must keep before banking” is 4, but there are only 3",
        ),
        ({"dice": "5", "ending.instant_win.alike": "6"}, "ending.instant_win.alike", "there are only 5 dice"),
        ({"ending.finish": "rounds", "ending.rounds": ""}, "ending.rounds", "needs “How many rounds”"),
        ({"ending.finish": "exact", "ending.target": "5010"}, "ending.target", "never land on 5,010."),
    ],
    ids=lambda each: str(each)[:30],
)
def test_a_mistake_is_marked_at_its_field_in_the_form_s_words(typed, key, cause):
    with pytest.raises(BadField, match=cause) as slip:
        rules_from(typed, SIX_DICE, "ours")
    assert slip.value.key == (key or next(iter(typed)))
