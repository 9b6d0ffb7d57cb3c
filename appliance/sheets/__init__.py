"""The scoresheet for people to read: in a terminal, a spreadsheet, a page, and live on a phone."""
