"""Scenes that one seat opens over the game, and that close when left alone."""
