"""`[hits]`: what earns them, and what they are called."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules.record import Record
from rules.ruleset.describing import ANY, MOST_POINTS, Key, Points, Reading, Row, Word, counted

_MOST_HITS = 10
_MAGIC_ON_A_PAGE = 4


class Takers(StrEnum):
    PLAYER = "player"
    EVERYONE = "everyone"
    OTHERS = "others"


_TAKERS = {Takers.PLAYER: "That player", Takers.EVERYONE: "Everyone", Takers.OTHERS: "Everyone else"}
_COUNTS = {count: str(count or "None") for count in range(_MOST_HITS + 1)}
_ON, _EARNED = {"enabled": ANY}, {"count": ANY}

Count = Annotated[int, Meta(ge=0, le=_MOST_HITS)]


class Award(Record, frozen=True):
    count: Annotated[Count, Key("Hits for {}", choices=_COUNTS)] = 0
    to: Annotated[Takers, Key("Who gets those for {}", choices=_TAKERS, when=_EARNED)] = Takers.PLAYER


class MarkerAward(Award, frozen=True):
    count: Annotated[Count, Key("Hits for {}", choices=_COUNTS, usual=1)] = (
        0  # so that turning hits on gives some
    )
    every: Annotated[
        int,
        Meta(ge=100, le=MOST_POINTS),
        Key("A milestone comes every", "Points on your total.", when=_EARNED),
    ] = 1000


class HalfwayAward(Award, frozen=True):
    at: Annotated[
        Points,
        Key(
            "Halfway is at",
            "Only the first player to get there counts. Left empty, it follows the score that you play to.",
            when=_EARNED,
            if_blank=lambda keys: keys["ending"]["target"] // 2,
        ),
    ] = 5000


class MagicAward(Award, frozen=True):
    totals: Annotated[
        tuple[Points, ...],
        Meta(max_length=100),
        Key("The magic numbers", "Totals to land on exactly, with spaces between them.", when=_EARNED),
    ] = ()


class ZonksAward(Award, frozen=True):
    every: Annotated[int, Meta(ge=1, le=100), Key("How many such turns it takes", when=_EARNED)] = 3
    in_a_row: Annotated[bool, Key("They must be in a row", when=_EARNED)] = True


class Hits(Record, frozen=True):
    enabled: Annotated[
        bool, Key("Play with hits", "Your points earn them. A hit can be anything, such as a sip or a sweet.")
    ] = True
    name: Annotated[Word, Key("What you call a hit", when=_ON, if_blank=lambda _: "hit")] = "hit"
    plural: Annotated[Word, Key("What you call two hits", "Only if adding an s will not do.", when=_ON)] = ""
    entering: Annotated[Award, Key("getting in", when=_ON)] = Award()
    marker: Annotated[MarkerAward, Key("each milestone", when=_ON)] = MarkerAward()
    halfway: Annotated[HalfwayAward, Key("reaching halfway", when=_ON)] = HalfwayAward()
    magic: Annotated[MagicAward, Key("a magic number", when=_ON)] = MagicAward()
    zonks: Annotated[ZonksAward, Key("turns with no score", when=_ON)] = ZonksAward()

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise ValueError("name is empty; to play without hits, set enabled = false")

    def noun(self, count: int) -> str:
        return self.name if count == 1 else self.plural or f"{self.name}s"

    def so_many(self, count: int) -> str:
        return counted(self.name, 1) if count == 1 else f"{count} {self.noun(count)}"

    def readings(
        self, bust: str, can_pass: Callable[[int], bool], can_land: Callable[[int], bool]
    ) -> Iterator[Reading]:
        """Only of those that a game can bring, and none if it can bring none."""
        magic = [
            f"{total:,}" for total in sorted(set(self.magic.totals)) if self.magic.count and can_land(total)
        ]
        run = counted(bust, self.zonks.every)
        zonks = (
            f"Each {bust}"
            if self.zonks.every == 1
            else f"{run} in a row"
            if self.zonks.in_a_row
            else f"Every {run}"
        )
        occasions: list[tuple[Award, str, bool]] = [
            (self.entering, "Your first bank", True),
            (self.marker, f"Each {self.marker.every:,}", can_pass(self.marker.every)),
            (self.halfway, f"First to {self.halfway.at:,}", can_pass(self.halfway.at)),
            (self.zonks, zonks, True),
            (self.magic, "A magic number", bool(magic)),
        ]
        takers = {Takers.PLAYER: "", Takers.EVERYONE: "all get ", Takers.OTHERS: "rest get "}
        rows = tuple(
            Row(occasion, f"{takers[award.to]}{award.count}", unit=self.noun(award.count))
            for award, occasion, can_happen in occasions
            if self.enabled and award.count and can_happen
        )
        if not rows:
            return
        nouns, more = self.noun(2), "They are settled before the next turn."
        in_full = "bong hits" if nouns == "hits" else nouns
        yield Reading(
            nouns.capitalize(), f"Points earn {in_full}, marked *. Take yours, or pass for free.", more
        )
        yield Reading(f"{nouns.capitalize()} for", rows=rows)
        if magic:
            shown, rest = magic[:_MAGIC_ON_A_PAGE], magic[_MAGIC_ON_A_PAGE:]
            text = f"Bank to exactly {_any_of(shown + ['others'] * bool(rest))}."
            yield Reading("Magic numbers", text, f"Those are {', '.join(rest)}." if rest else "")


def _any_of(words: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))
