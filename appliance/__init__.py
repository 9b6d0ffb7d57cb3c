"""The box: buttons in; screen, lamps and buzzer out."""
