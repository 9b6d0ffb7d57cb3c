"""The renderer, and a run of training that is far too short to learn anything."""

import os
from random import Random

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from firmware_bridge._training import storage
from firmware_bridge._training.renderer import shots
from firmware_bridge._training.renderer.lettering import TYPEFACES, font, lettering
from firmware_bridge._training.renderer.shots import shoot
from firmware_bridge._training.renderer.styles import die_style
from firmware_bridge._training.spoiling import cluttered
from firmware_bridge._training.tuning import tune
from firmware_bridge.camera.detection import detect
from firmware_bridge.camera.reader import read_dice
from tests.firmware_bridge.drawing import picture, scatter


@pytest.fixture(autouse=True)
def typefaces():
    try:
        return [font(file) for files in TYPEFACES.values() for file in files]
    except FileNotFoundError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.mark.parametrize(
    ("marks", "least"), [(lambda _: None, 0.9), (lettering, 0.8)], ids=["pips", "numerals"]
)
def test_cubes_are_read_in_rendered_shots(monkeypatch, marks, least):
    monkeypatch.setattr(shots, "die_style", lambda chance: replace(die_style(chance), numerals=marks(chance)))
    monkeypatch.setattr(shots, "SIDES", [6])
    grades = []
    for shot in map(shoot, range(10**6, 10**6 + 40)):
        side = len(shot.picture)
        seen = detect(shot.picture, shot.usual_width * (1 + 1j))
        for die in shot.dice:
            if die.width < min(die.at.real, die.at.imag) and max(die.at.real, die.at.imag) < side - die.width:
                near = [each.face for each in seen if abs(each.at - die.at) < 0.4 * die.width]
                grades.append(near == [die.face])
    assert sum(grades) > least * len(grades) > 50


def test_clutter_is_never_a_face(rig):
    clean = picture(scatter([5]))
    reading, chance = read_dice(clean, rig), Random(0)
    readings = [read_dice(cluttered(clean, rig, reading, chance), rig) for _ in range(120)]
    assert all([die.face for die in each.undoubted] in ([5], []) for each in readings)
    assert sum(not each.why for each in readings) > len(readings) / 2


def test_only_the_shots_that_are_missing_are_rendered(tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "ROLL", 2)
    storage.save(["kept", "too"], tmp_path / "shots-0-2.pickle")
    *kept, new = storage.rendered(3, tmp_path)
    assert kept == ["kept", "too"]
    assert np.array_equal(new.picture, shoot(2).picture)


@pytest.mark.parametrize("name", ["spotter", "faces"])
def test_a_run_that_is_interrupted_makes_the_same_network(name, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    from firmware_bridge._training import fitting, recipes

    monkeypatch.setattr(fitting, "CHECKPOINT_EVERY", 2)
    lessons = [replace(lesson, steps=5) for lesson in recipes.RECIPES[name].lessons]
    recipe, few = replace(recipes.RECIPES[name], batch=4, lessons=lessons), [shoot(seed) for seed in range(4)]

    def run(name):
        return fitting.fit(recipe, few, tmp_path / f"{name}.pickle", tmp_path / f"{name}.onnx")

    unbroken = list(run("unbroken"))
    assert [next(run("broken")), next(run("broken")), *run("broken")] == unbroken
    assert (tmp_path / "broken.onnx").read_bytes() == (tmp_path / "unbroken.onnx").read_bytes()


def test_tuning_counts_a_wrong_face_and_lets_no_set_choose_its_own_level(tmp_path):
    for name, label in (("honest", "2 4"), ("mislabelled", "2 6")):
        (folder := tmp_path / name).mkdir()
        for seed in (0, 1):
            cv2.imwrite(str(folder / f"{seed}.png"), picture(scatter([2, 4], seed)))
        (folder / "labels.csv").write_text(f"file,faces\n0.png,2 4\n1.png,{label}\n")
    output = CliRunner().invoke(tune, ["--calibrations=1", *map(str, tmp_path.iterdir())]).stdout
    assert "honest, at 0.99\n  as taken: 1 right and sure" in output
    assert (
        "mislabelled, at 0.8\n  as taken: 0 right and sure, 0 unsure, 1 wrong and sure; 1 wrong of 2"
        in output
    )
