import pytest

from tests.appliance.web.serving import Phone, ServingBox


@pytest.fixture
def serving(tmp_path):
    boxes = []
    yield lambda *settings, **parts: boxes.append(ServingBox(tmp_path, *settings, **parts)) or boxes[-1]
    for box in boxes:
        box.unplug()


@pytest.fixture
def box(serving):
    return serving('dice = "real"')


@pytest.fixture
def scanning():
    phones = []
    yield lambda box: phones.append(Phone(box.scan())) or phones[-1]
    for phone in phones:
        phone.close()


@pytest.fixture
def phone(box, scanning):
    return scanning(box)
