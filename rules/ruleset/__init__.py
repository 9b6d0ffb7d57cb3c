"""Everything that a rule file can say, and how each rule is worded. A key left out means no such rule."""

from typing import Annotated

from msgspec import Meta

from rules.record import Record
from rules.ruleset.banking import Banking, Penalty
from rules.ruleset.describing import MOST_DICE, MOST_POINTS, SOME_DICE, Key, Phrase, Word, counted
from rules.ruleset.ending import Ending, Finish, InstantWin, Overshoot
from rules.ruleset.fouls import MOST_FOULS, Foul, label_of
from rules.ruleset.hits import Award, Hits, Takers
from rules.ruleset.scoring import Scoring
from rules.ruleset.start import Direction, Naming, OpeningRoll, Order, Start

__all__ = [
    "MOST_DICE",
    "MOST_FOULS",
    "MOST_POINTS",
    "Award",
    "Banking",
    "Direction",
    "Ending",
    "Finish",
    "Foul",
    "Hits",
    "InstantWin",
    "Naming",
    "OpeningRoll",
    "Order",
    "Overshoot",
    "RuleSet",
    "Scoring",
    "Takers",
    "label_of",
]


class RuleSet(Record, frozen=True):
    name: Phrase
    dice: Annotated[int, Meta(ge=1, le=MOST_DICE), Key("Number of dice", choices=SOME_DICE)] = MOST_DICE
    scoring: Scoring = Scoring()
    banking: Banking = Banking()
    start: Start = Start()
    hits: Hits = Hits()
    fouls: Annotated[tuple[Foul, ...], Meta(max_length=MOST_FOULS)] = ()
    ending: Ending = Ending()
    penalty: Penalty = Penalty()
    bust: Annotated[
        Word,
        Key(
            "What you call a throw with no score", "Such as Zonk, Farkle or Bust.", if_blank=lambda _: "Zonk"
        ),
    ] = "Zonk"

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise ValueError("name is empty; leave it out to use the file's name")
        if not self.bust.strip():
            raise ValueError("bust is empty; the usual word is Zonk")

    def busts(self, count: int) -> str:
        """What the house calls so many Zonks."""
        return counted(self.bust, count)

    def foul(self, name: str) -> Foul | None:
        return next((foul for foul in self.fouls if foul.name == name), None)
