"""A newly written card, from card.py to a played game, with no network and with the power failing."""

import shutil
import sqlite3
import subprocess
import sys
import time
import zipfile
from contextlib import closing

from PIL import Image

from appliance.journal.past_games import UNDATED
from tests.flows.players import Players
from tests.rehearsals.vm import card
from tests.rehearsals.vm.box import ADD_WITNESS, BUILD, UNPACK, EmulatedBox, stored_result
from tests.rehearsals.vm.machine import Machine
from tests.systemd.imager import FIRSTRUN_WORDS, REMOVE_FIRSTRUN
from tests.systemd.signs import SIGNS

NO_CLOUD_INIT = "cloud-init=disabled"
RADIOS = "modules-load=mac80211_hwsim"
HOOK_ENDS = """until systemctl is-active --quiet basic.target; do sleep 1; done
    while [ "$(systemctl list-jobs --no-legend kernel-command-line.service)" ]; do sleep 1; done"""
# Like the question that a card with no user asks on its console, this never lets the boot finish.
ASK_FOR_A_USER = """printf '%s\\n' '[Service]' Type=oneshot 'ExecStart=sleep infinity' \\
    >/etc/systemd/system/userconfig.service && systemctl add-wants multi-user.target userconfig.service"""

# Each boot loses power within so many seconds of these words.
CUTS = (
    ("", 15),
    ("Installing Zonk", 3),
    ("Unpacking the program", 20),
    ("Compiling it", 5),
    ("Restoring the backup", 10),
    ("Installing the service", 0.5),
    ("Switching to the new release", 0),
    ("Switching to the new release", 0.5),
    ("Starting the box", 10),
    ("the box is running", 0.5),
)


def run_card_py(boot, *options, project=card.PROJECT):
    command = [sys.executable, project / "systemd/card.py", boot, "--processor=x86_64", *options]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode == 0, done.stdout


def add_to_cmdline(boot, words):
    cmdline = boot / "cmdline.txt"
    cmdline.write_text(f"{cmdline.read_text().strip()} {words}")


def until_it_shows(machine, sign):
    picture = SIGNS[sign].tobytes()
    machine.until(lambda: machine.panel.picture().tobytes() == picture, f"the sign {sign}")


def until_the_monitor_shows(machine, sign):
    """In the middle of the console, whose characters are 8 by 16 and hold two of its pixels."""

    def is_shown():
        time.sleep(1)
        seen = machine.monitor().crop((128, 80, 1152, 592)).resize(SIGNS[sign].size, Image.Resampling.NEAREST)
        return seen.convert("1", dither=Image.Dither.NONE).tobytes() == SIGNS[sign].tobytes()

    machine.until(is_shown, f"the sign {sign} on the monitor")


def outcome(machine):
    """The report, once the first boot has ended and left nothing else of itself."""
    machine.run(HOOK_ENDS)
    machine.run("cd /boot/firmware && ! grep systemd cmdline.txt && test ! -e zonk-install && cd /")
    return machine.run("cat /boot/firmware/zonk-install.txt")


def rehearse_first_boot(folder, random, say):
    """Leaves the card installed, and with the witness."""
    card.copy(folder / "fresh.img", folder / "card.img")
    with card.in_a_laptop(folder) as boot:
        add_to_cmdline(boot, f"{NO_CLOUD_INIT} {RADIOS} {FIRSTRUN_WORDS}")
        firstrun = "#!/bin/bash", "useradd owner", ASK_FOR_A_USER, "cd /boot/firmware", REMOVE_FIRSTRUN
        (boot / "firstrun.sh").write_text("\n".join(firstrun))
        run_card_py(boot, "--wiring", BUILD, "--country", "GB", "--restore", write_backup(folder))
    with Machine(folder) as machine:
        machine.await_halt()
    assert machine.panel.picture().tobytes() == SIGNS["installing"].tobytes()
    say("Imager's firstrun.sh had the first boot to itself, but for the sign")
    cut_first_boots(folder, random, say)
    play_on_the_new_card(folder, say)


