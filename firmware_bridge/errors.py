"""The tray's errors: things that its owner can put right."""


class TrayError(Exception):
    """Carries a sentence for a terminal, and a `why` for the protocol and the box's small screen."""

    def __init__(self, why: str, message: str) -> None:
        super().__init__(message)
        self.why = why


class NoDice(TrayError):
    def __init__(self, smallest: int) -> None:
        super().__init__("no-dice", f"no dice were found. They must be sharp, and {smallest} pixels wide")


class TooDark(TrayError):
    def __init__(self) -> None:
        super().__init__("too-dark", "the picture is too dark: light the tray, and uncover the lens")
