"""Prepares a Raspberry Pi OS card so that its next boot installs Zonk, or upgrades it, with no network."""

# This runs on the owner's own computer. So it keeps to what Windows has, and to a Mac's Python 3.9.
from __future__ import annotations

import argparse
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
import zlib
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent
BUNDLE = "zonk-install"
REPORT = "zonk-install.txt"
CAMERA_TRAY = re.compile(rb"(?m)^[^#\n]*/run/zonk-tray/tray")  # in the settings of a box that has one
MEGABYTE = 1_000_000
SPARE_BYTES = 5 * MEGABYTE  # FAT rounds each file up, and the first boot writes a report

# Bookworm's and Trixie's Python, each with the minor version of its glibc. A card does not say which it has.
PYTHONS = {"3.11": 36, "3.13": 41}

# Listed, because pip would choose those that this computer needs. constraints.txt has their versions.
# The camera's are always here, since nothing on the boot partition says whether the box has a tray.
LIBRARIES = """
    anyio cbor2 click colorzero gpiozero h11 idna jinja2 luma-core luma-oled markdown-it-py markupsafe mdurl
    msgspec numpy opencv-python-headless pillow platformdirs pygments pyserial rich segno setuptools smbus2
    starlette tomli-w typing-extensions uvicorn websockets
"""

# These words of cmdline.txt add first-boot.sh to an ordinary boot, which goes on whatever becomes of it.
# Imager's firstrun.sh deletes all that follows " systemd.", and the Pi rewrites every "/boot/": so each word
# is in quotes, and the path is in two parts. They come first, so that Imager's own words overrule them.
HOOK = (
    f'"systemd.run=-env -C /boot bash firmware/{BUNDLE}/first-boot.sh" "systemd.run_success_action=none" '
    '"systemd.wants=kernel-command-line.service" "systemd.unit=multi-user.target" '
)

WAITING = """Zonk is waiting to be installed. Put this card in the Pi, and switch it on.
If you have done so, it was switched off too soon. Switch it on again, and it will carry on.
"""


class Refusal(Exception):
    """Its text is for the owner."""


def main() -> None:
    options = parse_options()
    try:
        prepare(options)
    except Refusal as refusal:
        sys.exit(f"\n{refusal}\nThe card is as it was.")
    except OSError as error:
        sys.exit(f"\nCannot use {error.filename or options.folder}: {error.strerror}. Check the card's lock.")
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this again before you use the card.")
    print("\nThe card is ready. Eject it, put it in the Pi, and switch on.")
    if "ieee80211_regdom=" not in read(options.folder / "cmdline.txt"):
        print("Wi-Fi stays off unless you set it up in Imager, or run this again with --country.")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("folder", type=Path, help="the card's boot partition, such as E: or /Volumes/bootfs")
    add("--wiring", choices=["six-seat", "four-seat", "none"], help="none is for USB buttons alone")
    add("--panels", choices=["auto", "none", "one", "two", "each-seat"], help="auto uses those that answer")
    add("--camera", action="store_true", help="add the camera tray")
    add("--country", type=country_code, help="turn Wi-Fi on, under this country's rules, such as GB or US")
    add("--restore", type=Path, metavar="BACKUP", help="give a new card a backup's games and settings")
    add("--processor", default="aarch64", help=argparse.SUPPRESS)  # the rehearsal's is an emulated PC
    return parser.parse_args()


def country_code(text: str) -> str:
    if text.upper() == "UK":
        raise argparse.ArgumentTypeError("the United Kingdom's code is GB")
    if not re.fullmatch("[A-Za-z]{2}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a two-letter code, such as GB or US")
    return text.upper()


