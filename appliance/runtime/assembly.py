"""Puts a box together from its parts, real or simulated, and takes it apart again."""

import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

from appliance.config.house import Config
from appliance.devices.controls import Controls
from appliance.devices.hotspot import Hotspot
from appliance.devices.notify import Notifier
from appliance.display.names import why_unshowable
from appliance.journal.journal import Journal
from appliance.runtime.daemon import Daemon, Painter
from appliance.runtime.effects import Solver, World
from appliance.runtime.inbox import Inbox
from appliance.runtime.pages import KeepPages, Pages
from appliance.runtime.saving import Saver
from appliance.runtime.solver_process import SolverProcess
from appliance.runtime.tasks import Every
from appliance.runtime.threads import working
from appliance.table.model.house import Luck
from appliance.table.model.inputs import Alarm, TrayNews
from appliance.table.model.state import Table
from appliance.table.step import set_table
from rules.record import Record, replace

log = logging.getLogger(__name__)


class Parts(Record, frozen=True):
    inbox: Inbox
    controls: Controls
    painter: Painter
    journal: Journal
    luck: Luck
    power_off: Callable[[], str | None]
    hotspot: Hotspot | None = None
    is_real: bool = False  # so it has hardware for the doctor to look at


def assemble(config: Config, parts: Parts, solver: Solver) -> Daemon:
    """The game loop alone, with no thread started."""
    journal, inbox = parts.journal, parts.inbox
    memory = config.recalled(journal.memory)
    house = replace(config.house, why_unshowable=why_unshowable)
    table = set_table(house, parts.luck, memory, journal.match, inbox.clock(), journal.regulars)
    for name, cause in config.house.broken_rules.items():
        log.warning("The rule file %s is left out: %s", name, cause)
        if name == memory.choices.rules:
            inbox.post(Alarm(f"Broken: {name}", cause))
    daemon = Daemon(table, inbox, parts.controls, parts.painter, Saver(journal, config.recalled))
    daemon.consumers.append(
        World(solver, journal.earlier_feats, config.folders, parts.power_off, journal.calendar)
    )
    return daemon


@contextmanager
def running(config: Config, parts: Parts) -> Iterator[Daemon]:
    """The game loop with the tray, the live scoresheet and systemd attached, as the settings ask."""
    settings, inbox = config.settings, parts.inbox
    with ExitStack() as stack:
        stack.enter_context(closing(parts.journal))
        daemon = assemble(config, parts, stack.enter_context(closing(SolverProcess(inbox.post))))
        if settings.tray:
            from firmware_bridge.link import TrayLink

            link = TrayLink(settings.tray.port, lambda report: inbox.post(TrayNews(report)))
            stack.enter_context(working(link, inbox))
        daemon.step()  # the lobby is up before the pages start

        def start_pages(listener: socket.socket, table: Table) -> Pages:
            from appliance.runtime.pages_process import PagesProcess  # most evenings have none

            calendar = parts.journal.calendar
            return PagesProcess(config.folders, calendar, inbox.post, parts.is_real, listener, table)

        pages = KeepPages(settings.live, start_pages, parts.hotspot)
        daemon.tasks.append(stack.enter_context(closing(pages)))
        notifier = Notifier.from_environment()
        if notifier.interval:
            daemon.tasks.append(Every(round(notifier.interval * 1000), notifier.alive))
        notifier.ready()
        stack.callback(notifier.stopping)
        yield daemon
