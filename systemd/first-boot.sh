#!/bin/bash
# Runs the installer from the boot partition, as card.py has asked in cmdline.txt.
# After a power cut it runs again. Once it has an outcome, good or bad, it reports that and never runs again.
set -euo pipefail

bundle=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
card=$(dirname "$bundle")
program=/opt/zonk
log=/run/zonk-install.log
kernel_words=/proc/cmdline
login_console=/dev/tty1
seconds_to_read=20

# With the box stopped, since they share the panels. A sign that cannot be shown stops nothing.
show() {
    local sign=$1 words=$2
    echo "$words"
    systemctl stop zonk.service 2>/dev/null || true
    modprobe i2c-dev || true
    udevadm settle --timeout=20 || true # this early, the bus, the pods' switch and the display may have no driver yet
    python3 -I "$bundle/sign.py" "$bundle/signs/$sign.pbm" "$words" || true
}

# To whichever release is there. With none, the sign stays.
hand_over() {
    [[ -e $program ]] || return 0
    printf '\e[12;1]' >$login_console || true # brings it to the front, for F12
    systemctl start --no-block zonk.service || true
}

# cmdline.txt has the country already. NetworkManager unblocks the radio, and remembers.
turn_on_wifi() {
    { systemctl start NetworkManager.service && nmcli radio wifi on; } || echo "Wi-Fi could not be turned on."
}

run_installer() {
    local options
    if [[ -e $bundle/wifi ]]; then turn_on_wifi; fi
    mapfile -t options <"$bundle/options" && env -C "$bundle" bash ./install.sh "${options[@]}"
}

report() {
    { printf '%s\n' "$@" '' 'The installer said:' && cat "$log"; } >"$bundle.txt" && sync "$bundle.txt"
}

report_failure() {
    local earlier=$1 cause kept=()
    cause=$(sed -n 's/^install\.sh: //p' "$log")
    [[ ! $earlier || $(realpath $program) != "$earlier" ]] ||
        kept=("The box still has its earlier release, and all its games.")
    report "Zonk could not be installed: ${cause:-the installer stopped, for the reason at the end of this file.}" \
        "${kept[@]}" "To try again, run card.py on this card once more. It has forgotten its options, so give them anew."
}

# In place, and padded to its old length at first. FAT has no journal, and a cut during a rename can empty the file.
remove_hook() {
    local file=$card/cmdline.txt LC_ALL=C line
    line=$(sed -E 's/"systemd\.[^"]*" //g' "$file")
    printf '%-*s' "$(stat -c %s "$file")" "$line" | dd of="$file" bs=4096 conv=notrunc,fsync status=none
    truncate --size=${#line} "$file"
    sync "$file"
}

# Imager's settings must not be cut short. Those that have not begun wait for the next boot.
restart_the_pi() {
    while [[ $(systemctl list-jobs --no-legend cloud-config.service rpi-preseed.service) ]]; do sleep 1; done
    systemctl reboot
}

main() {
    local earlier config
    show installing "Installing Zonk. This takes a few minutes."
    # Imager's firstrun.sh has the rest of this boot to itself, and then restarts the Pi.
    [[ $(<"$kernel_words") != *kernel-command-line.target* ]] || exit 0

    trap hand_over EXIT
    earlier=$(realpath --quiet --canonicalize-existing $program) || true
    config=$(<"$card/config.txt")
    if run_installer 2>&1 | tee "$log"; then
        report "Zonk is installed." || true
        remove_hook
    else
        report_failure "$earlier" || true
        remove_hook
        show failed "Zonk could not be installed. Put the card in a computer, and read ${bundle##*/}.txt."
        sleep $seconds_to_read
    fi
    rm -rf "$bundle"
    sync
    if [[ $(<"$card/config.txt") != "$config" ]]; then restart_the_pi; fi
}

# The tests source this file, to run its steps on a card of their own.
if [[ ${BASH_SOURCE[0]} == "$0" ]]; then main; fi
