#!/bin/bash
# Installs, upgrades or removes the Zonk box on Raspberry Pi OS or, with no wires, on any Debian. Safe to run again.
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
project=$(dirname "$here")
settings=/etc/zonk/settings.toml
data=/var/lib/zonk
tray_data=/var/lib/zonk-tray
boot_config=/boot/firmware/config.txt
tray_unit=/etc/systemd/system/zonk-tray.service
# shellcheck source=releases.sh
source "$here/releases.sh"

declare -A system_files=(
    [zonk.service]=/etc/systemd/system/zonk.service
    [zonk-hotspot.socket]=/etc/systemd/system/zonk-hotspot.socket
    [zonk-hotspot@.service]=/etc/systemd/system/zonk-hotspot@.service
    [hotspot.sh]=/usr/local/lib/zonk-hotspot.sh
    [70-zonk.rules]=/etc/udev/rules.d/70-zonk.rules
    [50-zonk-power-off.rules]=/etc/polkit-1/rules.d/50-zonk-power-off.rules
    [sysusers.conf]=/etc/sysusers.d/zonk.conf
    [modules.conf]=/etc/modules-load.d/zonk.conf
    [wrapper.sh]=/usr/local/bin/zonk
    [halted.sh]=/usr/lib/systemd/system-shutdown/zonk
)

# Every release's block of config.txt opens and closes with these words.
block_start='# Zonk box'
block_end='# End of Zonk box'
full_speed=400000

usage() {
    cat <<'END'
Usage: sudo systemd/install.sh [--wiring BUILD] [--panels PANELS] [--camera] [--restore BACKUP] [--offline WHEELS]
       sudo systemd/install.sh --uninstall

  --wiring BUILD    six-seat (the default), four-seat, or none for USB buttons alone
  --panels PANELS   auto (the default: those that answer), none, one, two or each-seat
  --camera          add OpenCV and the camera tray's service; upgrades keep them
  --restore BACKUP  give a box that has no games those of a backup, and its settings
  --offline WHEELS  use no network, but the folder of wheels that card.py makes
  --uninstall       remove the program, and keep the games and the settings

--wiring and --panels also change settings that are already there.
END
}

say() { printf '==> %s\n' "$*"; }
fail() { printf 'install.sh: %s\n' "$*" >&2 && exit 1; }
# False in a chroot, as when an image is being prepared.
booted() { [[ -d /run/systemd/system ]]; }

# Not uname, which says aarch64 under a 32-bit system on a Pi 4 or 5.
refuse_32_bits() {
    local architecture
    architecture=$(dpkg --print-architecture)
    [[ $architecture == *64 ]] || fail "this system is 32-bit ($architecture), and msgspec and Pillow," \
        "which the box needs, have no packages for that. Write Raspberry Pi OS Lite (64-bit) to the card."
}

