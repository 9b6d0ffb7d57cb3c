"""`fouls`: what the table may call, and what it costs."""

import re
from typing import Annotated

from rules.record import Record
from rules.ruleset.describing import Key, Phrase, Reading, counted

MOST_FOULS = 12
LONGEST_FOUL_NAME = 20


def label_of(mark: str) -> str:
    """How the name of a foul, or any other mark of a lost turn, is written for players."""
    return mark.replace("-", " ").capitalize()


def is_foul_name(name: str) -> bool:
    return len(name) <= LONGEST_FOUL_NAME and bool(re.fullmatch("[a-z][a-z-]*", name))


class Foul(Record, frozen=True):
    name: Annotated[str, Key("What you call the foul", "Such as Off the table.")]
    means: Annotated[Phrase, Key("What the player did")] = ""
    is_zonk: Annotated[bool, Key("It counts as a turn with no score", "Either way, the turn is lost.")] = (
        False
    )
    any_time: Annotated[bool, Key("It can be called out of turn", "It then costs their next turn.")] = False

    def __post_init__(self) -> None:
        if not is_foul_name(self.name):
            limit = f"up to {LONGEST_FOUL_NAME} small letters and hyphens"
            raise ValueError(f"a foul's name is {limit}, not {self.name[:30]!r}")

    @property
    def label(self) -> str:
        return label_of(self.name)

    def reading(self, bust: str) -> Reading:
        cost = f"Counts as {counted(bust, 1)}." if self.is_zonk else "Turn lost."
        more = [f"That is no {bust}."] * (not self.is_zonk) + [
            "Out of turn, it costs the next."
        ] * self.any_time
        return Reading(self.label, f"{self.means.rstrip('.') or 'A foul'}. {cost}", " ".join(more))
