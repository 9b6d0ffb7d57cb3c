"""The box without its hardware: mock pins and a virtual panel, behind a web page."""
