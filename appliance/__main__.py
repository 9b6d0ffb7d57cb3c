"""`python -m appliance` is the `zonk` command."""

from appliance.cli import zonk

if __name__ == "__main__":
    zonk(prog_name="zonk")
