"""Makes the camera tray's two networks, from dice that it renders. No photograph goes into them."""
