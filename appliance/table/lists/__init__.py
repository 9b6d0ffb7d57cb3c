"""The lists that a long press opens."""
