"""The changes that a phone may ask for. The lists of names ask for the same ones."""

from collections.abc import Callable

from appliance.table.model.seats import Seat
from rules.record import Record


class NameSeat(Record, frozen=True, tag="name-seat"):
    seat: Seat
    name: str


class AddRegular(Record, frozen=True, tag="add"):
    name: str


class Rename(Record, frozen=True, tag="rename"):
    regular: str
    name: str


class Merge(Record, frozen=True, tag="merge"):
    regular: str
    into: str


class Forget(Record, frozen=True, tag="forget"):
    regular: str


class SaveRules(Record, frozen=True):
    name: str
    text: str  # of the rule file


class DeleteRules(Record, frozen=True):
    name: str


class UseRules(Record, frozen=True):
    """From the next game on."""

    name: str


class OfferDate(Record, frozen=True):
    date: float  # in seconds since 1970


class AllowBackup(Record, frozen=True):
    pass


PeopleChange = NameSeat | AddRegular | Rename | Merge | Forget
RulesChange = SaveRules | DeleteRules
Change = PeopleChange | RulesChange | UseRules | OfferDate | AllowBackup


class Outcome(Record, frozen=True):
    refusal: str = ""
    waiting: bool = False  # for a yes on the box. Another outcome will follow


Caller = Callable[[Outcome], None]  # the table only hands it back, in a Reply
