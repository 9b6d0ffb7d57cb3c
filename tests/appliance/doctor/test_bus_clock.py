import pytest

from appliance.config.folders import Folders
from tests.appliance.doctor.test_doctor import doctor
from tests.stand_ins.pi import StandInPi

FIXED = b"core_freq_fixed=1\n"


@pytest.mark.parametrize(
    ("config", "hertz", "failures", "words"),
    [
        (FIXED + b"dtparam=i2c_arm_baudrate=100000\r\n", 100_000, [], "100 kHz, as config.txt asks"),
        (FIXED + b"dtparam=i2c_arm=on,i2c_baudrate=200000\n# caf\xe9", 200_000, [], "200 kHz, as"),
        (FIXED + b"#dtparam=i2c_arm_baudrate=100000\n", 100_000, ["I2C speed"], "makes the screen lag"),
        (FIXED + b"dtparam=i2c_arm_baudrate=400000\n", 100_000, ["I2C speed"], "and restart"),
        (b"#" + FIXED, 400_000, ["Core clock"], "run card.py again"),
        (FIXED + b"core_freq_fixed=0\n", 400_000, ["Core clock"], "slows down while the Pi is idle"),
    ],
)
def test_a_slow_bus_fails_unless_the_builder_chose_it(tmp_path, config, hertz, failures, words):
    (tmp_path / "settings.toml").write_text("")
    with StandInPi() as pi:
        pi.put("boot/firmware/config.txt", config)
        pi.set_i2c_speed(hertz)
        said, failed = doctor(pi, Folders(tmp_path / "settings.toml", tmp_path / "games"))
    assert failed == failures
    assert words in said
