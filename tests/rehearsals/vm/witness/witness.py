"""`zonk`, telling the host of each table before a pixel or a lamp can show it."""

import pickle
from pathlib import Path

from appliance.cli import zonk
from appliance.table import outputs
from appliance.table.phone.requests import Unconfirmed
from rules.record import replace

port = Path("/dev/vport0p2").open("wb")  # noqa: SIM115 - for as long as the box runs
pickle.dump(None, port)  # a new process, with nothing in common with the last
pickler = pickle.Pickler(port)  # one for all, so that it sends only what is new
unwatched = outputs.outputs


def watched(table):
    told = replace(table, luck=None)
    if request := table.get(Unconfirmed).request:  # its caller is a function, which cannot be sent
        told = told.update(Unconfirmed, request=replace(request, caller=None))
    pickler.dump(told)
    port.flush()
    return unwatched(table)


outputs.outputs = watched
zonk()
