"""Reads a box's journal as a stranger would, and holds it against what the box shows."""

from contextlib import closing

from appliance.display import draw
from appliance.journal.database import open_to_read
from appliance.journal.loading import read_box, read_match
from appliance.journal.past_games import game_numbers
from appliance.live_page.bulletins import bulletins
from appliance.live_page.standings import race_of
from appliance.sheets.page import story_fragment
from appliance.table.computers.advice import Solving, advice
from appliance.table.outputs import outputs
from appliance.table.snapshot import difference, snapshot_of, with_difference
from rules.record import replace


def stored(data_folder):
    """The match on the table and the box's memory, rebuilt from the disk alone."""
    with closing(open_to_read(data_folder)) as database:
        number, memory = read_box(database)
        return None if number is None else read_match(database, number), memory


class Witness:
    def __init__(self, box):
        self._box = box
        self._games = []  # each as the box last had it
        self._shown = None
        self._database = None
        box.panel.on_change = self._check_it_is_stored
        self._sent = self._on_the_tv = None
        box.daemon.watchers += self._note_the_game, self._watch_the_tv

    def restart_the_box(self):
        box = self._box
        self.check_the_screen_rebuilds()
        self.close()
        box.restart_and_check()
        self._games[-1:] = [box.table.match] if box.table.match else []
        box.daemon.watchers += self._note_the_game, self._watch_the_tv

    def check_the_screen_rebuilds(self):
        box = self._box
        match, memory = stored(box.folders.data)
        assert (match, memory) == (box.table.match, box.table.memory), "the journal rebuilds another table"
        if not box.panel.behind:
            table = replace(box.table, match=match, memory=memory)
            if advice(box.table):  # It is never stored, and belongs to the very game that it was asked about.
                table = table.update(Solving, advised=replace(table.get(Solving).advised, game=table.game))
            rebuilt = draw(outputs(table).screens[0])
            assert rebuilt.tobytes() == box.panel.picture().tobytes(), "the journal rebuilds another picture"
            box.tally["screens rebuilt from the journal"] += 1

    def check_the_glass(self):
        box = self._box
        if not box.panel.behind:
            assert box.panel.picture().tobytes() == draw(box.screen).tobytes(), (
                f"the panel lacks {box.screen}"
            )
            box.tally["pictures checked on the glass"] += 1

    def check_every_game_rebuilds(self):
        with closing(open_to_read(self._box.folders.data)) as database:
            games = [read_match(database, number) for number in game_numbers(database)]
        assert games == self._games, "an earlier game rebuilds differently"

    def close(self):
        if self._database:
            self._database.close()
            self._database = None

    def _note_the_game(self, table):
        if self._games and table.match.id == self._games[-1].id:
            self._games.pop()
        self._games += [table.match] if table.match else []

    def _watch_the_tv(self, table):
        """The pages can put any table into words, and their copy of the game never strays."""
        before, sent, self._sent = self._on_the_tv, self._sent, snapshot_of(table)
        self._on_the_tv = after = with_difference(before, difference(sent, self._sent))
        if before and after.history is not before.history:
            list(bulletins(before, after))
        if after.history and not (before and after.history is before.history):
            assert after.history.game == table.game, "the TV has another game"
            race_of(after.match, 0, ())
            if table.game.over:
                story_fragment(after.history, {})

    def _check_it_is_stored(self):
        """From the first byte of a picture, the action behind it must be on the disk."""
        match = self._box.table.match
        if match is self._shown:
            return
        self._shown = match
        self._database = self._database or open_to_read(self._box.folders.data)
        count = "SELECT count(*) FROM entries WHERE game = (SELECT game FROM box)"
        [(entries,)] = self._database.execute(count)
        assert entries == len(match.log), f"action {len(match.log)} is shown, but {entries} are stored"
        self._box.tally["actions found stored as they were shown"] += 1
