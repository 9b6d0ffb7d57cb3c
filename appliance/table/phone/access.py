"""Who may open the pages. Being at the table, to read a code off the screen, is the permission.

No code is stored, so a restart ends them all.
"""

from functools import reduce
from string import ascii_letters, digits

from appliance.table.model.dialog import Topic
from appliance.table.model.inputs import AddressFound, HotspotState
from appliance.table.model.seats import Millis
from appliance.table.model.state import EVENING_ENDS_AFTER, Table, Timer
from appliance.table.model.views import Address, JoinWifi
from rules.record import Record

KEY_LAPSES_AFTER = 600_000
_KEY = ascii_letters + digits, 16  # any longer, and the QR code would not have two pixels to a module
_CODE = "BCDFGHJKMNPQRSTVWXZ23456789", 8  # to type on a TV: nothing that looks alike, and no words
_ADDRESS_LASTS = 10_000


class Access(Record, frozen=True):
    code: str = ""  # opens the live page, unless the settings have opened it to all
    key: str = ""  # opens the house page
    key_used_at: Millis = 0
    asked_at: Millis | None = None  # for a page. Only asking starts the hotspot


class Server(Record, frozen=True):
    """What the runtime has told of it."""

    url: str | None = None
    trouble: str = ""
    hotspot: HotspotState = HotspotState()
    tried: bool = False


def serves_pages(table: Table) -> bool:
    return table.house.open_pages or bool(table.get(Access).code)


def live_address(table: Table) -> Address | None:
    url, code = table.get(Server).url, table.get(Access).code
    return Address(f"{url}?code={code}" if code else url, code=code) if url and serves_pages(table) else None


def house_address(table: Table) -> Address | None:
    url = table.get(Server).url
    return Address(f"{url}house#{table.get(Access).key}", "House page") if url else None


def codes_for(table: Table, address: Address | None) -> list[JoinWifi | Address]:
    """In the order in which a phone needs them."""
    if address is None:
        return []
    hotspot = table.get(Server).hotspot
    return [JoinWifi(hotspot.name, hotspot.password), address] if hotspot.name else [address]


def live_codes(table: Table) -> list[JoinWifi | Address]:
    return codes_for(table, live_address(table))


def turn_on(table: Table) -> Table:
    table = table.update(Access, asked_at=table.now)
    return table if serves_pages(table) else table.update(Access, code=table.luck.secret(*_CODE))


def turn_off(table: Table) -> Table:
    return table.reset(Access)


def with_key(table: Table) -> Table:
    """The same one while it lasts, so that a second guest does not lock out the first."""
    key = table.get(Access).key or table.luck.secret(*_KEY)
    return turn_on(table).update(Access, key=key, key_used_at=table.now)


def lock(table: Table) -> Table:
    return table.update(Access, key="")


def key_used(table: Table, secret: str) -> Table:
    return table.update(Access, key_used_at=table.now) if secret == table.get(Access).key else table


def timer(table: Table) -> Timer | None:
    access = table.get(Access)
    ends_at, lapses_at = table.touched_at + EVENING_ENDS_AFTER, access.key_used_at + KEY_LAPSES_AFTER
    if access.key and lapses_at < ends_at:  # using the key is no sign that anyone is at the table
        return Timer(lapses_at, lock)
    return Timer(ends_at, turn_off) if access.asked_at is not None else None


def address_found(table: Table, found: AddressFound) -> Table:
    """Shows the live page's codes when it first has an address, unless that would hide something."""
    before, hotspot = table.get(Server), found.hotspot
    table = table.update(
        Server, url=found.url, trouble=found.trouble, hotspot=hotspot, tried=serves_pages(table)
    )
    waiting = [each for each in table.dialogs if each.path[0] in (Topic.LIVE_ADDRESS, Topic.HOUSE_ADDRESS)]
    if before.hotspot.changing or not before.tried:  # the time to read the codes starts when they are there
        table = reduce(Table.showing, waiting, table)
    if hotspot.trouble not in ("", before.hotspot.trouble) and not waiting:
        return table.alarm("No network", hotspot.trouble)
    if (found.url, found.trouble) == (before.url, before.trouble):
        return table
    if found.trouble:
        return table.alarm("No live sheet", found.trouble)
    if table.in_lobby and not table.dialogs:
        for code in live_codes(table):
            table = table.flash(code, _ADDRESS_LASTS)
    return table
