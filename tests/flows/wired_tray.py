"""A tray whose every report goes through a real pty, the real link and the codec."""

import threading

from appliance.table.model.inputs import TrayNews
from firmware_bridge.link import TrayLink
from firmware_bridge.protocol import Report, TrayState, encode
from firmware_bridge.pty_port import LinkedPty
from tests.flows.seat import BEAT


class WiredTray:
    def __init__(self, box, link):
        self.box = box
        self.boot, self.throws = "a1", 0
        self._path = link
        self._pty = LinkedPty(link)
        self._heard = threading.Condition()
        self._latest = "nothing yet"
        self._link = TrayLink(str(link), self._hear)
        self._thread = threading.Thread(target=self._link.run)
        self._thread.start()
        self.show()

    def show(self, *faces, state=TrayState.STILL, why=""):
        report = Report(self.boot, self.throws, state if faces or why else TrayState.EMPTY, faces, why)
        for _ in range(400):  # a tray repeats itself, and the link may not have opened the port yet
            self._pty.write(encode(report))
            if self._has_heard(report, 0.05):
                return
        raise AssertionError(f"the box never heard {report}")

    def throw(self, *faces, **doubt):
        self.show()
        self.throws += 1
        self.show(*faces, **doubt)

    def restart(self, *lying):
        self.boot, self.throws = f"{self.boot}x", 0
        self.show(state=TrayState.MOVING, why="starting")
        self.show(*lying)

    def write(self, data):
        self._pty.write(data)

    def unplug(self):
        self._pty.close()
        assert self._has_heard(None, 20)

    def fall_silent(self):
        assert self._has_heard(None, 20)

    def plug_in(self):
        self._pty = LinkedPty(self._path)

    def restart_box(self):
        self.box.resume()
        self.box.tray_says(self._latest)  # as a new link would deliver it

    def close(self):
        self._link.stop()
        self._thread.join()
        self._pty.close()

    def _hear(self, report):
        with self._heard:
            self.box.inbox.post(TrayNews(report))
            self._latest = report
            self._heard.notify()

    def _has_heard(self, report, seconds):
        with self._heard:
            heard = self._heard.wait_for(lambda: self._latest == report, seconds)
        self.box.wait(BEAT * heard)
        return heard
