"""The real parts of the box: pins, panel, systemd and power."""
