import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from appliance.house_page.rule_form import BadField, rules_from, texts_of
from rules.rule_writer import keys_of, rule_file_text
from rules.rulefile import SHIPPED, load_rule_file, load_rules
from rules.scoring import scoring_handfuls
from tests.rules.houses import house_sets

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


@pytest.mark.parametrize("name", SHIPPED)
def test_one_set_s_texts_make_that_set_from_any_other(name):
    assert rules_from(texts_of(load_rules(name)), SIX_DICE, name) == load_rules(name)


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
    ("key", "typed", "cause"),
    [
        ("ending.target", "10.000", "Play to: write whole numbers"),
        ("ending.target", "", "Play to: must be at least 1"),
        ("ending.target", "9" * 5_000, "Play to: write whole numbers"),
        ("scoring.twos.2", "200000", "3 of face 2: must be at most 100,000"),
        ("scoring.straights.12345", "200000", "Straight 1 to 5: must be at most"),
        ("fouls.1.name", "oops!", "a foul's name is up to 20"),
        ("bust", "💥", "cannot show 💥"),
        ("bust", "", "is empty"),
        ("ending.finish", "exact", '"If it stands, win by passing"'),
        ("ending.finish", "soon", "there is no choice"),
    ],
)
def test_a_slip_is_named_in_the_form_s_words(key, typed, cause):
    with pytest.raises(BadField, match=cause):
        rules_from({key: typed}, SIX_DICE, "ours")