install_packages() {
    local wiring=$1 wheels=$2 packages=(python3-venv polkitd) package
    [[ $wiring == none ]] || packages+=(python3-lgpio)
    if [[ $wheels ]]; then
        for package in "${packages[@]}"; do
            [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package") == installed ]] ||
                fail "this system lacks the package $package, which Raspberry Pi OS Lite has."
        done
    else
        say "Installing Debian packages"
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${packages[@]}"
    fi
}

add_user() {
    systemd-sysusers "$here/sysusers.conf"
    # The service would make it, but not on a disk that has gone read-only.
    install -d -o zonk -g zonk "$data"
}

install_system_files() {
    local name
    say "Installing the service"
    for name in "${!system_files[@]}"; do
        install -D -m 644 "$here/$name" "${system_files[$name]}"
    done
    chmod 755 "${system_files[wrapper.sh]}" "${system_files[halted.sh]}"
}

is_set() { grep -qsiE "^[[:space:]]*[\"']?$1[\"']?[[:space:]]*=[[:space:]]*[\"']$2[\"']" "$settings"; }

# Before anything is installed. The pins that a builder has listed are not ours to replace.
refuse_to_replace_own_wiring() {
    [[ -z $1 ]] || ! grep -qsiE "^\s*(\[+\s*[\"']?wiring\b|[\"']?wiring[\"']?\s*(\.|=\s*\{))" "$settings" ||
        fail "$settings lists your own pins. Remove its wiring to use --wiring $1, or leave that option out."
}

# In place of the key's line or its example, or else at the top, which is outside every [section].
set_key() {
    local key=$1 value=$2 line='' lines=() place='' number
    if [[ -z $value ]] || is_set "$key" "$value"; then return; fi
    say "Setting $key = \"$value\" in $settings"
    mapfile -t lines < <(LC_ALL=C sed '1s/^\xef\xbb\xbf//' "$settings")
    for number in "${!lines[@]}"; do
        line=${lines[number],,}
        [[ ! $line =~ ^[[:space:]]*\[ ]] || break
        if [[ $line =~ ^[[:space:]]*[\"\']?${key}[\"\']?[[:space:]]*= || (-z $place && $line == "#$key ="*) ]]; then
            place=$number
        fi
    done
    [[ -n $place ]] || lines=('' "${lines[@]}")
    lines[${place:-0}]="$key = \"$value\""
    cp --preserve "$settings" "$settings.new"
    printf '%s\n' "${lines[@]}" >"$settings.new"
    sync "$settings.new"
    mv "$settings.new" "$settings"
}

install_settings() {
    if [[ ! -e $settings ]]; then
        say "Writing $settings"
        install -D -m 644 "$here/settings.toml" "$settings.new"
        sync "$settings.new"
        mv "$settings.new" "$settings"
    fi
    set_key wiring "$1"
    set_key panels "$2"
}

# The tray's service may not write beside the settings, so its calibration lives behind a link.
link_calibration() {
    local link=${settings%/*}/tray.json
    [[ ! -L $link ]] || return 0
    if [[ -e $link ]]; then mv "$link" "$tray_data/tray.json"; fi
    ln -s "$tray_data/tray.json" "$link"
}

# At the end, where the section takes in none of the owner's keys. A tray that the owner has named stays.
name_the_tray() {
    grep -qE '^[[:space:]]*\[?[[:space:]]*tray' "$settings" ||
        printf '\n%s\n%s\n' '[tray]' 'port = "/run/zonk-tray/tray"' >>"$settings"
}

# The boot partition has no journal, and a Pi with half a config.txt may not start.
replace_boot_config() {
    printf '%s' "$1" >"$boot_config.new"
    sync "$boot_config.new"
    mv "$boot_config.new" "$boot_config"
}

# Sets `config` to the file, `ours` to the lines of our block, and `before` and `after` to the rest.
# Release 1.0 added a second block when its first had been edited. All but the last leave only their [all].
read_boot_config() {
    local line unclosed=''
    config='' before='' ours='' after=''
    while IFS= read -r line && line+=$'\n' || [[ -n $line ]]; do
        config+=$line
        if [[ $line == "$block_start"* ]]; then
            after+=$unclosed unclosed=$line
        elif [[ -z $unclosed ]]; then
            after+=$line
        elif [[ $line == "$block_end"* ]]; then
            before+=${ours:+$'[all]\n'}$after ours+=$unclosed after='' unclosed=''
        else
            unclosed+=$line
        fi
    done <"$boot_config"
    after+=$unclosed
}

boot_block() {
    local speed=$1
    echo "$block_start: the installer rewrites these lines, and keeps only a lower baudrate"
    printf '%s\n' '[all]' dtparam=i2c_arm=on "dtparam=i2c_arm_baudrate=$speed" dtparam=spi=off
    # The I2C clock is divided from the core clock, which would fall while the Pi is idle.
    echo core_freq_fixed=1
    # With no switch there, its driver only says so in the kernel's log.
    is_set panels '(none|one|two)' || echo dtoverlay=i2c-mux,pca9548
    echo "$block_end"
}

lowest_speed() {
    { echo $full_speed && sed -nE 's/^\s*dtparam=i2c_arm_baudrate=([1-9][0-9]*).*/\1/p'; } | sort -n | sed -n 1p
}

# What the builder has added to our block.
builders_lines() {
    grep -vE "^($block_start|$block_end)|^\s*($|\[all\]|dtparam=(i2c_arm(_baudrate)?|spi)=|core_freq_fixed=)" |
        grep -vE '^dtoverlay=i2c-mux,pca9548\s*$' || true
}

turn_on_i2c() {
    local config before ours after speed added wanted
    read_boot_config
    [[ -n $ours ]] || before=$config$'\n' after=''
    speed=$(lowest_speed <<<"$ours")
    added=$(builders_lines <<<"$ours")
    wanted=$before$(boot_block "$speed")$'\n'${added:+$added$'\n'}$after
    if [[ $config != "$wanted" ]]; then
        say "Setting up I2C at $((speed / 1000)) kHz in $boot_config"
        replace_boot_config "$wanted"
        needs_reboot=yes
    fi
    if grep -q '^[[:space:]]*dtoverlay=w1-gpio' "$boot_config"; then
        say "1-Wire is on, and takes seat 1's HOLD pin. Remove dtoverlay=w1-gpio from $boot_config."
    fi
}

restore_boot_config() {
    local config before ours after
    [[ -f $boot_config ]] || return 0
    read_boot_config
    if [[ -n $ours && -n $after ]]; then
        # The lines added since then count on its [all].
        replace_boot_config "$before"$'[all]\n'"$after"
    elif [[ -n $ours ]]; then
        replace_boot_config "${before%$'\n'}"
    fi
}

# For buttons, or for an OLED that a box with no other wires has asked for.
uses_the_header() {
    local wiring=$1 panels=$2 oleds='(one|two|each-seat)'
    [[ $wiring != none || $panels =~ ^$oleds$ ]] || { [[ -z $panels ]] && is_set panels "$oleds"; }
}

start() {
    say "Starting the box"
    systemctl daemon-reload
    udevadm control --reload
    udevadm trigger --settle --subsystem-match=gpio --subsystem-match=i2c-dev --subsystem-match=input
    systemctl restart "$@"
}

stop_the_box() {
    if systemctl is-active --quiet zonk.service; then was_playing=yes; fi
    systemctl stop zonk.service 2>/dev/null || true # a new card has none
}

# However the installer ends.
clear_up() {
    local status=$?
    end_trial
    if ((status)) && [[ ${was_playing:-} ]]; then systemctl start --no-block zonk.service; fi
    remove_unused_releases
}

try_on_a_copy() {
    local release=$1 wiring=$2 panels=$3
    say "Trying the new release on a copy of the games"
    mkdir -p "${settings%/*}"
    copy_for_trial "$data" "${settings%/*}"
    settings=$trial/settings/settings.toml install_settings "$wiring" "$panels" >/dev/null
    try_release "$release" "$here/zonk.service"
    [[ ! -e $tray_unit ]] || "$release/bin/python" -Ic 'import firmware_bridge.camera.commands' ||
        fail "the new release cannot run the camera tray, so nothing was changed."
}

# A box mends a damaged database from its spare, which may be newer than any backup.
has_games() {
    local release=$1
    [[ -e $data/zonk.db ]] || return 1
    (($(count_games "$release" "$data"))) ||
        { [[ -e $data/zonk.db.spare ]] && ! "$release/bin/zonk" games --data-dir "$data" &>/dev/null; }
}

# An upgrade is often the first installation's command, given again.
restore() {
    local release=$1 backup=$2 said
    if has_games "$release"; then
        say "Keeping the games that this box has, so the backup is not restored"
        return
    fi
    say "Restoring the backup"
    said=$("$release/bin/zonk" restore --settings "$settings" --data-dir "$data" "$backup" 2>&1) ||
        fail "the backup could not be restored. ${said#Error: }"
    echo "$said"
}

install_tray() {
    install -m 644 "$here/zonk-tray.service" "$tray_unit"
    install -d -o zonk -g zonk "$tray_data"
    link_calibration
}

install_box() {
    local wiring=$1 panels=$2 camera=$3 backup=${4:-} wheels=${5:-}
    local units=(zonk.service) needs_reboot=no extras='' release
    refuse_32_bits
    refuse_to_replace_own_wiring "$wiring"
    if [[ -z $wiring ]] && is_set wiring none; then wiring=none; fi
    if uses_the_header "$wiring" "$panels" && [[ ! -f $boot_config ]]; then
        fail "$boot_config is missing: wires need Raspberry Pi OS, Bookworm or later. For USB buttons, add --wiring none"
    fi
    if [[ $camera == yes || -e $tray_unit ]]; then extras='[camera]' units+=(zonk-tray.service); fi
    install_packages "$wiring" "$wheels"

    trap clear_up EXIT
    release=$(folder_for "$wheels" "$extras")
    build_release "$release" "${wheels:-$project}" "$extras"
    [[ $wiring == none ]] || borrow_lgpio "$release"
    add_user
    if booted; then
        stop_the_box
        if [[ -e $program && ! $program -ef $release ]]; then try_on_a_copy "$release" "$wiring" "$panels"; fi
    fi

    if [[ $backup ]]; then
        restore "$release" "$backup"
        refuse_to_replace_own_wiring "$wiring"
    fi
    install_system_files
    install_settings "$wiring" "$panels"
    if [[ $extras ]]; then install_tray; fi
    if [[ $camera == yes ]]; then name_the_tray; fi
    if uses_the_header "$wiring" "$panels"; then turn_on_i2c; fi
    systemctl enable --quiet "${units[@]}"
    say "Switching to the new release"
    switch_to "$release"

    if [[ $needs_reboot == yes ]] || ! booted; then
        say "Installed. The box starts at the next boot: sudo reboot"
    elif start "${units[@]}"; then
        say "Installed, and the box is running. To check it: sudo zonk doctor"
        say "A keyboard on this machine now plays. F12 hands it back, and takes it again."
    else
        "${system_files[wrapper.sh]}" doctor || true
        fail "the box did not start. The installer has checked it, and marked each fault with FAIL."
    fi
}

uninstall_box() {
    local unit
    for unit in zonk.service zonk-tray.service; do
        [[ -e /etc/systemd/system/$unit ]] || continue
        if booted; then systemctl stop "$unit"; fi
        systemctl disable --quiet "$unit"
    done
    rm -rf "$program" "$releases" "$tray_unit" "${system_files[@]}"
    restore_boot_config
    if booted; then systemctl daemon-reload; fi
    say "Removed. The games in $data, the user who owns them and $(dirname "$settings") are kept."
}

main() {
    local wiring='' panels='' camera=no backup='' wheels='' uninstall=no
    while (($#)); do
        case $1 in
            --wiring)
                [[ ${2:-} =~ ^(six-seat|four-seat|none)$ ]] || fail "--wiring is six-seat, four-seat or none"
                wiring=$2
                shift
                ;;
            --panels)
                [[ ${2:-} =~ ^(auto|none|one|two|each-seat)$ ]] ||
                    fail "--panels is auto, none, one, two or each-seat"
                panels=$2
                shift
                ;;
            --restore)
                [[ -f ${2:-} ]] || fail "--restore needs the file of a backup"
                backup=$2
                shift
                ;;
            --offline)
                [[ -d ${2:-} ]] || fail "--offline needs a folder of wheels"
                wheels=$2
                shift
                ;;
            --camera) camera=yes ;;
            --uninstall) uninstall=yes ;;
            -h | --help) usage && exit ;;
            *) usage >&2 && fail "there is no option $1" ;;
        esac
        shift
    done
    [[ $uninstall == no || $camera$wiring$panels$backup$wheels == no ]] || fail "--uninstall takes no other option"
    ((EUID == 0)) || fail "run it with sudo"

    umask 022
    if [[ $uninstall == yes ]]; then
        uninstall_box
    else
        install_box "$wiring" "$panels" "$camera" "$backup" "$wheels"
    fi
}

# The tests source this file, to run its steps on files of their own.
if [[ ${BASH_SOURCE[0]} == "$0" ]]; then main "$@"; fi
