import pytest

from tests.appliance.web.serving import ServingBox


@pytest.fixture
def watched(tmp_path):
    """Starts a box whose live page is open to all. The rules go on top of six-dice."""
    boxes = []

    def start(rules="", settings="", **parts):
        (tmp_path / "ours.toml").write_text(f'extends = "six-dice"\n{rules}', encoding="utf-8")
        boxes.append(ServingBox(tmp_path, f'rules = "ours"\nlive.enabled = true\n{settings}', **parts))
        return boxes[-1]

    yield start
    for box in boxes:
        box.unplug()
