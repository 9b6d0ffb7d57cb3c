"""What `zonk tray monitor` shows: each change, each line that the box would drop, and each broken duty."""

from collections import Counter
from collections.abc import Iterator

from firmware_bridge.protocol import HEARTBEAT_SECONDS, NUDGED, Rejected, Report, TrayState
from firmware_bridge.text import describe

_AT_REST = TrayState.STILL, TrayState.UNSURE


class Monitor:
    """Turns what a link hears into lines. A tray repeats itself, and the monitor does not."""

    def __init__(self) -> None:
        self._shown: dict[str, str] = {}  # The latest line of each kind.
        self._last: Report | None = None
        self._heard_at = 0.0
        self._thrown: Counter[int] = Counter()  # Every die that this throw has shown.

    def lines(self, news: Report | Rejected | str, now: float) -> Iterator[str]:
        """A string says why the tray is lost."""
        match news:
            case str():
                yield from self._unless_shown("state", f"no tray: {news}")
            case Rejected():
                yield from self._unless_shown("rejection", f"rejected {news}")
            case Report():
                yield from self._heard(news, now)

    def _heard(self, report: Report, now: float) -> Iterator[str]:
        yield from self._unless_shown("state", describe(report))
        last, is_late = self._last, now - self._heard_at > 2 * HEARTBEAT_SECONDS
        if last and report != last:
            yield from (f"broken duty: {duty}" for duty in self._broken(last, report, missed_some=is_late))
        if last and report.boot == last.boot and is_late:
            duty = f"the heartbeat is missing. Repeat the state every {1000 * HEARTBEAT_SECONDS:.0f} ms"
            yield from self._unless_shown("heartbeat", f"broken duty: {duty}")
        if not last or (report.boot, report.throw) != (last.boot, last.throw):
            self._thrown.clear()
        if report.state in _AT_REST:
            self._thrown |= Counter(report.faces)
        self._last, self._heard_at = report, now

    def _broken(self, last: Report, report: Report, *, missed_some: bool) -> Iterator[str]:
        if report.boot != last.boot:
            if report.throw and not missed_some:
                yield f"a new boot began at throw {report.throw}. Start at 0"
        elif report.throw < last.throw:
            yield f"throw went back from {last.throw} to {report.throw}. Choose a new boot at each start"
        elif report.throw == last.throw:
            if report.state is TrayState.STILL and not Counter(report.faces) <= self._thrown:
                yield "these are new dice, but throw is the same. Add one, or send UNSURE with why=nudged"
        elif missed_some:
            return
        elif report.throw > last.throw + 1:
            yield f"throw jumped from {last.throw} to {report.throw}. Add one for each throw"
        elif report.state not in _AT_REST:
            yield f"throw went up in {report.state.value}. Add one in the first STILL or UNSURE"
        elif report.why == NUDGED:
            yield "throw went up for a nudge. Leave it alone"

    def _unless_shown(self, kind: str, line: str) -> Iterator[str]:
        if self._shown.get(kind) != line:
            self._shown[kind] = line
            yield line
