"""From the lobby, through the opening roll, to the first turn."""

from collections.abc import Container, Iterable, Sequence
from itertools import chain

from appliance.table.model import views
from appliance.table.model.match import Kickoff, match_from
from appliance.table.model.memory import Opening, Phase
from appliance.table.model.seats import DiceSource, Seat
from appliance.table.model.sounds import Sound
from appliance.table.model.state import Table
from appliance.table.people.nicknames import NameOffers, with_names
from rules import opening as opening_rules
from rules.record import replace
from rules.ruleset import OpeningRoll
from rules.scoring import Dice

_TIME_TO_READ = 5_000


def to_lobby(table: Table, seat: Seat) -> Table:
    """Everyone joins afresh, so that whoever has gone home is not dealt in."""
    names = _still_here(table)
    table = table.uncovered().remember(phase=Phase.LOBBY, joined=frozenset(), opening=None)
    return with_names(table, names, (), {}).reset(NameOffers)


def to_lobby_together(table: Table, seat: Seat) -> Table:
    """Those who were playing stay in their seats."""
    playing = (table.playing.seats[player] for player in table.game.present) if table.in_game else ()
    seats = frozenset(playing or opening_of(table).throws)
    lobby = to_lobby(table, seat)
    return with_names(lobby, lobby.memory.names, seats, table.computers).remember(joined=seats)


def _still_here(table: Table, players: Iterable[int] | None = None) -> dict[Seat, str]:
    """The people at the table, by the names that they have now."""
    if not table.in_game or table.match is None:
        return {seat: table.memory.names[seat] for seat in table.memory.people}
    if table.memory.strangers:
        return {}
    match, players = table.match, players or table.game.present
    people = {match.seats[player]: table.regulars.now(match.person(player)) for player in players}
    return {seat: person.name for seat, person in people.items() if person and not person.computer}


def back_to_game(table: Table, seat: Seat) -> Table:
    return table.update(NameOffers, unconfirmed={}).remember(
        phase=Phase.GAME, opening=None, joined=frozenset()
    )


def begin_opening(table: Table, seats: Iterable[Seat]) -> Table:
    opening = Opening(table.next_rules, dict.fromkeys(sorted(seats), ()))
    table = table.uncovered().update(NameOffers, unconfirmed={})
    return table.remember(phase=Phase.OPENING, opening=opening, joined=frozenset())


def rematch(table: Table, seat: Seat) -> Table:
    """The same seats and names, less anyone sitting out if enough are left."""
    match = table.playing
    players = match.game.present if len(match.game.present) > 1 else match.seated
    seats = [match.seats[player] for player in players]
    names = _still_here(table, match.seated)
    table = begin_opening(with_names(table, names, seats, match.computers), seats)
    if (rules := table.rules) != match.game.rules:
        table = table.flash(views.Moment("New rules", rules.name, f"{rules.dice} dice, {rules.ending.goal}"))
    return table if names else table.say("New names. To choose: long BANK, Lobby", _TIME_TO_READ)


def join_opening(table: Table, seat: Seat) -> Table:
    opening = opening_of(table)
    throws = dict(sorted(({seat: ()} | opening.throws).items()))
    return table.remember(opening=replace(opening, throws=throws))


def enrolled(table: Table, seats: Iterable[Seat], game: int) -> Table:
    """Whoever plays is a regular from then on."""
    regulars = table.regulars
    for seat in seats:
        if seat not in table.memory.computers:
            regulars = regulars.seating(table.memory.names[seat], seat, game)
    return replace(table, regulars=regulars)


def opening_of(table: Table) -> Opening:
    assert table.memory.opening is not None
    return table.memory.opening


def awaited(opening: Opening) -> list[Seat]:
    return opening_rules.still_to_throw(opening.throws, opening.rules)


def decided_order(opening: Opening) -> list[Seat] | None:
    thrown = [] if awaited(opening) else opening_rules.ranked(opening.throws, opening.rules)
    return opening_rules.order_of_play(thrown or opening.places, list(opening.throws), opening.rules)


def computers_to_throw(table: Table) -> list[Seat]:
    """The box throws first. People with real dice claim their places, so there it has only itself to beat."""
    opening, computers = opening_of(table), table.memory.computers
    if not computers or decided_order(opening):
        return []
    waiting = awaited(opening)
    if table.source is DiceSource.REAL:
        own = {seat: opening.throws[seat] for seat in computers}
        waiting = [seat for seat in own if not own[seat]] or opening_rules.still_to_throw(own, opening.rules)
    return [seat for seat in waiting if seat in computers]


def throw_for_the_opening(table: Table, seat: Seat) -> Table:
    opening = opening_of(table)
    faces = opening.undone.get(seat) or table.luck.throw(opening_rules.opening_dice(opening.rules))
    return record_throw(table, seat, faces)


