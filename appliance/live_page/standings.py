"""The race, and its latest rounds, as the live page sets them out."""

from appliance.sheets.rounds import rounds
from appliance.table.model.match import Match
from appliance.table.model.seats import Seat
from appliance.table.play.boards import round_in_words, standing, to_go
from rules.ending import leader, ranking, total_to_beat
from rules.game import MOST_PLAYERS, ZONK, Game, Line
from rules.history import History
from rules.record import Record
from rules.ruleset import Finish, label_of
from rules.strategy.wording import chance_of_winning

ROWS = 9  # on a TV, for the lanes and the rounds together
MOST_ROUNDS = 4
USUAL_TURN = 500


class Lane(Record, frozen=True, kw_only=True):
    player: int
    seat: Seat
    is_seated: bool  # a leaver's seat may have gone to a latecomer
    name: str
    place: int  # 0 until somebody scores
    total: int
    to_go: str
    chance: str
    run: float  # of the track
    at_risk: float  # and what the turn in hand would add
    is_up: bool
    sitting_out: bool
    owes: str


class Race(Record, frozen=True):
    lanes: tuple[Lane, ...]  # the leader first
    title: str
    others: str  # for whom there is no room


class Result(Record, frozen=True):
    kind: str = ""
    text: str = ""


class LatestRounds(Record, frozen=True):
    players: tuple[tuple[int, str], ...]
    rows: tuple[tuple[int, tuple[Result, ...]], ...]  # each with its number


def race_of(match: Match, at_risk: int, chances: tuple[float, ...]) -> Race:
    game, shown = match.game, _shown(match.game)
    highest = max(game.players[number].total for number in shown)
    # With no target, the track is as long as the leader's pace would make it.
    on_course_for = max(highest // game.round, USUAL_TURN) * (game.rounds or 0)
    finish = max(highest, game.target or max(on_course_for, highest + at_risk))

    def lane(number: int) -> Lane:
        player = game.players[number]
        is_up = number == game.up and not (game.over or game.owing)
        has_a_chance = number < len(chances) and not (player.sitting_out or game.over)
        return Lane(
            player=number,
            seat=match.seats[number],
            is_seated=number in match.seated,
            name=player.name,
            place=standing(game, number).place,
            total=player.total,
            to_go=_how_far(game, number),
            chance=chance_of_winning(chances[number], game) if has_a_chance else "",
            run=player.total / finish,
            at_risk=min(at_risk, finish - player.total) / finish if is_up else 0,
            is_up=is_up,
            sitting_out=player.sitting_out,
            owes=f"owes {game.rules.hits.so_many(player.owed)}" if player.owed else "",
        )

    others = (
        f"{each.name} {each.total:,}" for number, each in enumerate(game.players) if number not in shown
    )
    return Race(
        tuple(lane(number) for number in ranking(game) if number in shown), _title(game), ", ".join(others)
    )


def latest_rounds(history: History) -> LatestRounds:
    game, players = history.game, _shown(history.game)
    played = list(enumerate(rounds(history), start=1))[-min(ROWS - len(players), MOST_ROUNDS) :]
    rows = (
        (number, tuple(_result(lines.get(player, []), game) for player in players))
        for number, lines in played
    )
    return LatestRounds(tuple((each, game.players[each].name) for each in players), tuple(rows))


def _shown(game: Game) -> tuple[int, ...]:
    """As many as there is room for: those who are playing, unless it is over, and then the best."""
    first = (
        ranking(game) if game.over else sorted(ranking(game), key=lambda number: number not in game.present)
    )
    return tuple(number for number in game.order if number in first[:MOST_PLAYERS])


def _how_far(game: Game, number: int) -> str:
    if game.players[number].sitting_out:
        return "sitting out"
    if game.over or not (game.rounds or game.in_last_round):
        return to_go(game, number)
    highest = game.players[leader(game)].total
    if behind := highest - game.players[number].total:
        return f"{behind:,} behind"
    return "" if not highest else "leads" if number == leader(game) else "level"


def _title(game: Game) -> str:
    if game.over:
        return "Final ranking"
    if game.in_last_round:
        to_beat = total_to_beat(game) if leader(game) != game.up or game.owing else None
        return f"Last round: {to_beat:,} to beat" if to_beat else "Last round"
    ending = game.rules.ending
    exactly = "exactly " if ending.finish is Finish.EXACT else ""
    race = round_in_words(game) if game.rounds else f"Race to {exactly}{ending.target:,}"
    return f"{race}, or throw {ending.instant_win}" if ending.instant_win.alike else race


def _result(lines: list[Line], game: Game) -> Result:
    """What the turn made. Hits are left out, since they are no achievement."""
    match max(lines, key=lambda line: line.result is not None, default=None):
        case Line(int(points)):
            return Result("bank", f"+{points:,}")
        case Line(str(mark)):
            return Result("zonk", game.rules.bust) if mark == ZONK else Result("foul", label_of(mark))
        case Line(None, total):
            return Result("correction", f"={total:,}")
        case _:
            return Result()
