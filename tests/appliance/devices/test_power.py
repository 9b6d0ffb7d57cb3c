import pytest

from appliance.devices import power
from appliance.devices.power import power_off


@pytest.fixture(autouse=True)
def systemctl(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))  # so that the real one cannot be found

    def install(script):
        (tmp_path / "systemctl").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "systemctl").chmod(0o755)

    return install


def test_it_asks_systemd_and_never_for_a_password(systemctl, tmp_path):
    systemctl(f'echo "$@" > {tmp_path}/asked')
    assert power_off() is None
    assert (tmp_path / "asked").read_text() == "--no-ask-password poweroff\n"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo 'No wall message' >&2; echo 'Access denied' >&2; exit 1", "Access denied"),
        ("exit 4", "systemctl failed with status 4"),
    ],
)
def test_a_refusal_comes_back_as_its_cause(systemctl, script, cause):
    systemctl(script)
    assert power_off() == cause


def test_a_missing_systemctl_is_a_cause_too():
    assert power_off() == "systemctl cannot be run: No such file or directory"


def test_it_does_not_wait_for_ever(systemctl, monkeypatch):
    monkeypatch.setattr(power, "PATIENCE_SECONDS", 0.05)
    systemctl("exec /bin/sleep 30")
    assert power_off() == "systemctl did not answer"
