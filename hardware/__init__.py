"""The files that a builder works from, and the programs that make them."""
