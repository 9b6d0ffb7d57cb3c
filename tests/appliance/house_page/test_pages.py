"""What a phone that has the key can do."""

import pytest
from click.testing import CliRunner

from appliance.cli import zonk as cli
from appliance.display.fonts import Font
from appliance.display.lettering import spelt
from rules.rulefile import load_rule_file
from tests.appliance.commands.test_backup import zonk
from tests.flows.box import Box
from tests.flows.seat import BANK, HOLD, ROLL


def error(answer):
    assert answer.status_code == 422
    return answer.json()["error"]


def test_a_typed_name_goes_to_its_seat_and_is_stored_before_the_answer(box, phone):
    ann, _ = box.join(1, 2)
    assert phone.change("name-seat", seat=1, name="  Zoe\u0308  <b> ").json()["seats"][0]["name"] == "Zoë <b>"
    assert box.journal.memory.names[1] == "Zoë <b>"
    assert ann.says("Zoë <b>")
    assert error(phone.change("name-seat", seat=2, name="ZOË<B>")) == "Zoë <b> is at seat 1"
    assert error(phone.change("name-seat", seat=3, name="Cat")) == "Nobody has joined at seat 3"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Ann 🎲", "cannot show 🎲. Try Latin, Greek or Cyrillic letters"),
        ("李", "screen cannot show 李"),
        ("\u0301A", "cannot show"),
        ("A\u200bnn", "invisible character"),
        ("\u0410nn", "look just like Ann"),
        (" a NN ", "Ann is a regular already"),
        ("", "cannot be empty"),
        ("A" * 15, "longer than 14"),
        ("A\x1b[2J", "control character"),
    ],
)
def test_a_name_that_would_not_show_whole_and_distinct_is_refused(box, phone, name, cause):
    phone.change("add", name="Ann")
    assert cause in error(phone.change("add", name=name))
    assert [each.name for each in box.table.regulars.listed] == ["Ann"]


@pytest.mark.parametrize(
    ("name", "on_the_glass"), [("Nguyễn", "Nguyên"), ("Đạt", "Đat"), ("Ọlọ́run", "Olorun")]
)
def test_a_name_is_kept_whole_though_the_screen_lacks_one_of_its_accents(box, phone, name, on_the_glass):
    box.join(1)
    assert phone.change("name-seat", seat=1, name=name).json()["seats"][0]["name"] == name
    assert spelt(box.seat(1).name, Font.SLIM) == on_the_glass


def test_a_name_from_the_settings_stays_accepted(serving, scanning):
    box = serving('nicknames = ["Ann", "骰子"]')
    box.join(1)
    assert scanning(box).change("name-seat", seat=1, name="骰子").status_code == 200


def test_a_change_to_a_regular_who_has_gone_is_refused(box, phone):
    ann, bob = (phone.change("add", name=name).json()["regulars"][-1]["id"] for name in ("Ann", "Bob"))
    assert "two different" in error(phone.change("merge", regular=ann, into=ann))
    assert "Merge them?" in error(phone.change("rename", regular=ann, name="bob"))
    phone.change("forget", regular=bob).raise_for_status()
    box.answer_the_phone()
    assert "no longer" in error(phone.change("merge", regular=ann, into=bob))
    assert "no longer" in error(phone.change("rename", regular=bob, name="Bo"))


def test_a_scoresheet_is_the_one_that_the_command_writes(box, phone, tmp_path):
    ann, _ = box.start_game()
    ann.tap(BANK)
    assert phone.get("games/1.csv").content == "\ufeff".encode() + _sheet(box, "--csv")
    assert phone.get("games/1.html").content == _sheet(box, "--html")
    assert [phone.get(f"games/{number}.csv").status_code for number in (2, 10**30)] == [404, 404]


def _sheet(box, kind):
    return CliRunner().invoke(cli, ["sheet", "--data-dir", str(box.folders.data), kind]).stdout_bytes


