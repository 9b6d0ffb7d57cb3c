"""A virtual panel with a logic analyser on its bus, which can say when a picture was complete."""

import time
from queue import Empty, SimpleQueue

from appliance.display import draw
from appliance.simulator.bus import CLOCKS_PER_BYTE, VirtualPanel

FAST_MODE = 400_000
SECONDS_A_BYTE = CLOCKS_PER_BYTE / FAST_MODE


class AnalysedPanel(VirtualPanel):
    """Writes are only time-stamped as they pass. They are decoded again when someone asks about them."""

    def __init__(self, wire_hertz=FAST_MODE):
        super().__init__(wire_hertz=wire_hertz)
        self._writes = SimpleQueue()
        self._replayed = VirtualPanel()
        self._replayed_until = 0.0

    def command(self, *codes):
        super().command(*codes)
        self._writes.put((time.monotonic(), self._replayed.command, codes))

    def data(self, data):
        super().data(data)
        self._writes.put((time.monotonic(), self._replayed.data, [data]))

    def lit_at(self):
        """When anything was first to be seen."""
        return self._when(lambda glass: glass.getbbox(), "anything")

    def shown_at(self, screen):
        """When the last byte of this screen arrived. Ask about screens in the order of their showing."""
        pixels = draw(screen).tobytes()
        return self._when(lambda glass: glass.tobytes() == pixels, screen)

    def _when(self, looks_right, wanted):
        while not looks_right(self._replayed.picture()):
            try:
                self._replayed_until, write, arguments = self._writes.get(timeout=30)
            except Empty:
                raise AssertionError(f"the panel never showed {wanted}") from None
            write(*arguments)
        return self._replayed_until
