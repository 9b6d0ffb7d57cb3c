"""The game of Zonk, and nothing about boxes."""
