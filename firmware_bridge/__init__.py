"""The dice tray, and nothing about Zonk."""
