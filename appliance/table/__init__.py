"""What the buttons mean and what the box shows, with no clock, thread or device."""
