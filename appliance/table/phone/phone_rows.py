"""The rows of the Table list that lead to a phone, and the codes that they show."""

from collections.abc import Iterator

from appliance.table.dialogs.contents import NO_LIST, Content, Item, Pages, YesOrNo
from appliance.table.model import views
from appliance.table.model.dialog import Dialog, Topic
from appliance.table.model.seats import Seat
from appliance.table.model.state import Table
from appliance.table.phone import access, requests
from appliance.table.phone.access import Access, Server


def phone_items(table: Table) -> Iterator[Item]:
    if not table.house.may_serve_pages:
        return
    and_more = "" if access.serves_pages(table) else ". Turns the pages on"
    yield Item("On your phone", _show_live_address, detail=f"Live scores{and_more}")
    yield Item("House page", _show_key, detail=f"Names and rules{and_more}")
    if table.get(Access).key:
        yield Item("Lock house page", _lock, detail="Its code stops working")
    if table.get(Access).code:
        yield Item("Turn pages off", _turn_off)
    elif table.get(Server).hotspot.name:  # the settings keep the pages on
        yield Item("Turn hotspot off", _turn_hotspot_off)


def question_items(table: Table) -> Iterator[Item]:
    """It lies in a list, where no press that was meant for the game can answer it."""
    if (waiting := table.get(requests.Unconfirmed)).request:
        question, detail = waiting.question.question, waiting.question.detail
        asked = YesOrNo(question, detail, requests.confirm, _decline)
        yield Item("A phone asks", detail=question, opens=lambda: asked, key=f"phone {waiting.until}")


def live_address(table: Table, seat: Seat) -> Content | str:
    return _codes(table, access.live_address(table)) if access.serves_pages(table) else NO_LIST


def house_address(table: Table, seat: Seat) -> Content | str:
    return _codes(table, access.house_address(table)) if table.get(Access).key else NO_LIST


def _codes(table: Table, address: views.Address | None) -> Pages:
    return Pages(access.codes_for(table, address) or [_why_none(table)])


def _why_none(table: Table) -> views.View:
    server = table.get(Server)
    if server.trouble:
        return views.Trouble("No live sheet", server.trouble)
    if server.hotspot.changing:
        return views.Question("One moment", "No network, so the box is starting its own Wi-Fi")
    if server.hotspot.trouble:
        return views.Trouble("No network", server.hotspot.trouble)
    if server.tried:
        return views.Trouble("No network", "The box has no address yet. Is its Wi-Fi set up?")
    return views.Question("One moment", "The page is starting")


def _show_live_address(table: Table, seat: Seat) -> Table:
    return access.turn_on(table).showing(Dialog(seat, (Topic.LIVE_ADDRESS,)))


def _show_key(table: Table, seat: Seat) -> Table:
    return access.with_key(table).showing(Dialog(seat, (Topic.HOUSE_ADDRESS,)))


def _lock(table: Table, seat: Seat) -> Table:
    return access.lock(table).say("The house page is locked")


def _turn_off(table: Table, seat: Seat) -> Table:
    return access.turn_off(table).say("The phone pages are off")


def _turn_hotspot_off(table: Table, seat: Seat) -> Table:
    return access.turn_off(table).say("The hotspot is off")


def _decline(table: Table, seat: Seat) -> Table:
    return requests.decline(table, "Someone said no on the box.")
