"""What every test shares: seeded Hypothesis, the adviser's sums, and no way into the user's own folders."""

from functools import cache
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

from rules.strategy import adviser

pytest_plugins = ["tests.browser"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a disk or another process."""
    return (yield) + 1


@pytest.fixture(autouse=True, scope="session")
def one_forecast_for_each_rule_set():
    """A forecast takes about a second to make, and never changes."""
    with patch.object(adviser, "forecast_for", cache(adviser.forecast_for)):
        yield


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    for name in ("ZONK_SETTINGS", "ZONK_DATA_DIR", "NOTIFY_SOCKET", "WATCHDOG_USEC"):
        monkeypatch.delenv(name, raising=False)
