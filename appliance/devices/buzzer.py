"""The passive piezo: a square wave, or silence."""

from contextlib import ExitStack

from gpiozero import Factory, PWMOutputDevice

from appliance.devices.output import claim_output

LOWEST_HERTZ, HIGHEST_HERTZ = 110, 7040


class Buzzer:
    """After a silence lgpio may take 20 ms to notice a note, so a shorter one can go unheard."""

    def __init__(self, factory: Factory, pin: int, claimed: ExitStack) -> None:
        self._piezo = claim_output(PWMOutputDevice(pin, frequency=None, pin_factory=factory), claimed)
        self._hertz: float | None = None
        claimed.callback(self.sound, None)

    def sound(self, hertz: float | None) -> None:
        if hertz == self._hertz:
            return
        if hertz is not None and not LOWEST_HERTZ <= hertz <= HIGHEST_HERTZ:
            raise ValueError(f"{hertz} Hz is outside the buzzer's {LOWEST_HERTZ} to {HIGHEST_HERTZ} Hz")
        # lgpio times the wave in software. At no duty it still wakes for every cycle, so silence stops
        # the wave; and stopping leaves the pin at either level, so the value is written afterwards.
        self._piezo.frequency = hertz
        self._piezo.value = 0 if hertz is None else 0.5
        self._hertz = hertz
