"""A row of dials set with two buttons: the digits of a score, or the faces of a throw."""

from collections.abc import Callable

from appliance.table import views
from appliance.table.controls import Seat
from appliance.table.state import Key, Move, Scene, Table, close
from rules.record import Record
from rules.scoring import Dice

Values = tuple[int, ...]


class _Dials(Record, frozen=True):
    positions: int
    view: Callable[[Values, int], views.View]
    done: Callable[[Table, Values], Table]

    def at(self, values: Values, cursor: int) -> Move:
        def show(table: Table, seat: Seat) -> Table:
            turned = (*values[:cursor], (values[cursor] + 1) % self.positions, *values[cursor + 1 :])
            onwards = Key("Next", self.at(values, cursor + 1))
            if cursor == len(values) - 1:
                onwards = Key("Done", lambda table, _: self.done(table, values))
            scene = Scene(
                view=self.view(values, cursor),
                seats=[seat],
                prompt="dials",
                hold=Key("Change", self.at(turned, cursor)),
                roll=onwards,
                bank=Key("Cancel", close),
            )
            return table.open(scene)

        return show


def edit_total(name: str, total: int, done: Callable[[Table, int], Table]) -> Move:
    def digits(values: Values) -> str:
        return "".join(map(str, values))

    dials = _Dials(
        10,
        lambda values, cursor: views.Digits(name, total, digits(values), cursor),
        lambda table, values: done(table, int(digits(values))),
    )
    return dials.at(tuple(map(int, f"{total:05}")), 0)


def edit_faces(name: str, faces: Dice, done: Callable[[Table, Dice], Table]) -> Move:
    """After 6 comes a blank, which takes a die away."""
    dials = _Dials(
        7,
        lambda values, cursor: views.Reading(name, values, "Set each die as it lies", cursor),
        lambda table, values: done(table, tuple(filter(None, values))),
    )
    return dials.at(faces, 0)