def prepare(options: argparse.Namespace) -> None:
    """The hook comes last, so that a card that is pulled out early boots as it did before."""
    card = options.folder
    check_card(card)
    options.wifi = bool(options.country)
    if HOOK in read(card / "cmdline.txt") and (card / BUNDLE / "options").exists():
        keep_waiting_choices(options, card / BUNDLE)
    backup = read_backup(options.restore) if options.restore else {}
    options.camera = options.camera or bool(CAMERA_TRAY.search(backup.get("settings.toml", b"")))
    with tempfile.TemporaryDirectory() as scratch:
        fetch_wheels(Path(scratch), options.processor)
        files = {f"wheels/{wheel.name}": wheel.read_bytes() for wheel in Path(scratch).glob("*.whl")}
    files |= installer_files() | chosen_files(options, backup)
    check_room(card, sum(map(len, files.values())))

    # A box with wires has its lines in config.txt from the first time.
    wiring = options.wiring or ("none" if (card / REPORT).exists() else None)

    say("Writing to the card")
    write_bundle(card / BUNDLE, files)
    replace(card / REPORT, WAITING)
    replace(card / "config.txt", with_i2c(read(card / "config.txt"), wiring, options.panels))
    replace(card / "cmdline.txt", with_hook(read(card / "cmdline.txt"), options.country))


def check_card(card: Path) -> None:
    def has(*patterns: str) -> bool:
        return any(any(card.glob(pattern)) for pattern in patterns)

    if not card.is_dir():
        raise Refusal(f"There is no folder {card}. Imager ejects the card, so take it out and put it back.")
    if not (has("cmdline.txt") and has("config.txt") and has("kernel*.img")):
        raise Refusal(f"{card} is not a Raspberry Pi OS boot partition. Look for the drive named bootfs.")
    again = "Write Raspberry Pi OS Lite (64-bit) to it with Imager."
    if has("kernel.img", "kernel7*.img"):  # a 32-bit card has the 64-bit kernel8.img too
        raise Refusal(
            f"This card has a 32-bit system, for which some of Zonk's libraries are not made. {again}"
        )
    if not has("initramfs*", "kernel_2712.img"):
        raise Refusal(f"This card's system is older than Bookworm. {again}")


def keep_waiting_choices(options: argparse.Namespace, bundle: Path) -> None:
    """Those of an earlier run that the Pi has not yet installed, unless this run changes them."""
    say(f"Keeping the earlier run's options. To start afresh, delete {bundle} and run this again")
    words = read(bundle / "options").split()
    word_after = {word: words[place + 1] for place, word in enumerate(words[:-1])}
    options.wiring = options.wiring or word_after.get("--wiring")
    options.panels = options.panels or word_after.get("--panels")
    options.camera = options.camera or "--camera" in words
    options.wifi = options.wifi or (bundle / "wifi").exists()
    if "--restore" in words:
        options.restore = options.restore or bundle / "backup.zip"


def read_backup(path: Path) -> dict[str, bytes]:
    """Safari unpacks what it downloads, so a folder will do. A Mac's hidden files are left out."""
    try:
        top = path if path.is_dir() else zipfile.Path(path)
        files = {
            prefix + file.name: file
            for prefix, folder in (("", top), ("rules/", top / "rules/"))
            for file in (folder.iterdir() if folder.is_dir() else ())
            if file.is_file() and not file.name.startswith(".")
        }
        others = [name for name in files if not name.lower().endswith((".toml", ".json"))]
        if others == ["zonk.db"] and files["zonk.db"].read_bytes().startswith(b"SQLite format 3"):
            return {name: file.read_bytes() for name, file in files.items()}
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        pass
    raise Refusal(
        f"{path} is damaged, or is not the zip file of a Zonk backup, nor the folder that it unpacks to."
    )


def check_room(card: Path, size: int) -> None:
    needed, free = size + SPARE_BYTES, shutil.disk_usage(card).free
    if free < needed:
        raise Refusal(
            f"{card} is too full: Zonk needs {needed // MEGABYTE} MB, and {free // MEGABYTE} MB is free. "
            "Move any files of your own off it, and empty the trash."
        )


