"""Best play: the odds of a turn, and the chances of winning."""
