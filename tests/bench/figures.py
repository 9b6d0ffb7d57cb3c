"""What a benchmark found, and the scratch folders that it works in."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp


@dataclass(frozen=True)
class Figure:
    key: str  # in bench.json
    title: str
    value: float
    unit: str = ""
    most: float | None = None  # the target, if there is one
    detail: str = ""

    @property
    def met(self):
        return None if self.most is None else self.value <= self.most


def new_folder(scratch):
    return Path(mkdtemp(dir=scratch))