def write_backup(folder):
    """The last release's three games, and house rules for a short fourth."""
    games, path = folder / "zonk.db", folder / "backup.zip"
    shutil.copyfile(card.PROJECT / "tests/appliance/journal/format-3.db", games)
    with closing(sqlite3.connect(games)) as database, database:
        database.execute("DELETE FROM box")
    with zipfile.ZipFile(path, "w") as backup:
        backup.write(games, games.name)
        backup.writestr("settings.toml", 'rules = "short"\n')
        backup.writestr("short.toml", 'extends = "six-dice"\n[ending]\ntarget = 1000\n')
    return path


def cut_first_boots(folder, random, say):
    for number, (words, seconds) in enumerate(CUTS, start=1):
        with Machine(folder) as machine:
            machine.until_it_says(words)
            if words == "Unpacking the program":
                until_it_shows(machine, "installing")
            time.sleep(delay := random.uniform(0, seconds))
        say(f"First boot's cut {number}: {delay:.1f} s after {words or 'power on'!r}")


def play_on_the_new_card(folder, say):
    with Machine(folder) as machine:
        assert (report := outcome(machine)).startswith("Zonk is installed."), report
        machine.run("id owner && systemctl is-active zonk && test $(ls /opt/zonk.releases | wc -l) = 1")
        assert machine.panel.picture().getbbox()
        assert machine.panel.picture().tobytes() != SIGNS["installing"].tobytes()
        assert machine.run("systemctl show -P ActiveState userconfig") == "activating"
        say("The box started with no network, while the console still asked for a user. Imager's is there")
        machine.run("systemctl stop userconfig && rm /etc/systemd/system/{,*.wants/}userconfig.service")

        machine.run(f"{UNPACK} && {ADD_WITNESS} && systemctl daemon-reload && systemctl restart zonk")
        machine.run("systemctl stop systemd-timesyncd")  # as it is early in a boot, and late in a shutdown
        Players(box := EmulatedBox(machine)).finish_game()
        stored = stored_result(box)
        assert stored.startswith(f"4  {UNDATED}"), stored
        say(f"It played a game by the backup's rules, after the backup's three: {stored}")
        machine.shut_down()


def rehearse_failure(folder, say):
    """On a box with only a monitor, whose owner then tries again."""
    card.copy(folder / "fresh.img", folder / "card.img")
    with card.in_a_laptop(folder) as boot:
        add_to_cmdline(boot, "ds=nocloud;i=imager")
        (boot / "user-data").write_text("#cloud-config\nusers: [{name: owner}]\n")
        imagers_line = (boot / "cmdline.txt").read_text()
        run_card_py(boot, "--wiring", "none")
        (wheel,) = boot.glob("zonk-install/wheels/zonk_box-*")
        wheel.write_bytes(wheel.read_bytes()[:1000])
    with Machine(folder, monitor=True) as machine:
        until_the_monitor_shows(machine, "failed")
        report = outcome(machine).splitlines()[0]
        assert "Its files are damaged" in report, report
        machine.run("systemctl is-system-running --wait && id owner")
        machine.shut_down()
    assert card.read(folder, "cmdline.txt") == imagers_line
    say(f"With a damaged wheel, cloud-init still added its user, and the card says: {report}")

    with card.in_a_laptop(folder) as boot:
        run_card_py(boot, "--wiring", "none")
    with Machine(folder, monitor=True) as machine:
        until_the_monitor_shows(machine, "installing")
        report = outcome(machine)
        assert report.startswith("Zonk is installed."), report
        assert machine.run("systemctl is-active zonk && cat /sys/class/tty/tty0/active").endswith("tty1")
        machine.until(lambda: is_in_colour(machine.monitor()), "the lobby")
        machine.shut_down()
    say("A second try installed it. The monitor showed each sign, and then the lobby")


def is_in_colour(picture):
    """As the console is not."""
    return picture.getchannel("R") != picture.getchannel("B")