def test_saved_rules_are_an_ordinary_file_on_offer_at_once_and_leave_the_game_alone(box, phone, tmp_path):
    phone.save("Friday", **{"ending.target": "5,000"}).raise_for_status()
    file = box.folders.data / "rules/Friday.toml"
    changes = "[hits.halfway]\nat = 2500\n\n[ending]\ntarget = 5000\n"
    assert file.read_text() == f'extends = "six-dice"\nname = "Friday"\n\n{changes}'
    box.seat(1).table_list("Rules", "Friday")
    ann, _ = box.start_game()

    phone.save("friday", "Friday", **{"scoring.ones.0": "200"}).raise_for_status()
    box.answer_the_phone()
    ann.tap(HOLD)
    assert (box.view.at_risk, box.table.next_rules.scoring.ones[0]) == (100, 200)
    assert box.table.next_rules == load_rule_file(file)
    assert "200" in zonk(tmp_path, "score", "--rules", "friday", 1).stdout

    phone.delete("rules", params={"name": "Friday"}).raise_for_status()
    box.answer_the_phone()
    box.resume()
    assert (box.game.rules.ending.target, box.table.next_rules.name, file.exists()) == (
        5000,
        "six-dice",
        False,
    )


def test_saved_rules_and_regulars_are_in_a_backup(box, phone, tmp_path):
    phone.save("Friday", bust="Farkle")
    phone.change("add", name="Ann")
    zonk(tmp_path, "backup", tmp_path / "all.zip")
    (card := tmp_path / "new card").mkdir()
    for _ in range(2):
        assert "rules/Friday.toml" in zonk(card, "restore", tmp_path / "all.zip").stdout
    assert (card / "data/replaced-1/rules/Friday.toml").exists()
    again = Box(card)
    again.unplug()
    assert (again.table.house.rule_sets["Friday"].bust, bool(again.table.regulars.named("Ann"))) == (
        "Farkle",
        True,
    )


@pytest.mark.parametrize("name", ["", "../zonk", ".hidden", "a/b", "Six-Dice", "mine", "x" * 15, "骰子"])
def test_rules_are_not_saved_under_a_name_that_is_taken_or_no_file_s(box, phone, name):
    phone.save("Mine")
    assert phone.save(name).json()["field"] == "name"
    assert [path.name for path in box.folders.data.rglob("*.toml")] == ["Mine.toml"]


@pytest.mark.parametrize("name", ["farkle", "../../settings"])
def test_only_saved_rules_can_be_deleted(box, phone, name):
    assert "Only rules that were saved" in error(phone.delete("rules", params={"name": name}))


def test_a_card_that_will_not_take_the_rules_says_so(box, phone):
    (box.folders.data / "rules").touch()
    assert "could not store" in error(phone.save("Friday"))
    assert "Friday" not in box.table.house.rule_sets


@pytest.mark.parametrize("kind", ["forget", "merge"])
def test_a_latecomer_s_offer_is_withdrawn_if_that_regular_goes(box, phone, kind):
    phone.change("add", name="Ann")
    playing, _ = box.start_game()
    late = box.seat(3)
    heir = {"into": box.table.regulars.named(playing.name).id} if kind == "merge" else {}
    phone.change(kind, regular="ann", **heir).raise_for_status()
    late.tap(ROLL, HOLD)
    assert late.name == "Ann"
    box.answer_the_phone()
    late.tap(ROLL, ROLL)
    assert late.player.name not in ("Ann", playing.name)


def test_no_seat_gets_a_regular_s_records_by_their_taking_its_name(box, phone):
    phone.change("add", name="Ann")
    (seat,) = box.join(1)
    assert error(phone.change("rename", regular="ann", name=seat.name)) == f"{seat.name} is at seat 1"


def test_a_spelt_name_may_not_look_like_a_typed_one(box, phone):
    phone.change("add", name="\u041c\u0430\u0445")
    (seat,) = box.join(1)
    seat.take_name("Max")
    assert box.says("would look just like")


def test_a_phone_chooses_the_rules_for_the_next_game_and_not_for_this_one(box, phone):
    box.start_game()
    assert phone.post("rules/use", params={"name": "farkle"}).json()["chosen"] == "farkle"
    assert phone.post("rules/use", params={"name": "gone"}).status_code == 422
    assert (box.game.rules.name, box.table.next_rules.name) == ("six-dice", "farkle")
