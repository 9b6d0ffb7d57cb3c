"""The hall of fame, and the awards of one game, as pages for the screen."""

from appliance.table.model.careers import UNNUMBERED, Career, careers_in, gathered
from appliance.table.model.effects import ReadRecords
from appliance.table.model.match import Match
from appliance.table.model.state import Table, Timer
from appliance.table.model.views import Moment
from rules.feats import MOST_WINS, Honour, honours, peoples_feats
from rules.record import Record

_LULL = 1_000  # without a press, so that none waits for the disk


class Records(Record, frozen=True):
    earlier: tuple[Career, ...] = ()  # from every game but the one on the table
    game_number: int = UNNUMBERED  # of that one, in `zonk games`
    read_for: object = None

    def including(self, match: Match | None) -> list[Career]:
        return [*self.earlier, *careers_in(match, self.game_number)]


def timer(table: Table) -> Timer | None:
    """Reads them for each game, and again when saving resumes, since an unsaved game has no number."""
    wanted = table.match and table.match.id, table.unsaved
    if table.get(Records).read_for == wanted:
        return None
    return Timer(
        table.touched_at + _LULL, lambda table: table.update(Records, read_for=wanted).emit(ReadRecords())
    )


def careers(table: Table) -> dict[str, Career]:
    return gathered(table.get(Records).including(table.match), table.regulars)


def has_records(table: Table) -> bool:
    return any(career.turns for career in table.get(Records).including(table.match))


def hall_of_fame(table: Table) -> list[Moment]:
    return [_plaque(honour, honour.title) for honour in honours(careers(table).values(), table.rules.bust)]


def awards(table: Table) -> list[Moment]:
    earlier, bust = gathered(table.get(Records).earlier, table.regulars).values(), table.rules.bust
    records = {honour.title: honour.value for honour in honours(earlier, bust)}
    pages = []
    for honour in honours(peoples_feats(table.game), bust):
        if honour.title != MOST_WINS:
            is_record = honour.value > records.get(honour.title, honour.value)
            pages.append(_plaque(honour, f"Record! {honour.title}" if is_record else honour.title))
    return pages


def _plaque(honour: Honour, title: str) -> Moment:
    name, *others = honour.names
    return Moment(title, f"{honour.value:,}", f"{name}, in a tie" if others else name)
