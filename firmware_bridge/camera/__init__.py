"""The camera tray: a webcam above felt, read with OpenCV."""

from pathlib import Path

__path__.append(str(Path(__file__).with_name("_retired")))  # Release 1.0's `pips` and `faces` still import.
