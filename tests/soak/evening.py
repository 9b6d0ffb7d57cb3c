"""One seeded evening of games on a rough box, with a manual clock."""

from contextlib import closing
from random import Random

from appliance.table.model.memory import Phase
from appliance.table.service import selftest
from tests.flows.players import Players
from tests.flows.seat import BANK, ROLL
from tests.soak.houses import ROUGH_TABLES, furnish, other_settings
from tests.soak.mischief import Mischief
from tests.soak.rough_box import RoughBox
from tests.soak.witness import Witness

COMPANY = (2, 2, 2, 2, 3, 3, 4, 5, 6)
MOST_MOVES = 10_000  # in a game
MOST_IDLE_MOVES = 100  # in a row that change nothing on the disk


def play_evening(folder, seed, number, games):
    """Counts what happened, or raises at the first thing that is wrong."""
    random = Random(f"evening {seed} {number}")
    settings = furnish(folder, *ROUGH_TABLES[number % len(ROUGH_TABLES)]) + other_settings(random)
    box = RoughBox(folder, settings, random)
    players = Players(box, random.getrandbits(32))
    with closing(Witness(box)) as witness:
        mischief = Mischief(box, witness)
        for _ in range(games):
            _play_game(box, players, mischief, witness)
            witness.check_the_screen_rebuilds()
            box.tally.update(["games", f"games of {len(box.game.players)} players"])
            box.settle()
            box.seat(1).tap(random.choice((ROLL, BANK, BANK)))  # a rematch, or the lobby
        witness.check_every_game_rebuilds()
    box.unplug()
    box.tally["presses"] = box.presses
    return box.tally


def _play_game(box, players, mischief, witness):
    """Until a game ends. Mischief may abandon one on the way, or go back to the last."""
    last_game, idle = box.table.match, 0
    for move in range(MOST_MOVES):
        table = box.table
        if table.dialogs or selftest.is_running(table):
            players.move()
        elif table.memory.phase is Phase.LOBBY and not table.memory.joined:
            seats = table.house.seats
            box.join(*box.random.sample(seats, min(box.random.choice(COMPANY), len(seats))))
            mischief.maybe_seat_the_box()
        elif not table.in_game or not table.game.over or table.game.owing:
            players.move()
        elif last_game and table.match.id == last_game.id and table.game == last_game.game:
            box.seat(1).tap(ROLL)
        else:
            return
        idle = idle + 1 if (box.table.match, box.table.memory) == (table.match, table.memory) else 0
        assert idle < MOST_IDLE_MOVES, f"the game is stuck at {box.screen}"
        assert not box.table.unsaved, "the box is not saving"
        if move % 5 == 0:  # every picture would double the drawing
            witness.check_the_glass()
        mischief.maybe()
    raise AssertionError(f"the game never ends, and is at {box.screen}")
