"""The camera tray: a webcam above felt. Only this package needs OpenCV."""
