"""The box: buttons in; screen, lamps and buzzer out. Other programs use it through `zonk` and its pages."""

__version__ = "2.1.0"
