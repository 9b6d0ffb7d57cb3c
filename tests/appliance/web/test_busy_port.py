"""The live page's port, taken by another program when the box starts."""

import socket

import httpx

from appliance.runtime.pages import RETRY_EVERY
from appliance.table.phone.access import live_address
from tests.appliance.web.serving import ServingBox


def test_a_busy_port_is_named_once_and_tried_again(tmp_path, caplog):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        box = ServingBox(tmp_path, "live.enabled = true", port=port)
        assert box.says(f"port {port}")
        box.wait(4 * RETRY_EVERY)
        assert (box.table.moments, len(caplog.records)) == ((), 1)
        assert not live_address(box.table)

        box.seat(1).table_list("On your phone")
        assert box.says(f"port {port}")
        assert not box.says("Wi-Fi")

    box.wait(RETRY_EVERY)
    assert box.view.url == f"http://127.0.0.1:{port}/"
    assert "Press ROLL to join" in httpx.get(f"{box.view.url}board", trust_env=False).text
    box.unplug()