def record_throw(table: Table, seat: Seat, faces: Dice) -> Table:
    opening = opening_of(table)
    points = opening_rules.opening_score(faces, opening.rules)
    by_score = opening.rules.start.roll is OpeningRoll.BEST_THROW
    verdict = (f"Scores {points:,}" if points else "Scores nothing") if by_score else f"Throws a {points}"
    table = table.uncovered().flash(views.Throw(table.memory.names[seat], faces, verdict), 1_500)
    throws = opening.throws | {seat: (*opening.throws[seat], faces)}
    undone = {other: dice for other, dice in opening.undone.items() if other != seat}
    opening = replace(opening, throws=throws, order=(*opening.order, seat), undone=undone)
    return go_on(table.sound(Sound.THROW), opening)


def last_to_go(opening: Opening, computers: Container[Seat] = ()) -> Seat | None:
    """Whose throw or claim an undo would take back."""
    thrown = tuple(seat for seat, throws in opening.throws.items() if throws)
    throwers = (seat for seat in reversed(opening.order or thrown) if seat not in computers)
    return next(chain(reversed(opening.places), throwers), None)


def undo_in_opening(table: Table, seat: Seat) -> Table:
    opening = opening_of(table)
    if (last := last_to_go(opening, table.memory.computers)) is None:
        return table.refuse("Nothing to undo")
    if opening.places:
        opening = replace(opening, places=opening.places[:-1])
    else:
        while (thrower := last_to_go(opening)) != last and thrower:  # the box's throws since then go too
            opening = _without_throw(opening, thrower)
        opening = _without_throw(opening, last)
    table = table.uncovered().remember(opening=opening, tray_scored=False)
    moment = views.Moment(table.memory.names[last], "UNDO", "their opening throw")
    return table.flash(moment, 1_500).sound(Sound.UNDO)


def _without_throw(opening: Opening, seat: Seat) -> Opening:
    *earlier, faces = opening.throws[seat]
    throws, undone = opening.throws | {seat: tuple(earlier)}, opening.undone | {seat: faces}
    return replace(opening, throws=throws, order=opening.order[:-1], undone=undone)


def undo_kick_off(table: Table, seat: Seat) -> Table:
    """Back to the press that began the game: the answer about seats, or else the last throw."""
    opening = table.memory.last_opening
    if not opening or not (order := decided_order(opening)):
        return table.refuse("Nothing to undo")
    moved_back = dict(zip(table.playing.kickoff.seats, order, strict=False))
    names, computers = (
        {moved_back[new]: each for new, each in by_seat.items()}
        for by_seat in (_still_here(table), table.computers)
    )
    table = (
        with_names(table, names, order, computers).uncovered().remember(phase=Phase.OPENING, opening=opening)
    )
    return table.sound(Sound.UNDO) if _may_move(table, order) else undo_in_opening(table, seat)


def go_on(table: Table, opening: Opening) -> Table:
    """Starts the game as soon as the order is known, unless there are seats to change first."""
    table = table.remember(opening=opening)
    if (order := decided_order(opening)) is None:
        return table
    if (scorer := opening_rules.official_scorer(len(order), opening.rules)) is not None:
        name = table.memory.names[order[scorer]]
        table = table.flash(views.Moment("Official scorer", name, "for the worst throw"), 1_800)
    return table if _may_move(table, order) else kick_off(table, order, order)


def _may_move(table: Table, order: list[Seat]) -> bool:
    """Nobody changes seats for the box's sake."""
    return len(table.memory.people) > 1 and seats_in_order(opening_of(table), order) != order


def seats_in_order(opening: Opening, order: Sequence[Seat]) -> list[Seat]:
    """Where each would sit for play to go round the table. The first keeps their seat."""
    return opening_rules.around(order[0], order, opening.rules)


def kick_off(table: Table, order: Sequence[Seat], seats: Sequence[Seat]) -> Table:
    rules = opening_of(table).rules
    people = tuple(map(table.person_at, order))
    names, scorer = tuple(person.name for person in people), opening_rules.official_scorer(len(people), rules)
    kickoff = Kickoff(rules, names, tuple(seats), scorer, table.games_begun + 1, people)
    table = enrolled(table, order, kickoff.serial)
    table = replace(table, match=match_from(kickoff), games_begun=kickoff.serial).remember(
        phase=Phase.GAME,
        opening=None,
        last_opening=opening_of(table),
        joined=frozenset(),
        names=dict(zip(seats, names, strict=True)),
        computers={
            seat: person.computer for seat, person in zip(seats, people, strict=True) if person.computer
        },
        strangers=False,
        answers=None,
    )
    return table.flash(views.Moment("First up", names[0]), 1_500).sound(Sound.of_seat(seats[0]))
