"""A calibrated rig, and a link that listens on a real pty."""

import threading
from queue import Queue

import pytest

from firmware_bridge import link
from tests.firmware_bridge import drawing


@pytest.fixture(scope="session")
def rig():
    return drawing.learn()


@pytest.fixture
def listen(monkeypatch):
    """Starts a TrayLink, and gives a function that waits for the next thing it hears."""
    monkeypatch.setattr(link, "RETRY_SECONDS", 0.02)
    monkeypatch.setattr(link, "READ_SECONDS", 0.02)
    running = []

    def start(port):
        heard = Queue()
        tray_link = link.TrayLink(str(port), heard.put)
        thread = threading.Thread(target=tray_link.run)
        thread.start()
        running.append((tray_link, thread))
        return lambda: heard.get(timeout=20)

    yield start
    for tray_link, thread in running:
        tray_link.stop()
        thread.join(10)
        assert not thread.is_alive()
