#!/bin/bash
# Runs the real installer in a scratch Debian root: install, again, upgrade, uninstall, and a card's first boot.
#   sudo tests/rehearsals/installer.sh bookworm|trixie ROOT
# Needs debootstrap and a network. ROOT is made if it is not there, and is left for inspection.
set -euo pipefail

# In a mount namespace of its own, nothing stays mounted however it ends.
[[ ${1:-} == --unshared ]] || exec unshare --mount "$0" --unshared "$@"
suite=${2:?bookworm or trixie}
root=$(realpath "${3:?a folder for the scratch root}")
checkout=$(realpath "$(dirname "$0")/../..")

inside() { chroot "$root" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 "$@"; }
installer() { inside /root/zonk/systemd/install.sh "$@"; }
expect() {
    local claim=$1
    shift
    "$@" || { echo "FAILED: $claim" >&2 && exit 1; }
    echo "ok: $claim"
}
fingerprint() { (cd "$root" && find "$@" -type f -printf '%p %U %m ' -exec sha256sum {} \; | sort); }
owners_files() { fingerprint etc/zonk var/lib/zonk; }

[[ -d $root ]] || debootstrap --variant=minbase --include=systemd,systemd-sysv,dbus,udev,ca-certificates "$suite" "$root"
[[ $root != / ]]
mount -t proc proc "$root/proc"
mount -t tmpfs tmpfs "$root/run"
mount --bind -o ro /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/certs/ca-certificates.crt"

# What Raspberry Pi OS has and Debian lacks: a config.txt, and python3-lgpio, here with empty files.
mkdir -p "$root/boot/firmware" "$root"/run/lgpio/{DEBIAN,usr/lib/python3/dist-packages} "$root/root/zonk"
touch "$root"/run/lgpio/usr/lib/python3/dist-packages/{lgpio.py,_lgpio.so}
printf 'dtparam=audio=on\n[cm4]\notg_mode=1\n' | tee "$root/root/config.txt" >"$root/boot/firmware/config.txt"
printf '%s\n' 'Package: python3-lgpio' 'Version: 0' 'Architecture: all' 'Maintainer: none' 'Description: stand-in' \
    >"$root/run/lgpio/DEBIAN/control"
inside sh -c 'dpkg-deb --build /run/lgpio && dpkg --install /run/lgpio.deb'
git -C "$checkout" archive HEAD | tar -x -C "$root/root/zonk"

# cloud-init brings this on Trixie.
inside sh -c 'apt-get update -qq && apt-get install -qq --no-install-recommends python3-jinja2'

installer --wiring four-seat
expect "lgpio is borrowed" inside /opt/zonk/bin/python -Ic 'import lgpio'
expect "Jinja2 is not" inside /opt/zonk/bin/python -Ic 'import jinja2; assert jinja2.__file__.startswith("/opt")'
expect "the service is enabled" inside systemctl is-enabled --quiet zonk
expect "systemd accepts the installed unit" inside systemd-analyze verify --recursive-errors=no zonk.service
expect "the build is in the settings" grep -qx 'wiring = "four-seat"' "$root/etc/zonk/settings.toml"
expect "the command finds the games" inside zonk games

first=$(fingerprint etc/{zonk,systemd,udev,polkit-1,group,passwd} boot)
installer --wiring four-seat
expect "a second run changes nothing" [ "$first" = "$(fingerprint etc/{zonk,systemd,udev,polkit-1,group,passwd} boot)" ]

echo 'sound = "off"' >>"$root/etc/zonk/settings.toml"
inside runuser -u zonk -- sh -c 'head -c 4096 /dev/urandom >/var/lib/zonk/zonk.db'
kept=$(owners_files)
echo 'UPGRADED = True' >>"$root/root/zonk/appliance/__init__.py"
installer
expect "an upgrade brings the new code" inside /opt/zonk/bin/python -Ic 'from appliance import UPGRADED'
expect "an upgrade keeps the games and settings" [ "$kept" = "$(owners_files)" ]

games=$(fingerprint var/lib/zonk)
installer --camera
expect "--camera brings OpenCV" inside /opt/zonk/bin/python -Ic 'import cv2'
expect "--camera enables the tray" inside systemctl is-enabled --quiet zonk-tray
expect "--camera keeps the games" [ "$games" = "$(fingerprint var/lib/zonk)" ]
expect "--camera names the tray, and keeps the other settings" inside /opt/zonk/bin/python -Ic '
import tomllib
settings = tomllib.load(open("/etc/zonk/settings.toml", "rb"))
assert settings["tray"]["port"] and settings["sound"] == "off"'
kept=$(owners_files)

installer --uninstall
installer --uninstall
expect "uninstalling keeps the games and settings" [ "$kept" = "$(owners_files)" ]
expect "uninstalling restores config.txt" cmp "$root/root/config.txt" "$root/boot/firmware/config.txt"
expect "uninstalling leaves nothing else" [ "$(cd "$root" && find etc opt usr -name '*zonk*')" = etc/zonk ]

touch "$root"/boot/firmware/{kernel8.img,initramfs8}
printf quiet >"$root/boot/firmware/cmdline.txt"
rm -r "$root"/etc/zonk "$root"/var/lib/zonk*
python3 "$checkout/systemd/card.py" "$root/boot/firmware" --processor="$(uname -m)" --wiring four-seat --camera >/dev/null
unshare --net chroot "$root" env -i PATH=/usr/sbin:/usr/bin bash /boot/firmware/zonk-install/first-boot.sh
expect "a card installs with no network" grep -q '^Zonk is installed' "$root/boot/firmware/zonk-install.txt"
expect "it has chosen this Python's wheels" inside /opt/zonk/bin/python -Ic 'import appliance.commands.run, cv2'
expect "its words have left cmdline.txt" [ "$(<"$root/boot/firmware/cmdline.txt")" = quiet ]
