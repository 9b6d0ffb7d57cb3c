"""Letting go of an output pin without leaving it to float."""

from contextlib import ExitStack
from typing import Literal

from gpiozero import OutputDevice

Pull = Literal["up", "down"]


def claim_output(output: OutputDevice, claimed: ExitStack, rests: Pull = "down") -> OutputDevice:
    claimed.callback(_release, output, rests)
    return output


def _release(output: OutputDevice, rests: Pull) -> None:
    # gpiozero closes a pin with no pull at all, and noise on a floating latch would light the lamps.
    output.pin.function = "input"
    output.pin.pull = rests
    output.close()
