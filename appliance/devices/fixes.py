"""The wording of fixes that installing makes. The card comes first, since most owners have no terminal."""

import os
import pwd

SERVICE_USER = "zonk"


def install_again(options: str = "") -> str:
    given = f" with {options}" if options else " again"
    command = f"sudo systemd/install.sh {options}".strip()
    return f"Put the card in your computer, and run card.py{given}. Over SSH, run `{command}` and reboot."


def how_to_join(group: str) -> str:
    """Names the user outright: under the installed `sudo zonk`, $USER would be the wrong one."""
    if (user := pwd.getpwuid(os.geteuid()).pw_name) == SERVICE_USER:
        return install_again()
    return f"Run `sudo adduser {user} {group}`, then log in again or reboot."