def fetch_wheels(folder: Path, processor: str) -> None:
    say("Packing Zonk")
    pip("wheel", "--quiet", "--ignore-requires-python", f"--wheel-dir={folder}", str(PROJECT))
    for python, glibc in PYTHONS.items():
        say(f"Fetching its libraries for Python {python}")
        systems = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, glibc + 1))]
        pip(
            "download",
            f"--dest={folder}",
            f"--constraint={PROJECT / 'constraints.txt'}",
            "--only-binary=:all:",
            "--implementation=cp",
            f"--python-version={python}",
            f"--abi=cp{python.replace('.', '')}",
            *(f"--platform={system}_{processor}" for system in systems),
            *LIBRARIES.split(),
        )


def pip(*words: str) -> None:
    if subprocess.call([sys.executable, "-m", "pip", *words, "--no-deps", "--disable-pip-version-check"]):
        raise Refusal("pip failed, as it says above. This needs the internet, and a Python that has pip.")


def installer_files() -> dict[str, bytes]:
    """They are all text, to which Git on Windows adds carriage returns."""
    paths = [*HERE.glob("[!.]*.*"), *HERE.glob("signs/[!.]*")]
    return {path.relative_to(HERE).as_posix(): path.read_bytes().replace(b"\r\n", b"\n") for path in paths}


def chosen_files(options: argparse.Namespace, backup: dict[str, bytes]) -> dict[str, bytes]:
    """What first-boot.sh hands to the installer, a word to a line."""
    words, files = ["--offline", "wheels"], {}
    if options.wiring:
        words += ["--wiring", options.wiring]
    if options.panels:
        words += ["--panels", options.panels]
    if options.camera:
        words += ["--camera"]
    if backup:
        words += ["--restore", "backup.zip"]
        files["backup.zip"] = zipped(backup)
    if options.wifi:
        files["wifi"] = b""
    return files | {"options": "".join(f"{word}\n" for word in words).encode()}


def zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(whole := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return whole.getvalue()


def with_i2c(config: str, wiring: str | None, panels: str | None) -> str:
    """Adds the installer's own block, so that the first boot can use the panels and needs no second."""
    if re.search("^# Zonk box", config, re.MULTILINE):
        return config
    if wiring == "none" and panels in (None, "auto", "none"):
        return config
    block = [
        "# Zonk box: the installer rewrites these lines, and keeps only a lower baudrate",
        "[all]",
        "dtparam=i2c_arm=on",
        "dtparam=i2c_arm_baudrate=400000",
        "dtparam=spi=off",
        "core_freq_fixed=1",
        *([] if panels in ("none", "one", "two") else ["dtoverlay=i2c-mux,pca9548"]),
        "# End of Zonk box",
    ]
    return "\n".join([config, *block, ""])


def with_hook(cmdline: str, country: str | None) -> str:
    cmdline = re.sub(r'"systemd\.[^"]*" ', "", cmdline)
    if country:
        others = re.sub(r" ?cfg80211\.ieee80211_regdom=\S*", "", cmdline)
        cmdline = f"cfg80211.ieee80211_regdom={country} {others.lstrip()}"
    return HOOK + cmdline


def write_bundle(bundle: Path, files: dict[str, bytes]) -> None:
    draft = bundle.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        for name, content in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            write(draft / name, content)
        shutil.rmtree(bundle, ignore_errors=True)  # a Mac deletes a file's "._" twin along with it
        draft.rename(bundle)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def read(path: Path) -> str:
    """Latin-1 gives back every byte as it was."""
    return path.read_bytes().decode("latin-1")


def replace(path: Path, text: str) -> None:
    draft = path.with_suffix(".new")
    write(draft, text.encode("latin-1"))
    draft.replace(path)


def write(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def say(step: str) -> None:
    print(f"==> {step}", flush=True)


if __name__ == "__main__":
    main()
