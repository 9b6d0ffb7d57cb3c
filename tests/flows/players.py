"""Simulated players, who use nothing but the buttons, and the tray if there is one."""

import random

from appliance.table.computers.moves import seat_to_move
from appliance.table.dice.shared import uncounted_throw
from appliance.table.dice.tray.throws import Tray
from appliance.table.model import views
from appliance.table.model.memory import Phase
from appliance.table.model.seats import DiceSource
from appliance.table.play.banking import open_question
from appliance.table.play.moves import selected_hold
from appliance.table.scenes import mode_of
from appliance.table.service import selftest
from firmware_bridge.protocol import Report, TrayState
from rules.actions import Bank, Hold
from rules.ending import points_to_land
from rules.groupings import possible_totals
from rules.opening import opening_dice
from rules.referee import judge
from rules.refusals import Refusal
from rules.scoring import legal_holds, score, wins_at_once
from tests.flows.real_dice import as_they_lie, between_limbos, times_thrown
from tests.flows.seat import BANK, HOLD, ROLL

CONTENT_WITH = 300


class Players:
    """They make the best-scoring hold, and bank from 300 points as soon as they may.

    They tap real dice in the order that they lie, and answer the box's questions truly.
    """

    def __init__(self, box, seed=0):
        self.box = box
        self.random = random.Random(seed)
        self.turn_presses = 0  # leaves out the lobby, the opening roll and hits
        self.boot = f"{seed:x}"
        self._throws = 0
        self._kept = []  # from each throw of real dice in this turn

    def finish_game(self, most_moves=5_000):
        for _ in range(most_moves):
            table = self.box.table
            if table.in_game and table.game.over and not table.game.owing and not table.dialogs:
                return
            self.move()
        raise AssertionError(f"the game is stuck at {self.box.view}")

    def move(self):
        """One sensible thing, whatever state the box is in."""
        box, table = self.box, self.box.table
        mode = mode_of(table)
        seat = box.seat(min(mode.seats))
        if table.dozing:
            seat.tap(HOLD)
        elif selftest.is_running(table):
            seat.long(BANK)
        elif table.dialogs:
            opener = table.dialogs[0].seat
            box.seat(opener).tap(BANK) if opener else box.seat(1).tap(ROLL)
        elif seat_to_move(table):
            box.wait(1_000)
        elif table.get(Tray).query:
            self._counting(lambda: seat.tap(ROLL if mode.roll.label else BANK))
        elif table.memory.phase is Phase.LOBBY:
            people, enough = table.memory.people, len(table.memory.joined) > 1
            box.seat(min(people)).tap(BANK) if people and enough else box.join(min({1, 2} - people))
        elif table.memory.phase is Phase.OPENING:
            self._open(box.seat(min(mode.lit)), mode)
        elif table.game.owing:
            seat.tap(self.random.choice([ROLL, BANK]))
        elif not table.game.over:
            self._counting(lambda: self._take_turn(seat, mode))

    def throw_into_tray(self, dice):
        self.box.tray_says(Report(self.boot, self._throws, TrayState.MOVING))
        self._throws += 1
        self.box.tray_says(Report(self.boot, self._throws, TrayState.STILL, self._throw(dice)))

    def _counting(self, move):
        before, in_game = self.box.presses, self.box.table.in_game
        move()
        self.turn_presses += (self.box.presses - before) * in_game

    def _open(self, seat, mode):
        table = self.box.table
        if table.source is DiceSource.TRAY and isinstance(mode.view, views.OpeningView):
            self.throw_into_tray(opening_dice(table.memory.opening.rules))
        else:
            seat.tap(ROLL)

    def _take_turn(self, seat, mode):
        game, source = self.box.game, self.box.table.source
        holds = [selected_hold(self.box.table)] if game.turn.throw else []
        if not game.turn.begun:
            self._kept = []
        if isinstance(mode.view, views.OneThrow):
            asked = open_question(self.box.table)
            throws = between_limbos(self._kept, game.rules.dice)[asked.limbos :][:1]
            seat.tap(ROLL if throws and times_thrown(asked.dice, *throws) > asked.known else HOLD)
        elif isinstance(mode.view, views.Question):
            seat.tap(ROLL)
        elif wins_at_once(game.turn.throw, game.rules):
            seat.tap(BANK)
        elif holds and source is DiceSource.REAL:
            seat.long(HOLD)
            seat.choose("Last throw", holds[0].dice)
        elif self._content(holds):
            seat.tap(BANK, *[ROLL] * bool(uncounted_throw(self.box.table)))
        elif source is DiceSource.TRAY:
            self.throw_into_tray(game.dice_left - (len(holds[0].dice) if holds else 0) or game.rules.dice)
        elif source is DiceSource.BOX:
            seat.tap(ROLL)
        else:
            self._throw_real_dice(seat)

    def _content(self, holds):
        game = self.box.game
        turn, scoring = game.turn, game.rules.scoring
        points = sum(score(dice, scoring) for dice in self._kept)
        if points not in possible_totals(turn, game.rules):  # someone else has been at the buttons
            self._kept, points = [], turn.points
        points += sum(hold.points for hold in holds)
        allowed = not isinstance(judge(game, *(Hold(hold.dice) for hold in holds), Bank(points)), Refusal)
        return allowed and (points >= CONTENT_WITH or points == points_to_land(game))

    def _throw_real_dice(self, seat):
        game = self.box.game
        throw = self._throw(game.dice_left)
        holds = legal_holds(throw, game.rules)
        if not holds:
            self._slap(seat) if game.turn.begun or self.box.table.stands_in_for_tray else seat.tap(BANK)
            return
        self._kept.append(holds[0].dice)
        if winning := game.rules.ending.instant_win.among(throw):
            self._claim_the_win(seat, winning[: game.rules.ending.instant_win.alike])
            return
        for part in as_they_lie(throw, holds[0].dice, game.rules.scoring):
            if part.dice in ((1,), (5,)):
                seat.tap(HOLD if part.dice == (1,) else ROLL)
            else:
                seat.long(HOLD)
                seat.choose(part.pattern.capitalize() or part.dice)
                seat.with_new_dice()

    def _claim_the_win(self, seat, dice):
        if dice[0] in (1, 5):
            seat.tap(*[HOLD if dice[0] == 1 else ROLL] * len(dice), BANK)
        else:
            seat.long(HOLD)
            seat.choose(dice)
            seat.tap(ROLL)

    def _slap(self, seat):
        seat.slap()
        self.turn_presses -= 2  # one hand on three buttons is one press

    def _throw(self, dice):
        return tuple(self.random.randint(1, 6) for _ in range(dice))
