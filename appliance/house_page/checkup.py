"""The doctor's findings, for the Box tab."""

import asyncio
import sys
import time
from contextlib import suppress

import msgspec

from appliance.config.folders import Folders

FRESH_FOR = 15  # seconds, so that no phone can keep the doctor busy
PATIENCE = 90


class Checkup:
    """One at a time, in a process of its own: the doctor changes directory, and loads its own lgpio."""

    def __init__(self, folders: Folders) -> None:
        self._command = ["nice", "-n", "19", sys.executable, "-P", "-m", "appliance", "doctor", "--json"]
        self._command += ["--data-dir", str(folders.data)]
        self._command += ["--settings", str(folders.named_settings)] if folders.named_settings else []
        self._latest: asyncio.Task[object] | None = None
        self._ended_at = 0.0

    def latest(self) -> asyncio.Task[object]:
        """It ends with a list of findings, or with the reason why there are none."""
        if not self._latest or (self._latest.done() and time.monotonic() > self._ended_at + FRESH_FOR):
            self._latest = asyncio.create_task(self._examine())
        return self._latest

    async def _examine(self) -> object:
        try:
            async with asyncio.timeout(PATIENCE):
                return msgspec.json.decode(await self._run_the_doctor())
        except TimeoutError:
            return "The checks took too long, and were stopped."
        except (OSError, msgspec.DecodeError):
            return "The checks could not be run."
        finally:
            self._ended_at = time.monotonic()

    async def _run_the_doctor(self) -> bytes:
        doctor = await asyncio.create_subprocess_exec(
            *self._command, stdin=asyncio.subprocess.DEVNULL, stdout=asyncio.subprocess.PIPE
        )
        try:
            return (await doctor.communicate())[0]
        finally:
            with suppress(ProcessLookupError):
                doctor.kill()
            await doctor.wait()
