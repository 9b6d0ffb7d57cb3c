#!/bin/bash
# Installs, upgrades or removes the Zonk box on Raspberry Pi OS. Safe to run again.
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
venv=/opt/zonk
settings=/etc/zonk/settings.toml
data=/var/lib/zonk
boot_config=/boot/firmware/config.txt
tray_unit=/etc/systemd/system/zonk-tray.service

declare -A system_files=(
    [zonk.service]=/etc/systemd/system/zonk.service
    [70-zonk.rules]=/etc/udev/rules.d/70-zonk.rules
    [50-zonk-power-off.rules]=/etc/polkit-1/rules.d/50-zonk-power-off.rules
    [sysusers.conf]=/etc/sysusers.d/zonk.conf
    [modules.conf]=/etc/modules-load.d/zonk.conf
    [wrapper.sh]=/usr/local/bin/zonk
)

boot_block='# Zonk box: I2C for the OLED, and no SPI on the pins of the buttons
[all]
dtparam=i2c_arm=on
dtparam=i2c_arm_baudrate=400000
dtparam=spi=off
# End of Zonk box
'

usage() {
    cat <<'END'
Usage: sudo systemd/install.sh [--wiring BUILD] [--camera]
       sudo systemd/install.sh --uninstall

  --wiring BUILD  six-seat (the default) or four-seat, for a new settings file
  --camera        add OpenCV and the camera tray's service; upgrades keep them
  --uninstall     remove the program, and keep the games and the settings
END
}

say() { printf '==> %s\n' "$*"; }
fail() { printf 'install.sh: %s\n' "$*" >&2 && exit 1; }
# False in a chroot, as when an image is being prepared.
booted() { [[ -d /run/systemd/system ]]; }

install_program() {
    local extras=$1
    say "Installing Debian packages"
    apt-get update -qq
    # lgpio has no wheel for Trixie's Python, so the environment borrows the system's.
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
        python3-venv python3-lgpio polkitd

    say "Installing the program in $venv"
    python3 -m venv --system-site-packages "$venv"
    # pip fetches everything before it replaces anything, so a lost connection leaves the old release whole.
    # On Trixie /tmp is in memory, of which a Zero 2 W has little.
    TMPDIR=/var/tmp "$venv/bin/pip" install --quiet --no-cache-dir "$(dirname "$here")$extras"
}

install_system_files() {
    local name
    for name in "${!system_files[@]}"; do
        install -D -m 644 "$here/$name" "${system_files[$name]}"
    done
    chmod 755 "${system_files[wrapper.sh]}"
    systemd-sysusers "${system_files[sysusers.conf]}"
    # The service would make it, but not on a disk that has gone read-only.
    install -d -o zonk -g zonk "$data"
}

install_settings() {
    local wiring=$1
    if [[ ! -e $settings ]]; then
        say "Writing $settings"
        mkdir -p "$(dirname "$settings")"
        sed "s/^wiring = .*/wiring = \"${wiring:-six-seat}\"/" "$here/settings.toml" >"$settings"
    elif [[ -n $wiring ]] && ! grep -qxF "wiring = \"$wiring\"" "$settings"; then
        say "Keeping $settings as it is. To change the build, set wiring = \"$wiring\" there."
    fi
}

# The boot partition has no journal, and a Pi with half a config.txt may not start.
replace_boot_config() {
    printf '%s' "$1" >"$boot_config.new"
    sync "$boot_config.new"
    mv "$boot_config.new" "$boot_config"
}

read_boot_config() { IFS= read -r -d '' config <"$boot_config" || true; }

turn_on_i2c() {
    local config
    read_boot_config
    if [[ $config != *"$boot_block"* ]]; then
        say "Turning on I2C at 400 kHz in $boot_config"
        replace_boot_config "$config"$'\n'"$boot_block"
        needs_reboot=yes
    fi
    if grep -q '^[[:space:]]*dtoverlay=w1-gpio' "$boot_config"; then
        say "1-Wire is on, and takes seat 1's HOLD pin. Remove dtoverlay=w1-gpio from $boot_config."
    fi
}

restore_boot_config() {
    local config
    read_boot_config
    if [[ $config == *$'\n'"$boot_block" ]]; then
        replace_boot_config "${config%$'\n'"$boot_block"}"
    elif [[ $config == *"$boot_block"* ]]; then
        # The lines added since then count on its [all].
        replace_boot_config "${config/"$boot_block"/$'[all]\n'}"
    fi
}

start() {
    systemctl daemon-reload
    udevadm control --reload
    udevadm trigger --settle --subsystem-match=gpio --subsystem-match=i2c-dev
    systemctl restart "$@"
}

install_box() {
    local wiring=$1 camera=$2 units=(zonk.service) needs_reboot=no
    if [[ $camera == yes || -e $tray_unit ]]; then
        install_program "[camera]"
        install -m 644 "$here/zonk-tray.service" "$tray_unit"
        units+=(zonk-tray.service)
    else
        install_program ""
    fi
    install_system_files
    install_settings "$wiring"
    turn_on_i2c
    systemctl enable --quiet "${units[@]}"
    sync

    if [[ $needs_reboot == yes ]] || ! booted; then
        say "Installed. The box starts at the next boot: sudo reboot"
    elif start "${units[@]}"; then
        say "Installed, and the box is running. To check it: sudo zonk doctor"
    else
        fail "installed, but the box did not start. To see why: sudo zonk doctor"
    fi
}

uninstall_box() {
    local unit
    for unit in zonk.service zonk-tray.service; do
        [[ -e /etc/systemd/system/$unit ]] || continue
        if booted; then systemctl stop "$unit"; fi
        systemctl disable --quiet "$unit"
    done
    rm -rf "$venv" "$tray_unit" "${system_files[@]}"
    restore_boot_config
    if booted; then systemctl daemon-reload; fi
    say "Removed. The games in $data, the user who owns them and $(dirname "$settings") are kept."
}

main() {
    local wiring='' camera=no uninstall=no
    while (($#)); do
        case $1 in
            --wiring)
                [[ ${2:-} == six-seat || ${2:-} == four-seat ]] || fail "--wiring is six-seat or four-seat"
                wiring=$2
                shift
                ;;
            --camera) camera=yes ;;
            --uninstall) uninstall=yes ;;
            -h | --help) usage && exit ;;
            *) usage >&2 && fail "there is no option $1" ;;
        esac
        shift
    done
    [[ $uninstall == no || $camera$wiring == no ]] || fail "--uninstall takes no other option"
    ((EUID == 0)) || fail "run it with sudo"
    [[ -f $boot_config ]] || fail "$boot_config is missing: this needs Raspberry Pi OS, Bookworm or later"

    umask 022
    if [[ $uninstall == yes ]]; then uninstall_box; else install_box "$wiring" "$camera"; fi
}

# The tests source this file, to run its steps on files of their own.
if [[ ${BASH_SOURCE[0]} == "$0" ]]; then main "$@"; fi
