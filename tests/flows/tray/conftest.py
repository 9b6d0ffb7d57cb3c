"""A game with a tray, whose every report goes through a real pty, the real link and the codec."""

from contextlib import closing

import pytest

from tests.flows.wired_tray import WiredTray


@pytest.fixture
def box(boot):
    box = boot('tray.port = "unused"\ndice = "real"')
    box.start_game()
    box.seat(1).table_list("Dice", "tray")
    return box


@pytest.fixture
def tray(box, tmp_path):
    with closing(WiredTray(box, tmp_path / "tray")) as tray:
        yield tray


@pytest.fixture
def ann(box):
    return box.seat(1)
