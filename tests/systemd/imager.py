"""What Raspberry Pi Imager and a new card's own first boot do to cmdline.txt."""

FIRSTRUN_WORDS = (
    "systemd.run=/boot/firmware/firstrun.sh systemd.run_success_action=reboot "
    "systemd.unit=kernel-command-line.target"
)
BOOKWORM_INIT = "init=/usr/lib/raspberrypi-sys-mods/firstboot"

# For sed. firstrun.sh ends with the first, or with the second once the Pi has moved it to /boot/firmware.
CUT_FIRSTRUN, DROP_FIRSTRUN, MOVE_FIRSTRUN = (
    r"s| systemd.run.*||g",
    r"s| systemd\.[^ ]*||g",
    r"s|/boot/|/boot/firmware/|g",
)
SET_COUNTRY = r"s|\s*cfg80211.ieee80211_regdom=\S*||; s|$| cfg80211.ieee80211_regdom=NZ|"  # raspi-config
GROWN = f"s| resize||g; s| {BOOKWORM_INIT}||; s| quiet||g; s|067e19d7|5a4f4e4b|"

REMOVE_FIRSTRUN = f"rm firstrun.sh\nsed -i '{CUT_FIRSTRUN}; {DROP_FIRSTRUN}; {MOVE_FIRSTRUN}' cmdline.txt\n"
