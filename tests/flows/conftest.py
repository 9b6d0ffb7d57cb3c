import pytest

from tests.flows.box import Box


@pytest.fixture
def boot(tmp_path):
    """Boots a box with the text of a settings file."""
    boxes = []

    def boot(settings="", **options):
        boxes.append(Box(tmp_path, settings, **options))
        return boxes[-1]

    yield boot
    for box in boxes:
        box.unplug()


@pytest.fixture
def box(boot):
    return boot()


@pytest.fixture
def real(boot):
    return boot('dice = "real"')


@pytest.fixture
def five(boot):
    return boot('rules = "five-dice"\ndice = "real"')
